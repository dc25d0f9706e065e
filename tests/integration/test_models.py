"""Fast paths against plain references, and the resources that settings can swap in."""

import pytest
import spacy
import torch
from transformers import AutoModelForMaskedLM

from plainword.errors import ConfigurationError
from plainword.settings import Settings
from plainword_engine import Simplifier, lsbert
from plainword_engine.generate.sentence_pair import SentencePairGenerator
from plainword_engine.hardware import Hardware
from plainword_engine.int8 import Int8Linear
from plainword_engine.language import english
from plainword_engine.masked_model import MaskedModel
from plainword_engine.rank import features
from plainword_engine.rank.ranking import Proposal, rank_candidates

NLP = english()
LONG = "the dog ran on the big mat the cat perched on the huge house the dog sat on the mat"


def target(sentence, word="perched"):
    return NLP(sentence).char_span(sentence.index(word), sentence.index(word) + len(word))


@pytest.fixture(scope="module")
def model(tiny_encoder):
    return MaskedModel(tiny_encoder, Hardware.choose("cpu", "float32"))


@pytest.fixture(scope="module")
def reference(tiny_encoder):
    return AutoModelForMaskedLM.from_pretrained(tiny_encoder).eval().requires_grad_(False)


@pytest.mark.parametrize(
    ("sentence", "window"),
    [
        (LONG, "the big mat the cat {} on the huge house the"),
        (LONG[LONG.index("cat") :], "cat {} on the huge house the dog sat on the"),
        ("cat perched .", "cat {} ."),
    ],
)
def test_loss_in_ten_passes_is_the_papers(model, reference, sentence, window):
    def plain_loss(word):
        pieces = torch.tensor(model.vocabulary.tokenizer.encode(window.format(word)))
        losses = []
        for position in range(1, len(pieces) - 1):
            masked = pieces.clone()
            masked[position] = model.mask
            logits = reference(masked[None]).logits[0, position]
            losses.append(-logits.log_softmax(0)[pieces[position]].item())
        return sum(losses) / len(losses)

    words = {"sat": 0.5, "stood": 0.3, "cats": 0.2}
    [losses] = features.loss(model, 10, [Proposal(target(sentence), words)])
    assert losses == pytest.approx([plain_loss(word) for word in words], abs=1e-4)


def test_the_sentence_pair_is_built_as_the_paper_says(model, reference):
    generator = SentencePairGenerator(model, lambda word: None)
    query = generator.query(target(LONG))
    words = model.vocabulary.tokenizer.convert_ids_to_tokens(list(query.pieces))
    first, second = words[1 : query.second_segment - 1], words[query.second_segment : -1]
    assert second == LONG.replace("perched", "[MASK]").split()
    assert first.count("[MASK]") == (len(first) - 1) // 2
    assert "perched" in first
    assert generator.query(target(LONG)) == query

    segments = [int(n >= query.second_segment) for n in range(len(words))]
    logits = reference(torch.tensor([query.pieces]), token_type_ids=torch.tensor([segments])).logits
    shorter = generator.query(target(LONG.removesuffix(" mat")))
    predicted = dict(model.predict([shorter, query]))[1]
    torch.testing.assert_close(predicted, logits[0, list(query.positions)].log_softmax(1))


def test_special_tokens_in_a_document_are_plain_text(model):
    assert model.mask not in model.vocabulary.encode("[MASK]", True)


def test_int8_is_close_to_float_and_independent_of_the_batch():
    if Hardware.choose("cpu", "auto").precision != "int8":
        pytest.skip("this processor has no AVX2")
    torch.manual_seed(0)
    linear, rows = torch.nn.Linear(256, 64), torch.randn(9, 256)
    rows[8] *= 1000
    quantized = Int8Linear(linear)
    torch.testing.assert_close(quantized(rows)[:8], linear(rows)[:8], atol=0.05, rtol=0)
    assert torch.equal(quantized(rows)[:2], quantized(rows[:2]))


@pytest.mark.parametrize(("gpus", "expected"), [(0, "cpu"), (1, "cuda")])
def test_cuda_is_taken_when_it_is_there(monkeypatch, gpus, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(gpus))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    hardware = Hardware.choose("auto", "auto")
    assert (hardware.device.type, hardware.precision == "float16") == (expected, bool(gpus))


def test_vectors_ppdb_and_weights_come_from_settings(tiny_encoder, tiny_fasttext, tmp_path):
    (tmp_path / "ppdb.txt").write_text("perched rested\n")
    weights = {"probability": 0, "frequency": 1, "loss": 0, "similarity": 0, "ppdb": 100}
    files = {"vectors": str(tiny_fasttext), "ppdb": str(tmp_path / "ppdb.txt")}
    method = lsbert.load(Settings(encoder=tiny_encoder, lsbert_weights=weights, **files))
    proposal = Proposal(target(LONG), dict.fromkeys(["the", "sat", "on", "rested", "big"], 0.2))

    ranked = rank_candidates([proposal], method.features)[0]
    assert [candidate.text for candidate in ranked[:2]] == ["rested", "the"]
    names = {resource.role: resource.name for resource in method.resources}
    assert (names["similarity"], names["ppdb"]) == ("fastText tiny.bin", "ppdb.txt")
    assert names["encoder"].startswith("tiny-bert,")


def test_a_word_without_a_vector_is_no_candidate(tiny_encoder, tmp_path):
    (tmp_path / "few.vec").write_text("3 2\nperched 1 0\nsat 1 1\nstood 0 1\n")
    method = lsbert.load(Settings(encoder=tiny_encoder, vectors=str(tmp_path / "few.vec")))
    [ranked] = method.candidates([target(LONG)])
    expected = {"sat": pytest.approx(0.5**0.5, abs=1e-5), "stood": 0}
    assert ranked
    assert all(c.features["similarity"] == expected[c.text] for c in ranked)


def test_roberta_can_be_the_encoder():
    method = lsbert.load(Settings(encoder="FacebookAI/roberta-base"))
    [ranked] = method.candidates([target("The cat perched on the mat.")])
    assert "sat" in [candidate.text for candidate in ranked[:3]]


@pytest.mark.parametrize("setting", ["vectors", "ppdb", "encoder"])
def test_a_missing_resource_is_named(tiny_encoder, tmp_path, setting):
    settings = Settings(**{"encoder": tiny_encoder, setting: str(tmp_path / "absent.vec")})
    with pytest.raises(ConfigurationError, match=f"PLAINWORD_{setting.upper()}.*absent.vec"):
        lsbert.load(settings)


def test_the_labeller_is_a_spacy_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("plainword_labeller")
    doc, empty = nlp.pipe(["Maria Lopez scrutinized the reports in Paris.", ""])
    assert [token.tag_ for token in doc[1:5]] == ["NNP", "VBD", "DT", "NNS"]
    assert [(e.text, e.label_) for e in doc.ents] == [("Maria Lopez", "PERSON"), ("Paris", "GPE")]
    assert doc[2]._.complexity > 0.5 > doc[3]._.complexity
    assert not empty.ents


def test_a_stock_pipeline_can_give_tags_and_names(tiny_encoder, tiny_spacy_pipeline):
    simplifier = Simplifier(Settings(encoder=tiny_encoder, spacy_pipeline=tiny_spacy_pipeline))
    result = simplifier.simplify("We cut the enormous edifice.", glossary={"cut": "lower"})
    assert [step.word for step in result.steps] == ["cut", "edifice"]
    assert result.text.startswith("We lowered the enormous ")
    assert result.models[1].name.startswith("spaCy tiny-pipeline")
