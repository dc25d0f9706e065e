"""Inflects words and phrases, by Penn Treebank tag."""

from functools import lru_cache

import lemminflect
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Token

PART_OF_SPEECH = {
    **dict.fromkeys(["NN", "NNS"], "NOUN"),
    **dict.fromkeys(["VB", "VBP", "VBZ", "VBD", "VBN", "VBG"], "VERB"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "ADJ"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "ADV"),
}
BASE_TAGS = {"NN", "VB", "JJ", "RB"}

_DEGREE = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
# Only a word of the same part of speech can stand here. A participle can yield to an adjective.
_STRICT_TAGS = {"NNS", "VB", "VBP", "VBZ", "VBD"}
_PREPOSITIONS = {"at", "by", "for", "from", "in", "of", "on", "to", "with"}
# A masked model offers these for any adjective that starts a noun phrase.
_DETERMINERS = {"a", "an", "the", "this", "that", "these", "those", "its", "his", "her", "their"}
_MODALS = {"can", "cannot", "could", "may", "might", "must", "shall", "should", "will", "would"}
# Where the dictionary's first form is not the everyday one.
_PREFERRED = {("person", "NNS"): "people", ("be", "VBP"): "are", ("staff", "NNS"): "staff"}


@lru_cache(maxsize=100_000)
def forms(lemma: str) -> dict[str, tuple[str, ...]]:
    """Give a lower-case lemma's forms by tag. A word in no dictionary follows the regular rules."""
    known: dict[str, tuple[str, ...]] = lemminflect.getAllInflections(lemma)
    if not known and lemma.isalpha() and lemma not in STOP_WORDS and not _is_known(lemma):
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


def inflect(phrase: str, tag: str, plural_subject: bool = False) -> str | None:
    """Inflect a phrase given in its dictionary form; None if it has no such form."""
    words = phrase.split(" ")
    if tag in BASE_TAGS or (tag in ("VBP", "VBZ") and words[0] in _MODALS):
        return phrase
    index = head_index(words, tag)
    if index is None:
        if tag in _DEGREE:
            return f"{_DEGREE[tag]} {phrase}"
        already = lemminflect.getAllLemmas(words[-1].lower(), PART_OF_SPEECH[tag])
        return phrase if tag == "NNS" and already else None
    head = _last_part(words[index])
    form = forms(head.lower())[tag][0]
    if form == "was" and plural_subject:
        form = "were"
    # What the form shares with the word keeps the word's capitals: "PDF" gives "PDFs".
    shared = next((n for n in range(len(head), 0, -1) if form.startswith(head[:n].lower())), 0)
    words[index] = words[index].removesuffix(head) + head[:shared] + form[shared:]
    return " ".join(words)


def fit_to_tag(word: str, tag: str) -> str | None:
    """Put a word that may be in any form into the form `tag`; None if it cannot stand there."""
    part = PART_OF_SPEECH.get(tag)
    if part and word in _DETERMINERS:
        return None
    lemmas = lemminflect.getAllLemmas(word, part).get(part, ()) if part else ()
    options = [forms(lemma)[tag] for lemma in lemmas if tag in forms(lemma)]
    # The dictionary lists many a singular as a second plural ("use"), so that one does not count.
    if any(word in (words[:1] if word in lemmas and tag == "NNS" else words) for words in options):
        return word
    if options:
        return options[0][0]
    return None if tag in _STRICT_TAGS and (word in STOP_WORDS or _is_known(word)) else word


def has_plural_subject(verb: Token) -> bool:
    """Guess from the nouns before a verb, leaving out those in prepositional phrases."""
    plural = False
    for token in reversed(list(verb.doc[: verb.i])):
        if token.tag_ in ("NN", "NNS", "NNP", "NNPS", "PRP"):
            plural = token.tag_.endswith("S") or token.lower_ in ("they", "we", "you")
            before = (t for t in reversed(list(verb.doc[: token.i])) if not _modifies_noun(t))
            link = next((t.lower_ for t in before), "")
            if link not in _PREPOSITIONS:
                break
    return plural


def _modifies_noun(token: Token) -> bool:
    return token.tag_.startswith(("NN", "JJ", "DT", "CD", "PRP$", "POS"))


def _is_known(word: str) -> bool:
    return bool(lemminflect.getAllLemmas(word))


def _last_part(word: str) -> str:
    return word.rpartition("-")[2]
