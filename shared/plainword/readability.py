"""Flesch's readability scores, from counts that can be added up across chunks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_VOWELS = re.compile(r"[aeiouy]+")
# The e of "make", "makes" and "baked", but not of "table", "places" or "wanted".
_SILENT_E = re.compile(r"(?:[^aeiouyl]e|[aeiouyl]le[sd]?|[^aeiouycghlsxz]es|[^aeiouydlt]ed)$")


def count_syllables(word: str) -> int:
    """Estimate an English word's syllables from its spelling."""
    word = word.lower()
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT_E.search(word)))


@dataclass(frozen=True)
class Scores:
    """Flesch reading ease (higher is easier) and Flesch-Kincaid grade; null without words."""

    words: int
    reading_ease: float | None
    grade: float | None


@dataclass(frozen=True)
class Counts:
    """The three numbers that the scores are made from."""

    sentences: int = 0
    words: int = 0
    syllables: int = 0

    @classmethod
    def of(cls, sentences: Iterable[str]) -> Self:
        worded = [words for sentence in sentences if (words := _WORD.findall(sentence))]
        syllables = sum(count_syllables(word) for words in worded for word in words)
        return cls(len(worded), sum(map(len, worded)), syllables)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.sentences + other.sentences,
            self.words + other.words,
            self.syllables + other.syllables,
        )

    def scores(self) -> Scores:
        if not self.words:
            return Scores(0, None, None)
        length, weight = self.words / self.sentences, self.syllables / self.words
        return Scores(
            words=self.words,
            reading_ease=round(206.835 - 1.015 * length - 84.6 * weight, 1),
            grade=round(0.39 * length + 11.8 * weight - 15.59, 1),
        )
