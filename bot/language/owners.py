"""Telling from a person's words that they want an owner for a task, or have named one."""

import re

from bot.core.text import MENTION, bare, mentioned
from bot.language.questions import LONGEST_QUESTION, without_mention

_TAKE = r"(?:take(?: on| over)?|own|do|handle|pick up|work on|get|be assigned(?: to)?)\b"
_BEST = r"(?:'s|'d be| is| would be| should be) (?:the |a )?(?:best|right|good)(?: person| fit| placed| suited| owner)?"
_FOR_AN_OWNER = re.compile(
    r"\s*(?:(?:hi|hey|hello|so|ok|quick question)\W+|(?P<before>.+[.!:\n])\s*)??"
    rf"(?:who(?: else)? (?:could|can) (?:{_TAKE}|(?=fix|build|write|look|lead))"
    rf"|who{_BEST} (?:for\b|to\b(?: {_TAKE})?)"
    rf"|who (?:else |do you think )?should(?! i\b| we\b)(?: {_TAKE})?"
    r"|whom? (?:should|can|could) (?:i|we) (?:assign|give|put on)"
    r"|who would you (?:suggest|recommend|pick) for"
    r"|(?:please |can you |could you )?(?:assign\b|(?:suggest|find|recommend) (?:an owner|someone) for))"
    r":?\s*(?:(?:it|this|that)(?: one| task)?(?: on| up| over)?(?: to)?(?:[:?]\s*|\s*$))?(?P<task>.*?)"
    r"(?: to)?\s*\??\s*",
    re.I | re.S,
)
_LEAD_IN = (
    r"\s*(?:(?:please|ok|okay|no|nah|yes|yeah|yep|sure|fine|right|hmm|actually|then|just|let's|we'll|i'd|i'll"
    r"|go ahead and|i think|c(?:an|ould) you)[,.!]? )*"
)
_IT = r"(?:it|this|that)(?: one| task)?"
_DOES_IT = rf"(?:take|do|have|handle|own|pick up|pick) {_IT}(?: on| up)?"
_WHO = r"<@\w+>"
_NAMING_AN_OWNER = re.compile(
    rf"{_LEAD_IN}(?P<rejected>not {_WHO}[^,;.<]*[,;.] )?(?:(?:give|(?:re-?)?assign|hand"
    rf"|pass)(?P<it> {_IT})?(?: over)?(?: to)? {_WHO}(?: {_IT})?"
    rf"|(?P<otherwise>(?:go with|pick|choose|make it) {_WHO}(?: for {_IT})?|put {_WHO} on {_IT}|{_WHO} it is"
    rf"|(?:let|have) {_WHO} {_DOES_IT}|{_WHO} (?:can|will|should|is going to) {_DOES_IT}|{_IT} goes to {_WHO}))"
    r"(?:,? (?:please|instead|then))*(?P<due> (?:by|due) [^,]+?)?"
    # After "assign @someone," may come the task itself, so a reason must then open with a person.
    r"(?:(?:[,;:.]| [-–—]|,? because|,? since|,? as|,? so) "
    r"(?P<reason>(?(it)|(?(otherwise)|(?=(?:s?he|they|we|it|i)\b|<@)))(?!if\b|unless\b).+?))?[ .!?]*",
    re.I,
)
_ACCEPTING = re.compile(
    rf"{_LEAD_IN}(?:yes|yep|accept(?:ed)?|approved?|agreed|go ahead|do (?:it|that)"
    rf"|(?:give|assign) {_IT} to (?:him|her|them))(?: please)?[ .!]*",
    re.I,
)
_VOLUNTEERING = re.compile(
    rf"{_LEAD_IN}(?:i(?:'ll| will| can) {_DOES_IT}|give {_IT} to me|assign (?:it to )?me)[ .!]*", re.I
)
_DECLINING = re.compile(
    r"(?:(?:sorry|no|sadly|unfortunately|afraid|hey|hi)\W+)*(?:(?:i )?decline\b|i(?: can't| cannot| won't be able to"
    r"|'m (?:not able|unable) to|'d rather not| don't have time to) (?:take(?: on)?|do|pick up|handle)\b)"
    r"(?P<task>[^,.;!]*)",
    re.I,
)
_FOR_GOOD = re.compile(r"\b(?:any ?more|until|any|from now|going forward)\b", re.I)
_OWNER_LAST = re.compile(
    rf"(?P<task>.+) to (?P<owner>{MENTION.pattern})(?P<due>,? (?:by|due) .+)?[ .!]*", re.I | re.S
)
# In "send the report to @someone", that person is not who is to do it.
_HAS_A_RECIPIENT = re.compile(
    r"\b(?:send|giv|hand|pass|forward|e?mail|deliver|transfer|mov|return|report|show|demo|present|explain|introduc"
    r"|teach|talk|speak|repl|respond|answer|reach|escalat|grant|submit|ship|lend|pitch|listen)(?:e|y|ing|over|off)?\b"
    r"(?!$)|\b(?:access|back|out|over|feedback|write)$",
    re.I,
)


def task_in(text: str) -> str | None:
    """The task in "who should take …" or "assign …". For "this" it is the text before, which may be empty."""
    match = _FOR_AN_OWNER.fullmatch(text.replace("’", "'")) if len(text) <= LONGEST_QUESTION else None
    if not match:
        return None
    before = (match["before"] or "").strip(" .!:\n")
    return f"{before}: {match['task']}" if before and match["task"] else match["task"] or before


def owner_in(text: str) -> str | None:
    """The person in "give it to @someone"."""
    match = _NAMING_AN_OWNER.fullmatch(text.replace("’", "'")) if len(text) <= LONGEST_QUESTION else None
    # "Can you give it to her?" is a request, where "give it to her?" only wonders.
    is_wondering = text.rstrip().endswith("?") and not re.search(
        r"\b(?:c(?:an|ould) you|please)\b", text, re.I
    )
    return MENTION.findall(text)[bool(match["rejected"])] if match and not is_wondering else None


def is_accepting(text: str) -> bool:
    """Whether the text is a plain yes, as to a suggested owner."""
    return len(text) <= LONGEST_QUESTION and bool(_ACCEPTING.fullmatch(text.replace("’", "'")))


def is_volunteering(text: str) -> bool:
    return len(text) <= LONGEST_QUESTION and bool(_VOLUNTEERING.fullmatch(text.replace("’", "'")))


def declined_in(text: str) -> str | None:
    """The task in "I can't take …", which may be only "this one". A rule for the future declines no one task."""
    match = _DECLINING.match(text[:LONGEST_QUESTION].replace("’", "'"))
    return match["task"].strip() if match and not _FOR_GOOD.search(match["task"]) else None


def due_and_reason_in(text: str) -> tuple[str, str]:
    """What follows the person in "give it to @someone by Friday, she wrote it". Either may be empty."""
    match = _NAMING_AN_OWNER.fullmatch(text.replace("’", "'"))
    return (match["due"] or "", match["reason"] or "") if match else ("", "")


def owner_and_task(text: str) -> tuple[str | None, str]:
    """Split "@someone the task" or "the task to @someone". The owner is None if the text is neither."""
    text = text.strip()
    if first := MENTION.match(text):
        return first[1], text[first.end() :].lstrip(" :,").removeprefix("to ")
    last = _OWNER_LAST.fullmatch(text) if len(text) <= LONGEST_QUESTION else None
    if last and not _HAS_A_RECIPIENT.search(last["task"]):
        return mentioned(last["owner"])[0], last["task"] + (last["due"] or "")
    return None, text


def title_in(message: str, bot: str) -> str | None:
    """The task that a message stands for: empty if it only points at one, and None if it holds none."""
    if bot not in mentioned(message):
        return message if any(map(str.isalnum, bare(message))) else None
    text = without_mention(message, bot)
    task = "" if owner_in(text) else task_in(text)
    return task and owner_and_task(task)[1]
