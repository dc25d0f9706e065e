"""Scores `lsbert` on a TSAR-2022 gold file: `python -m benchmarks.tsar FILE`."""

import time
from pathlib import Path
from statistics import fmean

import typer

from plainword_engine import Simplifier


def main(gold_file: Path) -> None:
    """Print ACC@1, Potential@10 and the time for a word, with the models already loaded."""
    rows = [line.split("\t") for line in gold_file.read_text("utf-8").splitlines()]
    simplifier = Simplifier()
    simplifier.load()
    started = time.perf_counter()
    ranked = simplifier.substitutes([(sentence, word) for sentence, word, *_ in rows], "lsbert")
    seconds = time.perf_counter() - started

    hits = [[word in row[2:] for word in words] for row, words in zip(rows, ranked, strict=True)]
    print(f"items           {len(rows)}")
    print(f"ACC@1           {fmean(any(row[:1]) for row in hits):.3f}")
    print(f"Potential@10    {fmean(any(row) for row in hits):.3f}")
    print(f"seconds a word  {seconds / len(rows):.3f}")


if __name__ == "__main__":
    typer.run(main)
