"""A masked language model that predicts only the positions it is asked about."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from spacy.tokens import Span
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM

from plainword_engine.hardware import Hardware
from plainword_engine.hub import load_pretrained
from plainword_engine.pieces import Pieces, Vocabulary, batches, follows_space, pad


class Query(NamedTuple):
    """One input, with its special tokens, and the positions to predict."""

    pieces: Pieces
    positions: tuple[int, ...]
    second_segment: int | None = None
    """Where sentence B starts, if there is one."""


class MaskedModel:
    """Any BERT-like or RoBERTa-like model that transformers can load."""

    def __init__(self, name: str, hardware: Hardware) -> None:
        self.vocabulary = Vocabulary(name)
        self._model, report = load_pretrained(AutoModelForMaskedLM, name, output_loading_info=True)
        if report["missing_keys"] or self.vocabulary.tokenizer.mask_token_id is None:
            raise ValueError("it is not a trained masked language model")
        self._model.float()
        self._hardware = hardware
        hardware.prepare(self._model)

        tokenizer = self.vocabulary.tokenizer
        self.mask: int = tokenizer.mask_token_id
        first, *between, last = tokenizer.encode(tokenizer.mask_token, tokenizer.mask_token)
        self._first: int = first
        self._between: Pieces = tuple(between[1:-1])
        self._last: int = last

    @property
    def embeddings(self) -> Tensor:
        """[vocabulary, width]"""
        weight: Tensor = self._model.get_input_embeddings().weight
        return weight

    def context(self, target: Span, reach: int) -> tuple[Pieces, Pieces]:
        """Give up to `reach` pieces from each side of the target."""
        doc, encode = target.doc, self.vocabulary.encode_tokens
        before = doc[max(0, target.start - reach) : target.start]
        left, right = encode(before), encode(doc[target.end : target.end + reach])
        # After "an" only words with a vowel would be likely, though the article can be mended.
        if left and before[-1].lower_ in ("a", "an") and before[-1].tag_ == "DT":
            left[-1] = self.vocabulary.encode("the", follows_space(before[-1]))
        return sum(left, ())[-reach:], sum(right, ())[:reach]

    def single(self, pieces: Pieces, positions: Sequence[int]) -> Query:
        """`[CLS] pieces [SEP]`, with the given positions masked and asked about."""
        masked = (self.mask if at in positions else piece for at, piece in enumerate(pieces))
        return Query((self._first, *masked, self._last), tuple(at + 1 for at in positions))

    def pair(self, first: Pieces, second: Pieces, position: int) -> Query:
        """`[CLS] first [SEP] second [SEP]`, asking about one position of `second`."""
        head = (self._first, *first, *self._between)
        return Query((*head, *second, self._last), (len(head) + position,), len(head))

    def predict(self, queries: Sequence[Query]) -> Iterator[tuple[int, Tensor]]:
        """Yield each query's number and log-probabilities [positions, vocabulary], in any order."""
        rows = [query.pieces for query in queries]
        for numbers, width in batches(rows, self._hardware.batch_pieces):
            batch = [queries[number] for number in numbers]
            sizes = [len(query.positions) for query in batch]
            yield from zip(numbers, self._forward(batch, width).split(sizes), strict=True)

    @torch.inference_mode()
    def _forward(self, batch: list[Query], width: int) -> Tensor:
        device, padding = self._hardware.device, self.vocabulary.tokenizer.pad_token_id
        inputs = {
            "input_ids": pad((query.pieces for query in batch), width, padding, device),
            "attention_mask": pad(([1] * len(query.pieces) for query in batch), width, 0, device),
        }
        if getattr(self._model.config, "type_vocab_size", 0) > 1:
            starts = (query.second_segment or width for query in batch)
            inputs["token_type_ids"] = pad(([0] * start for start in starts), width, 1, device)
        rows = [row for row, query in enumerate(batch) for _ in query.positions]
        columns = [position for query in batch for position in query.positions]

        def keep_asked_positions(module: nn.Module, arguments: object, output: Any) -> None:
            output.last_hidden_state = output.last_hidden_state[None, rows, columns]

        # The vocabulary head costs as much as three layers, and each model names it differently,
        # so the encoder's output is cut down on its way there.
        with self._model.base_model.register_forward_hook(keep_asked_positions):
            logits: Tensor = self._model(**inputs).logits[0]
        return logits.float().log_softmax(1)
