"""Edits every word that the readers allow, with no model, to see what that does to a document."""

import re

import html5lib
from markdown_it import MarkdownIt

from plainword.documents import read_prose

WORD = re.compile(r"[^\W\d_]+")
COMMONMARK = MarkdownIt("commonmark")


def apply_splices(source, splices):
    for offset, original, replacement in sorted(splices, reverse=True):
        assert source[offset : offset + len(original)] == original
        source = source[:offset] + replacement + source[offset + len(original) :]
    return source


def force(source, format, pattern=WORD, replacement="ZZZ"):
    splices = [
        splice
        for block in read_prose(source, format)
        for match in re.finditer(pattern, block.text)
        for splice in block.place(*match.span(), replacement) or []
    ]
    return apply_splices(source, splices)


def tree(source, format):
    """Flatten what an independent parser makes of a document, marking text that is prose."""
    markup = COMMONMARK.render(source) if format == "markdown" else source
    walker = html5lib.getTreeWalker("etree")
    nodes, locks = [], []
    for token in walker(html5lib.parse(markup, namespaceHTMLElements=False)):
        if token["type"] in ("Characters", "SpaceCharacters"):
            before = nodes.pop()[1] if nodes and nodes[-1][0] in ("prose", "code") else ""
            nodes.append(("code" if any(locks) else "prose", before + token["data"]))
            continue
        nodes.append(("markup", repr(token)))
        if token["type"] == "StartTag":
            opted_out = token["data"].get((None, "translate")) == "no"
            locks.append(opted_out or token["name"] in ("code", "pre", "script", "style"))
        elif token["type"] == "EndTag":
            locks.pop()
    return nodes


def same_but_for_words(source, edited, format):
    def blanked(document):
        nodes = tree(document, format)
        return [(kind, WORD.sub("w", text) if kind == "prose" else text) for kind, text in nodes]

    return blanked(source) == blanked(edited)
