"""`/pm plan`: a brief as tasks with owners, dates and an order."""

from office import prompt_of

from bot.features.plans.rules import MOST_TASKS, as_written
from bot.language.briefs import Brief, Requirement

BRIEF = """*Gift vouchers online*

Background:
Shoppers keep asking for vouchers online. We lose sales every week.

Tasks:
1. Announce it on a mascot poster, after the voucher payments
2. Take voucher payments online, by 12 March
3. Train the cashiers (Ines)

Out of scope:
- Plastic cards

Deadline: 26 March"""


async def give_history(office):
    await office.post("Tom", "Yesterday: fixed gift voucher payments at checkout\nToday: tidy the README")
    await office.post("Ravi", "Yesterday: added a voucher field to the receipt\nToday: dependency bumps")
    await office.post("Mei", "Yesterday: drew the mascot\nToday: poster layout")


async def open_work(office, name):
    return [work.text for work in (await office.team()).tasks(office.person(name))]


async def test_a_plan_spreads_its_tasks_and_can_be_accepted_in_part_or_whole(office):
    await give_history(office)
    brief = "Launch:\n- voucher payments online\n- voucher field on the invoice\n- a mascot poster\n- book a lorry"
    _, plan = await office.say("Ines", f"/pm plan {brief}")

    assert "A plan in 4 tasks" in plan.text
    assert "4. book a lorry\nNo owner" in plan.text
    await office.doing(office.slack.click(office.person("Ines"), "Dismiss", near="mascot poster"))
    await office.click("Ines", "Accept all")
    assert "voucher payments online" in await open_work(office, "Tom")
    assert "voucher field on the invoice" in await open_work(office, "Ravi")
    assert await open_work(office, "Mei") == ["poster layout"]
    assert "Accept all" not in str(plan.current_blocks)


async def test_a_models_plan_lists_the_requirements_that_no_task_covers(groq_office):
    office = groq_office
    await give_history(office)
    office.groq.answer = lambda _: {
        "tasks": [{"title": "Take voucher payments online", "covers": ["R1", "R2"], "after": []}],
        "background": [],
    }
    sent = await office.say(
        "Ines", "/pm plan Spring is our busy season. Accept vouchers online. Ship to Norway."
    )

    assert "1. Take voucher payments online\nTom" in office.sent("plan")[0].text
    (uncovered,) = [each.text for each in sent if "No task covers" in each.text]
    assert uncovered.endswith("• Ship to Norway")
    assert "Spring" not in uncovered


async def test_a_briefs_owners_dates_and_order_are_kept_and_the_rest_makes_no_task(office):
    await give_history(office)
    await office.say("Mei", "/pm away from 15 March until 24 March")
    _, plan = await office.say("Ines", f"/pm plan {BRIEF}")

    assert "A plan in 3 tasks, due Fri 26 Mar" in plan.text
    assert "1. Take voucher payments online, due Fri 12 Mar\nTom" in plan.text
    assert "due Fri 26 Mar · after task 1\nMei" in plan.text
    assert "3. Train the cashiers, due Fri 26 Mar\nInes, as the brief says" in plan.text
    assert "Mei has task 2, and is away from Mon 15 Mar to Wed 24 Mar" in plan.text
    assert "Left out as out of scope: “Plastic cards”" in plan.text
    await office.click("Ines", "Accept all")
    assert await open_work(office, "Ines") == ["Train the cashiers"]


async def test_a_plan_says_where_its_dates_and_loads_do_not_fit(office):
    await give_history(office)
    tasks = [
        "paint the sign by 19 March",
        "hang the sign after painting, by 12 March",
        "sweep the yard by 2 April",
    ]
    tasks += ["wash the van", "oil the gate"]
    brief = "\n".join(f"- Tom: {task}" for task in tasks)
    _, plan = await office.say("Ines", f"/pm plan {brief}\nEverything must be done by 26 March.")

    assert "Task 2 is due before task 1, which it depends on" in plan.text
    assert "Task 3 is due after the date of the whole" in plan.text
    assert "Tom would have tasks 1, 2, 3, 4 and 5, with 1 open task" in plan.text


async def test_a_brief_that_asks_for_nothing_is_refused(office):
    refusal = await office.ask("Ines", "/pm plan Background: sales are down.\nOut of scope: a new logo")
    assert "nothing to do" in refusal.text


async def test_a_models_tasks_take_the_briefs_owners_and_dates_and_its_own_order(groq_office):
    office = groq_office
    await give_history(office)
    office.groq.answer = lambda _: {
        "tasks": [
            {"title": "Train the cashiers", "covers": ["R3"], "after": [2]},
            {"title": "Voucher payments", "covers": ["R2"], "after": []},
            {"title": "Mascot poster", "covers": ["R1"], "after": []},
        ],
        "background": [],
    }
    _, plan = await office.say("Ines", f"/pm plan {BRIEF}")

    assert "Plastic" not in str(prompt_of(office.groq.requests[-1]))
    assert "1. Voucher payments, due Fri 12 Mar" in plan.text
    assert "2. Train the cashiers, due Fri 26 Mar · after task 1\nInes" in plan.text
    assert "3. Mascot poster, due Fri 26 Mar · after task 1" in plan.text


def test_what_does_not_fit_in_a_plan_is_listed_as_uncovered():
    asked = [f"task {number}" for number in range(MOST_TASKS + 2)]
    assert as_written(Brief(tuple(map(Requirement, asked)))).uncovered == tuple(asked[-2:])
