"""Gives a replacement the letter case of the words it replaces."""

from spacy.tokens import Span

from plainword_engine.grammar.inflection import is_known

_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "or", "the", "to"}


def match_case(replacement: str, original: Span) -> str:
    """Capitals that the replacement has of its own, as in "PDF" or "iPhone", are kept."""
    text = original.text
    if _is_acronym(original):
        text = text.capitalize() if starts_sentence(original) else text.lower()
    if text.isupper() and len(text) > 1:
        return replacement.upper()
    if not text[0].isupper():
        return replacement
    first, *rest = replacement.split(" ")
    if is_title(original) or is_title(original.doc[:]):
        rest = [word if word in _SMALL_WORDS else _capitalize(word) for word in rest]
    return " ".join([_capitalize(first), *rest])


def starts_sentence(span: Span) -> bool:
    return not any(token.is_alpha or token.like_num for token in span.doc[: span.start])


def is_title(span: Span) -> bool:
    """Whether These Words Are in Title Case, which takes two to tell."""
    words = [token.text for token in span if token.is_alpha and token.text not in _SMALL_WORDS]
    return len(words) > 1 and all(word[0].isupper() for word in words)


def _is_acronym(span: Span) -> bool:
    """The capitals of "ASAP", "IT" and "PDFs" are not shouting, unless all is in capitals."""
    if len(span) > 1 or not span.text.removesuffix("s").isupper() or span.doc.text.isupper():
        return False
    named = span[0].tag_.startswith(("NN", "PRP")) and len(span.text) <= 3
    return named or not is_known(span.text.lower())


def _capitalize(word: str) -> str:
    return word[0].upper() + word[1:] if word.split("-")[0].islower() else word
