"""Applies a user's glossary, before any model has a say."""

from collections.abc import Iterator, Mapping

from spacy.tokens import Span

from plainword_engine.draft import Draft
from plainword_engine.grammar.inflection import BASE_TAGS, has_plural_subject, inflect
from plainword_engine.language import in_compound
from plainword_engine.terms import Match, compile_terms

# For a form such as "required" where the tagger says adjective or name: the likeliest first.
_TAG_ORDER = ["VBN", "VBG", "NNS", "VBZ", "VBD", "JJR", "RBR", "JJS", "RBS"]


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
            replacement = self._replacement(match, span)
            if replacement is None:
                draft.keep(span, "the glossary's replacement has no form that fits here")
            else:
                # A term in capitals is an acronym, whose capitals are no sign of shouting.
                acronym = match.term.isupper() and not draft.prose.text.isupper()
                draft.replace(span, replacement, "the glossary has this term", acronym=acronym)

    def _replacement(self, match: Match, span: Span) -> str | None:
        replacement = _without_list_case(match.term, self._entries[match.term], span.text)
        seen = [token.tag_ for token in (span[0], span[-1], *span) if token.tag_ in match.tags]
        if match.exact:
            # "cut" may be a past tense, but "use" is not taken for a plural.
            tags = [tag for tag in seen[:1] if tag.startswith("VB") and tag not in BASE_TAGS]
        else:
            tags = seen + [tag for tag in [*_TAG_ORDER, "VBP"] if tag in match.tags]
        plural = has_plural_subject(span[0])
        inflected = (inflect(replacement, tag, plural) for tag in tags)
        return next(filter(None, inflected), replacement if match.exact else None)


def _without_list_case(term: str, replacement: str, found: str) -> str:
    """People type "Utilize: Use" and "UTILIZE: USE" too. Such capitals belong to the list."""
    if term.isupper() and replacement.isupper() and not found.isupper():
        return replacement.lower()
    if term[0].isupper() and replacement[0].isupper() and found[0].islower():
        return " ".join(w.lower() if w.istitle() else w for w in replacement.split(" "))
    return replacement
