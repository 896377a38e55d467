"""Scores the classifiers, and the word lists and reader beside them, on examples that none was made from."""

from collections.abc import Callable
from datetime import date

from bot.core.updates import Kind
from bot.language.asking import intents_of, subject_of
from bot.language.classifier import Label, classify
from bot.language.questions import MAYBE_A_SUBJECT
from bot.language.reading import content_words, read
from bot.language.reading.claims import Claim, claim_of
from bot.language.reading.clauses import clauses_of
from training.labels import in_subject, labelled, unbracketed

_CLAIMS = {
    Claim.DOING: Label.DOING,
    Claim.DONE: Label.DONE,
    Claim.BLOCKED: Label.WAITING,
    Claim.UNBLOCKED: Label.CLEARED,
    Claim.GOOD_NEWS: Label.CLEARED,
}
_KINDS = {
    Kind.DOING: Label.DOING,
    Kind.DONE: Label.DONE,
    Kind.BLOCKER: Label.WAITING,
    Kind.UNBLOCKED: Label.CLEARED,
    Kind.DECISION: Label.DECISION,
}


def by_word_lists(text: str) -> set[Label]:
    return {_CLAIMS[claim] for claim in map(claim_of, clauses_of(text)) if claim in _CLAIMS}


def by_classifier(text: str) -> set[Label]:
    probabilities = classify(text).probabilities
    return {max(probabilities, key=probabilities.__getitem__)} if probabilities else set()


def by_reader(text: str) -> set[Label]:
    """The labels of the items that the reader is sure of, since only those are shown."""
    items = read(text, date(2027, 3, 1)).items
    return {_KINDS[item.kind] for item in items if item.kind in _KINDS and not item.unsure}


def print_scores(name: str, labels_of: Callable[[str], set[Label]]) -> None:
    rows = [(Label(label), labels_of(text)) for label, text in labelled("unseen.tsv")]
    for label in _KINDS.values():
        right = sum(truth is label and label in found for truth, found in rows)
        given, wanted = sum(label in found for _, found in rows), sum(truth is label for truth, _ in rows)
        print(f"{name:11} {label:9} precision {right / max(given, 1):.2f}  recall {right / wanted:.2f}")


def print_question_scores() -> None:
    rows = labelled("unseen_questions.tsv")
    right = sum(next(iter(intents_of(unbracketed(text)))) == label for label, text in rows)
    print(f"questions   intent    accuracy  {right / len(rows):.2f}")
    shared = given = wanted = 0
    for _, text in rows:
        marked = (word for word, inside in zip(text.split(), in_subject(text), strict=True) if inside)
        truth, found = (
            set(content_words(" ".join(marked))),
            set(content_words(subject_of(unbracketed(text), MAYBE_A_SUBJECT))),
        )
        shared, given, wanted = shared + len(truth & found), given + len(found), wanted + len(truth)
    print(f"questions   subject   precision {shared / given:.2f}  recall {shared / wanted:.2f}")


if __name__ == "__main__":
    print_scores("word lists", by_word_lists)
    print_scores("classifier", by_classifier)
    print_scores("reader", by_reader)
    print_question_scores()
