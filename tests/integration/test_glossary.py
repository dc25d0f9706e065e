"""`glossary` and `keep`, with the real tagger."""

import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases" / "markup.jsonl"


@pytest.mark.parametrize(
    "case",
    [json.loads(line) for line in CASES.read_text("utf-8").splitlines()],
    ids=lambda case: case["about"],
)
def test_markup_case(simplifier, case):
    assert simplifier.simplify(case["input"], **case["options"]).text == case["output"]


@pytest.mark.parametrize(
    ("term", "replacement", "text", "expected"),
    [
        ("commence", "begin", "It commenced. It has commenced.", "It began. It has begun."),
        ("ascertain", "find out", "She is ascertaining why.", "She is finding out why."),
        ("carry out", "do", "He carried out the work.", "He did the work."),
        ("cut", "lower", "Last year they cut the price.", "Last year they lowered the price."),
        ("require", "need", "Bring the required form.", "Bring the needed form."),
        ("individual", "person", "Two individuals came.", "Two people came."),
        ("individual", "person", "The individuals' bags came.", "The individuals' bags came."),
        ("physician", "doctor", "Ask your physician’s nurse.", "Ask your doctor’s nurse."),
        ("motor vehicle", "car", "Motor vehicles park here.", "Cars park here."),
        ("constitute", "be", "The rules of play constituted law.", "The rules of play were law."),
        ("constitute", "be", "They constitute a team.", "They are a team."),
        ("in the event that", "if", "In the event\nthat it rains, go.", "If\nit rains, go."),
        ("Utilize", "Use", "We utilize it.", "We use it."),
        ("ASAP", "soon", "Call ASAP, please.", "Call soon, please."),
        ("inquiry", "FAQ", "Read a inquiry.", "Read an FAQ."),
        ("enormous", "huge", 'It is an "enormous" dog.', 'It is a "huge" dog.'),
        ("difficult", "awkward", "IT IS A DIFFICULT TASK.", "IT IS AN AWKWARD TASK."),
        ("difficult", "awkward", "A difficult task.", "An awkward task."),
        ("commence", "end", "Plan A commences today.", "Plan A ends today."),
        ("additional", "extra", "Option A additional costs", "Option A extra costs"),
        ("difficult", "hard", "It is a more difficult task.", "It is a harder task."),
        ("etc.", "and so on", "Pens, etc. Then ink, etc.", "Pens, and so on. Then ink, and so on."),
        (
            "e.g.",
            "such as",
            "Cities, e.g. Paris, and/or towns",
            "Cities, such as Paris, and/or towns",
        ),
        (
            "HMRC",
            "the tax office",
            "Ask the HMRC or HMRC.",
            "Ask the tax office or the tax office.",
        ),
        ("IT", "computing", "Ask IT about it.", "Ask computing about it."),
        ("email", "email address", "Send the email address.", "Send the email address."),
        (
            "NHS",
            "health service",
            "The health service (NHS) pays.",
            "The health service (NHS) pays.",
        ),
        ("reside", "be based", "I reside here.", "I am based here."),
        ("be required to", "must", "You are required to go.", "You must go."),
        ("be required to", "must", "You will be required to go.", "You will be required to go."),
        ("be required to", "must", "She was required to go.", "She was required to go."),
        ("implement", "carry out", "We will implement it.", "We will implement it."),
        ("build", "make", "The building is tall.", "The building is tall."),
        ("request", "ask for", "The request and the requests", "The request and the requests"),
        ("grant", "give", "We thank Mr. Grant for it.", "We thank Mr. Grant for it."),
        ("additional", "other", "It is an additional cost.", "It is an additional cost."),
        ("establish", "set up", "A well-established firm.", "A well-established firm."),
        ("obtain", "get", "It was obtained.[1] Obtain more.", "It was gotten.[1] Get more."),
        (
            "obtain",
            "get",
            "[MASK] </s> <mask> we obtain\x00 it",
            "[MASK] </s> <mask> we get\x00 it",
        ),
    ],
)
def test_a_replacement_fits_its_place(simplifier, term, replacement, text, expected):
    assert simplifier.simplify(text, level="none", glossary={term: replacement}).text == expected


def test_the_longest_term_wins_and_keep_wins_over_it(simplifier):
    result = simplifier.simplify(
        "Prior to the prior art and prior arts, a prior claim.",
        level="none",
        glossary={"prior": "earlier", "prior to": "before"},
        keep=["Prior Art"],
    )
    assert result.text == "Before the prior art and prior arts, an earlier claim."


def test_phrases_side_by_side_do_not_delete_the_same_space(simplifier):
    glossary = {"prior to": "before", "in order to": "to"}
    text = "Do it prior\nto in order\n**to** win"
    result = simplifier.simplify(text, format="markdown", level="none", glossary=glossary)
    assert result.text == "Do it before\nin order\n**to** win"


def test_an_article_and_its_word_share_a_group(simplifier):
    options = {"format": "html", "level": "none", "glossary": {"enormous": "huge"}}
    result = simplifier.simplify("An <b>enormous</b> dog is enormous.", **options)
    article, word, alone = result.edits
    assert article.group == word.group == word.id == result.steps[0].edit_id
    assert alone.group is None

    locked = "It is <span translate=no>an</span> enormous dog."
    assert simplifier.simplify(locked, **options).text == locked


def test_without_apply_edits_are_only_suggested(simplifier):
    text = "We utilize it."
    result = simplifier.simplify(text, level="none", glossary={"utilize": "use"}, apply=False)
    assert result.text == text
    assert [(edit.replacement, edit.applied) for edit in result.edits] == [("use", False)]
    assert result.readability.after == result.readability.before
