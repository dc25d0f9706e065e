"""`plainword simplify` and `plainword substitutes`, run in this process to share its models."""

import codecs
import io
import json
import subprocess
import sys

import pytest

from plainword_cli.main import main

GLOSSARY = ["--level", "none", "--glossary", "obtain=get"]


@pytest.fixture
def plainword(simplifier, monkeypatch, capsysbinary, tmp_path):
    monkeypatch.setattr("plainword_engine.Simplifier", lambda settings: simplifier)
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b"", status=0):
        monkeypatch.setattr(sys, "argv", ["plainword", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsysbinary.readouterr()
        assert stopped.value.code == status, err
        return err.decode() if status else out

    return run


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_file_keeps_its_encoding_and_line_ends(plainword, mark, encoding):
    text = "Obtain the café’s “menu”.\r\nWe obtain\u00a0it.\r"
    expected = text.replace("Obtain", "Get").replace("obtain", "get")
    output = plainword("simplify", *GLOSSARY, stdin=mark + text.encode(encoding))
    assert output == mark + expected.encode(encoding)


def test_short_utf8_is_not_mistaken_for_another_encoding(plainword):
    output = plainword("simplify", "--json", *GLOSSARY, stdin="The fee is €5.".encode())
    assert json.loads(output)["text"] == "The fee is €5."


def test_the_format_comes_from_the_name_unless_it_is_given(plainword, tmp_path):
    (tmp_path / "a.MD").write_text("    obtain\n")
    assert plainword("simplify", "a.MD", *GLOSSARY) == b"    obtain\n"
    assert plainword("simplify", "a.MD", "--format", "text", *GLOSSARY) == b"    get\n"


def test_json(plainword):
    options = ["--offsets", "utf8", "--no-apply", *GLOSSARY]
    result = json.loads(plainword("simplify", "--json", *options, stdin="é obtain".encode()))
    assert list(result) == ["text", "edits", "readability", "method", "models"]
    assert [(edit["start"], edit["applied"]) for edit in result["edits"]] == [(3, False)]
    traced = json.loads(plainword("simplify", "--steps", *options, stdin=b"obtain"))
    assert traced["steps"][0]["decision"] == "suggested"


def test_the_output_file_changes_only_on_success(plainword, tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(original := "We obtain the café menu.".encode("cp1252"))
    path.chmod(0o600)
    unwritable = ["--level", "none", "--glossary", "obtain=gět"]
    assert "has no 'ě'" in plainword("simplify", "a.txt", "-o", "a.txt", *unwritable, status=2)
    assert "overwrite" in plainword("simplify", "a.txt", "-o", "a.txt", "--json", status=2)
    assert path.read_bytes() == original

    plainword("simplify", "a.txt", "-o", "a.txt", *GLOSSARY)
    assert path.read_bytes() == original.replace(b"obtain", b"get")
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["simplify", "absent.txt"], b"", "Cannot read absent.txt: No such file"),
        (["simplify", "."], b"", "Is a directory"),
        (["simplify", "-o", "absent/a.txt"], b"", "Cannot write absent/a.txt"),
        (["simplify"], b"%PDF-1.7", "is a PDF"),
        (["simplify"], b"PK\x03\x04", "DOCX"),
        (["simplify"], "We obtain it".encode("utf-16-le"), "byte order mark"),
        (["simplify", "--glossary", "obtain"], b"", "TERM=REPLACEMENT"),
        (["simplify", "--min-confidence", "7"], b"", "min_confidence"),
        (["substitutes", "-"], b"A cat.\tcat\nA dog. dog", "Line 2 has no tab"),
        (["substitutes", "-"], b"\nA cat.\tdog", "Line 2: 'dog' is not a word"),
    ],
)
def test_bad_input_is_named(plainword, arguments, stdin, cause):
    assert cause in plainword(*arguments, stdin=stdin, status=2)


def test_substitutes(plainword):
    lines = (
        "\ufeffThe cat perched on the mat.\tperched\r\n\r\nAn enormous dog.\tenormous\tanswer\r\n"
    )
    output = plainword("substitutes", "-", "--method", "lsbert", stdin=lines.encode())
    first, second = (line.split("\t") for line in output.decode().splitlines())
    assert first[:2] == ["The cat perched on the mat.", "perched"]
    assert "huge" in second[2:]
    assert "answer" not in second
    assert len(second) <= 12


def test_help_loads_nothing_heavy():
    script = "import sys, plainword_cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "spacy", "sqlalchemy", "celery", "fastapi"} & set(loaded)
