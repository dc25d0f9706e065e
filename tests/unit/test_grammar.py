import pytest

from plainword.readability import Counts, count_syllables
from plainword_engine.grammar.articles import indefinite_article
from plainword_engine.grammar.inflection import fit_to_tag, inflect
from plainword_engine.grammar.letter_case import match_case
from plainword_engine.language import english
from plainword_engine.terms import Terms

NLP = english()


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", "easy hour honest heir umbrella unusual unimportant uninformed upper urgent usher"),
        ("an", "unable ugly update onerous FAQ MRI SMS HTML x-ray 8 11 18000 éclair"),
        ("a", "huge use useful usual unit unique uniform utility unanimous one one-time once"),
        ("a", "European ewe year hotel history PDF URL UK NATO FAST 1 110 xylophone ubiquitous"),
    ],
)
def test_the_article_goes_by_sound(article, words):
    assert [word for word in words.split() if indefinite_article(word) != article] == []


@pytest.mark.parametrize(
    ("replacement", "sentence", "expected"),
    [
        ("use", "We [utilize] it", "use"),
        ("find out", "[Ascertain] why", "Find out"),
        ("find out", "Note: [Ascertain] why", "Find out"),
        ("find out", "[Ascertain] the Cause", "Find Out"),
        ("find out", "We [ASCERTAIN] why", "FIND OUT"),
        ("well ahead of", "[Prior To] lunch", "Well Ahead of"),
        ("well ahead of", "[Prior to] lunch", "Well ahead of"),
        ("iPhone", "[Handset] sales", "iPhone"),
        ("PDF", "the [document]", "PDF"),
        ("files", "Two [PDFs] came", "files"),
        ("soon", "REPLY [ASAP]", "SOON"),
    ],
)
def test_letter_case(replacement, sentence, expected):
    doc = NLP(sentence.replace("[", "").replace("]", ""))
    span = doc.char_span(sentence.index("["), sentence.index("]") - 1)
    assert match_case(replacement, span) == expected


@pytest.mark.parametrize(
    ("phrase", "tag", "expected"),
    [
        ("begin", "VBD", "began"),
        ("begin", "VBN", "begun"),
        ("find out", "VBG", "finding out"),
        ("quickly check", "VBZ", "quickly checks"),
        ("double-check", "VBD", "double-checked"),
        ("person", "NNS", "people"),
        ("point of view", "NNS", "points of view"),
        ("bank card", "NNS", "bank cards"),
        ("PDF", "NNS", "PDFs"),
        ("big", "JJR", "bigger"),
        ("careful", "JJS", "most careful"),
        ("can", "VBZ", "can"),
        ("can", "VBD", "could"),
        ("must", "VBD", None),
        ("before", "VBD", None),
    ],
)
def test_inflect(phrase, tag, expected):
    assert inflect(phrase, tag) == expected


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [
        ("sit", "VBD", "sat"),
        ("sat", "VBD", "sat"),
        ("took", "VBN", "taken"),
        ("were", "VBD", "were"),
        ("use", "NNS", "uses"),
        ("people", "NNS", "people"),
        ("houses", "NN", "house"),
        ("afraid", "VBN", "afraid"),
        ("quickly", "VBZ", None),
        ("the", "JJ", None),
        ("many", "JJ", "many"),
        ("it", "NN", None),
        ("part", "NNS", "parts"),
        ("arrives", "RB", None),
        ("worried", "JJ", "worried"),
    ],
)
def test_fit_to_tag(word, tag, expected):
    assert fit_to_tag(word, tag) == expected


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("obtain", "", []),
        ("obtain", "Obtained, unobtainable, OBTAINS", ["Obtained", "OBTAINS"]),
        ("carry out", "carried out, carry on", ["carried out"]),
        ("point of view", "points of view", ["points of view"]),
        ("attorney's fee", "attorney’s fees", ["attorney’s fees"]),
        ("IT", "IT has it", ["IT"]),
        ("UTILIZE", "utilizes", ["utilizes"]),
    ],
)
def test_terms_match_every_form(term, text, found):
    assert [text[match.start : match.end] for match in Terms((term,)).find(text)] == found


def test_syllables():
    words = {"make": 1, "makes": 1, "baked": 1, "the": 1, "table": 2, "places": 2, "wanted": 2}
    assert {word: count_syllables(word) for word in words} == words


def test_readability_adds_up_across_chunks():
    scores = (Counts.of(["The cat sat."]) + Counts.of(["It wanted a table.", "42"])).scores()
    assert scores.reading_ease == round(206.835 - 1.015 * 7 / 2 - 84.6 * 9 / 7, 1)
    assert Counts.of([]).scores().reading_ease is None
