"""Makes a replacement agree with the words around it, or says why it cannot."""

from spacy.tokens import Span, Token

from plainword.readability import count_syllables
from plainword_engine.grammar.inflection import MODALS, forms, head_index
from plainword_engine.language import OPENING_MARKS

_PARTICLES = {"away", "back", "down", "off", "out", "up"}
_OBJECT_PRONOUNS = {"him", "it", "me", "them", "us"}
_NEVER_AFTER_A = {"enough", "many", "other", "several", "various"}
_DEGREES = {("more", "RBR"): "JJR", ("most", "RBS"): "JJS"}


class RefusedError(Exception):
    """An edit cannot be made. The message is the step's reason."""


def agree(span: Span, replacement: str) -> tuple[Span, str]:
    """Give the words to replace and their replacement: "more difficult" becomes "harder"."""
    words = replacement.split(" ")
    before = span.doc[span.start - 1] if span.start else None
    after = span.doc[span.end] if span.end < len(span.doc) else None
    if before is not None:
        _check_before(before, span, words)
    if after is not None:
        _check_after(after, words)
    if before is None:
        return span, replacement

    if words[0] in ("a", "an", "the") and words[1:] and before.tag_ in ("DT", "PRP$", "POS"):
        return span, " ".join(words[1:])
    degree = _DEGREES.get((before.lower_, before.tag_), "")
    is_short = count_syllables(replacement.removesuffix("y")) == 1
    if is_short and degree in forms(replacement):
        return span.doc[before.i : span.end], forms(replacement)[degree][0]
    return span, replacement


def find_article(span: Span) -> Token | None:
    """Find the "a" or "an" that this word decides, past any opening quote or bracket."""
    index = span.start - 1
    while index >= 0 and span.doc[index].text in OPENING_MARKS:
        index -= 1
    if index < 0 or span.doc[index].tag_ != "DT" or span.doc[index].lower_ not in ("a", "an"):
        return None
    article = span.doc[index]
    # "Option A additional costs"
    is_label = article.text == "A" and index and article.nbor(-1).is_alpha and span.text.islower()
    return None if is_label else article


def _check_before(before: Token, span: Span, words: list[str]) -> None:
    second_modal = words[0] in MODALS and before.tag_ in ("MD", "TO")
    if second_modal or (words[0] in _NEVER_AFTER_A and before.lower_ in ("a", "an")):
        raise RefusedError(f'the replacement cannot follow "{before.text}"')
    is_noun = span[-1].tag_ == "NN" and before.tag_ in ("DT", "JJ", "POS", "PRP$")
    only_verb = head_index(words, "VBG") is not None and head_index(words, "NN") is None
    if is_noun and only_verb and len(span) == 1 and "JJ" not in forms(words[-1]):
        raise RefusedError("the word is a noun here, and its replacement is a verb")


def _check_after(after: Token, words: list[str]) -> None:
    if after.tag_ == "POS" and after.text in ("'", "’") and not words[-1].lower().endswith("s"):
        raise RefusedError("the replacement does not fit the apostrophe after it")
    if words[1:] and words[-1] in _PARTICLES and after.lower_ in _OBJECT_PRONOUNS:
        raise RefusedError(f'"{after.text}" would have to go inside the replacement')
