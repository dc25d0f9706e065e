"""Plain text: paragraphs may be hard-wrapped, and end at a blank line or a list item."""

import re

from plainword.documents.builder import ProseBuilder
from plainword.documents.front_matter import body_start
from plainword.documents.prose import Prose

_LINE = re.compile(r"[^\r\n\f\u2029]*+(?:\r\n|.|\Z)", re.DOTALL)
_NO_WORDS = re.compile(r"[\W_]*+")
_LIST_ITEM = re.compile(r"\s*+(?:[-•‣◦]|\(?(?:\d{1,3}|[a-z])[.)])\s")
_FENCE = re.compile(r"\s*+(`{3,}+|~~~)[^`~]*+")


def read(source: str) -> list[Prose]:
    builder = ProseBuilder(source)
    open_fence = ""
    for line in _LINE.finditer(source, body_start(source)):
        fence = _FENCE.fullmatch(line[0])
        if fence and fence[1].startswith(open_fence):
            open_fence = "" if open_fence else fence[1]
        is_prose = not (fence or open_fence or _NO_WORDS.fullmatch(line[0]))
        if not is_prose or _LIST_ITEM.match(line[0]):
            builder.end_block()
        if is_prose:
            builder.add_source(*line.span(), "text")
    return builder.finish()
