"""The labeller's training sentences, with what is known about each word."""

import csv
import gzip
import random
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from spacy.language import Language
from spacy.tokens import Doc

from plainword_engine.evaluation import cwi
from plainword_engine.language import english

_MAX_TOKENS = 90
_UPPER_CASE_SHARE = 0.06


@dataclass
class Example:
    doc: Doc
    """The words, with the teacher's tags and names."""
    items: list[cwi.Item] = field(default_factory=list)
    """People's judgements of single words. Empty if the sentence only teaches tags and names."""


def cwi_examples(data: Path, genre: str, split: str, teacher: Language) -> list[Example]:
    by_sentence = defaultdict(list)
    for item in cwi.read(data / "cwi2018", genre, split):
        # A few rows have offsets that do not match their word.
        if not item.is_phrase and item.sentence[item.start : item.end] == item.target:
            by_sentence[item.paragraph, item.sentence].append(item)
    docs = _annotate([sentence for _, sentence in by_sentence], teacher)
    return [Example(doc, items) for doc, items in zip(docs, by_sentence.values(), strict=True)]


def tagging_examples(data: Path, count: int, teacher: Language) -> list[Example]:
    """Draw sentences from other fields: fiction and news, parliament, biomedicine, scripture."""
    with gzip.open(data / "coinco" / "coinco_patched.xml.gz") as file:
        sentences = [node.text or "" for node in ElementTree.parse(file).iter("targetsentence")]
    with (data / "complex" / "train" / "lcp_single_train.tsv").open(encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        sentences += [row["sentence"] for row in rows]
    distinct = sorted({" ".join(sentence.split()) for sentence in sentences} - {""})
    docs = _annotate(random.sample(distinct, min(count, len(distinct))), teacher)
    return [
        Example(_in_capitals(doc) if random.random() < _UPPER_CASE_SHARE else doc)
        for doc in docs
        if len(doc) <= _MAX_TOKENS
    ]


def word_ratings(data: Path) -> dict[str, float]:
    """Maddela and Xu's ratings, from 1 (very simple) to 6 (very complex)."""
    lines = (data / "word_complexity_lexicon" / "lexicon.tsv").read_text("utf-8").splitlines()
    return {word.lower(): float(rating) for word, rating in (line.split("\t") for line in lines)}


def _annotate(sentences: list[str], teacher: Language) -> list[Doc]:
    docs = (
        Doc(teacher.vocab, [token.text for token in doc], [bool(t.whitespace_) for t in doc])
        for doc in english().pipe(sentences)
    )
    return list(teacher.pipe(docs))


def _in_capitals(doc: Doc) -> Doc:
    """Warnings and headings are often in capitals, where the teacher itself would go wrong."""
    capitals = Doc(doc.vocab, [t.text.upper() for t in doc], [bool(t.whitespace_) for t in doc])
    columns = ["TAG", "ENT_IOB", "ENT_TYPE"]
    return capitals.from_array(columns, doc.to_array(columns))  # type: ignore[arg-type]
