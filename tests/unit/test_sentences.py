import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainword.options import Options
from plainword_engine.sentences import MAX_TOKENS, split_into_chunks


def sentences(text, **options):
    chunks = split_into_chunks(text, Options(**options), 100)
    return [sentence.prose.text for chunk in chunks for sentence in chunk]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" \n\n ", []),
        ("Dr. Lee left the U.K. today. She\nflew.", ["Dr. Lee left the U.K. today.", "She flew."]),
        ('It ended. "We won." (Good.)', ["It ended.", '"We won."', "(Good.)"]),
        (f"Before {'!?' * 5000} after", ["Before", "after"]),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


def test_a_long_sentence_is_cut_at_a_clause():
    parts = sentences("word " * 80 + "stop; " + "word " * 80)
    assert [part.split()[-1] for part in parts] == ["stop;", "word"]


@pytest.mark.parametrize("shift", range(3))
def test_a_cut_parts_neither_an_article_nor_a_term(shift):
    parts = sentences("so " * shift + "an enormous room " * 200, glossary={"enormous room": "hall"})
    assert len(parts) > 1
    assert {part.split()[-1] for part in parts} == {"room"}


@given(st.lists(st.sampled_from(["an ", "owl ", "flew. ", ", ", "\n\n", '"', "x " * 70])))
def test_every_word_is_in_one_numbered_sentence(parts):
    text = "".join(parts)
    found = [s for chunk in split_into_chunks(text, Options(), 10) for s in chunk]
    assert [sentence.number for sentence in found] == list(range(len(found)))
    assert all(len(sentence.prose.text.split()) <= MAX_TOKENS + 1 for sentence in found)
    assert [c for s in found for c in s.prose.text if c.isalpha()] == list(
        filter(str.isalpha, text)
    )
