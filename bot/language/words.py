"""The words that say what a piece of work is about."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import snowballstemmer

from bot.core.text import bare
from bot.language.cues import cue
from bot.language.word_lists import fold, listed

_HAN = "\u3400-\u9fff"
_EMOJI = re.compile(r":[a-z][a-z0-9_+-]{1,40}:")
_CONTRACTION = re.compile(r"\b\w{1,6}n't\b|'(?:s|m|d|ll|re|ve)\b|\b(?:j'ai|[cdjlmns]'|qu')")
_WORD = re.compile(rf"([{_HAN}]+)|[^\W_{_HAN}]+")


@cache
def _ignored() -> frozenset[str]:
    return listed("words.stop") | listed("words.progress")


@cache
def _ignored_han() -> re.Pattern[str]:
    words = (word for word in _ignored() if re.match(f"[{_HAN}]", word))
    return re.compile("|".join(sorted(words, key=len, reverse=True)))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    # One stemmer for all languages: a short task gives too little to tell its language by, and a word
    # must get the same stem wherever it appears.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def _bigrams(run: str) -> Iterator[str]:
    for part in filter(None, _ignored_han().split(run)):
        yield from (part[start : start + 2] for start in range(max(1, len(part) - 1)))


def _is_a_noun(word: re.Match[str]) -> bool:
    """Whether a word that is usually a preposition follows an article, as no preposition does."""
    before = word.string[max(0, word.start() - 10) : word.start()].split()[-1:]
    return bool(cue("period.until").fullmatch(word[0]) and before in (["the"], ["our"], ["my"]))


@lru_cache(maxsize=5_000)
def content_words(text: str) -> tuple[str, ...]:
    """The text's stems in order, without stop words, filler or progress verbs. Chinese gives bigrams."""
    words: list[str] = []
    for match in _WORD.finditer(_CONTRACTION.sub(" ", _EMOJI.sub(" ", fold(bare(text))))):
        word = match[0]
        if match[1]:
            words.extend(_bigrams(word))
        elif (word not in _ignored() or _is_a_noun(match)) and (len(word) > 1 or word.isdigit()):
            words.append(_stem(word))
    return tuple(words)
