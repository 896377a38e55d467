"""Hearing in English talk that a release has a date, has moved or has gone out."""

import re
from collections.abc import Iterator
from datetime import date

from bot.core.calendar import DAY, MONTHS, WEEKDAYS
from bot.core.milestones import LONGEST_NAME, LONGEST_REASON, Announcement, Change
from bot.core.text import bare, shorten
from bot.language.classifier import is_a_word
from bot.language.cues import plain
from bot.language.dates.grammar import NamedDays, named_days
from bot.language.people import sentences_of
from bot.language.reasons import explains_a_delay
from bot.language.words import content_words

# A date that is nearer than this, or only a weekday, is more likely one person's task than a release.
NEAREST, FURTHEST = 4 * DAY, 366 * DAY
LONGEST_MESSAGE = 2000
MOST_WORDS = 5

OCCASION = r"(?:re)?launch|release|go[- ]?live|cut[- ]?over|switch[- ]?over|roll[- ]?out|milestone|ga\b"
"""The nouns for a milestone, any of which can stand for the one that a team has."""

# In the patterns, ◇ is a date and ◆ the name.
_NAME = r"(?P<name>[^,:;()◇@§–—]+?)"
_MODAL = (
    r"(?:(?:is|are|will|'ll|'s|'re|has|have|must|needs?|now|still|officially|all|going|due|set|planned|scheduled"
    r"|planning|plan|aim|aiming|want|to|be|been|being|gets?|got) )*"
)
_SHIPS = (
    r"(?:ship(?:s|ping)?|launch(?:es|ing)?|releas(?:es?|ing)"
    r"|go(?:es|ing)? (?:live|out|ga|public|(?:to|into) (?:\w+ ){1,2}?(?=on|by|◇))"
    r"|roll(?:s|ing)? out|cut(?:s|ting)? over|(?<=be )(?:live|shipped|launched|released))"
)
_MOVES = (
    r"(?:mov|push|slip|slid|shift|bump|delay|postpon|reschedul|pull|br(?:ing|ought))\w*"
    r"(?: (?:back|out|forward|up|in))?"
)
_HANDS_OUT = r"(?:put|get|open|deliver|bring|turn|switch|enabl)\w*(?: on)?"
_BY_HOW_MUCH = r"(?: (?:back|out|forward|up))?(?: (?:by )?(?:a|\w+) (?:days?|weeks?))?(?: again)?,?"
_BIG_DAY = rf"(?:{OCCASION}|beta|pilot|audit|deadline|code freeze|certification|v\d[\d.]*)"
_ON = r"(?: (?:to|for|in) (?:\w+ ){1,3}?(?=on |◇))? ?(?:(?:on|by|for) )?(?:the )?◇"
_TO = r"(?: from (?:the )?◇)?,? ?(?:to|until|till|->|→) (?:the )?◇"
_IS = r"(?:(?: (?:is|will|be|has|been|now|still|set|fixed|locked|in|planned|confirmed|on|for|date|day))*:?| =| [-–—])"
_WE = r"(?:we|let's)\b ?"
_FORMS: list[tuple[Change, str]] = [
    (Change.MOVED, rf"◆(?: date)? {_MODAL}{_MOVES}{_BY_HOW_MUCH}{_TO}"),
    (Change.MOVED, rf"(?:(?:{_WE}|i\b ?){_MODAL}(?:decided to |agreed to )?)?{_MOVES} ◆{_BY_HOW_MUCH}{_TO}"),
    (Change.MOVED, rf"(?:the )?new (?:\w+ )?(?:date|day|target)(?: for ◆)?{_IS}{_ON}"),
    (Change.MOVED, rf"◆(?: date)? is now{_ON}"),
    (Change.DATED, rf"{_WE}{_MODAL}{_SHIPS}(?: with)?(?: ◆)??{_ON}"),
    # "Parts ship on the 5th" is a delivery, where "Atlas ships" and "Atlas will ship" are a release.
    (Change.DATED, rf"◆ (?!(?:ship|launch|go out) ){_MODAL}{_SHIPS}{_ON}"),
    (
        Change.DATED,
        rf"(?:the |our )?(?:\w+ )?(?:{OCCASION}|ship|target|deadline)(?: date| day)? (?:for|of) ◆{_IS}{_ON}",
    ),
    (Change.DATED, rf"(?P<name>[^,:;()◇@§–—]*?\b{_BIG_DAY}(?: v?\d[\d.]*)?){_IS}{_ON}"),
    (Change.DATED, rf"{_WE}{_MODAL}(?:get )?◆ (?:out|live|shipped|launched|in production){_ON}"),
    (Change.DATED, rf"{_WE}{_MODAL}(?:targeting|committed to|aiming for) (?:the )?◇ for ◆(?:$|[,.;!(])"),
    (
        Change.DATED,
        rf"{_WE}{_MODAL}{_HANDS_OUT} ◆ (?:in|into|to|for|with|on to|up to) (?:[\w']+ ){{1,4}}(?:on|by) (?:the )?◇",
    ),
    (
        Change.MET,
        r"◆ (?:is|has|has been|went|just)(?: now| officially| finally)? (?:live|out|shipped|launched)\b",
    ),
    (Change.MET, rf"(?P<name>[^,:;()◇@§–—]*?\b(?:{OCCASION})) (?:is )?(?:done|complete|finished|went \w+)\b"),
    (Change.MET, rf"{_WE}(?:have |'ve |just )*(?:shipped|launched|released) ◆(?:$|[,.!]| today)"),
]
_PATTERNS = [(change, re.compile(form.replace("◆", _NAME))) for change, form in _FORMS]

_CLAUSE_START = re.compile(r"^\W*|(?:[,:;(]| [-–—]| (?:and|but|so|that)\b) ?(?:(?:and|but|so) )?")
_LEAD_IN = re.compile(
    r"(?:(?:fyi|ok|okay|so|reminder|remember|heads up|update|note|also|right|yes|news)\W+)*"
)
_UNSETTLED = re.compile(
    r"\b(?:if|unless|maybe|might|may(?= [a-z]{2})|could|should|would|hope\w*|probably|perhaps|whether"
    r"|suggest\w*|propos\w+|says?|said|told|tells?|according|apparently|heard"
    r"|not|never|no way|wish|doubt|was|were|last (?:year|time))\b|n't|\?"
)
_SOMEONE_ELSES = re.compile(r"\b(?:i|my|me|he|she|his|her|they|their|competitors?)\b|\w's ")
_SMALL = re.compile(
    r"\b(?:fix|hotfix|patch|prs?|mr|ticket|bug|notes|meeting|party|lunch|drinks)\b|\w-\d{2,}|#\d"
)
# People leave out the "I" of "I want to ship on Friday".
_ONLY_A_VERB = re.compile(rf"{_MODAL}(?:want|aim|plan|need|try|go|expect|will|gonna)\w*")
_STILL_NEEDED = re.compile(
    r"(?:\bnot|n't)\b.{1,40}\byet\b|\b(?:still|some(?:one|body)) (?:needs?|ha(?:s|ve)) to\b|\bstill needs?\b",
    re.I,
)
_ARTICLE = re.compile(r"(?:(?:the|our|a|this|that|next|big|whole|new(?= (?:launch|release))) )+", re.I)
_PRONOUN = re.compile(r"it|this|that|which|date|deadline", re.I)
_CALLED = re.compile(
    r"\b(?:called|named|name(?: is)?,?|codename:?) [“\"*]?(?P<name>[A-Z][\w.]*(?: [A-Z\d][\w.]*)*)"
)
_REASON_BEGINS = re.compile(
    r"\b(?:(?:because|bc|since|as)(?! of)|reason(?: is|s)?:?|why:|(?=because of|due to|on account of"
    r"|thanks to))\s*",
    re.I,
)


def announcements_in(text: str, today: date, about_work: str | None = None) -> tuple[Announcement, ...]:
    """What a message says of milestones. A reason is taken only from `about_work`, its sentences that may be kept."""
    sentences = sentences_of(text[:LONGEST_MESSAGE])
    kept = sentences_of(text if about_work is None else about_work)
    return tuple(found for each in sentences for found in _in_sentence(each, today, text, kept))


def name_words(name: str) -> frozenset[str]:
    """The stems that tell one milestone from another. "The launch" has none."""
    plainly = re.sub(rf"\b(?:{OCCASION}|date|day|deadline)\b", " ", name, flags=re.I)
    return frozenset((*content_words(plainly), *re.findall(r"\d+(?:\.\d+)+", plainly)))


def occasions_in(text: str) -> set[str]:
    """The kinds of milestone that the text names. A release and a launch are one kind, and a cutover is another."""
    found = (each.lower() for each in re.findall(rf"\b(?:{OCCASION})", text, re.I))
    return {
        "cutover" if each.endswith("over") else "rollout" if each.endswith("out") else "launch"
        for each in found
    }


def names_in(text: str) -> set[str]:
    """Its proper names, such as a supplier's. A capital at the start of a sentence shows nothing."""
    inner = (
        word for each in sentences_of(bare(text)) for word in re.findall(r"(?<=\w )[A-Z][a-z]{3,}", each)
    )
    return {
        word.lower()
        for word in inner
        if not (is_a_word(word.lower()) or word.lower() in (*MONTHS, *WEEKDAYS))
    }


def says_it_is_still_needed(sentence: str) -> bool:
    return bool(_STILL_NEEDED.search(sentence)) and not sentence.endswith("?")


def names_an_occasion(text: str) -> bool:
    return bool(occasions_in(text))


def _in_sentence(sentence: str, today: date, whole: str, kept: list[str]) -> Iterator[Announcement]:
    dates = named_days(plain(sentence), today)
    text, days = _with_placeholders(sentence, dates)
    folded, read_to = plain(text), 0
    for opening in _CLAUSE_START.finditer(folded):
        lead_in = _LEAD_IN.match(folded, opening.end())
        start = lead_in.end() if lead_in else opening.end()
        found = ((change, pattern.match(folded, start)) for change, pattern in _PATTERNS)
        change, match = next((each for each in found if each[1]), (Change.DATED, None))
        if (
            not match
            or start < read_to
            or _UNSETTLED.search(folded[: match.end()] + "?" * text.endswith("?"))
        ):
            continue
        read_to = match.end()
        name = _name(text[slice(*match.span("name"))] if match["name"] else "", whole)
        named = [each for at, each in days.items() if match.start() <= at < match.end()]
        if name is not None and (said := _announcement(change, name, named, today, "new " in match[0])):
            moves = change is Change.MOVED or said.change is Change.DATED
            reason = reason_in(sentence, kept) if moves else ""
            # What follows a move in the same sentence is why, with or without a "because".
            rest = text[match.end() :].strip(" ,;:.-–—()")
            if change is Change.MOVED and len(rest.split()) > 2 and any(rest in each for each in kept):
                reason = reason or shorten(rest, LONGEST_REASON)
            yield Announcement(said.change, said.name, said.day, said.earlier_day, reason)


def _with_placeholders(sentence: str, dates: list[NamedDays]) -> tuple[str, dict[int, NamedDays]]:
    """The sentence with ◇ for each date, and the date at each such place. "Tue 23 March" is one date."""
    days: dict[int, NamedDays] = {}
    text, position = "", 0
    for each in dates:
        between = sentence[position : each.start].replace("◇", " ")
        if not days or between.strip(" ,()"):
            text += between + "◇"
        if len(text) - 1 not in days or days[len(text) - 1].floating:
            days[len(text) - 1] = each
        position = each.end
    return text + sentence[position:].replace("◇", " "), days


def _name(words: str, whole: str) -> str | None:
    """The name without its articles, which is empty for "it". It is None for what cannot be the team's milestone."""
    words = words.strip(' *_“”"')
    if _PRONOUN.fullmatch(words.removeprefix("the ").removeprefix("The ")):
        called = _CALLED.search(whole)
        return called["name"].rstrip(".") if called else ""
    name = words[article.end() :] if (article := _ARTICLE.match(words)) else words
    is_odd = (
        _SOMEONE_ELSES.search(name.lower())
        or _ONLY_A_VERB.fullmatch(name.lower())
        or _SMALL.search(name.lower())
    )
    return None if is_odd or len(name.split()) > MOST_WORDS or len(name) > LONGEST_NAME else name


def _announcement(
    change: Change, name: str, dates: list[NamedDays], today: date, is_new: bool
) -> Announcement | None:
    if change is Change.MET:
        return Announcement(change, name) if name else None
    days = [each.days.last for each in dates if each.days]
    if len(days) < len(dates) or not today <= days[-1] <= today + FURTHEST:
        return None
    earlier = days[0] if len(days) > 1 and abs(days[0] - days[-1]) < FURTHEST / 2 else None
    is_a_release = change is Change.DATED or names_an_occasion(name)
    is_one_day = dates[-1].days is not None and dates[-1].days.first == days[-1]
    is_far_off = days[-1] - today >= NEAREST and not dates[-1].floating and is_one_day
    if not (name or earlier or is_a_release or is_new):
        return None
    return Announcement(
        Change.DATED if is_a_release and is_far_off else Change.MOVED, name, days[-1], earlier
    )


def reason_in(sentence: str, kept: list[str]) -> str:
    """The reason in the sentence itself, or else in the first other one that gives any."""
    own = [each for each in kept if each.rstrip(".") in sentence]
    for each in (*own, *kept):
        if (begins := _REASON_BEGINS.search(each)) and (each in own or explains_a_delay(each)):
            return shorten(each[begins.end() :].strip(" ."), LONGEST_REASON)
        if each not in own and explains_a_delay(each):
            return shorten(each.strip(" ."), LONGEST_REASON)
    return ""
