"""Finding people's roles in what the bot is told, in a newcomer's introduction and in a job title."""

import re
from collections.abc import Iterator
from datetime import date, datetime
from functools import lru_cache

from bot.core.people import Person
from bot.core.roles import ANY_WORK, Role, Rule, Told
from bot.core.text import bare, mentioned, shorten
from bot.core.updates import Kind, Source, SourceKind
from bot.language.asking import Intent, subject_of
from bot.language.classifier import PRIVATE, classify
from bot.language.concerns import asks_to_spare, is_about_workload, may_end_a_concern, says_has_too_much
from bot.language.cues import cue, plain
from bot.language.owners import declined_in, is_volunteering, owner_in, task_in
from bot.language.people import SOMEBODY, clauses_of, sentences_of
from bot.language.questions import told
from bot.language.reading import read
from bot.language.reading.passages import IN_DOUBT, LIKELY
from bot.language.standing_rules import listed_areas, rules_of
from bot.language.words import content_words

LONGEST_ROLE = 240
MOST_AREAS = 12
LIKELY_AN_AREA = 0.3

_NO_LONGER = re.compile(
    r"\b(?:no longer|any ?more|has stopped|stepped down|(?:has )?(?:moved|come|rotated) off)\b", re.I
)
_DENIAL = re.compile(r"(?:\bnot|n't|\bnever)\b.*", re.I)
_A_TITLE = re.compile(rf"{SOMEBODY}(?:'s|'m| is| are| am) (?:now )?(?:our |the |an? )?(.+)")
_LOOKS_AFTER = r"(?:handles|owns|runs|leads|maintains|looks after|covers|speciali[sz]es in)"
_HAS_IT = re.compile(rf"{SOMEBODY} (?:{_LOOKS_AFTER}|has|does|takes) (?:it|that)(?: now| over)?\W*$", re.I)
_HANDLES = re.compile(rf"{SOMEBODY}(?: now| also| mostly)? {_LOOKS_AFTER}\b", re.I)
_IS_ABLE = re.compile(
    rf"(?:\w+ |(?:\w+ ){{0,4}}\w+, )?{SOMEBODY}"
    r"(?:(?:'s| is| are) (?:now |really |very )?(?:our|(?:good|great|strong) (?:at|with|on))"
    rf"|(?: now| also| mostly)? {_LOOKS_AFTER} (?!\w+ (?:badly|poorly)|late\b|behind\b|out\b)"
    r"|(?:'s| has) moved (?:off|(?:over )?to)"
    r"|(?: .* and)? knows (?!nothing|no\b|little|that)) ?",
    re.I,
)
_RESERVATION = re.compile(
    r"\b(?:but|though|lately|recently|worr\w+|concern\w*|worst|weakest|slowest|laziest)\b", re.I
)
_ADVICE = re.compile(r"(?:^|, )(?:so )?(?:ask|ping|tell|talk|check|go|loop|nothing|no one|nobody)\b", re.I)
_RANK = re.compile(
    r"\b(?:senior|sr|junior|jr|staff|principal|lead|head|chief|intern|engineers?|developers?|devs?|software"
    r"|person|guy|expert|specialist|go-to|resident|only|new|i{1,3})\b\.?",
    re.I,
)
_NEW_HERE = re.compile(
    r"\b(?:first (?:day|week)|day (?:1|one)\b|new (?:here|joiner|starter|to the team)|join(?:s|ed|ing)\b|welcome\b"
    r"|intro(?:duction|duce)?\b|(?:i'm|i am) the new|start(?:s|ed|ing) today|be here\b)",
    re.I,
)
_WORK_BEFORE = re.compile(
    r"\b(?:previously|before (?:this|that|joining|here)|background(?: is)?(?: in)?|used to|formerly|ex\b"
    r"|(?:last|previous|old|past) (?:job|role|gig|place|company|life)|(?:com(?:e|es|ing)|came) (?:\w+ )?from"
    r"|(?:joins?|joining) (?:us )?from|spent|(?:\d+|\w+) (?:years?|yrs?)\b)",
    re.I,
)
_GREETING = re.compile(r"\W*(?:h(?:i|e[yj]|ello|iya|ola|allo)|greetings|(?:good )?morning|thanks)\b", re.I)
# Without a word of being new, it takes a plain account of earlier years to make a greeting an introduction.
_MY_WORK_BEFORE = re.compile(
    r"\bI(?:'ve| have)? (?:spent|was|worked|did|been)\b.{0,25}\b(?:years|yrs)\b|\bmy (?:background|last job)\b"
    r"|\b(?:previously|before (?:this|joining)),? I\b|^\w+ years \w+ing\b",
    re.I,
)
_SAYS_WHAT = re.compile(
    r"(?<!-)\b(?:doing|did|on|in|as an?|mostly|mainly|lots of|a lot of|where \w+)\b", re.I
)
_GOES_ON = re.compile(r"(?:\w+ ){0,2}(?:i|s?he|they|also|mostly|mainly|lots|did|built|ran|worked)\b", re.I)
_NOT_WORK = re.compile(r"\b(?:outside|spare|free time|weekends?|hobb\w+|fun fact|live[sd]?|based)\b", re.I)


def told_in(text: str, author: str, source: Source) -> Told:
    """The roles and rules in a message that tells the bot who does what. Its names are mentions."""
    found: dict[tuple[str, str, bool], list[str]] = {}
    rules: list[Rule] = []
    ruling: list[str] = []
    areas: list[str] = []
    for clause in clauses_of(text, author):
        ended = bool(_NO_LONGER.search(clause.text))
        stated = rules_of(clause, source.day, only_orders=True)
        rules += stated
        ruling += [clause.sentence] * bool(stated)
        if ended or all(rule.keeps_on for rule in stated):
            words = _ADVICE.split(clause.text)[0]
            words = _NO_LONGER.sub("", words) if ended else _DENIAL.sub("", words)
            areas = (
                listed_areas(stated[0].area) if stated else areas if _HAS_IT.search(words) else _areas(words)
            )
            for person in clause.people if areas and words else ():
                found.setdefault((person, clause.sentence, ended), []).extend(areas)
    roles = {
        _role(person, sentence, areas, author, source): ended
        for (person, sentence, ended), areas in found.items()
    }
    return Told(
        tuple(role for role, ended in roles.items() if not ended),
        tuple(role for role, ended in roles.items() if ended),
        tuple(rules),
        " ".join(dict.fromkeys(ruling)),
    )


def kind_of_news(text: str, author: str, today: date) -> Intent | None:
    """What a message tells the bot, if it asks for nothing. A standing rule counts as a role."""
    if task_in(text) is not None or owner_in(text) or declined_in(text) is not None or is_volunteering(text):
        return None
    clauses = list(clauses_of(text, author))
    if "?" in text:
        # "Can you go easy on him? He's swamped" is a request, and no question.
        is_a_plea = asks_to_spare(text) and any(each.people != (author,) for each in clauses)
        return Intent.CONCERN if is_a_plea else None
    kind = told(text)
    rules = [rule for clause in clauses for rule in rules_of(clause, today, only_orders=True)]
    of_others = [each.text for each in clauses if each.people != (author,)]
    if any(rule.area == ANY_WORK for rule in rules) or any(map(says_has_too_much, of_others)):
        return Intent.CONCERN
    if of_others and is_about_workload(text) and may_end_a_concern(text):
        # The end of a worry gives away that there was one.
        return Intent.CONCERN
    is_able = any(_IS_ABLE.match(each.text) for each in clauses)
    if is_able and _RESERVATION.search(text) and not rules:
        return Intent.CONCERN
    is_a_worry = kind is Intent.CONCERN and (is_about_workload(text) or not is_able)
    if rules and not read(text, today).of(Kind.AWAY):
        # A rule is public, so one that comes with a worry about its person is taken only as that worry.
        return Intent.CONCERN if is_a_worry and len(clauses) > 1 else Intent.ROLE
    return Intent.ROLE if is_able and not is_a_worry else kind


def may_be_an_introduction(text: str) -> bool:
    text = text.replace("’", "'")
    return bool((_NEW_HERE.search(text) or _GREETING.match(text)) and _WORK_BEFORE.search(text))


def tells_of_the_past(text: str) -> bool:
    return bool(_WORK_BEFORE.search(text))


def introduced_in(text: str, author: str, source: Source) -> Told:
    """What a newcomer has done before, by their own account or by that of whoever welcomes them.

    Only the names of the areas are kept, since the rest of an introduction is often personal.
    """
    sentences = sentences_of(text)
    is_own = not re.search(r"\bwelcome\b.*<@|<@.* join", text, re.I)
    tells_of_work = (_MY_WORK_BEFORE if is_own and not _NEW_HERE.search(text) else _WORK_BEFORE).search
    start = next((at for at, each in enumerate(sentences) if tells_of_work(each)), len(sentences))
    further = (
        each for each in sentences[start + 1 : start + 4] if _GOES_ON.match(each) or _WORK_BEFORE.match(each)
    )
    told = [each for each in (*sentences[start : start + 1], *further) if not _is_personal(each)]
    areas = [area for each in told for area in _areas(_after_the_employer(each))]
    people = [author] if is_own else mentioned(text)[:1]
    return Told(
        tuple(
            _role(person, ", ".join(areas[:MOST_AREAS]), areas, author, source) for person in people if areas
        )
    )


def _is_personal(sentence: str) -> bool:
    has_a_cue = any(cue(name).search(plain(sentence)) for name in ("away.private", "away.ill"))
    # Years at an employer are a career, though they are worded much like years of anything else.
    doubt = LIKELY if re.search(r"\bat (?:[A-Z]|an? )", sentence) else IN_DOUBT
    return has_a_cue or bool(_NOT_WORK.search(sentence)) or classify(sentence).of(*PRIVATE) >= doubt


def as_role(person: str, text: str, by: str, now: datetime, place: str = "set in a form") -> Role:
    """A role that was given by itself, and not in a message."""
    source = Source("", now, now.date(), kind=SourceKind.PROFILE, key=place)
    return _role(person, text, list(areas_of_a_title(text)), by, source)


def title_role(person: Person, now: datetime) -> Role:
    """The role that a person's job title gives. It has no areas if the title is empty or says only their rank."""
    return as_role(person.id, person.title, person.id, now, "Slack profile")


@lru_cache(maxsize=1000)
def areas_of_a_title(title: str) -> tuple[str, ...]:
    return tuple(_without_rank(listed_areas(bare(title))))


def _role(person: str, text: str, areas: list[str], by: str, source: Source) -> Role:
    words = shorten(text.rstrip(".;!"), LONGEST_ROLE)
    return Role(person, words, tuple(dict.fromkeys(areas))[:MOST_AREAS], by, source)


def _areas(clause: str) -> list[str]:
    """The kinds of work that a clause names. Each is a run of the words that are likely to name a subject."""
    if handles := _HANDLES.search(clause):
        return listed_areas(bare(re.sub(r" (?:for us|now|here)$", "", clause[handles.end() :])))
    subject = set(subject_of(clause.replace(SOMEBODY, "<@U0>"), LIKELY_AN_AREA).split())
    kept = (word if word.strip('?!,;:“”"()~').rstrip(".") in subject else "," for word in clause.split())
    title = _A_TITLE.match(clause)
    return list(_without_rank(listed_areas(bare(" ".join(kept))) or listed_areas(title[1] if title else "")))


def _after_the_employer(sentence: str) -> str:
    """What is said of the work itself, without "I spent four years at Acme"."""
    sentence = re.sub(r" for \w+ (?:years?|yrs?)\b", ",", sentence)
    before = _WORK_BEFORE.search(sentence)
    rest = sentence[before.end() :] if before else sentence
    rest = re.sub(
        r"\b(?:at|from|with) (?:[A-Z][\w&.]* ?)+|\bat an? (?:\w+ )?\w+(?: in [A-Z]\w+)?|\b\w+ (?:years?|yrs?)\b",
        ", ",
        rest,
    )
    return f"{SOMEBODY} does {_SAYS_WHAT.sub(',', rest)}"


def _without_rank(areas: list[str]) -> Iterator[str]:
    """The areas without words like "senior" and "engineer", which everyone's title has."""
    for area in areas:
        if content_words(plain := " ".join(_RANK.sub("", area).split())):
            yield plain
