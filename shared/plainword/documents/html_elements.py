"""Follows which HTML elements are open, to know whether text at this point may be edited.

This is the small part of the WHATWG tree construction that the question needs. Where broken
markup leaves doubt, an element stays open, and so its lock stays on.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from plainword.documents.html_tokens import Token


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Code, values that a form sends, and content that is not shown as prose.
_NEVER_PROSE = _names(
    "code datalist iframe kbd listing math noembed noframes noscript option plaintext pre samp "
    "script select style svg template textarea tt var xmp"
)
_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_CLOSES_PARAGRAPH = _HEADINGS | _names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer form header hgroup hr li listing main menu nav ol p plaintext pre search "
    "section summary table ul xmp"
)
_TABLE_FRAME = _names("colgroup table tbody tfoot thead tr")
_TABLE_PARTS = _TABLE_FRAME - {"table"} | _names("caption col td th")
_BLOCKS = (
    _CLOSES_PARAGRAPH
    | _TABLE_PARTS
    | _names("button iframe legend marquee object option rp rt select textarea title")
)
_VOID = _names("area base br col embed frame hr image img input link meta param source track wbr")
# A browser opens these again when the block around them is closed first.
_FORMATTING = _names("a b big code em font i nobr s small strike strong tt u")
_FOREIGN = _names("math svg")
_PAGE = _names("body head html")
# An end tag inside one of these cannot close an element outside it.
_SCOPES = _names("button caption marquee object table td template th")
_CLOSED_BY_START_OF = {
    "li": ("li",),
    "dd": ("dd", "dt"),
    "dt": ("dd", "dt"),
    "td": ("td", "th"),
    "th": ("td", "th"),
    "tr": ("td", "th", "tr"),
    "option": ("option",),
}


class _Element(NamedTuple):
    name: str
    never_prose: bool
    opted_out: bool
    """Under `translate="no"`, which a nested `translate="yes"` undoes."""
    block: int
    """The depth of the nearest block, which may be this element."""
    locks: bool
    """Whether this element itself put a lock on."""


class OpenElements:
    """The stack of open elements. Each tag takes constant time, however deep the nesting."""

    def __init__(self) -> None:
        self._stack = [_Element("", False, False, 0, False)]
        self._depths: defaultdict[str, list[int]] = defaultdict(list)
        self._reopened: set[str] = set()
        self._page_opted_out = False

    @property
    def editable(self) -> bool:
        top = self._stack[-1]
        # A browser moves text that lies loose in a table, and may join it to other words.
        loose = top.name in _TABLE_FRAME
        return not (
            top.never_prose or top.opted_out or loose or self._reopened or self._page_opted_out
        )

    def inside(self, names: Iterable[str]) -> bool:
        return self._deepest(names) > 0

    def open(self, tag: Token) -> bool:
        """Take a start tag, and say whether it ends the block of prose before it."""
        name, opt_out = tag.name, _opts_out(tag)
        if name in _PAGE:
            self._page_opted_out |= bool(opt_out)
            return False
        if name in _TABLE_PARTS and not self._depths["table"]:
            return False
        if name in _CLOSES_PARAGRAPH:
            self._close("p")
        for sibling in _CLOSED_BY_START_OF.get(name, ()):
            if self._depth(sibling) > self._deepest(("dl", "ol", "table", "ul")):
                self._close(sibling)
        foreign = name in _FOREIGN or self.inside(_FOREIGN)
        if name not in _VOID and not (foreign and tag.content.endswith("/")):
            self._push(name, opt_out)
        return name in _BLOCKS

    def close(self, tag: Token) -> bool:
        """Take an end tag, and say whether it ends the block of prose before it."""
        name = tag.name
        if name in _HEADINGS and self._deepest(_HEADINGS):
            name = self._stack[self._deepest(_HEADINGS)].name
        if not self._depths[name]:
            self._reopened.discard(name)
        return (self._close(name) and name in _BLOCKS) or name == "p"

    def _push(self, name: str, opt_out: bool | None) -> None:
        parent, depth = self._stack[-1], len(self._stack)
        self._depths[name].append(depth)
        self._stack.append(
            _Element(
                name,
                never_prose=parent.never_prose or name in _NEVER_PROSE,
                opted_out=parent.opted_out if opt_out is None else opt_out,
                block=depth if name in _BLOCKS else parent.block,
                locks=bool(opt_out) or name in _NEVER_PROSE,
            )
        )

    def _close(self, name: str) -> bool:
        depth = self._depth(name)
        if name in _TABLE_PARTS or name == "table":
            barrier = self._depth("table")
        elif name in _BLOCKS or name in _FOREIGN or name in _SCOPES:
            barrier = self._deepest(_SCOPES)
        else:
            barrier = self._stack[-1].block
        if not depth or depth < barrier:
            return False
        while len(self._stack) > depth:
            element = self._stack.pop()
            self._depths[element.name].pop()
            left_open = len(self._stack) > depth and name not in _SCOPES - {"button", "table"}
            if left_open and element.locks and element.name in _FORMATTING:
                self._reopened.add(element.name)
        return True

    def _depth(self, name: str) -> int:
        return self._depths[name][-1] if self._depths[name] else 0

    def _deepest(self, names: Iterable[str]) -> int:
        return max(map(self._depth, names))


def _opts_out(tag: Token) -> bool | None:
    """True or False where the tag says whether to leave its text alone, None where it is silent."""
    if "translate" not in tag.content.lower():
        return None
    attributes = tag.attributes()
    if "notranslate" in attributes.get("class", "").split():
        return True
    return {"no": True, "yes": False}.get(attributes.get("translate", "").strip().lower())
