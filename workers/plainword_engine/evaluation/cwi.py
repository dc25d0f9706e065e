"""The CWI 2018 shared task (Yimam et al. 2018): its files and its metric."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

GENRES = ("News", "WikiNews", "Wikipedia")


class Item(NamedTuple):
    """A word or phrase that twenty people judged."""

    paragraph: str
    sentence: str
    start: int
    end: int
    target: str
    complex: bool
    """Whether anyone found it hard."""
    share: float
    """The share who did."""

    @property
    def is_phrase(self) -> bool:
        return " " in self.target


def read(folder: Path, genre: str, split: str) -> list[Item]:
    """Read a file such as News_Train.tsv."""
    with (folder / f"{genre}_{split}.tsv").open(encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    return [Item(r[0], r[1], int(r[2]), int(r[3]), r[4], r[9] == "1", float(r[10])) for r in rows]


def macro_f1(gold: Sequence[bool], predicted: Sequence[bool]) -> float:
    """The mean of the F1 for "complex" and the F1 for "simple"."""
    pairs = list(zip(gold, predicted, strict=True))
    return sum(
        pairs.count((label, label)) / max(1, gold.count(label) + predicted.count(label))
        for label in (True, False)
    )
