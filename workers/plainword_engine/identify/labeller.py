"""The sequence labeller: one encoder pass gives each word's complexity, tag and kind of name."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import lemminflect
import torch
from pydantic import BaseModel
from safetensors.torch import load_file
from spacy.tokens import Token
from torch import Tensor, nn
from transformers import AutoModel
from wordfreq import zipf_frequency

from plainword.readability import count_syllables
from plainword_engine.hub import load_pretrained
from plainword_engine.pieces import Pieces, Vocabulary, pad

SHIPPED = Path(__file__).with_name("weights")

# Word identity, which most of complexity depends on, is plainest in a low layer.
_LEXICAL_LAYER = 2
_HIDDEN = 128
_FEATURES = 6


class LabellerConfig(BaseModel):
    """`labeller.json`, which lies beside the adapter and the heads."""

    base: str
    layers: int
    """How many of the base model's layers are used, from the bottom."""
    tags: list[str]
    names: list[str]
    """Kinds of name. The empty string is a word that is in no name."""


class Row(NamedTuple):
    """A run of words as the labeller takes them."""

    pieces: list[int]
    words: list[Pieces]
    features: list[list[float]]


class Logits(NamedTuple):
    """One row for each word of the batch."""

    complexity: Tensor
    """[words, 3]: the paper's equation 1, then two ratings that only guide training."""
    tags: Tensor
    names: Tensor


class Heads(nn.Module):
    def __init__(self, width: int, config: LabellerConfig) -> None:
        super().__init__()
        self.context = nn.Sequential(nn.Dropout(0.3), nn.Linear(2 * width, _HIDDEN))
        self.features = nn.Linear(_FEATURES, _HIDDEN)
        self.complexity = nn.Sequential(nn.GELU(), nn.Linear(_HIDDEN, 3))
        self.tags = nn.Linear(width, len(config.tags))
        self.names = nn.Linear(width, len(config.names))

    def forward(self, low: Tensor, top: Tensor, features: Tensor) -> Logits:
        """[words, width], [words, width], [words, features]"""
        hidden = self.context(torch.cat([low, top], 1)) + self.features(features)
        return Logits(self.complexity(hidden), self.tags(top), self.names(top))


class Labeller(nn.Module):
    """An encoder with three heads. A word is the mean of its pieces."""

    def __init__(self, config: LabellerConfig) -> None:
        super().__init__()
        self.config = config
        self.vocabulary = Vocabulary(config.base)
        self.encoder = load_pretrained(
            AutoModel, config.base, num_hidden_layers=config.layers, add_pooling_layer=False
        )
        self.heads = Heads(self.encoder.config.hidden_size, config)

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> Self:
        """Load trained weights, with the adapter merged in so that it costs no time."""
        from peft import PeftModel

        labeller = cls(LabellerConfig.model_validate_json((folder / "labeller.json").read_bytes()))
        adapted = PeftModel.from_pretrained(labeller.encoder, folder, torch_device="cpu")
        labeller.encoder = adapted.merge_and_unload()
        labeller.heads.load_state_dict(load_file(folder / "heads.safetensors"))
        return labeller.eval()

    def encode(self, tokens: Sequence[Token]) -> Row:
        tokenizer, words = self.vocabulary.tokenizer, self.vocabulary.encode_tokens(tokens)
        return Row(
            pieces=[tokenizer.cls_token_id, *chain(*words), tokenizer.sep_token_id],
            words=words,
            features=[
                [*_spelling_features(token.text), len(word) - 1.0]
                for token, word in zip(tokens, words, strict=True)
            ],
        )

    def forward(self, rows: Sequence[Row], width: int) -> Logits:
        device = self.heads.tags.weight.device
        states = self.encoder(
            pad((r.pieces for r in rows), width, self.vocabulary.tokenizer.pad_token_id, device),
            attention_mask=pad(([1] * len(row.pieces) for row in rows), width, 0, device),
            output_hidden_states=True,
        ).hidden_states
        inner = pad(([0] + [1] * (len(row.pieces) - 2) for row in rows), width, 0, device).bool()
        lengths = torch.tensor([len(word) for row in rows for word in row.words], device=device)
        low, top = (
            torch.segment_reduce(states[layer][inner].float(), "mean", lengths=lengths)
            for layer in (_LEXICAL_LAYER, -1)
        )
        features = torch.tensor([word for row in rows for word in row.features], device=device)
        logits: Logits = self.heads(low, top, features)
        return logits


@lru_cache(maxsize=100_000)
def _spelling_features(word: str) -> tuple[float, ...]:
    """Frequency of the word and of its lemma, length, syllables and case, each near -1 to 1."""
    lemmas = chain(*lemminflect.getAllLemmas(word.lower()).values())
    zipf = zipf_frequency(word, "en")
    return (
        zipf - 4.5,
        max([zipf, *(zipf_frequency(lemma, "en") for lemma in lemmas)]) - 4.5,
        (min(len(word), 16) - 6.5) / 2.5,
        min(count_syllables(word), 6) - 2.0,
        float(word[0].isupper()),
    )
