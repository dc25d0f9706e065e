"""Splits a document into sentences, and sentences into chunks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Span

from plainword.documents import read_prose
from plainword.documents.prose import Prose
from plainword.options import Options
from plainword_engine.glossary import Glossary
from plainword_engine.language import OPENING_MARKS, english
from plainword_engine.terms import compile_terms

# Each turn of the recursion reads its whole sentence again, so a longer one is taken in parts.
MAX_TOKENS = 120
# With no ranking to do, a chunk holds this many times the words.
_GLOSSARY_ONLY_SCALE = 20
# No word is this long, and spaCy's tokenizer takes quadratic time on such a string.
_MAX_UNBROKEN = 200
_READABLE = re.compile(rf"(?<![^ ])(?:[^ ]{{1,{_MAX_UNBROKEN}}}+(?: |\Z))++")


@dataclass(frozen=True)
class Sentence:
    number: int
    """Its place in the document, from 0."""
    prose: Prose


Chunk = list[Sentence]


def split_into_chunks(source: str, options: Options, chunk_words: int) -> Iterator[Chunk]:
    """Yield runs of sentences that can be simplified independently, with `keep` locked."""
    if options.level == "none":
        chunk_words *= _GLOSSARY_ONLY_SCALE
    chunk: Chunk = []
    words = 0
    for number, prose in enumerate(_sentences(source, options)):
        chunk.append(Sentence(number, prose))
        words += prose.text.count(" ") + 1
        if words >= chunk_words:
            yield chunk
            chunk, words = [], 0
    if chunk:
        yield chunk


def _sentences(source: str, options: Options) -> Iterator[Prose]:
    keep, glossary = compile_terms(tuple(options.keep)), Glossary(options.glossary)
    for block in read_prose(source, options.format):
        block = block.lock((match.start, match.end) for match in keep.find(block.text))
        for readable in _READABLE.finditer(block.text):
            part = block.slice(*readable.span())
            inside_terms = {
                position
                for match in glossary.find(part.text)
                for position in range(match.start + 1, match.end)
            }
            cuts = _sentence_starts(part.text, inside_terms)
            for start, end in pairwise([*cuts, len(part.text)]):
                sentence = part.slice(start, start + len(part.text[start:end].rstrip()))
                if sentence.runs:
                    yield sentence


def _sentence_starts(text: str, inside_terms: set[int]) -> Iterator[int]:
    nlp = _splitter()
    for sentence in nlp(nlp.tokenizer(text)).sents:
        start = sentence.start_char
        if start not in inside_terms:
            # spaCy leaves an opening quote or bracket with the sentence before.
            yield start - 1 if start and text[start - 1] in OPENING_MARKS else start
        while len(sentence) > MAX_TOKENS:
            sentence = sentence[_best_cut(sentence, inside_terms) :]
            yield sentence.start_char


def _best_cut(sentence: Span, inside_terms: set[int]) -> int:
    """Part neither a term nor an article from its word, and prefer the end of a clause."""

    def merit(cut: int) -> tuple[int, ...]:
        before = sentence[cut - 1]
        return (
            bool(before.whitespace_),
            sentence[cut].idx not in inside_terms,
            before.lower_ not in ("a", "an"),
            before.text in (";", ":"),
            before.text == ",",
            cut,
        )

    return max(range(MAX_TOKENS // 2, MAX_TOKENS + 1), key=merit)


@cache
def _splitter() -> Language:
    nlp = english()
    nlp.add_pipe("sentencizer")
    return nlp
