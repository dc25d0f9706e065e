"""Turns words into an encoder's word pieces, and rows of pieces into batches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import lru_cache

import torch
from spacy.tokens import Token
from torch import Tensor
from transformers import AutoTokenizer

from plainword_engine.hub import load_pretrained

Pieces = tuple[int, ...]

_MAX_WORD_CHARACTERS = 60
_MAX_WORD_PIECES = 12


class Vocabulary:
    """An encoder's tokenizer, used a word at a time so that pieces always line up with words."""

    def __init__(self, name: str) -> None:
        self.tokenizer = load_pretrained(AutoTokenizer, name)
        self.encode = lru_cache(maxsize=100_000)(self._encode)

    def encode_tokens(self, tokens: Iterable[Token]) -> list[Pieces]:
        return [self.encode(token.text, follows_space(token)) for token in tokens]

    def whole_word(self, piece: int) -> str | None:
        """Give the word that this piece spells by itself; None for `##ing`, marks and numbers."""
        word: str = self.tokenizer.decode([piece]).strip()
        return word if word.isalpha() and self.encode(word, True) == (piece,) else None

    def _encode(self, word: str, after_space: bool) -> Pieces:
        # A document that says "[MASK]" or "</s>" means those characters.
        pieces = self.tokenizer.encode(
            " " * after_space + word[:_MAX_WORD_CHARACTERS],
            add_special_tokens=False,
            split_special_tokens=True,
        )
        return tuple(pieces[:_MAX_WORD_PIECES]) or (self.tokenizer.unk_token_id,)


def follows_space(token: Token) -> bool:
    """Byte-pair vocabularies spell a word by whether a space precedes it."""
    return token.i == 0 or bool(token.nbor(-1).whitespace_)


def batches(rows: Sequence[Sized], budget: int) -> Iterator[tuple[list[int], int]]:
    """Yield the row numbers of each batch, and the width to pad them to.

    A row's width depends on its own length alone, so its scores do not depend on its batch.
    """
    by_width = defaultdict(list)
    for number, row in enumerate(rows):
        by_width[len(row) if len(row) <= 16 else -(-len(row) // 8) * 8].append(number)
    for width, numbers in by_width.items():
        size = max(1, budget // width)
        for first in range(0, len(numbers), size):
            yield numbers[first : first + size], width


def pad(rows: Iterable[Sequence[int]], width: int, value: int, device: torch.device) -> Tensor:
    """-> [rows, width]"""
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows], device=device)
