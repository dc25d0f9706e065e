"""The Paraphrase Database (Ganitkevitch et al. 2013)."""

import gzip
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

Paraphrases = Mapping[str, Collection[str]]


def from_file(path: Path) -> Paraphrases:
    """Read lines of `LHS ||| word ||| paraphrase ||| …`, as released, or `word paraphrase…`."""
    table: defaultdict[str, set[str]] = defaultdict(set)
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
        for line in lines:
            fields = line.lower().split(" ||| ", 3)
            words = [field.strip() for field in fields[1:3]] or fields[0].split()
            if len(words) > 1:
                table[words[0]].update(words[1:])
    if not table:
        raise ValueError("it holds no paraphrases")
    return table
