"""The whole method, with the real models."""

from statistics import fmean

import pytest

from plainword.errors import InvalidInputError
from plainword.readability import Counts
from plainword.results import splice

SENTENCE = "The committee scrutinized the enormous edifice in Copenhagen."


@pytest.fixture(scope="module")
def result(simplifier):
    return simplifier.simplify(SENTENCE)


def test_the_papers_example(simplifier):
    [words] = simplifier.substitutes([("The cat perched on the mat.", "perched")])
    assert "sat" in words[:2]
    assert len(words) <= 10
    assert not any(word.startswith("per") for word in words)


def test_hard_words_go_and_names_stay(result):
    assert {"scrutinized", "enormous", "edifice"} <= {edit.original for edit in result.edits}
    assert result.text.endswith(" in Copenhagen.")
    assert result.text == splice(SENTENCE, result.edits)
    assert result.readability.before == Counts.of([SENTENCE]).scores()
    assert result.readability.after == Counts.of([result.text]).scores()


def test_an_article_does_not_limit_the_candidates(simplifier):
    assert simplifier.simplify("They built an enormous house.").text in (
        f"They built a {word} house." for word in ("huge", "large", "big")
    )


def test_each_turn_sees_the_edits_before_it_and_takes_a_new_word(result):
    assert [step.round for step in result.steps] == list(range(1, len(result.steps) + 1))
    assert len({step.word for step in result.steps}) == len(result.steps)
    first, second = result.steps[:2]
    assert first.sentence == SENTENCE
    assert second.sentence == SENTENCE.replace(first.word, first.candidates[0].text)


def test_steps_hold_every_feature_and_follow_the_accept_rule(result):
    for step in result.steps:
        best = step.candidates[0].features
        assert step.complexity > 0.5
        for candidate in step.candidates:
            assert list(candidate.features) == ["probability", "frequency", "loss", "similarity"]
            mean = fmean(candidate.ranks.values(), weights=[2, 1, 1, 2])
            assert candidate.score == pytest.approx(mean, abs=1e-5)
        gains = (
            best["frequency"] > step.features["frequency"] or best["loss"] < step.features["loss"]
        )
        assert step.decision == ("replaced" if gains else "kept")


def test_the_result_says_what_was_used(result):
    used = {model.role: model.name for model in result.models}
    assert used["encoder"].startswith("google-bert/bert-base-uncased")
    assert used["similarity"] == "the encoder's input embeddings"
    assert "ppdb" not in used


def test_a_sentence_does_not_depend_on_its_neighbours(simplifier, result):
    together = simplifier.simplify(f"A colossal vessel traversed the turbulent sea. {SENTENCE}")
    assert together.text.endswith(f". {result.text}")


def test_easy_text_and_empty_text_are_left_alone(simplifier):
    for text in ("The dog ran home and ate its food.", "", " \n"):
        result = simplifier.simplify(text)
        assert (result.text, result.edits) == (text, [])


def test_keep_and_glossary_win_over_the_model(simplifier):
    result = simplifier.simplify(
        SENTENCE, keep=["scrutinize", "committee"], glossary={"enormous": "gargantuan"}
    )
    assert result.text.startswith("The committee scrutinized the gargantuan ")
    assert [(step.round, step.word) for step in result.steps] == [(0, "enormous"), (1, "edifice")]


def test_edits_below_min_confidence_are_only_suggested(simplifier):
    result = simplifier.simplify("It was an enormous house.", min_confidence=1)
    assert result.text == "It was an enormous house."
    assert result.edits[-1].alternatives
    assert "below min_confidence" in result.steps[0].reason


def test_a_stronger_level_takes_more_words(simplifier):
    text = "The manager will review the annual budget and approve several modest changes."
    light, strong = (simplifier.simplify(text, level=level).steps for level in ("light", "strong"))
    assert len(light) < len(strong)


def test_a_sentence_of_any_length(simplifier):
    filler = "the dog ran and the cat sat and " * 80
    sentence = f"{filler}it was an enormous house and {filler}{'z' * 100_000} was it"
    assert "enormous" in [edit.original for edit in simplifier.simplify(sentence).edits]
    assert {"huge", "big", "large"} & set(simplifier.substitutes([(sentence, "enormous")])[0])


def test_a_word_must_be_in_its_sentence(simplifier):
    with pytest.raises(InvalidInputError, match="'cat' is not a word"):
        simplifier.substitutes([("A catalogue.", "cat")])
