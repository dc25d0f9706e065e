"""A method is a choice of generator, features and accept rule."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Span

from plainword.results import Candidate, Resource
from plainword_engine.rank.ranking import Feature, Proposal, rank_candidates


class Verdict(NamedTuple):
    accepted: bool
    reason: str
    confidence: float = 0.0


@dataclass(frozen=True)
class Method:
    generate: Callable[[Sequence[Span]], list[Proposal]]
    features: Sequence[Feature]
    accept: Callable[[Mapping[str, float], Sequence[Candidate]], Verdict]
    """Takes the word's own features and its candidates, best first."""
    compared: Sequence[Feature]
    """The features that `accept` needs of the word itself."""
    resources: Sequence[Resource]

    def candidates(self, targets: Sequence[Span]) -> list[list[Candidate]]:
        """Generate and rank, for all targets at once."""
        return rank_candidates(self.generate(targets), self.features)

    def own_features(self, targets: Sequence[Span]) -> list[dict[str, float]]:
        """Measure each target as if it were a candidate for its own place."""
        proposals = [Proposal(target, {target.text: 1.0}) for target in targets]
        columns = {feature.name: feature.measure(proposals) for feature in self.compared}
        return [
            {name: round(column[row][0], 6) for name, column in columns.items()}
            for row in range(len(targets))
        ]
