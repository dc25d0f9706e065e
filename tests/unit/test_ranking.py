import gzip

import numpy as np
import pytest

from plainword.results import Candidate
from plainword_engine import hub, lsbert
from plainword_engine.evaluation.cwi import macro_f1
from plainword_engine.generate.sentence_pair import is_derived
from plainword_engine.rank import paraphrases, vectors
from plainword_engine.rank.features import ppdb_ranks
from plainword_engine.rank.ranking import Feature, Proposal, lowest_first, rank_candidates


def rank(*features):
    return rank_candidates([Proposal(None, dict.fromkeys("abc", 0.1))], features)[0]


def feature(name, weight, values, *order):
    return Feature(name, weight, lambda proposals: [values], *order)


def test_equal_values_share_the_best_rank_and_ties_go_to_the_generator():
    ranked = rank(feature("f", 1, [1, 5, 5]))
    assert [(c.text, c.ranks["f"], c.rank) for c in ranked] == [
        ("b", 1, 1),
        ("c", 1, 2),
        ("a", 3, 3),
    ]


@pytest.mark.parametrize(("weight", "order", "best_score"), [(1, "abc", 1.5), (9, "cba", 1.5)])
def test_weights_decide(weight, order, best_score):
    ranked = rank(feature("up", 3, [3, 2, 1]), feature("down", weight, [3, 2, 1], lowest_first))
    assert ("".join(c.text for c in ranked), ranked[0].score) == (order, best_score)


@pytest.mark.parametrize(
    ("word", "target", "derived"),
    [
        ("perching", "perched", True),
        ("including", "Excluding", True),
        ("direct", "indirect", True),
        ("possible", "impossible", True),
        ("extraordinary", "ordinary", True),
        ("increase", "decreasing", True),
        ("sat", "perched", False),
        ("improve", "enhance", False),
    ],
)
def test_derived_words_are_no_candidates(word, target, derived):
    assert is_derived(word, target) == derived


def test_ppdb_ranks():
    assert ppdb_ranks([1, 0, 0, 0, 0, 1]) == [1, 2, 2, 2, 2, 1]
    assert ppdb_ranks([1, 0]) == [1, 1]


@pytest.mark.parametrize(
    ("frequency", "loss", "accepted"), [(5, 9, True), (3, 1, True), (3, 9, False), (4, 2, False)]
)
def test_only_the_winner_is_tried_against_the_accept_rule(frequency, loss, accepted):
    candidates = [
        Candidate(text="", features=features, ranks={}, score=1, rank=1)
        for features in (
            {"frequency": frequency, "loss": loss, "probability": 0.1},
            {"frequency": 7, "loss": 0, "probability": 0.3},
        )
    ]
    verdict = lsbert.accept({"frequency": 4, "loss": 2}, candidates)
    assert (verdict.accepted, verdict.confidence) == (accepted, 0.25 * accepted)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lists.txt", "perched sat rested\r\n\r\nalone\r\n"),
        (
            "ppdb-2.0",
            "[VBD] ||| perched ||| sat ||| A=1 ||| 0-0\n[X] ||| Perched ||| rested ||| \n",
        ),
        ("ppdb.gz", "[VBD] ||| perched ||| sat ||| A=1\n[VBD] ||| perched ||| rested ||| A=1\n"),
    ],
)
def test_ppdb_formats(tmp_path, name, content):
    data = content.encode()
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert paraphrases.from_file(tmp_path / name) == {"perched": {"sat", "rested"}}


def test_vec_file(tmp_path):
    (tmp_path / "words.vec").write_text("2 3\ncat 1 0 0.5 \ndog 0 1 0 \n")
    lookup = vectors.from_file(tmp_path / "words.vec")
    assert lookup("cat").tolist() == [1, 0, 0.5]
    assert lookup("owl") is None


def test_bin_file_spells_out_unknown_words(tiny_fasttext):
    vector = vectors.from_file(tiny_fasttext)("perching")
    assert vector.shape == (8,)
    assert np.linalg.norm(vector) > 0


def test_a_file_can_come_from_the_hub():
    assert "[MASK]" in hub.fetch_file("google-bert/bert-base-uncased/vocab.txt").read_text("utf-8")


def test_macro_f1():
    assert macro_f1([True, True, False, False], [True, False, False, False]) == pytest.approx(
        (2 / 3 + 4 / 5) / 2
    )
