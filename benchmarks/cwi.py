"""Scores the shipped labeller on CWI 2018: `python -m benchmarks.cwi DATA/cwi2018`."""

from pathlib import Path

import typer
from spacy.tokens import Doc

from plainword.settings import Settings
from plainword_engine.evaluation import cwi
from plainword_engine.identify.component import load_pipeline
from plainword_engine.recursion import THRESHOLDS


def is_complex(item: cwi.Item, doc: Doc) -> bool:
    """The labeller judges words. Calling every phrase complex did best on the dev sets."""
    span = doc.char_span(item.start, item.end, alignment_mode="expand") or ()
    return item.is_phrase or any(token._.complexity > THRESHOLDS["standard"] for token in span)


def main(folder: Path, split: str = "Test") -> None:
    """Print macro-F1 for single words, for all rows, and for sentences that train lacks."""
    nlp, _ = load_pipeline(Settings.load())
    seen = {item.sentence for genre in cwi.GENRES for item in cwi.read(folder, genre, "Train")}
    print("genre      rows                     count  macro-F1")
    for genre in cwi.GENRES:
        items = cwi.read(folder, genre, split)
        sentences = list(dict.fromkeys(item.sentence for item in items))
        docs = dict(zip(sentences, nlp.pipe(sentences), strict=True))
        words = [item for item in items if not item.is_phrase]
        for name, rows in {
            "words": words,
            "words, unseen": [item for item in words if item.sentence not in seen],
            "words and phrases": items,
            "words and phrases, unseen": [item for item in items if item.sentence not in seen],
        }.items():
            predicted = [is_complex(item, docs[item.sentence]) for item in rows]
            score = cwi.macro_f1([item.complex for item in rows], predicted)
            print(f"{genre:<10} {name:<25} {len(rows):>4}  {score:.4f}")


if __name__ == "__main__":
    typer.run(main)
