"""The labeller as a spaCy component, and the pipeline that runs it."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import groupby

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

from plainword.results import Resource
from plainword.settings import Precision, Settings
from plainword_engine.hardware import Hardware
from plainword_engine.hub import loading, public_name
from plainword_engine.identify.labeller import SHIPPED, Labeller
from plainword_engine.language import english
from plainword_engine.pieces import batches

NAME = "plainword_labeller"
_MAX_PIECES = 400

Token.set_extension("complexity", default=0.0, force=True)


class LabellerComponent:
    """Sets `token._.complexity` and, unless told to leave them, `token.tag_` and `doc.ents`."""

    def __init__(self, hardware: Hardware, tags_and_names: bool) -> None:
        with loading("the spaCy component", NAME):
            self._labeller = Labeller.load()
        hardware.prepare(self._labeller.encoder)
        self._labeller.heads.to(hardware.device)
        self._hardware = hardware
        self._tags_and_names = tags_and_names
        version = hashlib.sha256((SHIPPED / "heads.safetensors").read_bytes()).hexdigest()[:8]
        self.description = f"{self._labeller.config.base} + adapter {version}, {hardware.precision}"

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for group in minibatch(docs, batch_size):
            self._annotate(group)
            yield from group

    @torch.inference_mode()
    def _annotate(self, docs: list[Doc]) -> None:
        config = self._labeller.config
        windows = [window for doc in docs for window in self._windows(doc)]
        rows = [self._labeller.encode(window) for window in windows]
        kinds: dict[Doc, list[str]] = {doc: [""] * len(doc) for doc in docs}
        for numbers, width in batches([row.pieces for row in rows], self._hardware.batch_pieces):
            logits = self._labeller.forward([rows[number] for number in numbers], width)
            for token, complexity, tag, kind in zip(
                (token for number in numbers for token in windows[number]),
                logits.complexity[:, 0].sigmoid().tolist(),
                logits.tags.argmax(1).tolist(),
                logits.names.argmax(1).tolist(),
                strict=True,
            ):
                token._.complexity = round(complexity, 4)
                if self._tags_and_names:
                    token.tag_ = config.tags[tag]
                    kinds[token.doc][token.i] = config.names[kind]
        if self._tags_and_names:
            for doc in docs:
                doc.set_ents(list(_names(doc, kinds[doc])))

    def _windows(self, doc: Doc) -> Iterator[list[Token]]:
        """Cut a text of any length into runs of words that the encoder can take."""
        window: list[Token] = []
        size = 0
        for token, pieces in zip(doc, self._labeller.vocabulary.encode_tokens(doc), strict=True):
            if size + len(pieces) > _MAX_PIECES:
                yield window
                window, size = [], 0
            window.append(token)
            size += len(pieces)
        if window:
            yield window


def _names(doc: Doc, kinds: list[str]) -> Iterator[Span]:
    for kind, run in groupby(range(len(doc)), key=kinds.__getitem__):
        if kind:
            indices = list(run)
            yield Span(doc, indices[0], indices[-1] + 1, kind)


@Language.factory(
    NAME, default_config={"device": "auto", "precision": "auto", "tags_and_names": True}
)
def _make_component(
    nlp: Language, name: str, device: str, precision: Precision, tags_and_names: bool
) -> LabellerComponent:
    return LabellerComponent(Hardware.choose(device, precision), tags_and_names)


def load_pipeline(settings: Settings) -> tuple[Language, list[Resource]]:
    """Make the pipeline that gives complexity, tags and names, and say what is in it."""
    stock = settings.spacy_pipeline
    nlp = _load_stock(stock) if stock else english()
    labeller = nlp.add_pipe(
        NAME,
        config={
            "device": settings.device,
            "precision": settings.precision,
            "tags_and_names": not stock,
        },
    )
    assert isinstance(labeller, LabellerComponent)
    tagger = f"spaCy {public_name(stock)} {nlp.meta['version']}" if stock else labeller.description
    return nlp, [
        Resource(role="complexity", name=labeller.description),
        Resource(role="tags and names", name=tagger),
    ]


def _load_stock(name: str) -> Language:
    with loading("the spaCy pipeline (PLAINWORD_SPACY_PIPELINE)", name):
        nlp = spacy.load(name, exclude=["parser", "lemmatizer"])
        if not nlp("It works.").has_annotation("TAG"):
            raise ValueError("it gives no tags, and inflection needs them")
    return nlp
