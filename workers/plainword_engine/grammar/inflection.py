"""Inflects words and phrases, by Penn Treebank tag."""

from functools import lru_cache
from typing import Literal

import lemminflect
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Token

PART_OF_SPEECH = {
    **dict.fromkeys(["NN", "NNS"], "NOUN"),
    **dict.fromkeys(["VB", "VBP", "VBZ", "VBD", "VBN", "VBG"], "VERB"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "ADJ"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "ADV"),
}
Subject = Literal["I", "it", "they"]
"""The three kinds that "be" tells apart."""
BASE_TAGS = {"NN", "VB", "JJ", "RB"}

_DEGREE = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
# Adjectives, participles and nouns can all describe a noun, so they may stand for one another.
_STAND_INS = {"JJ": ("VBN", "VBG", "NN"), "VBN": ("JJ",), "VBG": ("JJ",), "NN": ("JJ",)}
_PREPOSITIONS = {"at", "by", "for", "from", "in", "of", "on", "to", "with"}
# The dictionary has pronouns as nouns and prepositions as adjectives. Of its stop words, only
# these can stand for a hard noun or adjective.
_PLAIN_STOP_WORDS = {
    "NOUN": {"amount", "bottom", "call", "front", "move", "name", "part", "show", "side", "top"},
    "ADJ": {"alone", "empty", "enough", "few", "first", "former", "full", "last", "many", "more"}
    | {"next", "other", "serious", "several", "top", "used", "various", "whole"},
}
MODALS = {"can", "cannot", "could", "may", "might", "must", "shall", "should", "will", "would"}
# Where the dictionary's first form is not the everyday one.
_PREFERRED = {("person", "NNS"): "people", ("be", "VBP"): "are", ("staff", "NNS"): "staff"}


@lru_cache(maxsize=100_000)
def forms(lemma: str) -> dict[str, tuple[str, ...]]:
    """Give a lower-case lemma's forms by tag. A word in no dictionary follows the regular rules."""
    known: dict[str, tuple[str, ...]] = lemminflect.getAllInflections(lemma)
    if not known and lemma.isalpha() and lemma not in STOP_WORDS and not is_known(lemma):
        for part in ("NOUN", "VERB"):
            known |= lemminflect.getAllInflectionsOOV(lemma, part)
    if "VBD" in known:
        known = {"VBN": known["VBD"], "VBP": known.get("VB", (lemma,)), **known}
    return {
        tag: (_PREFERRED[lemma, tag], *words) if (lemma, tag) in _PREFERRED else words
        for tag, words in known.items()
    }


def head_index(words: list[str], tag: str) -> int | None:
    """Find the word of a phrase that takes the inflection: its first verb, or its last noun."""
    indices = list(range(len(words)))
    if PART_OF_SPEECH[tag] == "VERB":
        indices = indices[: 1 + words[0].endswith("ly")]
    else:
        stop = next((i for i in indices[1:] if words[i] in _PREPOSITIONS), len(words))
        indices = [stop - 1]
    return next((i for i in indices if tag in forms(_last_part(words[i]).lower())), None)


def inflect(phrase: str, tag: str, subject: Subject = "it") -> str | None:
    """Inflect a phrase given in its dictionary form; None if it has no such form."""
    words = phrase.split(" ")
    if tag in BASE_TAGS or (tag in ("VBP", "VBZ") and words[0] in MODALS):
        return phrase
    if words[0] in MODALS and PART_OF_SPEECH[tag] == "VERB":
        return phrase.replace("can", "could", 1) if (words[0], tag) == ("can", "VBD") else None
    index = head_index(words, tag)
    if index is None:
        if tag in _DEGREE:
            return f"{_DEGREE[tag]} {phrase}"
        already = lemminflect.getAllLemmas(words[-1].lower(), PART_OF_SPEECH[tag])
        return phrase if tag == "NNS" and already else None
    head = _last_part(words[index])
    form = forms(head.lower())[tag][0]
    form = {("was", "they"): "were", ("are", "I"): "am"}.get((form, subject), form)
    # What the form shares with the word keeps the word's capitals: "PDF" gives "PDFs".
    shared = next((n for n in range(len(head), 0, -1) if form.startswith(head[:n].lower())), 0)
    words[index] = words[index].removesuffix(head) + head[:shared] + form[shared:]
    return " ".join(words)


def fit_to_tag(word: str, tag: str) -> str | None:
    """Put a word that may be in any form into the form `tag`; None if it cannot stand there."""
    if tag not in PART_OF_SPEECH:
        return word
    plain = _PLAIN_STOP_WORDS.get(PART_OF_SPEECH[tag])
    if plain and word in STOP_WORDS:
        if word not in plain:
            return None
        if tag in BASE_TAGS:
            return word
    for wanted in (tag, *_STAND_INS.get(tag, ())):
        lemmas = lemminflect.getAllLemmas(word).get(PART_OF_SPEECH[wanted], ())
        options = [forms(lemma)[wanted] for lemma in lemmas if wanted in forms(lemma)]
        # The dictionary lists many a singular as a second plural ("use"), which does not count.
        spellings = [o[:1] if wanted == "NNS" and word in lemmas else o for o in options]
        if any(word in spelling for spelling in spellings):
            return word
        if options and wanted == tag:
            return options[0][0]
    return None if word in STOP_WORDS or is_known(word) else word


def subject_of(verb: Token) -> Subject:
    """Guess from the nouns before a verb, leaving out those in prepositional phrases."""
    subject: Subject = "it"
    for token in reversed(list(verb.doc[: verb.i])):
        if token.tag_ in ("NN", "NNS", "NNP", "NNPS", "PRP"):
            plural = token.tag_.endswith("S") or token.lower_ in ("they", "we", "you")
            subject = "they" if plural else "I" if token.text == "I" else "it"
            before = (t for t in reversed(list(verb.doc[: token.i])) if not _modifies_noun(t))
            if next((t.lower_ for t in before), "") not in _PREPOSITIONS:
                break
    return subject


def _modifies_noun(token: Token) -> bool:
    return token.tag_.startswith(("NN", "JJ", "DT", "CD", "PRP$", "POS"))


def is_known(word: str) -> bool:
    return bool(lemminflect.getAllLemmas(word))


def _last_part(word: str) -> str:
    return word.rpartition("-")[2]
