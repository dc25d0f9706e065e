"""HTML, whole pages or fragments."""

import html
import re
from html.entities import html5

from plainword.documents.builder import ProseBuilder
from plainword.documents.front_matter import body_start
from plainword.documents.html_elements import OpenElements
from plainword.documents.html_tokens import Token, tokenize
from plainword.documents.machine_text import without_markup_in_templates
from plainword.documents.prose import Prose
from plainword.documents.wordpress import RepeatedText
from plainword.options import Format

_ENTITY = re.compile(r"&(?:#[0-9]{1,32}+|#[xX][0-9a-fA-F]{1,32}+|[a-zA-Z][a-zA-Z0-9]{0,31}+);?")
# Inline elements that are seen as a break between words.
_SEPARATES_WORDS = {"br", "embed", "image", "img", "input", "label", "math", "svg"}
# Elements whose text is not part of the sentence around them.
_UNSEEN = {"math", "noscript", "script", "style", "svg", "template"}


def read(source: str) -> list[Prose]:
    builder = ProseBuilder(source)
    start = body_start(source)
    HtmlReader(builder).feed(source[start:], start)
    return builder.finish()


class HtmlReader:
    """Reads HTML into a builder. Markdown feeds it the HTML that a document holds, bit by bit."""

    def __init__(self, builder: ProseBuilder) -> None:
        self.elements = OpenElements()
        self._builder = builder
        self._repeated = RepeatedText()

    def feed(self, markup: str, offset: int) -> None:
        """Read `markup`, which lies at `offset` in the source."""
        for token in tokenize(without_markup_in_templates(markup)):
            if token.kind == "text":
                self._text(offset + token.start, offset + token.end)
            elif token.kind == "comment":
                self._repeated.see_comment(token.content)
            else:
                self._tag(token)

    def _tag(self, tag: Token) -> None:
        ends_block = self.elements.open(tag) if tag.kind == "start" else self.elements.close(tag)
        if ends_block:
            self._builder.end_block()
        elif tag.name in _SEPARATES_WORDS:
            self._builder.add_context(" ")
        elif (tag.kind, tag.name) == ("start", "sup"):
            self._builder.start_superscript()

    def _text(self, start: int, end: int) -> None:
        if self.elements.inside(_UNSEEN):
            return
        builder = self._builder
        syntax: Format | None = "html" if self.elements.editable else None
        for repeated in self._repeated.find(builder.source, start, end):
            builder.lock(*repeated)
        for entity in _ENTITY.finditer(builder.source, start, end):
            builder.add_source(start, entity.start(), syntax)
            # Python reads a reference to a noncharacter as nothing, and a browser as a character.
            text = html.unescape(entity[0]) or "\ufffd"
            # In "&copyright" only "&copy" is the entity, so there is no whole to replace.
            whole = entity[0][1] == "#" or entity[0][1:] in html5
            builder.add_spelled(text, *entity.span(), syntax if whole else None)
            start = entity.end()
        builder.add_source(start, end, syntax)
