"""Ranks candidates by the weighted mean of their ranks under each feature (equation 6)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Span

from plainword.results import Candidate


class Proposal(NamedTuple):
    """What a generator offers for one target."""

    target: Span
    words: dict[str, float]
    """Each word with the generator's probability, in the generator's order."""


Measure = Callable[[Sequence[Proposal]], list[list[float]]]
"""Gives a value for each word of each proposal."""


def highest_first(values: Sequence[float]) -> list[float]:
    """Equal values share the best rank."""
    return [1 + sum(other > value for other in values) for value in values]


def lowest_first(values: Sequence[float]) -> list[float]:
    return highest_first([-value for value in values])


@dataclass(frozen=True)
class Feature:
    name: str
    weight: float
    measure: Measure
    rank: Callable[[Sequence[float]], list[float]] = highest_first


def rank_candidates(
    proposals: Sequence[Proposal], features: Sequence[Feature]
) -> list[list[Candidate]]:
    """Give each proposal's candidates, best first."""
    columns = [feature.measure(proposals) for feature in features]
    return [
        _rank(list(proposal.words), features, values)
        for proposal, *values in zip(proposals, *columns, strict=True)
    ]


def _rank(
    words: list[str], features: Sequence[Feature], columns: list[list[float]]
) -> list[Candidate]:
    values = {
        f.name: [round(value, 6) for value in column]
        for f, column in zip(features, columns, strict=True)
    }
    ranks = {f.name: f.rank(values[f.name]) for f in features}
    total = sum(f.weight for f in features)
    scores = [
        round(sum(f.weight * ranks[f.name][index] for f in features) / total, 6)
        for index in range(len(words))
    ]
    # The sort is stable, so a tie goes to the generator's order.
    order = sorted(range(len(words)), key=scores.__getitem__)
    return [
        Candidate(
            text=words[index],
            features={name: column[index] for name, column in values.items()},
            ranks={name: round(column[index], 6) for name, column in ranks.items()},
            score=scores[index],
            rank=place,
        )
        for place, index in enumerate(order, 1)
    ]
