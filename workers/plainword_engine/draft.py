"""A sentence on its way through the recursion: its words now, its ignore list and its record."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from plainword.documents.prose import Prose, Splice
from plainword.options import Options
from plainword.results import Candidate, Decision, Edit, Step
from plainword_engine.grammar.agreement import RefusedError, agree, find_article
from plainword_engine.grammar.articles import indefinite_article
from plainword_engine.grammar.letter_case import match_case
from plainword_engine.language import in_compound

_MIN_LETTERS = 3
_ALTERNATIVES = 4


@dataclass
class _Word:
    """A token of the sentence as it was read, or what has taken its place."""

    text: str
    """Empty once a phrase that it was part of has been replaced."""
    space: bool
    start: int
    """Where it stood in the prose."""
    ignored: bool
    replaced: bool = False


@dataclass(frozen=True)
class Evidence:
    """What a model found out about a word. A glossary step has none of it."""

    round: int = 0
    complexity: float | None = None
    features: dict[str, float] = field(default_factory=dict)
    candidates: Sequence[Candidate] = ()
    confidence: float = 1.0


_NO_EVIDENCE = Evidence()


class Draft:
    def __init__(self, number: int, prose: Prose, tokens: Doc, options: Options) -> None:
        self.prose = prose
        self.doc = tokens
        """The sentence as it was when it was last labelled. Spans point into it."""
        self.edits: list[Edit] = []
        self.steps: list[Step] = []
        self.stale = True
        """Whether `doc` lacks labels, or a replacement."""
        self._number, self._options = number, options
        self._words = [
            _Word(t.text, bool(t.whitespace_), t.idx, not self._is_free_word(t.idx, t.text))
            for t in tokens
        ]

    @property
    def text(self) -> str:
        return "".join(word.text + " " * word.space for word in self._words if word.text)

    def fresh_doc(self, vocab: Vocab) -> Doc:
        """Give the words as they now stand, to be labelled and handed to `take_labels`."""
        self._words = [word for word in self._words if word.text]
        return Doc(vocab, [w.text for w in self._words], [w.space for w in self._words])

    def take_labels(self, doc: Doc) -> None:
        """Names join the ignore list (Algorithm 1)."""
        self.doc, self.stale = doc, False
        for word, token in zip(self._words, doc, strict=True):
            word.ignored |= bool(token.ent_type_) or token.tag_.startswith("NNP")

    def hardest(self, threshold: float) -> Span | None:
        """Give the most complex word above the threshold that is not on the ignore list."""
        scored = [(t._.complexity, -t.i) for t in self.doc if not self._words[t.i].ignored]
        complexity, index = max(scored, default=(0.0, 0))
        return self.doc[-index : -index + 1] if complexity > threshold else None

    def keep(self, span: Span, reason: str, evidence: Evidence = _NO_EVIDENCE) -> None:
        """Leave these words as they are, for good."""
        self._record(span, "kept", reason, evidence, None)

    def replace(
        self, span: Span, replacement: str, reason: str, evidence: Evidence = _NO_EVIDENCE
    ) -> None:
        """Replace these words and mend their article, or keep them if that cannot be done."""
        try:
            replaced, text = agree(span, replacement)
            changes = [(self._words[replaced.start : replaced.end], match_case(text, replaced))]
            changes += self._mend_article(replaced, text)
            splices = [splice for change in changes for splice in self._place(*change)]
        except RefusedError as refusal:
            self.keep(span, str(refusal), evidence)
            return

        sure = evidence.confidence >= self._options.min_confidence
        applied = sure and self._options.apply
        alternatives = list(islice(_alternatives(span, replaced, evidence), _ALTERNATIVES))
        edit_id = self._add_edits(splices, applied, evidence.confidence, alternatives)
        reason += "" if sure else ", but its confidence is below min_confidence"
        self._record(span, "replaced" if applied else "suggested", reason, evidence, edit_id)
        # With `apply` off the draft still moves on, so that the same edits are suggested.
        if sure:
            for words, text in changes:
                self._rewrite(words, text)

    def _is_free_word(self, start: int, text: str) -> bool:
        end = start + len(text)
        return (
            len(text) >= _MIN_LETTERS
            and text.isalpha()
            and self.prose.is_editable(start, end)
            and not in_compound(self.prose.text, start, end)
        )

    def _mend_article(self, span: Span, replacement: str) -> list[tuple[list[_Word], str]]:
        article, wanted = find_article(span), indefinite_article(replacement)
        if article is None or article.lower_ == wanted:
            return []
        if article.text[0].isupper():
            shouting = match_case("an", span).isupper()
            wanted = wanted.upper() if shouting else wanted.title()
        return [([self._words[article.i]], wanted)]

    def _place(self, words: list[_Word], text: str) -> list[Splice]:
        end = words[-1].start + len(words[-1].text)
        untouched = not any(word.replaced for word in words)
        splices = self.prose.place(words[0].start, end, text) if untouched else None
        if splices is None:
            raise RefusedError("the edit would change markup, or words that may not be edited")
        if not splices:
            raise RefusedError("the replacement is the same as the original")
        if any(_clash(splice, edit) for splice in splices for edit in self.edits):
            raise RefusedError("the edit runs into another")
        return splices

    def _add_edits(
        self, splices: list[Splice], applied: bool, confidence: float, alternatives: list[str]
    ) -> str:
        """The first splice is the word's own. Return its id, which names the group."""
        own, *_ = ids = [f"e{splice.offset}" for splice in splices]
        self.edits += [
            Edit(
                id=edit_id,
                start=splice.offset,
                end=splice.offset + len(splice.original),
                original=splice.original,
                replacement=splice.replacement,
                applied=applied,
                confidence=confidence,
                alternatives=alternatives if edit_id == own else [],
                group=own if len(splices) > 1 else None,
            )
            for edit_id, splice in zip(ids, splices, strict=True)
        ]
        return own

    def _rewrite(self, words: list[_Word], text: str) -> None:
        for word in words:
            word.text, word.ignored, word.replaced = "", True, True
        words[-1].text = text
        self.stale = True

    def _record(
        self, span: Span, decision: Decision, reason: str, evidence: Evidence, edit_id: str | None
    ) -> None:
        # A rejected word joins the ignore list too. Algorithm 2 as printed would loop on it.
        for word in self._words[span.start : span.end]:
            word.ignored = True
        self.steps.append(
            Step(
                sentence_number=self._number,
                sentence=self.text,
                round=evidence.round,
                word=span.text,
                complexity=evidence.complexity,
                features=evidence.features,
                candidates=list(evidence.candidates),
                decision=decision,
                reason=reason,
                edit_id=edit_id,
            )
        )


def _alternatives(span: Span, replaced: Span, evidence: Evidence) -> Iterator[str]:
    """Yield the other candidates that could take the place of the same words."""
    for candidate in evidence.candidates[1:]:
        with suppress(RefusedError):
            words, text = agree(span, candidate.text)
            if words.start == replaced.start:
                yield match_case(text, words)


def _clash(splice: Splice, edit: Edit) -> bool:
    """Overlapping is a clash. So are two deletions that touch, which could leave a line empty."""
    shared = min(splice.offset + len(splice.original), edit.end) - max(splice.offset, edit.start)
    return shared > 0 or (shared == 0 and not splice.replacement and not edit.replacement)
