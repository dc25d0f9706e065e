"""Collects what a format's reader finds into blocks of prose."""

import re

from plainword.documents import machine_text
from plainword.documents.prose import Prose, Run
from plainword.options import Format

# Soft hyphen, zero-width space, word joiner and byte order mark: a word goes on through them.
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
_VISIBLE = rf"[^\s\x00{_INVISIBLE}]++"
_STRETCH = re.compile(rf"({_VISIBLE}(?: {_VISIBLE})*+)|\s++|.")
# Space that lays a document out, and stays even inside a phrase. A no-break space does not.
_LAYOUT = re.compile(r"[\x00\t-\r\x1c-\x1f\x85\u2028\u2029]")
_UNLOCKED_OR_LOCKED = re.compile(rb"\x00++|\x01++")


class ProseBuilder:
    """A reader calls this in source order. All offsets are code points into the source."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._locked = bytearray(len(source))
        self._blocks: list[Prose] = []
        self._parts: list[str] = []
        self._runs: list[Run] = []
        self._length = 0
        self._raised = False
        for start, end in machine_text.find_templates(source):
            self.lock(start, end)

    def lock(self, start: int, end: int) -> None:
        """Forbid edits to a range of the source that has not been added yet."""
        self._locked[start:end] = b"\x01" * (end - start)

    def add_source(self, start: int, end: int, syntax: Format | None) -> None:
        """Add a range that reads as it is written. With no syntax, it is context only."""
        for part in _UNLOCKED_OR_LOCKED.finditer(self._locked, start, end):
            open_as = None if self._locked[part.start()] else syntax
            for match in _STRETCH.finditer(self.source, *part.span()):
                if match[1] or match[0] == " ":
                    self._add(match[0], match.start(), None, open_as)
                else:
                    self.add_spelled(match[0], *match.span(), open_as)

    def add_spelled(self, text: str, start: int, end: int, syntax: Format | None) -> None:
        """Add text that the source spells another way, as with an entity."""
        if _LAYOUT.search(text):
            self.add_context(" ")
        else:
            text = " " if text.isspace() else text.strip(_INVISIBLE)
            self._add(text, start, self.source[start:end], None if self._locked[start] else syntax)

    def add_context(self, text: str) -> None:
        """Add text that is read with its sentence and never edited."""
        for match in re.finditer(r"([^\s\x00]++)|[\s\x00]++", text):
            self._add(match[1] or " ", 0, None, None)

    def start_superscript(self) -> None:
        """Unless a letter comes next, this is a footnote mark and no part of the word before."""
        self._raised = True

    def end_block(self) -> None:
        """End the paragraph, heading or cell: no sentence goes on past here."""
        block = Prose("".join(self._parts), tuple(self._runs))
        self._parts, self._runs, self._length = [], [], 0
        if block.runs:
            self._blocks.append(block.lock(machine_text.find_in_prose(block.text)))

    def finish(self) -> list[Prose]:
        self.end_block()
        return self._blocks

    def _add(self, text: str, offset: int, source: str | None, syntax: Format | None) -> None:
        raised, self._raised = self._raised, False
        if raised and not text[:1].isalpha():
            self.add_context(" ")
        if text == " " and (not self._parts or self._parts[-1] == " "):
            return
        if syntax:
            self._runs.append(Run(self._length, self._length + len(text), offset, source, syntax))
        if text:
            self._parts.append(text)
            self._length += len(text)
