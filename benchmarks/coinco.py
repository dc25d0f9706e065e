"""Scores `lsbert` on CoInCo's rarer words: `python -m benchmarks.coinco FILE.xml.gz`.

CoInCo is a train set, so this is the place to compare designs and settings. TSAR is not.
"""

import gzip
import random
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from xml.etree import ElementTree

import lemminflect
import typer
from wordfreq import zipf_frequency

from plainword_engine import Simplifier

MAX_ZIPF = 4.2


class Item(NamedTuple):
    sentence: str
    word: str
    lemmas: set[str]
    """The substitutes that people gave."""

    def accepts(self, word: str) -> bool:
        return bool(self.lemmas & {word}.union(*lemminflect.getAllLemmas(word).values()))


def read(path: Path, count: int) -> list[Item]:
    """Draw rare, lower-case words that stand once in a sentence of ten words or more."""
    items = []
    with gzip.open(path) as file:
        for node in ElementTree.parse(file).iter("sent"):
            words = node.findtext("targetsentence", "").split()
            for token in node.iter("token"):
                word = token.attrib["wordform"]
                lemmas = {substitute.attrib["lemma"] for substitute in token.iter("subst")}
                rare = word.isalpha() and word.islower() and zipf_frequency(word, "en") < MAX_ZIPF
                if lemmas and rare and len(words) >= 10 and words.count(word) == 1:
                    items.append(Item(" ".join(words), word, lemmas))
    return random.Random(0).sample(items, count)


def main(coinco_file: Path, count: int = 600) -> None:
    items = read(coinco_file, count)
    ranked = Simplifier().substitutes([(item.sentence, item.word) for item in items], "lsbert")
    hits = (any(map(item.accepts, words[:1])) for item, words in zip(items, ranked, strict=True))
    print(f"ACC@1 on {count} words: {fmean(hits):.3f}")


if __name__ == "__main__":
    typer.run(main)
