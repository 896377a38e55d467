"""The files of labelled sentences."""

from pathlib import Path

from bot.language.classifier import Label


def labelled(path: Path) -> list[tuple[Label, str]]:
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [(Label(label), text) for label, text in rows]
