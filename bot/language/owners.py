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
_NAMING_AN_OWNER = re.compile(
    r"\s*(?:(?:please|ok|okay|no|actually|then|just|let's|c(?:an|ould) you),? )*(?:give|(?:re-?)?assign|hand|pass)"
    rf"(?: (?:it|this|that)(?: one| task)?)?(?: over)?(?: to)? {MENTION.pattern}(?: (?:it|this|that)(?: one)?)?"
    r"(?:,? (?:please|instead|then))*(?P<due> (?:by|due) [^,]+?)?"
    r"(?:(?:[,;:.]| [-–—]|,? because|,? since|,? as) (?P<reason>(?:s?he|they|we|it|<@)\b.+|<@.+?))?[ .!?]*",
    re.I,
)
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
    match = _NAMING_AN_OWNER.fullmatch(text) if len(text) <= LONGEST_QUESTION else None
    # "Can you give it to her?" is a request, where "give it to her?" only wonders.
    is_wondering = text.rstrip().endswith("?") and not re.search(
        r"\b(?:c(?:an|ould) you|please)\b", text, re.I
    )
    return match[1] if match and not is_wondering else None


def due_and_reason_in(text: str) -> tuple[str, str]:
    """What follows the person in "give it to @someone by Friday, she wrote it". Either may be empty."""
    match = _NAMING_AN_OWNER.fullmatch(text)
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
