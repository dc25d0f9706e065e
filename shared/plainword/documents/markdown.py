"""CommonMark with GitHub's extensions, mathematics, heading attributes and wiki links."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

import pyromark

from plainword.documents.builder import ProseBuilder
from plainword.documents.front_matter import body_start
from plainword.documents.html import HtmlReader
from plainword.documents.prose import Prose
from plainword.options import Format

_EXTENSIONS = (
    pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_WIKILINKS
)
_INLINE = {"Emphasis", "Image", "Link", "Strikethrough", "Strong"}
_LINKS_WITH_FREE_TEXT = ("Inline", "Reference")
# Besides #a-heading: GitHub's #user-content-a-heading, and [A heading] or [[#A heading]].
_HEADING_LINK = re.compile(r"""#(?:user-content-)?([^\s#"'<>()]++)|\[([^\[\]|]++)\](?![(\[])""")
# Bracketed text that is no link today would become one if it were edited to match a label.
# The rest is syntax of kramdown, MDX and admonitions, which CommonMark reads as text.
_NOT_PROSE = re.compile(
    r"\[[^\[\]]{1,999}+\](?![(\[])|\{[^{}\n]*+\}|^(?::::|!!! ).*"
    r"""|^(?:import (?:[{*"']|\w++(?:,| from ["']))|export (?:const|default|function) )"""
    r".*+(?:\n(?!\r?\n).*+)*+",
    re.MULTILINE,
)


class _Event(NamedTuple):
    kind: str
    tag: str
    """What a Start or End event starts or ends."""
    data: Any
    start: int
    end: int


def read(source: str) -> list[Prose]:
    events = list(_parse(source))
    builder = ProseBuilder(_without_html_prefixes(source, events))
    for match in _NOT_PROSE.finditer(source):
        builder.lock(*match.span())
    for heading in _linked_headings(source, events):
        builder.lock(heading.start, heading.end)
    _read_events(iter(events), builder)
    return builder.finish()


def _read_events(events: Iterator[_Event], builder: ProseBuilder) -> None:
    source, html = builder.source, HtmlReader(builder)
    for kind, tag, data, start, end in events:
        if kind == "Text":
            syntax: Format | None = "markdown" if html.elements.editable else None
            if source[start - 1 : start] == "\\":
                builder.lock(start, start + 1)
            if source[start:end] == data:
                builder.add_source(start, end, syntax)
            else:
                builder.add_spelled(data, start, end, syntax if source[start] == "&" else None)
        elif kind in ("Code", "InlineMath"):
            builder.add_context(data)
        elif kind == "InlineHtml":
            html.feed(source[start:end], start)
        elif kind in ("SoftBreak", "HardBreak", "DisplayMath") or tag == "Image":
            builder.add_context(" ")
        elif kind == "Rule" or (tag and tag not in _INLINE):
            builder.end_block()

        if kind != "Start":
            continue
        if tag == "HtmlBlock":
            html.feed(source[start:end], start)
        elif tag in ("CodeBlock", "Image"):
            _children(events)
        elif tag == "Link" and data["link_type"] not in _LINKS_WITH_FREE_TEXT:
            builder.lock(start, end)


def _parse(source: str) -> Iterator[_Event]:
    """Yield the parser's events, with its UTF-8 offsets turned into code points."""
    first = body_start(source)
    # CommonMark lets a lone CR end a line, but the parser honours that only in some places.
    body = re.sub(r"\r(?!\n)", "\n", source[first:])
    parsed: list[tuple[Any, Any]] = list(pyromark.events_with_range(body, options=_EXTENSIONS))
    encoded, offsets, previous = body.encode(), {0: first}, 0
    for byte in sorted({byte for _, span in parsed for byte in span.values()}):
        offsets[byte] = offsets[previous] + len(encoded[previous:byte].decode())
        previous = byte
    for event, span in parsed:
        kind, data = _unwrap(event)
        tag, data = _unwrap(data) if kind in ("Start", "End") else ("", data)
        yield _Event(kind, tag, data, offsets[span["start"]], offsets[span["end"]])


def _unwrap(value: str | dict[str, Any]) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _children(events: Iterator[_Event]) -> list[_Event]:
    """Take the events inside the element that has just started, and its end."""
    children, depth = [], 1
    for event in events:
        depth += {"Start": 1, "End": -1}.get(event.kind, 0)
        if not depth:
            break
        children.append(event)
    return children


def _without_html_prefixes(source: str, events: list[_Event]) -> str:
    """Blank the `>` that a block quote puts between the lines of an HTML block."""
    parts, position = [], 0
    for line, following in pairwise(events):
        if line.kind == following.kind == "Html":
            parts += [source[position : line.end], " " * (following.start - line.end)]
            position = following.start
    return "".join([*parts, source[position:]])


def _linked_headings(source: str, events: list[_Event]) -> Iterator[_Event]:
    """Yield the headings whose automatic anchor some link in the document names."""
    anchors = {_anchor_letters(unquote(a or b)) for a, b in _HEADING_LINK.findall(source)}
    remaining = iter(events)
    for event in remaining:
        if (event.kind, event.tag) == ("Start", "Heading"):
            title = "".join(c.data for c in _children(remaining) if c.kind in ("Text", "Code"))
            if _anchor_letters(title) in anchors:
                yield event


def _anchor_letters(text: str) -> str:
    """Renderers differ over digits, punctuation, accents and repeats, but agree on letters."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text.lower()))
