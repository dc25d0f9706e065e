"""LSBert (Qiang et al. 2021) as a method."""

from collections.abc import Mapping, Sequence
from functools import partial
from importlib.metadata import version

from plainword.results import Candidate, Resource
from plainword.settings import Settings
from plainword_engine.generate.sentence_pair import SentencePairGenerator
from plainword_engine.hardware import Hardware
from plainword_engine.hub import fetch_file, loading, public_name
from plainword_engine.masked_model import MaskedModel
from plainword_engine.method import Method, Verdict
from plainword_engine.rank import features, paraphrases, vectors
from plainword_engine.rank.ranking import Feature, lowest_first


def accept(word: Mapping[str, float], candidates: Sequence[Candidate]) -> Verdict:
    """Algorithm 2, line 7: the best candidate must be more frequent or more fluent.

    The paper has no confidence. Ours is the winner's share of the candidates' probability.
    """
    best = candidates[0].features
    total = sum(candidate.features["probability"] for candidate in candidates)
    confidence = round(best["probability"] / total, 4) if total else 0.0
    if best["frequency"] > word["frequency"]:
        return Verdict(True, "the best candidate is more frequent", confidence)
    if best["loss"] < word["loss"]:
        return Verdict(True, "the best candidate has a lower loss", confidence)
    return Verdict(False, "the best candidate is neither more frequent nor lower in loss")


def load(settings: Settings) -> Method:
    hardware = Hardware.choose(settings.device, settings.precision)
    with loading("the encoder (PLAINWORD_ENCODER)", settings.encoder):
        model = MaskedModel(settings.encoder, hardware)
    if settings.vectors:
        with loading("the word vectors (PLAINWORD_VECTORS)", settings.vectors):
            word_vectors = vectors.from_file(fetch_file(settings.vectors))
        vectors_name = f"fastText {public_name(settings.vectors)}"
    else:
        word_vectors, vectors_name = vectors.from_encoder(model), "the encoder's input embeddings"
    used = {
        "encoder": f"{public_name(settings.encoder)}, {hardware.precision}",
        "frequency": f"wordfreq {version('wordfreq')}",
        "similarity": vectors_name,
    }

    weights = settings.lsbert_weights
    frequency = Feature("frequency", weights.frequency, features.frequency)
    masked_loss = partial(features.loss, model, settings.lsbert_loss_passes)
    loss = Feature("loss", weights.loss, masked_loss, lowest_first)
    chosen = [
        Feature("probability", weights.probability, features.probability),
        frequency,
        loss,
        Feature("similarity", weights.similarity, partial(features.similarity, word_vectors)),
    ]
    if settings.ppdb:
        with loading("the paraphrase database (PLAINWORD_PPDB)", settings.ppdb):
            ppdb = partial(features.ppdb, paraphrases.from_file(fetch_file(settings.ppdb)))
        chosen.append(Feature("ppdb", weights.ppdb, ppdb, features.ppdb_ranks))
        used["ppdb"] = public_name(settings.ppdb)

    return Method(
        generate=SentencePairGenerator(model, word_vectors),
        features=chosen,
        accept=accept,
        compared=[frequency, loss],
        resources=[Resource(role=role, name=name) for role, name in used.items()],
    )
