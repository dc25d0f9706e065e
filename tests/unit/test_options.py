import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainword.errors import ConfigurationError, InvalidInputError, TooLargeError
from plainword.options import Options, check_text
from plainword.readability import Counts
from plainword.results import Edit, Outcome, Result
from plainword.settings import Settings


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "max"}, "level: Input should be 'none', 'light'"),
        ({"levl": "none"}, "levl: Extra inputs"),
        ({"min_confidence": 2}, "min_confidence"),
        ({"min_confidence": float("nan")}, "min_confidence"),
        ({"keep": "word"}, "keep: Input should be a valid list"),
        ({"keep": [" "]}, "cannot be empty"),
        ({"glossary": {"a": "\x1b"}}, "control characters"),
        ({"glossary": {"Begin": "start", "begin": "open"}}, "given twice"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        Options.parse(**options)


def test_bad_text_is_refused():
    with pytest.raises(TooLargeError, match="limit is 3"):
        check_text("four", 3)
    with pytest.raises(InvalidInputError, match="surrogate at character 1"):
        check_text("a\ud800", 3)
    with pytest.raises(InvalidInputError, match="not bytes"):
        check_text(b"a", 3)


def test_settings_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("PLAINWORD_LSBERT_WEIGHTS__LOSS", "0.5")
    monkeypatch.setenv("PLAINWORD_ALLOWED_HOSTS", "api, CMS.example")
    settings = Settings.load()
    assert (settings.lsbert_weights.loss, settings.lsbert_weights.ppdb) == (0.5, 0.2)
    assert settings.allowed_hosts == ["api", "cms.example"]

    monkeypatch.setenv("PLAINWORD_LEASE_SECONDS", "soon")
    with pytest.raises(ConfigurationError, match="PLAINWORD_LEASE_SECONDS"):
        Settings.load()


@pytest.mark.parametrize(
    ("unit", "codec", "width"),
    [("codepoints", "utf-32-le", 4), ("utf16", "utf-16-le", 2), ("utf8", "utf-8", 1)],
)
@given(st.lists(st.tuples(st.text(), st.text(min_size=1), st.text(), st.booleans())))
def test_splicing_the_edits_gives_the_text_in_every_unit(unit, codec, width, parts):
    source, edits = "", []
    for gap, original, replacement, applied in parts:
        source += gap + original
        span = {"start": len(source) - len(original), "end": len(source), "original": original}
        rest = {"id": "", "confidence": 1, "alternatives": [], "group": None}
        edits.append(Edit(**span, replacement=replacement, applied=applied, **rest))
    outcome = Outcome(edits=edits, before=Counts(), after=Counts(), models=[])
    result = Result.assemble(source, Options(offsets=unit), [outcome])

    data = bytearray(source.encode(codec))
    for edit in reversed(result.edits):
        assert data[edit.start * width : edit.end * width].decode(codec) == edit.original
        if edit.applied:
            data[edit.start * width : edit.end * width] = edit.replacement.encode(codec)
    assert data.decode(codec) == result.text
