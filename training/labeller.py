"""Builds the shipped labeller: `python -m training.labeller DATA`. See docs/training.md."""

import random
import time
from pathlib import Path
from typing import Annotated

import spacy
import torch
import typer
from peft import LoraConfig, get_peft_model
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

from plainword_engine.evaluation import cwi
from plainword_engine.identify.labeller import SHIPPED, Labeller, LabellerConfig, Logits
from training.labeller_data import Example, cwi_examples, tagging_examples, word_ratings

BASE = "FacebookAI/roberta-base"
BATCH_WORDS = 320
TAGGING_SENTENCES_AN_EPOCH = 900
# CWI lists the content words and whatever else someone marked, so the rest count as simple.
UNLISTED_WEIGHT = 0.1


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds the data sets.")],
    output: Path = SHIPPED,
    teacher: Annotated[str, typer.Option(help="Labels tags and names.")] = "en_core_web_md",
    layers: int = 8,
    epochs: int = 6,
    learning_rate: float = 6e-4,
    seed: int = 0,
) -> None:
    """Train on CWI 2018's train sets, and keep the epoch that does best on its dev sets."""
    random.seed(seed)
    torch.manual_seed(seed)
    nlp = spacy.load(teacher, exclude=["parser", "lemmatizer"])
    judged = [e for genre in cwi.GENRES for e in cwi_examples(data, genre, "Train", nlp)]
    dev = {genre: cwi_examples(data, genre, "Dev", nlp) for genre in cwi.GENRES}
    tagged = tagging_examples(data, epochs * TAGGING_SENTENCES_AN_EPOCH, nlp)
    ratings = word_ratings(data)

    tags, names = nlp.pipe_labels["tagger"], ["", *nlp.pipe_labels["ner"]]
    labeller = Labeller(LabellerConfig(base=BASE, layers=layers, tags=tags, names=names))
    adapter = LoraConfig(r=16, lora_alpha=32, target_modules=["query", "key", "value", "dense"])
    labeller.encoder = get_peft_model(labeller.encoder, adapter)
    schedule = [_batches(judged + tagged[epoch::epochs]) for epoch in range(epochs)]
    optimizer = torch.optim.AdamW(
        [
            {"params": [p for p in labeller.encoder.parameters() if p.requires_grad]},
            {"params": list(labeller.heads.parameters())},
        ],
        weight_decay=0.05,
    )
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        max_lr=[learning_rate, 2e-3],
        total_steps=sum(map(len, schedule)),
        pct_start=0.06,
        anneal_strategy="linear",
        cycle_momentum=False,
    )

    best, started = 0.0, time.monotonic()
    for epoch, batches in enumerate(schedule, 1):
        labeller.train()
        for batch in batches:
            _loss(labeller, batch, ratings).backward()
            torch.nn.utils.clip_grad_norm_(labeller.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            rates.step()
        scores = {genre: _score(labeller, examples) for genre, examples in dev.items()}
        print(f"epoch {epoch}, {time.monotonic() - started:.0f} s: {scores}", flush=True)
        if (total := sum(score["f1"] for score in scores.values())) > best:
            best = total
            _save(labeller, output)


def _batches(examples: list[Example]) -> list[list[Example]]:
    """Group sentences of about the same length, in random order."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda e: len(e.doc) + random.random() * 3):
        if (len(batches[-1]) + 1) * len(example.doc) > BATCH_WORDS and batches[-1]:
            batches.append([])
        batches[-1].append(example)
    return random.sample(batches, len(batches))


def _predict(labeller: Labeller, batch: list[Example]) -> Logits:
    rows = [labeller.encode(list(example.doc)) for example in batch]
    return labeller.forward(rows, max(len(row.pieces) for row in rows))


def _teacher_labels(config: LabellerConfig, batch: list[Example]) -> tuple[Tensor, Tensor]:
    tokens = [token for example in batch for token in example.doc]
    return (
        torch.tensor([config.tags.index(token.tag_) for token in tokens]),
        torch.tensor([config.names.index(token.ent_type_) for token in tokens]),
    )


def _judgements(batch: list[Example]) -> tuple[list[tuple[cwi.Item, range]], list[int]]:
    """Give each judged word with its rows in the batch, and the rows of unlisted words."""
    judged, unlisted, first = [], set(), 0
    for example in batch:
        if example.items:
            unlisted |= set(range(first, first + len(example.doc)))
        for item in example.items:
            span = example.doc.char_span(item.start, item.end, alignment_mode="expand")
            assert span is not None, "the offsets were checked when the item was read"
            judged.append((item, range(first + span.start, first + span.end)))
        first += len(example.doc)
    return judged, sorted(unlisted.difference(*(rows for _, rows in judged)))


def _loss(labeller: Labeller, batch: list[Example], ratings: dict[str, float]) -> Tensor:
    """Sum the heads' losses over the batch, so that every word weighs the same in an epoch."""
    logits = _predict(labeller, batch)
    tags, names = _teacher_labels(labeller.config, batch)
    loss = 0.2 * functional.cross_entropy(logits.tags, tags, reduction="sum")
    loss += 0.2 * functional.cross_entropy(logits.names, names, reduction="sum")

    words = [token.lower_ for example in batch for token in example.doc]
    rated = [row for row, word in enumerate(words) if word in ratings]
    wanted = torch.tensor([ratings[words[row]] - 2.5 for row in rated])
    loss += 0.5 * functional.mse_loss(logits.complexity[rated, 2], wanted, reduction="sum")

    judged, unlisted = _judgements(batch)
    loss += UNLISTED_WEIGHT * functional.softplus(logits.complexity[unlisted, 0]).sum()
    if judged:
        loss += functional.binary_cross_entropy_with_logits(
            torch.stack([logits.complexity[list(rows), :2].amax(0) for _, rows in judged]),
            torch.tensor([[item.complex, item.share] for item, _ in judged]),
            weight=torch.tensor([1.0, 3.0]),
            reduction="sum",
        )
    return loss / BATCH_WORDS


@torch.no_grad()
def _score(labeller: Labeller, examples: list[Example]) -> dict[str, float]:
    """Give macro-F1 on single words, and agreement with the teacher on tags and names."""
    labeller.eval()
    gold, predicted, same_tag, is_name, said_name = [], [], [], [], []
    for batch in _batches(examples):
        logits = _predict(labeller, batch)
        tags, names = _teacher_labels(labeller.config, batch)
        same_tag += (logits.tags.argmax(1) == tags).tolist()
        is_name += (names > 0).tolist()
        said_name += (logits.names.argmax(1) > 0).tolist()
        for item, rows in _judgements(batch)[0]:
            gold.append(item.complex)
            predicted.append(bool(logits.complexity[list(rows), 0].max() > 0))
    return {
        "f1": round(cwi.macro_f1(gold, predicted), 4),
        "tags": round(sum(same_tag) / len(same_tag), 3),
        "names": round(cwi.macro_f1(is_name, said_name), 3),
    }


def _save(labeller: Labeller, folder: Path) -> None:
    adapter = {name: weight.half() for name, weight in labeller.encoder.state_dict().items()}
    labeller.encoder.save_pretrained(folder, state_dict=adapter, save_embedding_layers=False)
    (folder / "README.md").unlink(missing_ok=True)  # peft's empty model card
    save_file(labeller.heads.state_dict(), folder / "heads.safetensors")
    (folder / "labeller.json").write_text(labeller.config.model_dump_json(indent=2) + "\n")


if __name__ == "__main__":
    typer.run(main)
