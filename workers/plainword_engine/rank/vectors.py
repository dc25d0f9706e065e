"""Word vectors: fastText's, or the encoder's own input embeddings."""

from collections.abc import Callable
from pathlib import Path

import fasttext
import numpy as np
from numpy.typing import NDArray

from plainword_engine.masked_model import MaskedModel

Vectors = Callable[[str], NDArray[np.float32] | None]
"""Gives a lower-case word's vector, or None if it has none."""


def from_encoder(model: MaskedModel) -> Vectors:
    """A word of several pieces has their mean."""
    table = model.embeddings.detach().float().cpu().numpy()
    # All the embeddings share one direction, which would make any two rare words look alike.
    centre = table.mean(0)
    return lambda word: table[list(model.vocabulary.encode(word, True))].mean(0) - centre


def from_file(path: Path) -> Vectors:
    """Read a fastText model (.bin, .ftz), which spells out unknown words, or a table (.vec)."""
    if path.suffix in (".bin", ".ftz"):
        vectors: Vectors = fasttext.load_model(str(path)).get_word_vector
        return vectors
    if path.suffix != ".vec":
        raise ValueError("a fastText file ends in .bin, .ftz or .vec")
    table = {}
    with path.open(encoding="utf-8-sig", errors="replace", newline="\n") as lines:
        _, width = map(int, next(lines).split())
        for line in lines:
            word, _, numbers = line.partition(" ")
            # Lookups are in lower case, and this leaves out over half of the published tables.
            if word.islower():
                table[word] = np.fromstring(numbers, np.float32, sep=" ").reshape(width)
    if not table:
        raise ValueError("it holds no lower-case words")
    return table.get
