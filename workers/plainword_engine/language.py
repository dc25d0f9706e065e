"""What counts as a word: the English tokenizer that every step shares, and word boundaries."""

import re

import spacy
from spacy.language import Language
from spacy.util import compile_infix_regex

from plainword.errors import InvalidInputError

# spaCy leaves "obtained.[1]" and "obtain(s)" as one token each.
_INFIXES = [r"""[\[\](){};!?"“”]""", r"""(?<=[a-z])[.,](?=[\[("“])"""]
OPENING_MARKS = frozenset("([“‘\"'")
_HYPHEN_BEFORE = re.compile(r"\w[-‐‑]\Z")
_HYPHEN_AFTER = re.compile(r"[-‐‑](?:\w| (?:and|or|to) )")


def english() -> Language:
    """Make a pipeline that has only a tokenizer."""
    nlp = spacy.blank("en")
    infixes = compile_infix_regex([*(nlp.Defaults.infixes or []), *_INFIXES])
    nlp.tokenizer.infix_finditer = infixes.finditer  # type: ignore[union-attr]
    return nlp


def in_compound(text: str, start: int, end: int) -> bool:
    """Whether a hyphen joins this range to another word, as in "well-established"."""
    return bool(
        _HYPHEN_BEFORE.search(text, max(0, start - 2), start) or _HYPHEN_AFTER.match(text, end)
    )


def find_word(sentence: str, word: str) -> re.Match[str]:
    """Find a word's first whole occurrence, in its own letter case if there is one."""
    sentence, word = " ".join(sentence.split()), " ".join(word.split())
    matches = re.finditer(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", sentence, re.IGNORECASE)
    match = min(matches, key=lambda match: match[0] != word, default=None)
    if not word or not match:
        raise InvalidInputError(f"{word!r} is not a word of the sentence {sentence[:80]!r}.")
    return match
