"""What comes back: edits, the steps that led to them, and the simplified text."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from plainword.options import MethodName, OffsetUnit, Options
from plainword.readability import Counts, Scores


class Record(BaseModel):
    """A frozen record whose field docstrings reach the OpenAPI document."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Edit(Record):
    """One splice into the submitted source."""

    id: str
    """Unique within the result."""
    start: int
    """Where `original` starts in the source."""
    end: int
    """Where it ends, exclusive."""
    original: str
    """The source between `start` and `end`."""
    replacement: str
    """What goes in its place, already escaped for the document's format."""
    applied: bool
    """Whether `text` has it. If not, it is a suggestion."""
    confidence: float
    """From 0 to 1. A glossary edit has 1."""
    alternatives: list[str]
    """Other candidates for the word, best first."""
    group: str | None
    """Shared by edits that stand or fall together, such as an article and its noun."""


class Candidate(Record):
    """A word that might replace a hard one."""

    text: str
    features: dict[str, float]
    """Each feature's value, by name."""
    ranks: dict[str, float]
    """Its rank among the candidates under each feature; 1 is best."""
    score: float
    """The weighted mean of `ranks`; lower is better."""
    rank: int
    """Its final place; 1 is best."""


Decision = Literal["replaced", "suggested", "kept"]


class Step(Record):
    """One turn of the recursion."""

    sentence_number: int
    """The sentence's place in the document, from 0."""
    sentence: str
    """The sentence as it stood at this turn, with earlier replacements in place."""
    round: int
    """The turn's place in its sentence, from 1. Glossary steps have 0."""
    word: str
    complexity: float | None
    """The labeller's probability that the word is hard. A glossary step has none."""
    features: dict[str, float]
    """The word's own features, which the accept rule compares the best candidate with."""
    candidates: list[Candidate]
    """Best first."""
    decision: Decision
    reason: str
    edit_id: str | None
    """The edit that this step made."""


class Resource(Record):
    """A model or data file that went into a result."""

    role: str
    name: str


class Readability(Record):
    """Readability of the prose, without and with the applied edits."""

    before: Scores
    after: Scores


class Outcome(Record):
    """What simplifying some sentences gave, with offsets in code points."""

    edits: list[Edit]
    before: Counts
    after: Counts
    models: list[Resource]


class Result(Record):
    """A simplified document."""

    text: str
    """The source with the applied edits spliced in."""
    edits: list[Edit]
    """In source order. They never overlap."""
    readability: Readability
    method: MethodName
    models: list[Resource]
    """The models and resources that were used."""

    @classmethod
    def assemble(cls, source: str, options: Options, outcomes: list[Outcome]) -> Self:
        """Join the outcomes of a document's chunks, given in order."""
        edits = [edit for outcome in outcomes for edit in outcome.edits]
        return cls(
            text=splice(source, (edit for edit in edits if edit.applied)),
            edits=list(_recount(source, edits, options.offsets)),
            readability=Readability(
                before=sum((outcome.before for outcome in outcomes), Counts()).scores(),
                after=sum((outcome.after for outcome in outcomes), Counts()).scores(),
            ),
            method=options.method,
            models=list(dict.fromkeys(model for outcome in outcomes for model in outcome.models)),
        )


def splice(source: str, edits: Iterable[Edit]) -> str:
    """Put edits, in source order and with offsets in code points, into the source."""
    parts, position = [], 0
    for edit in edits:
        parts += [source[position : edit.start], edit.replacement]
        position = edit.end
    return "".join([*parts, source[position:]])


def _recount(source: str, edits: list[Edit], unit: OffsetUnit) -> Iterator[Edit]:
    codec, width = {
        "codepoints": ("utf-32-le", 4),
        "utf16": ("utf-16-le", 2),
        "utf8": ("utf-8", 1),
    }[unit]
    position = end = 0
    for edit in edits:
        start = end + len(source[position : edit.start].encode(codec)) // width
        end = start + len(edit.original.encode(codec)) // width
        position = edit.end
        yield edit.model_copy(update={"start": start, "end": end})
