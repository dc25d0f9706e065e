"""Finds a user's terms in prose, in every inflected form and letter case."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wordfreq import zipf_frequency

from plainword_engine.grammar.inflection import PART_OF_SPEECH, forms, head_index

_UNIT = re.compile(r"\w+|[^\w\s]")
_PLAIN_MARKS = str.maketrans("’‐‑", "'--")

_Key = tuple[str, ...]


class Match(NamedTuple):
    start: int
    end: int
    term: str
    """The term as the user gave it."""
    tags: frozenset[str]
    """The tags under which the term is spelled this way."""
    exact: bool
    """Whether this is the very form that the user gave."""


class Terms:
    def __init__(self, terms: tuple[str, ...]) -> None:
        # Given both "IT" and "it", the one that matches more comes last and wins.
        terms = tuple(sorted(terms, key=_spells_a_word, reverse=True))
        self._terms: dict[_Key, str] = {_key(term): term for term in terms}
        self._tags: defaultdict[_Key, set[str]] = defaultdict(set)
        for term in terms:
            for form, tag in _inflections(term):
                if self._terms.setdefault(_key(form), term) == term:
                    self._tags[_key(form)].add(tag)
        self._prefixes = {key[:size] for key in self._terms for size in range(1, len(key) + 1)}

    def find(self, text: str) -> Iterator[Match]:
        """Yield the longest match that starts at each word, in order. Matches may overlap."""
        if not self._terms:
            return
        units = list(_UNIT.finditer(text.translate(_PLAIN_MARKS)))
        for first, unit in enumerate(units):
            key: _Key = ()
            longest = None
            for last in range(first, len(units)):
                key += (units[last][0].lower(),)
                if key not in self._prefixes:
                    break
                term = self._terms.get(key)
                if term and (text.startswith(term, unit.start()) or not _spells_a_word(term)):
                    tags = frozenset(self._tags.get(key, ()))
                    longest = Match(unit.start(), units[last].end(), term, tags, key == _key(term))
            if longest:
                yield longest


@lru_cache(maxsize=8)
def compile_terms(terms: tuple[str, ...]) -> Terms:
    """Build once for a job, not once for each of its chunks."""
    return Terms(terms)


def _spells_a_word(term: str) -> bool:
    """Acronyms such as IT, US and WHO must not match "it", "us" and "who"."""
    return term.isupper() and len(term) <= 4 and zipf_frequency(term, "en") >= 4


def _key(text: str) -> _Key:
    return tuple(unit.lower() for unit in _UNIT.findall(text.translate(_PLAIN_MARKS)))


def _inflections(term: str) -> Iterator[tuple[str, str]]:
    words = term.lower().split(" ")
    for tag in PART_OF_SPEECH:
        if (index := head_index(words, tag)) is not None:
            prefix, hyphen, head = words[index].rpartition("-")
            for form in forms(head)[tag]:
                yield " ".join([*words[:index], prefix + hyphen + form, *words[index + 1 :]]), tag
