"""Applies a user's glossary, before any model has a say."""

import re
from collections.abc import Iterator, Mapping

from spacy.tokens import Span

from plainword_engine.draft import Draft
from plainword_engine.grammar.agreement import RefusedError
from plainword_engine.grammar.inflection import BASE_TAGS, forms, inflect, is_known, subject_of
from plainword_engine.grammar.letter_case import is_title, starts_sentence
from plainword_engine.language import in_compound
from plainword_engine.terms import Match, compile_terms

# For a form such as "required" where the tagger says adjective or name: the likeliest first.
_TAG_ORDER = ["VBN", "VBG", "NNS", "VBZ", "VBD", "JJR", "RBR", "JJS", "RBS", "VBP"]


class Glossary:
    def __init__(self, entries: Mapping[str, str]) -> None:
        self._entries = entries
        self._terms = compile_terms(tuple(entries))

    def find(self, text: str) -> Iterator[Match]:
        """Yield whole-word matches that do not overlap, the leftmost and longest first."""
        position = 0
        for match in self._terms.find(text):
            if match.start >= position and not in_compound(text, match.start, match.end):
                position = match.end
                yield match

    def apply(self, draft: Draft) -> None:
        """Replace each term in a draft that is labelled and still as it was read."""
        for match in self.find(draft.prose.text):
            span = draft.doc.char_span(match.start, match.end)
            if span is None or draft.prose.place(match.start, match.end, span.text) is None:
                continue
            entry = _without_list_case(match.term, self._entries[match.term], span.text)
            try:
                _check_context(match, span, entry)
                replacement = _inflected(match, span, entry) + _full_stop(span, entry)
            except RefusedError as refusal:
                draft.keep(span, str(refusal))
            else:
                draft.replace(span, replacement, "the glossary has this term")


def _check_context(match: Match, span: Span, entry: str) -> None:
    """Leave "Mr Grant" and "in May", "email address", and an acronym beside what it stands for."""
    capital = match.term.islower() and span.text.istitle() and not starts_sentence(span)
    if capital and span[0].ent_type_ in ("DATE", "PERSON") and not is_title(span.doc[:]):
        raise RefusedError("the term is a name here")
    text = span.doc.text
    for found in re.finditer(rf"\b{re.escape(entry)}(?:e?s)?\b", text, re.IGNORECASE):
        covers = found.start() <= match.start and match.end <= found.end()
        beside = " (" in (text[found.end() : match.start], text[match.end : found.start()])
        if beside or (covers and found.span() != (match.start, match.end)):
            raise RefusedError("the replacement is already there")


def _inflected(match: Match, span: Span, entry: str) -> str:
    tagged = next((t.tag_ for t in (span[0], span[-1], *span) if t.tag_ in match.tags), "")
    subject = subject_of(span[0])
    if match.exact:
        # "cut" may be a past tense, but "use" is not taken for a plural.
        is_finite = tagged.startswith("VB") and tagged not in BASE_TAGS
        return (inflect(entry, tagged, subject) if is_finite else None) or entry
    if not tagged and span[-1].tag_ == "NN" and "NN" in forms(span.text.lower()):
        raise RefusedError("the word only looks like a form of the glossary's term")
    for tag in [tagged] if tagged else [tag for tag in _TAG_ORDER if tag in match.tags]:
        if inflected := inflect(entry, tag, subject):
            return inflected
    raise RefusedError("the glossary's replacement has no form that fits here")


def _full_stop(span: Span, entry: str) -> str:
    """The stop of "etc." may be its sentence's too."""
    if not span.text.endswith(".") or entry.endswith("."):
        return ""
    following = span.doc[span.end : span.end + 1]
    goes_on = any(not t.is_title or t.text == "I" or t.tag_.startswith("NN") for t in following)
    return "" if goes_on else "."


def _without_list_case(term: str, replacement: str, found: str) -> str:
    """People type "Utilize: Use" and "UTILIZE: USE" too. Such capitals belong to the list."""
    same_style = (term.isupper() and replacement.isupper()) or (
        term == term.capitalize() and replacement == replacement.capitalize()
    )
    is_word = is_known(replacement.lower().split(" ")[0])
    return replacement.lower() if same_style and is_word and found != term else replacement
