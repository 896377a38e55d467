"""The files of labelled sentences and questions."""

from pathlib import Path

HERE = Path(__file__).parent


def labelled(pattern: str) -> list[tuple[str, str]]:
    """Each label and text in the files that match."""
    lines = (line for path in sorted(HERE.glob(pattern)) for line in path.read_text("utf-8").splitlines())
    return [(label, text) for label, text in (line.split("\t") for line in lines)]


def unbracketed(text: str) -> str:
    return text.replace("[", "").replace("]", "")


def in_subject(text: str) -> list[bool]:
    """For each word of a question, whether it stands in square brackets."""
    marks, inside = [], False
    for word in text.split():
        marks.append(inside or "[" in word)
        inside = word.rfind("[") > word.rfind("]") or (inside and "]" not in word)
    return marks
