"""Small stand-ins, built on the spot, for the resources that settings can name."""

import pytest

TEXT = "the cat perched sat stood rested on mat dog ran big enormous huge house"


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny") / "tiny-bert"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "##s", *TEXT.split()]
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=2, initializer_range=0.3, **sizes)
    BertForMaskedLM(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_fasttext(tmp_path_factory):
    import fasttext

    folder = tmp_path_factory.mktemp("fasttext")
    (folder / "corpus.txt").write_text(f"{TEXT}\n" * 50)
    model = fasttext.train_unsupervised(
        str(folder / "corpus.txt"), dim=8, minCount=1, bucket=500, epoch=1, thread=1, verbose=0
    )
    model.save_model(str(folder / "tiny.bin"))
    return folder / "tiny.bin"


@pytest.fixture(scope="session")
def tiny_spacy_pipeline(tmp_path_factory):
    """It calls every word a past-tense verb, and "enormous" a name."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{}]], {"TAG": "VBD"})
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "enormous"}])
    folder = tmp_path_factory.mktemp("spacy") / "tiny-pipeline"
    nlp.to_disk(folder)
    return str(folder)
