"""Cuts HTML into tags, comments and text by the WHATWG tokenizer's rules, with offsets.

lxml and html5lib report no offsets, and the standard library's parser departs from browsers in
ways that change with Python's patch release.
"""

import html
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_SPACE = r"\t\n\f\r "
_ATTRIBUTE_NAME = rf"[^{_SPACE}/>][^{_SPACE}/>=]*+"
_EQUALS = rf"[{_SPACE}]*+=[{_SPACE}]*+"
_VALUE = rf""""[^"]*+"?|'[^']*+'?|[^{_SPACE}>]*+"""
_ATTRIBUTE = re.compile(rf"({_ATTRIBUTE_NAME})(?:{_EQUALS}({_VALUE}))?+")
_MARKUP = re.compile(
    rf"<(?:(?P<slash>/)?(?P<name>[a-zA-Z][^{_SPACE}/>]*+)"
    rf"(?P<attributes>(?:[{_SPACE}/]++|{_ATTRIBUTE_NAME}(?:{_EQUALS}(?:{_VALUE}))?+)*+)>?"
    r"|!--(?:-?>|(?P<comment>.*?)(?:--!?>|\Z))"
    r"|!\[CDATA\[(?:(?!\]\]>|<!\[CDATA\[).)*+\]\]>"
    r"|[!?/][^>]*+>?)",
    re.DOTALL,
)
# Elements whose content is not markup.
_RAW_TEXT = {"iframe", "noembed", "noframes", "script", "style", "textarea", "title", "xmp"}
_SCRIPT_MARKS = re.compile(rf"<!(?=--)|-->|</?script(?=[{_SPACE}/>])", re.IGNORECASE)


class Token(NamedTuple):
    kind: Literal["text", "start", "end", "comment"]
    start: int
    end: int
    name: str = ""
    """A tag's name, in lower case."""
    content: str = ""
    """A start tag's attributes as written, or a comment's text."""

    def attributes(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for name, value in _ATTRIBUTE.findall(self.content):
            found.setdefault(name.lower(), html.unescape(value.strip("\"'")))
        return found


def tokenize(source: str) -> Iterator[Token]:
    """Yield tokens that together cover the source."""
    position = 0
    while match := _MARKUP.search(source, position):
        if position < match.start():
            yield Token("text", position, match.start())
        position = match.end()
        name = (match["name"] or "").lower()
        if not name:
            yield Token("comment", *match.span(), content=match["comment"] or "")
        elif match["slash"]:
            yield Token("end", *match.span(), name)
        else:
            yield Token("start", *match.span(), name, match["attributes"])
            if position < (end := _raw_text_end(source, name, position)):
                yield Token("text", position, end)
                position = end
    if position < len(source):
        yield Token("text", position, len(source))


def _raw_text_end(source: str, name: str, position: int) -> int:
    if name == "script":
        return _script_end(source, position)
    if name in _RAW_TEXT:
        closer = re.compile(rf"</{name}[{_SPACE}/>]", re.IGNORECASE).search(source, position)
        return closer.start() if closer else len(source)
    return len(source) if name == "plaintext" else position


def _script_end(source: str, position: int) -> int:
    """Inside `<!-- <script>`, a `</script>` does not end the script."""
    escapes = 0
    for mark in _SCRIPT_MARKS.finditer(source, position):
        match mark[0].lower(), escapes:
            case "</script", 0 | 1:
                return mark.start()
            case ("<!", 0) | ("</script", 2):
                escapes = 1
            case "<script", 1:
                escapes = 2
            case "-->", _:
                escapes = 0
    return len(source)
