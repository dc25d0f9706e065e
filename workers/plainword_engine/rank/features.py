"""LSBert's five ranking features (section III-C). Each gives a value for each proposed word."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from wordfreq import zipf_frequency

from plainword_engine.masked_model import MaskedModel, Query
from plainword_engine.pieces import Pieces, follows_space
from plainword_engine.rank.paraphrases import Paraphrases
from plainword_engine.rank.ranking import Proposal
from plainword_engine.rank.vectors import Vectors

_WINDOW_CONTEXT = 10


def probability(proposals: Sequence[Proposal]) -> list[list[float]]:
    """The generator's probability."""
    return [list(words.values()) for _, words in proposals]


def frequency(proposals: Sequence[Proposal]) -> list[list[float]]:
    """The base-10 logarithm of uses in a billion words."""
    return [[zipf_frequency(word, "en") for word in words] for _, words in proposals]


def similarity(vectors: Vectors, proposals: Sequence[Proposal]) -> list[list[float]]:
    """The cosine with the target (equation 5); 0 where either has no vector."""

    def cosine(first: str, second: str) -> float:
        a, b = vectors(first), vectors(second)
        if a is None or b is None:
            return 0.0
        return float(a @ b) / max(float(np.linalg.norm(a) * np.linalg.norm(b)), 1e-12)

    return [
        [cosine(target.text.lower(), word.lower()) for word in words] for target, words in proposals
    ]


def ppdb(paraphrases: Paraphrases, proposals: Sequence[Proposal]) -> list[list[float]]:
    """1 if PPDB has the pair, else 0."""
    return [
        [float(word.lower() in paraphrases.get(target.text.lower(), ())) for word in words]
        for target, words in proposals
    ]


def ppdb_ranks(values: Sequence[float]) -> list[float]:
    """1 for a known pair and k/3 for the rest, which must never be the better rank."""
    return [1 if value else max(1, len(values) / 3) for value in values]


def loss(model: MaskedModel, passes: int, proposals: Sequence[Proposal]) -> list[list[float]]:
    """The mean masked loss over an 11-piece window with the word in place (equations 3 and 4).

    The ten pieces of context are masked in `passes` interleaved groups. With 10, each is masked
    alone, as in the paper.
    """
    windows = [[list(_window(model, passes, p, word)) for word in p.words] for p in proposals]
    # With the word itself masked, all of a target's one-piece candidates ask the same query.
    asked: dict[Query, set[Pieces]] = {}
    for query, answer in (turn for words in windows for window in words for turn in window):
        asked.setdefault(query, set()).add(answer)
    queries = list(asked)
    losses: dict[tuple[Query, Pieces], list[float]] = {}
    for number, log_probabilities in model.predict(queries):
        for answer in asked[queries[number]]:
            losses[queries[number], answer] = (
                -log_probabilities[range(len(answer)), answer]
            ).tolist()
    return [
        [fmean(value for turn in window for value in losses[turn]) for window in words]
        for words in windows
    ]


def _window(
    model: MaskedModel, passes: int, proposal: Proposal, word: str
) -> Iterator[tuple[Query, Pieces]]:
    """Yield each masked copy of a word's window, with the pieces under its masks."""
    left, right = model.context(proposal.target, _WINDOW_CONTEXT)
    # At a sentence's edge the window slides inward.
    left = left[-max(_WINDOW_CONTEXT // 2, _WINDOW_CONTEXT - len(right)) :]
    right = right[: _WINDOW_CONTEXT - len(left)]
    middle = model.vocabulary.encode(word, follows_space(proposal.target[0]))
    pieces = left + middle + right
    own = range(len(left), len(left) + len(middle))
    around = [position for position in range(len(pieces)) if position not in own]
    for group in [[position] for position in own] + [around[i::passes] for i in range(passes)]:
        if group:
            yield model.single(pieces, group), tuple(pieces[position] for position in group)
