"""Text that a WordPress block repeats in its comment.

The block editor rebuilds a block from the attributes in its comment and calls it invalid if the
saved HTML differs, so text that stands in both places must not change.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

_DELIMITER = re.compile(r"\s*+(/)?wp:[\w/-]++(.*)", re.DOTALL)
_JSON_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])*+"(\s*+:)?')
_WORD = re.compile(r"<[^<>]*+>|&#?\w++;|([^\W_]++)")


class RepeatedText:
    """The words, and pairs of words, in the attributes of the blocks that are open."""

    def __init__(self) -> None:
        self._blocks: list[list[tuple[str, ...]]] = []
        self._counts: Counter[tuple[str, ...]] = Counter()

    def see_comment(self, comment: str) -> None:
        delimiter = _DELIMITER.match(comment)
        if not delimiter or comment.rstrip().endswith("/"):
            return
        if not delimiter[1]:
            self._blocks.append(list(_attribute_words(delimiter[2])))
            self._counts.update(self._blocks[-1])
        elif self._blocks:
            self._counts.subtract(self._blocks.pop())

    def find(self, source: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Yield the repeated ranges of a text node: pairs of words, or its only word."""
        if not self._blocks:
            return
        words = [word for word in _WORD.finditer(source, start, end) if word[1]]
        if len(words) == 1 and self._counts[words[0][1],]:
            yield words[0].span()
        for first, second in pairwise(words):
            if self._counts[first[1], second[1]]:
                yield first.start(), second.end()


def _attribute_words(attributes: str) -> Iterator[tuple[str, ...]]:
    for string in _JSON_STRING.finditer(attributes):
        if not string[1]:
            words = [word for word in _WORD.findall(json.loads(string[0])) if word]
            yield from zip(words, strict=True)
            yield from pairwise(words)
