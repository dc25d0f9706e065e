"""The library's entry point."""

from collections.abc import Callable, Sequence
from functools import cached_property
from threading import RLock

from pydantic import Field
from spacy.language import Language
from spacy.tokens import Span

from plainword.options import DEFAULT_METHOD, MethodName, Options, check_text
from plainword.readability import Counts
from plainword.results import Outcome, Resource, Result, Step
from plainword.settings import Settings
from plainword_engine import lsbert
from plainword_engine.draft import Draft
from plainword_engine.glossary import Glossary
from plainword_engine.identify.component import load_pipeline
from plainword_engine.language import english, find_word
from plainword_engine.method import Method
from plainword_engine.recursion import THRESHOLDS, identify, recurse
from plainword_engine.sentences import Chunk, split_into_chunks

_METHODS: dict[MethodName, Callable[[Settings], Method]] = {"lsbert": lsbert.load}


class TracedResult(Result):
    """A result with the steps that led to it, which `model_dump` leaves out."""

    steps: list[Step] = Field(default=[], exclude=True, repr=False)


class Simplifier:
    """Holds the models, which load when first needed. Threads that share one take turns."""

    def __init__(self, settings: Settings | None = None) -> None:
        self._settings = settings or Settings.load()
        self._tokenizer = english().tokenizer
        self._methods: dict[MethodName, Method] = {}
        self._lock = RLock()

    def simplify(
        self,
        text: str,
        *,
        on_progress: Callable[[int, int], None] | None = None,
        **options: object,
    ) -> TracedResult:
        """Simplify a document. `on_progress` is told the sentences done and their total."""
        chosen = Options.parse(**options)
        check_text(text, self._settings.max_characters)
        chunks = self.split(text, chosen)
        total, done = sum(map(len, chunks)), 0
        outcomes, steps = [], []
        for chunk in chunks:
            outcome, chunk_steps = self.simplify_chunk(chunk, chosen)
            outcomes.append(outcome)
            steps += chunk_steps
            done += len(chunk)
            if on_progress:
                on_progress(done, total)
        return TracedResult.assemble(text, chosen, outcomes).model_copy(update={"steps": steps})

    def substitutes(
        self, pairs: Sequence[tuple[str, str]], method: MethodName = DEFAULT_METHOD
    ) -> list[list[str]]:
        """Give up to ten substitutes, best first, for each (sentence, word in it)."""
        with self._lock:
            targets = [self._find(sentence, word) for sentence, word in pairs]
            docs = self._pipeline[0].pipe(target.doc for target in targets)
            labelled = [doc[t.start : t.end] for doc, t in zip(docs, targets, strict=True)]
            ranked = self._method(method).candidates(labelled)
        return [[candidate.text for candidate in candidates] for candidates in ranked]

    def load(self) -> None:
        """Load the default method's models now, and raise `ConfigurationError` if that fails."""
        self.substitutes([("The models are functional.", "functional")])

    def split(self, text: str, options: Options) -> list[Chunk]:
        """Read a document into chunks, which `simplify_chunk` takes in any order."""
        with self._lock:
            return list(split_into_chunks(text, options, self._settings.chunk_words))

    def simplify_chunk(self, chunk: Chunk, options: Options) -> tuple[Outcome, list[Step]]:
        with self._lock:
            drafts = [
                Draft(s.number, s.prose, self._tokenizer(s.prose.text), options) for s in chunk
            ]
            models = self._edit(drafts, options)
        before = Counts.of(draft.prose.text for draft in drafts)
        outcome = Outcome(
            edits=sorted((e for draft in drafts for e in draft.edits), key=lambda e: e.start),
            before=before,
            after=Counts.of(draft.text for draft in drafts) if options.apply else before,
            models=models,
        )
        return outcome, [step for draft in drafts for step in draft.steps]

    def _edit(self, drafts: list[Draft], options: Options) -> list[Resource]:
        """Apply the glossary, then the method, and say which models that took."""
        glossary = Glossary(options.glossary)
        with_terms = [draft for draft in drafts if any(glossary.find(draft.prose.text))]
        if options.level == "none" and not with_terms:
            return []
        nlp, models = self._pipeline
        identify(with_terms, nlp)
        for draft in with_terms:
            glossary.apply(draft)
        if options.level == "none":
            return models
        method = self._method(options.method)
        recurse(drafts, nlp, method, THRESHOLDS[options.level], glossary)
        return [*models, *method.resources]

    @cached_property
    def _pipeline(self) -> tuple[Language, list[Resource]]:
        return load_pipeline(self._settings)

    def _method(self, name: MethodName) -> Method:
        if name not in self._methods:
            self._methods[name] = _METHODS[Options.parse(method=name).method](self._settings)
        return self._methods[name]

    def _find(self, sentence: str, word: str) -> Span:
        match = find_word(sentence, word)
        span = self._tokenizer(match.string).char_span(*match.span(), alignment_mode="expand")
        assert span is not None, "the match lies inside the sentence"
        return span
