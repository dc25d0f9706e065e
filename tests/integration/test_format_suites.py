"""The CommonMark and html5lib conformance cases, with every editable word replaced."""

import json
import re

import pytest

from tests.support.forcing import force, same_but_for_words


def commonmark_cases(folder):
    spec = (folder / "commonmark" / "spec.txt").read_text("utf-8")
    examples = re.findall(r"^`{32} example\n(.*?)^\.\n", spec, re.DOTALL | re.MULTILINE)
    return [example.replace("→", "\t") for example in examples]


def html5lib_cases(folder):
    cases = []
    for path in sorted(folder.glob("html5lib/tree-construction/*.dat")):
        cases += re.findall(r"^#data\n(.*?)\n?^#errors", path.read_bytes().decode(), re.S | re.M)
    for path in sorted(folder.glob("html5lib/tokenizer/*.test")):
        cases += [test["input"] for test in json.loads(path.read_bytes())["tests"]]
    return cases


@pytest.mark.parametrize(
    ("format", "read_cases", "count", "least_changed"),
    [("markdown", commonmark_cases, 655, 350), ("html", html5lib_cases, 661, 200)],
)
def test_forced_edits_change_only_words(data, format, read_cases, count, least_changed):
    cases = read_cases(data / "format_tests")
    pairs = [(case, force(case, format)) for case in cases]

    assert len(cases) == count
    assert [pair for pair in pairs if not same_but_for_words(*pair, format)] == []
    assert sum(case != edited for case, edited in pairs) >= least_changed


@pytest.mark.parametrize("pattern", ["*.md", "*.html"])
def test_forced_edits_keep_real_documents_whole(data, pattern):
    format = {"*.md": "markdown", "*.html": "html"}[pattern]
    paths = sorted((data / "documents").glob(pattern))
    assert paths
    for path in paths:
        source = path.read_text("utf-8")
        edited = force(source, format)
        assert edited.count("ZZZ") > 500, path.name
        assert same_but_for_words(source, edited, format), path.name
