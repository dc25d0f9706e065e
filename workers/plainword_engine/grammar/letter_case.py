"""Gives a replacement the letter case of the words it replaces."""

_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "or", "the", "to"}


def match_case(replacement: str, original: str, starts_sentence: bool) -> str:
    """Capitals that the replacement has of its own, as in "PDF" or "iPhone", are kept."""
    if original.isupper() and len(original) > 1:
        return replacement.upper()
    if not original[0].isupper():
        return replacement
    first, *rest = replacement.split(" ")
    later = [word for word in original.split(" ")[1:] if word not in _SMALL_WORDS]
    in_title = all(word[0].isupper() for word in later) if later else not starts_sentence
    if in_title:
        rest = [word if word in _SMALL_WORDS else _capitalize(word) for word in rest]
    return " ".join([_capitalize(first), *rest])


def _capitalize(word: str) -> str:
    return word[0].upper() + word[1:] if word.split("-")[0].islower() else word
