"""What the sentence classifier adds to the rules' statements, and what it takes away."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.language.classifier import Label, Verdict, classify
from bot.language.cues import cue, plain
from bot.language.dates.due import due_in
from bot.language.matching import other_references
from bot.language.reading.claims import TASKS, Claim, claim_of, refers_back
from bot.language.reading.clauses import Clause, joined, sentences_of
from bot.language.reading.entries import Entry
from bot.language.reading.parts import Certainty, Section
from bot.language.reading.passages import BEYOND_DOUBT
from bot.language.reading.statements import Statement, statements_of
from bot.language.wording import wording

# The probabilities from which a label is acted on. A wrong task costs little, and a wrong blocker is a public claim.
MAY_BE, LIKELY, VERY_LIKELY, CERTAIN = 0.35, 0.5, 0.7, 0.85

LONGEST_NO = 5

_PROGRESS = re.compile(r"\b\d+ ?(?:%|(?:/|of|out of) ?\d+\b)")


def weighed_answers(statements: Sequence[Statement], entry: Entry) -> list[Statement]:
    """The statements under a blockers heading. A plain joke is no blocker, and a likely one is unsure."""

    def weighed(statement: Statement) -> Statement:
        if statement.claim is not Claim.BLOCKED or _names_a_thing(statement.clauses):
            return statement
        joke = classify(joined(statement.clauses)).of(Label.CHATTER)
        if (joke >= MAY_BE and statement.says("chatter.laugh")) or statement.clauses[0].is_only(
            "chatter.topic"
        ):
            return replace(statement, claim=Claim.NOT_A_BLOCKER)
        if entry.certainty is Certainty.KNOWN:
            joke = min(joke, classify(f"blocked by {joined(statement.clauses)}").of(Label.CHATTER))
        elif _may_mean_none(joined(statement.clauses)):
            return replace(statement, claim=Claim.NOT_A_BLOCKER)
        return replace(statement, unsure=entry.certainty is Certainty.DOUBTFUL or joke >= CERTAIN)

    return list(map(weighed, statements))


def _may_mean_none(answer: str) -> bool:
    """Whether it is cheerful, or is one plain word, which in an unknown language is likeliest to be "nothing"."""
    if " " in answer:
        is_polite = cue("chatter.pleasantry").search(plain(answer))
        return bool(is_polite) and classify(answer).of(Label.CHATTER, Label.CLEARED) >= CERTAIN
    is_a_name = answer.isupper() or (answer.istitle() and len(answer) > LONGEST_NO)
    return answer.isalpha() and len(answer) <= 2 * LONGEST_NO and not is_a_name


def prose_statements(
    clauses: Sequence[Clause], entry: Entry, today: date, in_thread: bool
) -> list[Statement]:
    """The statements of prose: the rules' where the classifier lets them stand, and its own guesses."""
    sentences = sentences_of(clauses)
    statements: list[Statement] = []
    for statement in statements_of(clauses, entry):
        sentence = next(each for each in sentences if statement.clauses[0] in each)
        if statement.claim is not Claim.BLOCKED and _is_small_talk(statement):
            statements.append(replace(statement, claim=Claim.CHATTER))
        elif statement.claim is Claim.BLOCKED:
            statements = _with_blocker(statements, _weighed_blocker(statement, sentence, clauses), clauses)
        elif statement.claim is None:
            statements += _guessed(statement, entry, in_thread)
        elif (
            statement.claim is Claim.DOING
            and statement.says("comment.pronoun")
            and due_in(joined(statement.clauses), today)
        ):
            statements.append(replace(statement, clauses=_with_subject(statement.clauses, clauses)))
        else:
            statements.append(statement)
    if not in_thread and not any(each.claim is Claim.NO_BLOCKERS for each in statements):
        for wait in _guessed_wait(sentences, statements, clauses, today):
            # "Chased them again, nothing yet" finishes nothing.
            statements = [e for e in statements if not (e.claim is Claim.DONE and e.clauses == wait.clauses)]
            statements = _with_blocker(statements, wait, clauses)
    return _with_dates_joined(statements, today)


def _with_dates_joined(statements: list[Statement], today: date) -> list[Statement]:
    """Joins a sentence that opens with only a date, as "More like Tuesday" does, to the task before it."""
    result: list[Statement] = []
    for each in statements:
        first = each.clauses[0]
        is_a_date = each.claim in (None, Claim.DOING) and not first.topic and due_in(first.text, today)
        if is_a_date and not first.asks and result and result[-1].claim is Claim.DOING:
            result[-1].clauses += each.clauses
        else:
            result.append(each)
    return result


def _with_blocker(statements: list[Statement], new: Statement, clauses: Sequence[Clause]) -> list[Statement]:
    """Adds a blocker. People say one wait twice in a breath, so a second one has to be set apart."""
    earlier = next((each for each in statements if each.claim is Claim.BLOCKED), None)
    if earlier is None or new.claim is not Claim.BLOCKED:
        return [*statements, new]
    is_set_apart = (
        new.says("blocker.another") or ";" in new.clauses[0].joint or new.clauses[0].joined_by("grammar.and")
    )
    if is_set_apart or other_references(joined(new.clauses), joined(earlier.clauses)):
        return [*statements, new]
    start = min(clauses.index(each.clauses[0]) for each in (earlier, new))
    end = max(clauses.index(each.clauses[-1]) for each in (earlier, new))
    earlier.clauses = list(clauses[start : end + 1])
    earlier.unsure &= new.unsure
    return statements


def _weighed_blocker(blocker: Statement, sentence: list[Clause], clauses: Sequence[Clause]) -> Statement:
    """A blocker in prose, unless it is a joke. It is unsure if it may be one, or may be somebody else's."""
    verdict = classify(joined(sentence))
    is_concrete = _names_a_thing(sentence)
    is_idle = blocker.says("chatter.topic") and not blocker.says("work.noun")
    if (verdict.of(Label.CHATTER) >= VERY_LIKELY or is_idle) and not is_concrete:
        return replace(blocker, claim=Claim.CHATTER)
    is_mine = any(clause.says("grammar.self") for clause in sentence)
    if not is_mine and verdict.of(Label.TALK) >= BEYOND_DOUBT and _has_another_subject(sentence):
        return replace(blocker, claim=Claim.CHATTER)
    is_doubted = verdict.of(Label.CHATTER, *[Label.TALK] * (not is_mine)) >= MAY_BE
    unsure = not is_concrete and (
        is_doubted or _has_another_subject(sentence) or _is_unanchored(sentence, verdict)
    )
    return replace(blocker, clauses=_standing_alone(blocker.clauses, sentence, clauses), unsure=unsure)


def _guessed_wait(
    sentences: Sequence[list[Clause]], statements: Sequence[Statement], clauses: Sequence[Clause], today: date
) -> list[Statement]:
    """The message's likeliest wait, where no phrase announces one."""
    settled = (Claim.BLOCKED, Claim.UNBLOCKED, Claim.WAS_BLOCKED, Claim.OVERLOADED)
    over = [clause for each in statements if each.claim in settled for clause in each.clauses]
    stretches = [
        (classify(joined(each[start:])).of(Label.WAITING), each[start:], each)
        for each in sentences
        for start in range(min(len(each), 4))
        if not any(
            clause in over or clause.says("blocker.harmless") or clause.says("chatter.topic")
            for clause in each
        )
        if not (each[start].opens("work.not_done") or each[0].asks or due_in(joined(each), today))
        if start == 0 or len(joined(each[start:]).split()) > 3
        if classify(joined(each)).of(Label.WAITING) >= MAY_BE
    ]
    probability, stretch, sentence = max(stretches, key=lambda each: each[0], default=(0.0, [], []))
    if probability < VERY_LIKELY:
        return []
    unsure = not _names_a_thing(sentence) and (probability < CERTAIN or _has_another_subject(sentence))
    return [
        Statement(Claim.BLOCKED, _standing_alone(stretch, sentence, clauses), guessed=True, unsure=unsure)
    ]


def _guessed(statement: Statement, entry: Entry, in_thread: bool) -> list[Statement]:
    """What a stretch that no rule reads most likely says. In a thread, only good news is looked for."""
    text = joined(statement.clauses)
    verdict = classify(text)
    if statement.clauses[-1].asks:
        return [statement]
    if verdict.of(Label.CLEARED) >= CERTAIN and not (
        statement.says("grammar.unreal") or statement.says("work.fits_a_person")
    ):
        return [replace(statement, claim=Claim.GOOD_NEWS, guessed=True)]
    if in_thread or entry.section is not Section.PROSE or statement.says("chatter.addressed"):
        return [statement]
    if (
        verdict.of(Label.DONE, Label.CLEARED) >= VERY_LIKELY
        and verdict.of(Label.DONE) >= MAY_BE
        and not statement.says("grammar.unreal")
    ):
        return [replace(statement, claim=Claim.DONE, guessed=True)]
    if not _is_current_work(text, verdict, entry):
        return [statement]
    first, *rest = statements_of(statement.clauses, replace(entry, section=Section.DOING))
    tasks = [first]
    for part in rest:
        if classify(joined(part.clauses)).of(Label.DOING) >= VERY_LIKELY:
            tasks.append(part)
        else:
            tasks[-1].clauses += part.clauses
    unsure = verdict.of(Label.DOING) < VERY_LIKELY
    return [Statement(Claim.DOING, task.clauses, guessed=True, unsure=unsure) for task in tasks]


def _is_current_work(text: str, verdict: Verdict, entry: Entry) -> bool:
    if verdict.of(Label.PERSONAL, Label.STRAIN) >= MAY_BE / 2:
        return False
    is_structured = entry.bullet or _PROGRESS.search(text) or wording(text).references
    return verdict.of(Label.DOING) >= (MAY_BE / 3 if is_structured else MAY_BE)


def _is_small_talk(statement: Statement) -> bool:
    """Whether it is chatter, as "finished the marathon" is and "finished the marathon results page" is not."""
    clauses = statement.clauses
    is_idle = clauses[0].says("chatter.topic") and len(clauses[0].topic) <= 3
    if statement.claim in TASKS and not is_idle:
        is_idle = classify(joined(clauses)).of(Label.CHATTER, Label.PERSONAL) >= VERY_LIKELY
    is_about_the_day = statement.claim in (None, *TASKS, Claim.UNBLOCKED, Claim.GOOD_NEWS)
    return bool(is_idle and is_about_the_day) and not (_names_a_thing(clauses) or statement.says("work.noun"))


def _standing_alone(stretch: list[Clause], sentence: list[Clause], clauses: Sequence[Clause]) -> list[Clause]:
    """A blocker's clauses, with as much before them as it takes to make sense alone."""

    def is_thin(some: Sequence[Clause]) -> bool:
        parts = wording(joined(some))
        return len(parts.subject) + 2 * len(parts.references) < 3 or any(
            c.says("grammar.them") for c in some[:1]
        )

    end = clauses.index(stretch[-1]) + 1
    if not is_thin(stretch) and not refers_back(stretch[0]):
        return stretch
    start = clauses.index(sentence[0])
    widened = list(clauses[start:end])
    before = sentences_of(clauses[:start])[-1] if start else []
    is_context = not any(map(claim_of, before)) or any(clause.says("grammar.them") for clause in widened)
    is_bare = not _names_a_thing(widened) and len(wording(joined(widened)).subject) < 2
    return [*before, *widened] if is_context and is_bare else widened


def _with_subject(promise: list[Clause], clauses: Sequence[Clause]) -> list[Clause]:
    """A promise about "it", with the unread words before it that only an emoji cut off, which say what "it" is."""
    start = clauses.index(promise[0])
    before = sentences_of(clauses[:start])[-1] if start and not set(promise[0].joint) & set(".!?") else []
    return promise if any(map(claim_of, before)) else [*before, *promise]


def _names_a_thing(clauses: Sequence[Clause]) -> bool:
    """Whether the clauses have a ticket, a pull request, a link or a mention, which jokes seldom do."""
    text = joined(clauses)
    parts = wording(text)
    return bool(parts.references or parts.links or "<@" in text or any(len(n) == 3 for n in parts.numbers))


def _is_unanchored(sentence: Sequence[Clause], verdict: Verdict) -> bool:
    """Whether English prose neither names anything of work nor sounds quite like a real wait."""
    is_doubted = verdict.probabilities and verdict.of(Label.WAITING) < VERY_LIKELY
    return bool(is_doubted) and not any(
        clause.says("work.noun") or clause.says("grammar.self") for clause in sentence
    )


def _has_another_subject(sentence: Sequence[Clause]) -> bool:
    """Whether what is stuck is named, and nothing says that it is the author's: "the film crew are stuck"."""
    for clause in sentence:
        if (stuck := clause.says("blocker.anywhere")) and cue("grammar.auxiliary").match(stuck[0]):
            subject = clause.part(0, stuck.start())
            return bool(subject.topic) and not (subject.says("work.noun") or subject.says("grammar.ours"))
    first = sentence[0]
    is_of_others = first.says("grammar.others") and first.says("grammar.auxiliary") and not claim_of(first)
    return bool(is_of_others) and not any(c.says("grammar.self") or c.says("grammar.them") for c in sentence)
