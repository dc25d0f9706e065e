"""Chooses between "a" and "an", which goes by sound and not by spelling."""

import re
import unicodedata

_VOWEL_SOUND = re.compile(
    r"""
      heir | honest | hono(?:u?r) | hour(?!i) | x(?:-|\b) | yt
    | 8 | 1[18](?:\d{3})*(?!\d)
    | un(?:im|in|id(?!ir)|ir|iss)                 # un- before i, unlike "unit" and "uniform"
    | (?! eu | ewe | onc?e\b | one[fnst] | ouija
        | u(?:[bcfgklmrstv][aeiou]|ni|nan(?:im)|kr)   # "usual", "utility", "unanimous"
      ) [aeiou]
    """,
    re.VERBOSE,
)
# Capitals that are said letter by letter: "FAQ" and "SMS", but not "NATO" or "FAST".
_SPELLED_OUT = re.compile(r"(?:[A-Z]{1,3}|[B-DF-HJ-NP-TV-XZ]{4,}|U[A-Z]{3})s?\b")


def indefinite_article(phrase: str) -> str:
    """Give the article for a word or phrase as a dictionary or glossary spells it."""
    phrase = re.sub(r"^\W+", "", unicodedata.normalize("NFKD", phrase))
    if _SPELLED_OUT.match(phrase):
        return "an" if phrase[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(phrase.lower()) else "a"
