"""LSBert's generator (section III-B): predict the masked word with the original in view."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

import snowballstemmer
from spacy.tokens import Span
from wordfreq import zipf_frequency

from plainword_engine.grammar.inflection import fit_to_tag
from plainword_engine.masked_model import MaskedModel, Query
from plainword_engine.rank.ranking import Proposal
from plainword_engine.rank.vectors import Vectors

_MASKED_SHARE = 0.5
_REACH = 48
_PIECES_CONSIDERED = 80
_CANDIDATES = 10
_MIN_ZIPF = 3
_NEARBY = 4
_OPPOSING_PREFIX = re.compile(r"^(?:anti|de|dis|extra|ex|i[lmnr]|mis|non|over|under|un)(.{4,})")


@dataclass(frozen=True)
class SentencePairGenerator:
    model: MaskedModel
    vectors: Vectors

    def __call__(self, targets: Sequence[Span]) -> list[Proposal]:
        proposals = {}
        for number, log_probabilities in self.model.predict([self.query(t) for t in targets]):
            best = log_probabilities[0].topk(min(_PIECES_CONSIDERED, log_probabilities.shape[1]))
            pieces = dict(zip(best.indices.tolist(), best.values.exp().tolist(), strict=True))
            proposals[number] = Proposal(targets[number], self._words(targets[number], pieces))
        return [proposals[number] for number in range(len(targets))]

    def query(self, target: Span) -> Query:
        """Sentence A has the target and half of the rest masked; B has only the target masked."""
        left, right = self.model.context(target, _REACH)
        word = sum(self.model.vocabulary.encode_tokens(target), ())[:_REACH]
        around = [*left, *right]
        # Seeded from the sentence, so that the draw does not depend on what came before it.
        draw = random.Random(repr((left, word, right)))
        for position in draw.sample(range(len(around)), int(len(around) * _MASKED_SHARE)):
            around[position] = self.model.mask
        first = (*around[: len(left)], *word, *around[len(left) :])
        return self.model.pair(first, (*left, self.model.mask, *right), len(left))

    def _words(self, target: Span, pieces: dict[int, float]) -> dict[str, float]:
        """Keep the ten best words that are not forms of the target, in the target's inflection."""
        # The model likes to copy, which would give "direct or direct".
        nearby = target.doc[max(0, target.start - _NEARBY) : target.end + _NEARBY]
        taken = {token.lower_ for token in nearby if not token.is_stop}
        words: dict[str, float] = {}
        for piece, probability in pieces.items():
            word = self.model.vocabulary.whole_word(piece)
            word = word and fit_to_tag(word.lower(), target[-1].tag_)
            if word and word[1:] and word not in taken and not is_derived(word, target.text):
                words.setdefault(word, probability)
            if len(words) == _CANDIDATES:
                break
        return {
            word: probability
            for word, probability in words.items()
            if zipf_frequency(word, "en") > _MIN_ZIPF and self.vectors(word) is not None
        }


def is_derived(word: str, other: str) -> bool:
    """Whether two words start alike, or differ only in a prefix that turns the meaning round."""
    stem = snowballstemmer.stemmer("porter").stemWords
    first, second = (stem([w, *_OPPOSING_PREFIX.findall(w)]) for w in (word.lower(), other.lower()))
    return first[0][:3] == second[0][:3] or not set(first).isdisjoint(second)
