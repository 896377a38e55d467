"""Every button, form and shortcut is authorised on the server. A new one fails here until it has a row."""

import json
from enum import IntEnum

from bot.adapters.slack.actions import Action, Form
from bot.core.errors import UserError
from handlers import clicks, forms
from handlers.deliveries import route


class May(IntEnum):
    """Each level is refused to all who are below it."""

    COLLEAGUE = 1
    MEMBER = 2
    OWNER = 3
    ADMIN = 4


# Who may, and what the control is about. Tom owns everything, and is no admin.
CONTROLS = {
    Action.ACCEPT: (May.MEMBER, "proposal"),
    Action.PICK: (May.MEMBER, "proposal"),
    Action.DISMISS: (May.MEMBER, "proposal"),
    Action.DECLINE: (May.OWNER, "proposal"),
    Action.GIVE_REASON: (May.OWNER, "proposal"),
    Action.TAKE_HAND_OVER: (May.OWNER, "proposal"),
    Action.REFUSE_HAND_OVER: (May.OWNER, "proposal"),
    Action.ACCEPT_PLAN: (May.MEMBER, "proposal"),
    Action.RESOLVE: (May.MEMBER, "work"),
    Action.NOT_A_RISK: (May.MEMBER, "work"),
    Action.ASK_WAITED_ON: (May.MEMBER, "work"),
    Action.REASSIGN: (May.MEMBER, "work"),
    Action.STILL_BLOCKED: (May.OWNER, "work"),
    Action.ASK_HELPER: (May.OWNER, "work"),
    Action.FINISH: (May.OWNER, "work"),
    Action.DROP: (May.OWNER, "work"),
    Action.CORRECT: (May.OWNER, "work"),
    Action.WITHDRAW_DECISION: (May.MEMBER, "decision"),
    Action.REPLACE_DECISION: (May.MEMBER, "decision"),
    Action.KEEP_BOTH: (May.MEMBER, "decision"),
    Action.REWRITE_DECISION: (May.MEMBER, "decision"),
    Action.NOT_OVERLOADED: (May.MEMBER, "channel"),
    Action.WRITE_STANDUP: (May.MEMBER, "channel"),
    Action.SNOOZE_STANDUP: (May.MEMBER, "channel"),
    Action.SKIP_STANDUP: (May.MEMBER, "channel"),
    Action.OBSERVE: (May.MEMBER, "channel"),
    Action.EDIT_STANDUP: (May.OWNER, "channel"),
    Action.ERASE_CHANNEL: (May.ADMIN, "channel"),
    Action.SHORTEN_RETENTION: (May.ADMIN, "channel"),
    Action.SNOOZE_NUDGES: (May.COLLEAGUE, "channel"),
    Action.SWITCH_BRIEF: (May.COLLEAGUE, "person"),
    Action.EXPORT: (May.COLLEAGUE, "person"),
    Action.OPT: (May.COLLEAGUE, "person"),
    Action.ASK_TO_FORGET: (May.COLLEAGUE, "person"),
    Action.CALL_OFF: (May.COLLEAGUE, "person"),
    Action.FORGET: (May.OWNER, "person"),
    Form.REASON: (May.OWNER, "proposal"),
    Form.DECISION: (May.MEMBER, "decision"),
    Form.STANDUP: (May.MEMBER, "day"),
    Form.CORRECTION: (May.OWNER, "work"),
    Form.SETTINGS: (May.MEMBER, "settings"),
    Action.UNDO: (May.MEMBER, "work"),
    Action.MISREAD: (May.OWNER, "item"),
    Action.RESTORE: (May.OWNER, "item"),
    Action.ADD_MISSED: (May.OWNER, "message"),
    Action.READ_CONVERSATION: (May.MEMBER, "channel"),
    Action.WRONG_ANSWER: (May.MEMBER, "channel"),
    Action.SHOW_READING: (May.MEMBER, "message"),
    Action.WHOLE_BRIEFING: (May.MEMBER, "briefing"),
    Action.WEEKLY_UPDATE: (May.MEMBER, "channel"),
    Action.BRIEFING: (May.COLLEAGUE, "kind"),
    Action.ONE_TO_ONE: (May.COLLEAGUE, "person"),
    Form.MISSED: (May.OWNER, "message"),
    Action.CORRECT_RULE: (May.MEMBER, "rule"),
    Form.RULE: (May.MEMBER, "rule"),
    Action.SET_ROLE: (May.MEMBER, "role"),
    Form.ROLE: (May.MEMBER, "role"),
    Action.TAKE: (May.MEMBER, "work"),
    Action.HEED_CONCERN: (May.COLLEAGUE, "person"),
    Action.DROP_CONCERN: (May.COLLEAGUE, "person"),
    Action.DATE_MILESTONE: (May.MEMBER, "milestone"),
    Action.SCOPE_MILESTONE: (May.MEMBER, "milestone"),
    Action.MEET_MILESTONE: (May.MEMBER, "milestone"),
    Action.DROP_MILESTONE: (May.MEMBER, "milestone"),
    Action.DENY_MILESTONE: (May.MEMBER, "milestone"),
    Form.MILESTONE: (May.MEMBER, "milestone"),
    Form.MILESTONE_WORK: (May.MEMBER, "milestone"),
    Action.LINK: (May.MEMBER, "link"),
    Action.SAY_WHO: (May.COLLEAGUE, "person"),
    Form.ACCOUNTS: (May.COLLEAGUE, "person"),
    Action.MAKE_TOKEN: (May.COLLEAGUE, "person"),
    Action.REVOKE_TOKEN: (May.COLLEAGUE, "person"),
    "assign_message": (May.MEMBER, "channel"),
    "show_reading": (May.MEMBER, "channel"),
}
VALUES = {Action.OPT: "out", Action.SHORTEN_RETENTION: "30"}
# So that a refusal for any other cause, such as a subject that is not found, does not pass for one.
REFUSALS = ("Only ", "I work only for", "That task is not yours", "That is no longer an open task of yours")


def payload(control, subject, person, channel, ts):
    sender = {"user": {"id": person}, "trigger_id": f"{control}:{person}"}
    if isinstance(control, Form):
        view = {"id": "V1", "callback_id": control, "private_metadata": subject, "state": {"values": {}}}
        return sender | {"type": "view_submission", "view": view}
    if isinstance(control, Action):
        element = {"type": "button", "action_id": control.about(subject), "value": VALUES.get(control)}
        container = {"channel_id": channel, "message_ts": ts}
        return sender | {"type": "block_actions", "actions": [element], "container": container}
    message = {"ts": ts, "user": person, "text": "mend the till"}
    return sender | {
        "type": "message_action",
        "callback_id": control,
        "channel": {"id": channel},
        "message": message,
    }


async def toms_things(office):
    ts = await office.post("Tom", "Blockers: waiting on @Mei for the till logs")
    await office.say("Tom", "/decide Tills reboot at midnight")
    await office.say("Ines", "/assign @Tom order receipt paper")
    channel, tom = office.channel, office.person("Tom")
    async with office.bot.ledger.begin() as tx:
        (decision,), (proposal,) = (
            await tx.decisions.standing(channel),
            await tx.proposals.binding(channel, tom),
        )
    return ts, {
        "work": (await office.team()).blockers(tom)[0].id,
        "item": f"{channel},{ts},{(await office.team()).blockers(tom)[0].id}",
        "message": f"{channel},{ts},{tom}",
        "proposal": proposal.id,
        "decision": decision.id,
        "milestone": f"{channel},any",
        "link": f"{channel},jira:pay",
        "rule": f"{decision.id},0",
        "role": f"{channel},{tom}",
        "channel": channel,
        "person": tom,
        "kind": "me",
        "briefing": f"{channel},one_to_one,2027-03-01,{tom}",
        "day": f"{channel}/2027-03-01",
        "settings": json.dumps([channel, {}]),
    }


def test_every_control_has_a_row_and_a_use_case():
    assert set(CONTROLS) == {*Action, *Form, *clicks.SHORTCUTS}
    assert (set(clicks.ACTIONS), set(forms.FORMS)) == (set(Action), set(Form))


async def test_every_control_refuses_everyone_below_its_level_and_changes_nothing(office):
    ts, subjects = await toms_things(office)
    await office.doing(office.slack.join(office.person("Olga", outsider=True), office.channel))
    # Ravi is still a member as far as the ledger knows.
    office.slack.faults.lost_events = 1
    await office.slack.leave(office.person("Ravi"), office.channel)
    levels = {"Olga": 0, "Ravi": May.COLLEAGUE, "Mei": May.MEMBER, "Tom": May.OWNER}
    work, sent = (await office.team()).work, len(office.slack.sent)

    async def is_refused(name, control, about):
        sent = payload(control, subjects[about], office.person(name), office.channel, ts)
        try:
            await route(office.bot, sent).run()
        except UserError as error:
            return str(error).startswith(REFUSALS)
        return False

    let_through = [
        (name, control)
        for name, level in levels.items()
        for control, (may, about) in CONTROLS.items()
        if level < may and not await is_refused(name, control, about)
    ]
    await office.simulation.settle()
    assert let_through == []
    assert ((await office.team()).work, len(office.slack.sent)) == (work, sent)


async def test_a_refusal_is_private_and_comes_even_if_the_form_was_opened_in_good_standing(office):
    await office.post("Tom", "Blockers: waiting for the till logs")
    await office.doing(office.slack.join(office.person("Olga", outsider=True), office.channel))
    await office.until("03-02 09:00")
    (refusal,) = await office.click("Olga", "Resolved")
    assert refusal.only_for == office.person("Olga")
    assert len((await office.team()).work) == 1

    await office.say("Mei", "/pm settings")
    await office.doing(office.slack.leave(office.person("Mei"), office.channel))
    await office.submit("Mei", {"Status": "Paused"})
    assert "Only members" in office.sent_to("Mei")[-1].text
    assert not (await office.team()).channel.settings.paused
