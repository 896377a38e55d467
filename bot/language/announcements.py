"""Hearing in English talk that a release has a date, has moved, has gone out or is off."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.calendar import DAY
from bot.core.milestones import LONGEST_NAME, LONGEST_REASON, Announcement, Change
from bot.core.text import shorten
from bot.language.cues import pattern, plain
from bot.language.dates.grammar import NamedDays, named_days
from bot.language.dates.names import LENGTH, days_in
from bot.language.milestones import OCCASION, names_an_occasion
from bot.language.people import sentences_of
from bot.language.reasons import explains_a_delay

# A date that is nearer than this, or only a weekday, is more likely one person's task than a release.
NEAREST, FURTHEST = 4 * DAY, 366 * DAY
LONGEST_MESSAGE = 2000
MOST_WORDS = 6

# In the patterns, ◇ is a date and ◆ the name.
_IN_A_NAME = r"[^,:;()◇@§–—]"
_MODAL = (
    r"(?:(?:is|are|will|'ll|'s|'re|'ve|has|have|had|must|needs?|now|still|officially|all|going|due|set|planned"
    r"|scheduled"
    r"|planning|plan|aim|aiming|want|decided|agreed|to|be|been|being|gets?|got|just) )*"
)
_WE = rf"(?:we|let's)\b ?{_MODAL}"
_SHIPS = (
    r"(?:ship(?:s|ping)?|launch(?:es|ing)?|releas(?:es?|ing)|roll(?:s|ing)? out|cut(?:s|ting)? over"
    r"|go(?:es|ing)? (?:live|out|ga|public|(?:to|into) (?:\w+ ){1,2}?(?=on|by|◇))|(?<=be )(?:live|shipped"
    r"|launched|released))"
)
_MOVES = (
    r"(?:mov|push|slip|slid|shift|bump|delay|postpon|reschedul|pull|bring|brought)(?:e?s|e|p?ed|p?ing)?\b"
)
_MISSES = r"(?:won't|will not|(?:isn't|is not|'s not) going to|can't) (?:make|be ready|be out|ship|go|launch|happen)\b"
_AFTER_A_NAME = (
    r"(?= (?:back|out|forward|up|from|to|until|till|by|an?|\w+ (?:days?|weeks?))\b|\W*$| ?[-–—:,])"
)
_BIG_DAY = rf"(?:{OCCASION}|beta|pilot|audit|deadline|code freeze|certification|v\d[\d.]*)"
_ON = r"(?: (?:to|for|in) (?:\w+ ){1,3}?(?=on |◇))? ?(?:(?:on|by|for) )?(?:the )?◇"
_IS = (
    r"(?:(?: (?:is|will|be|has|been|now|still|set|fixed|locked|in|planned|scheduled|confirmed|on|for|date"
    r"|day))*:?| =| [-–—])"
)
_OFF = r"(?:cancell?ed|scrapped|shelved|called off|killed|axed)"
_FORMS = {
    # A move's new date is looked for in all that follows.
    Change.MOVED: (
        rf"(?:{_WE}|i\b ?{_MODAL})?{_MOVES} (?:back )?(?!(?:to|from|by)\b)◆{_AFTER_A_NAME}",
        rf"◆(?: date)?(?: |(?=')){_MODAL}(?:{_MOVES}|{_MISSES})",
        r"(?:the )?new (?:\w+ )?(?:date|day|target)(?: for ◆(?= is\b| will\b|:))?",
        r"◆(?: date)? is now(?= (?:\w+ ){0,2}◇)",
    ),
    Change.DATED: (
        rf"{_WE}{_SHIPS}(?: with)?(?: ◆)??{_ON}",
        # "Parts ship on the 5th" is a delivery, where "Atlas ships" and "Atlas will ship" are a release.
        rf"◆ (?!(?:ship|launch|go out) ){_MODAL}{_SHIPS}{_ON}",
        rf"(?:the |our )?(?:\w+ )?(?:{OCCASION}|ship|target|deadline)(?: date| day)? (?:for|of) ◆{_IS}{_ON}",
        rf"(?P<name>{_IN_A_NAME}*?\b{_BIG_DAY}(?: v?\d[\d.]*| to (?:\w+ ){{1,4}}?\w+(?= is))?){_IS}{_ON}",
        rf"{_WE}(?:get )?◆ (?:out|live|shipped|launched|in production){_ON}",
        rf"{_WE}(?:targeting|committed to|aiming for) (?:the )?◇ for ◆(?:$|[,.;!(])",
        rf"{_WE}(?:put|get|open|deliver|turn|switch|enabl)\w*(?: on)? ◆ (?:in|into|to|for|with|on to|up to) "
        r"(?:[\w']+ ){1,4}(?:on|by) (?:the )?◇",
    ),
    Change.MET: (
        r"◆ (?:is|has|has been|went|just)(?: now| officially| finally)? (?:live|out|shipped|launched)\b",
        rf"(?P<name>{_IN_A_NAME}*?\b(?:{OCCASION})) (?:is )?(?:done|complete|finished|went \w+)\b",
        rf"{_WE}(?:shipped|launched|released) ◆(?:$|[,.!]| today)",
    ),
    Change.DROPPED: (
        rf"◆ (?:is|has been|got|was)(?: now| officially)? {_OFF}",
        rf"{_WE}(?:{_OFF}|cancell?ing|scrapping|shelving) ◆(?:$|[,.!])",
        r"we(?:'re| are) (?:not|no longer) (?:doing|shipping|launching) ◆(?: any ?more| after all|$|[,.!])",
    ),
}
_PATTERNS = [
    (change, re.compile(form.replace("◆", f"(?P<name>{_IN_A_NAME}+?)")))
    for change in _FORMS
    for form in _FORMS[change]
]

_CLAUSE_START = re.compile(r"^\W*|(?:[,:;(]| [-–—]| (?:and|but|so|that)\b) ?(?:(?:and|but|so) )?")
_LEAD_IN = re.compile(
    r"(?:(?:fyi|ok|okay|so|reminder|remember|heads up|update|note|also|right|yes|news|sadly)\W+)*"
)
_UNSETTLED = re.compile(
    r"\b(?:if|unless|maybe|might|may(?= [a-z]{2})|could|should|would|hope\w*|probably|perhaps|whether|suggest\w*"
    r"|propos\w+|wants|says?|said|told|tells?|according|apparently|heard|wish|doubt|no way|last (?:year|time))\b"
)
_NO_NAME = re.compile(
    r"\b(?:i|my|me|he|she|his|her|they|their|competitors?|not|never|was|were)\b|\w's |n't"
    r"|\b(?:fix|hotfix|patch|prs?|mr|ticket|bug|notes|meeting|party|lunch|drinks)\b|\w-\d{2,}|#\d"
    # People leave out the "I" of "I want to ship on Friday".
    rf"|^{_MODAL}(?:want|aim|plan|need|try|go|expect|will|gonna|we|let's)\w*$"
)
_ARTICLE = re.compile(r"(?:(?:the|our|a|this|that|next|big|whole|new(?= (?:launch|release))) )+", re.I)
_PRONOUN = re.compile(r"(?:the )?(?:it|this|that|which|date|deadline)", re.I)
_CALLED = re.compile(
    r"\b(?:called|named|name(?: is)?,?|codename:?) [“\"*]?(?P<name>[A-Z][\w.]*(?: [A-Z\d][\w.]*)*)"
)
_GIVES_THE_NEW_DATE = re.compile(r"\W*(?:the )?(?:new|now|it|we|let's|aim\w*|target\w*|make that)\b")
# Only such words stand between a move and its date. "It moved to staging on Friday" is progress.
_LEADS_TO_THE_DATE = re.compile(
    r"(?:\W|\d|\b(?:back|out|forward|up|from|to|until|till|by|the|an?|one|two|three|another|days?|weeks?|months?|again"
    r"|now|is|it|its|s|will|be|on|for|so|new|date|target|instead|and|we|re|ll|aiming|targeting)\b)*+"
)
_EARLIER = re.compile(r"\b(?:forward|earlier|sooner|pull\w*|br(?:ing|ought)\w*)\b")
_REASON_BEGINS = re.compile(
    r"\b(?:(?:because|bc|since|as)\b(?! of)|reason(?: is|s)?\b:?|why:|(?=because of|due to|on account of"
    r"|thanks to))\s*",
    re.I,
)


@dataclass(frozen=True)
class _Sentence:
    """A sentence with ◇ for each date, in its own case and folded, and the date at each such place."""

    text: str
    folded: str
    dates: dict[int, NamedDays]

    def between(self, start: int, end: int) -> list[NamedDays]:
        return [each for at, each in self.dates.items() if start <= at < end]


def announcements_in(text: str, today: date, about_work: str | None = None) -> tuple[Announcement, ...]:
    """What a message says of milestones. A reason is taken only from `about_work`, its sentences that may be kept."""
    written = sentences_of(text[:LONGEST_MESSAGE])
    sentences = [_with_placeholders(each, today) for each in written]
    kept = sentences_of(text if about_work is None else about_work)
    found: dict[tuple[date | None, Change], Announcement] = {}
    for at, sentence in enumerate(sentences):
        for said in (
            ()
            if sentence.text.endswith("?")
            else _in_sentence(sentence, sentences[at + 1 : at + 3], today, text)
        ):
            is_dated = said.change in (Change.DATED, Change.MOVED)
            tail = said.reason if any(said.reason in each for each in kept) else ""
            reason = reason_in(written[at], kept) or tail if is_dated else ""
            # "New date: …" after a move that it completes is no second move.
            if said.name or not any(day == said.day for day, _ in found):
                found[said.day, said.change] = replace(said, reason=shorten(reason, LONGEST_REASON))
    return tuple(found.values())


def reason_in(sentence: str, kept: Sequence[str]) -> str:
    """The reason in the sentence itself, or else in the first other one that gives any."""
    own = [each for each in kept if each.rstrip(".") in sentence]
    for each in (*own, *kept):
        is_other = each not in own and (explains_a_delay(each) or "on account of" in each)
        if (begins := _REASON_BEGINS.search(each)) and (each in own or is_other):
            return shorten(each[begins.end() :].strip(" ."), LONGEST_REASON)
        if is_other:
            return shorten(each.strip(" ."), LONGEST_REASON)
    return ""


def _with_placeholders(sentence: str, today: date) -> _Sentence:
    """A weekday and the date after it, as in "Tue 23 March", are one date."""
    days: dict[int, NamedDays] = {}
    text, position = "", 0
    for each in named_days(plain(sentence), today):
        between = sentence[position : each.start].replace("◇", " ")
        if not days or between.strip(" ,()"):
            text += between + "◇"
        if len(text) - 1 not in days or days[len(text) - 1].floating:
            days[len(text) - 1] = each
        position = each.end
    text += sentence[position:].replace("◇", " ")
    return _Sentence(text, plain(text), days)


def _in_sentence(
    sentence: _Sentence, following: Sequence[_Sentence], today: date, whole: str
) -> Iterator[Announcement]:
    folded, read_to = sentence.folded, 0
    for opening in _CLAUSE_START.finditer(folded):
        start = lead_in.end() if (lead_in := _LEAD_IN.match(folded, opening.end())) else opening.end()
        matches = ((change, found) for change, each in _PATTERNS if (found := each.match(folded, start)))
        for change, match in matches if start >= read_to else ():
            name = _name(sentence.text[slice(*match.span("name"))] if match["name"] else "", whole)
            if name is None or _UNSETTLED.search(folded[: match.end()]):
                continue
            if change is Change.MOVED:
                said = _move(name, sentence, match, following, today)
            elif change is Change.DATED:
                said = _dated(name, sentence.between(*match.span()), today, is_a_release=True)
            else:
                said = Announcement(change, name) if name else None
            if said:
                read_to = len(folded) if change is Change.MOVED else match.end()
                yield said
                break


def _name(words: str, whole: str) -> str | None:
    """The name without its articles, which is empty for "it". It is None for what cannot be the team's milestone."""
    words = words.strip(' *_“”"')
    if _PRONOUN.fullmatch(words):
        called = _CALLED.search(whole)
        return called["name"].rstrip(".") if called else ""
    name = words[article.end() :] if (article := _ARTICLE.match(words)) else words
    return (
        None
        if _NO_NAME.search(name.lower()) or len(name.split()) > MOST_WORDS or len(name) > LONGEST_NAME
        else name
    )


def _move(
    name: str, sentence: _Sentence, match: re.Match[str], following: Sequence[_Sentence], today: date
) -> Announcement | None:
    """The move to the last date before any reason, to the date in a next sentence, or else by a length of time."""
    folded = sentence.folded
    end = reason.start() if (reason := _REASON_BEGINS.search(folded, match.end())) else len(folded)
    dates, rest = sentence.between(match.end(), end), folded[match.end() : end]
    is_only_the_old = len(dates) == 1 and (
        re.search(_MISSES, match[0]) or re.search(r"from (?:the )?◇", rest)
    )
    if is_only_the_old or not dates:
        further = (
            e for e in following if _GIVES_THE_NEW_DATE.match(e.folded) and not _UNSETTLED.search(e.folded)
        )
        new = next((each.between(0, len(each.text))[:1] for each in further if each.dates), [])
        dates = dates + new if new else []
    if "◇" in rest and not _LEADS_TO_THE_DATE.fullmatch(rest.rpartition("◇")[0]):
        return None
    if dates:
        last = max((at for at in sentence.dates if at < end), default=match.end() - 1)
        # What follows a move in the same sentence is why, with or without a "because".
        tail = sentence.text[max(last + 1, match.end()) :].strip(" ,;:.-–—()")
        said = _dated(name, dates[-2:], today + DAY, names_an_occasion(name))
        is_vague = said and not (name or said.earlier_day or match[0].lstrip("the ").startswith("new"))
        return replace(said, reason=tail * (len(tail.split()) > 2)) if said and not is_vague else None
    if (
        name
        and (length := pattern(LENGTH).search(rest))
        and _LEADS_TO_THE_DATE.fullmatch(rest[: length.start()])
    ):
        return Announcement(
            Change.MOVED, name, length=days_in(length) * (-1 if _EARLIER.search(folded[:end]) else 1)
        )
    return None


def _dated(name: str, dates: Sequence[NamedDays], today: date, is_a_release: bool) -> Announcement | None:
    periods = [each.days for each in dates if each.days]
    if len(periods) < len(dates) or not today <= (day := periods[-1].last) <= today + FURTHEST:
        return None
    earlier = periods[0].last if len(periods) > 1 and abs(periods[0].last - day) < FURTHEST / 2 else None
    is_far_off = day - today >= NEAREST and periods[-1].first == day and not dates[-1].floating
    return Announcement(Change.DATED if is_a_release and is_far_off else Change.MOVED, name, day, earlier)
