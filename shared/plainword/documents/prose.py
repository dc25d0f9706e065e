"""Prose as a reader sees it, with a map back to the source for the parts that may be edited."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from plainword.documents.escaping import escape
from plainword.options import Format


class Run(NamedTuple):
    """`Prose.text[start:end]` is written in the source as `source`, at `offset`."""

    start: int
    end: int
    offset: int
    source: str | None
    """None where source and prose are the same. An entity or a soft hyphen has its spelling."""
    syntax: Format
    """How a replacement must be escaped here. Markdown can hold blocks of HTML."""

    @property
    def source_end(self) -> int:
        return self.offset + (self.end - self.start if self.source is None else len(self.source))


class Splice(NamedTuple):
    """A replacement for `original`, which starts at `offset` in the source."""

    offset: int
    original: str
    replacement: str


@dataclass(frozen=True)
class Prose:
    """A block or sentence without markup, in which all white space is single spaces."""

    text: str
    runs: tuple[Run, ...]
    """In order. Text that no run covers is locked: it is read as context and never edited."""

    def slice(self, start: int, end: int) -> "Prose":
        runs = (
            run._replace(start=run.start - start, end=run.end - start)
            for run in self._clip(start, end)
        )
        return Prose(self.text[start:end], tuple(runs))

    def lock(self, ranges: Iterable[tuple[int, int]]) -> "Prose":
        """Return this prose with the given ranges no longer editable."""
        runs: list[Run] = []
        position = 0
        for start, end in [*sorted(ranges), (len(self.text), len(self.text))]:
            if position < start:
                runs += self._clip(position, start)
            position = max(position, end)
        return Prose(self.text, tuple(runs))

    def is_editable(self, start: int, end: int) -> bool:
        """Whether this range is one stretch of source, with no markup, line end or lock in it."""
        runs = list(self._clip(start, end))
        return (
            bool(runs)
            and (runs[0].start, runs[-1].end) == (start, end)
            and all(a.end == b.start and a.source_end == b.offset for a, b in pairwise(runs))
        )

    def place(self, start: int, end: int, replacement: str) -> list[Splice] | None:
        """Give the splices that replace this range, or None if it may not be edited.

        A phrase that crosses a tag or a line end gets a splice on each side, so that the markup
        between its words stays.
        """
        stretches = self._stretches(start, end)
        if not stretches:
            return None
        words = replacement.split(" ")
        splices: list[Splice] = []
        for stretch in stretches[::-1]:
            if len(stretches) > len(words) and (gone := self._with_space(*stretch)):
                stretches.remove(stretch)
                splices.append(self._splice(*gone, ""))
        if len(stretches) > len(words):
            return None
        for index, (left, right) in enumerate(stretches):
            later = len(stretches) - index - 1
            share = min(self.text.count(" ", left, right) + 1, len(words) - later)
            share = share if later else len(words)
            splices.append(self._splice(left, right, " ".join(words[:share])))
            words = words[share:]
        return sorted(splice for splice in splices if splice.original != splice.replacement)

    def _stretches(self, start: int, end: int) -> list[tuple[int, int]]:
        """Group the range's words into editable stretches; none if any word is locked or split."""
        stretches: list[tuple[int, int]] = []
        for word in re.compile(r"[^ ]+").finditer(self.text, start, end):
            if stretches and self.is_editable(stretches[-1][0], word.end()):
                stretches[-1] = (stretches[-1][0], word.end())
            elif self.is_editable(*word.span()):
                stretches.append(word.span())
            else:
                return []
        return stretches

    def _with_space(self, start: int, end: int) -> tuple[int, int] | None:
        """Widen a stretch that is to be deleted by one of the spaces beside it."""
        if self.text[start - 1 : start] == " " and self.is_editable(start - 1, end):
            return start - 1, end
        # What follows may come to start a line, where only a letter is sure not to be markup.
        if re.match(r" [^\W\d_]", self.text[end : end + 2]) and self.is_editable(start, end + 2):
            return start, end + 1
        return None

    def _splice(self, start: int, end: int, replacement: str) -> Splice:
        runs = list(self._clip(start, end))
        original = "".join(run.source or self.text[run.start : run.end] for run in runs)
        return Splice(runs[0].offset, original, escape(replacement, runs[0].syntax))

    def _clip(self, start: int, end: int) -> Iterator[Run]:
        """Yield the runs inside a range, cut to fit it. An entity is never cut."""
        for index in range(bisect_left(self.runs, start + 1, key=_run_end), len(self.runs)):
            run = self.runs[index]
            if run.start >= end:
                return
            if run.source is None:
                skipped = max(0, start - run.start)
                yield run._replace(
                    start=run.start + skipped, end=min(run.end, end), offset=run.offset + skipped
                )
            elif start <= run.start and run.end <= end:
                yield run


def _run_end(run: Run) -> int:
    return run.end
