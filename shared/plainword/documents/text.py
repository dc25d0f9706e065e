"""Plain text: paragraphs may be hard-wrapped, and end at a blank line or a list item."""

import re

from plainword.documents.builder import ProseBuilder
from plainword.documents.front_matter import body_start
from plainword.documents.prose import Prose

_LINE = re.compile(r"[^\r\n\f\u2029]*+(?:\r\n|.|\Z)", re.DOTALL)
_NO_WORDS = re.compile(r"[\W_]*+")
_LIST_ITEM = re.compile(r"\s*+(?:[-•‣◦]|\(?(?:\d{1,3}|[a-z])[.)])\s")
_FENCED_CODE = re.compile(r"(?<![^\r\n])[ \t]*+```(?:(?!```).)*+```", re.DOTALL)


def read(source: str) -> list[Prose]:
    builder = ProseBuilder(source)
    for code in _FENCED_CODE.finditer(source):
        builder.lock(*code.span())
    for line in _LINE.finditer(source, body_start(source)):
        is_blank_or_rule = _NO_WORDS.fullmatch(line[0])
        if is_blank_or_rule or _LIST_ITEM.match(line[0]):
            builder.end_block()
        if not is_blank_or_rule:
            builder.add_source(*line.span(), "text")
    return builder.finish()
