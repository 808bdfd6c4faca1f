"""Fine-tunes the encoder with PyTorch and writes it as 8-bit ONNX."""

import json
import logging
import random
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from reqcore.extract.classifier.encoder import Label
from reqcore.learn.training.labelled import CHOICES
from reqcore.learn.training.lessons import Lesson

# Names' meanings always come from this model, so that findings stored by one release can be
# merged with those found by the next.
_NAMER = "sentence-transformers/all-MiniLM-L6-v2"
_FRONT_LAYERS = 4
_BATCH = 16
_HEAD_FACTOR, _WARM_UP = 12, 0.05
_EARLY_WEIGHT, _DETAIL_WEIGHT = 0.4, 0.4
_ASPECT_WEIGHTS = {"type": 0.6, "frequency": 0.35, "applies": 0.3, "phase": 0.2, "part": 0.2}
_SURELY_NONE = 0.985

log = logging.getLogger(__name__)


def build(base: str, pieces: Sequence[int]) -> Any:
    """The base model, cut down to the word pieces with the given ids, and our heads."""
    torch.manual_seed(0)
    # Dropout takes a quarter of the time on a CPU; lessons are masked instead.
    body = AutoModel.from_pretrained(
        base,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",
        add_pooling_layer=False,
    )
    # Words that training never shows must stay comparable with those that it does.
    kept = body.embeddings.word_embeddings.weight[list(pieces)].detach()
    body.embeddings.word_embeddings = nn.Embedding.from_pretrained(kept, freeze=True)
    width = body.config.hidden_size
    sizes = dict.fromkeys(["early", "labels"], len(Label))
    sizes |= {"named": 1, "meanings": width}
    sizes |= dict.fromkeys(["aspects", "shared"], sum(map(len, CHOICES.values())))
    heads = nn.ModuleDict({name: nn.Linear(width, size) for name, size in sizes.items()})
    nn.init.eye_(heads["meanings"].weight)
    return nn.ModuleDict({"body": body, "heads": heads})


def _front(network: Any, ids: Tensor, own: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
    """Early label logits, and the states that the back goes on from."""
    states = network.body.embeddings(input_ids=ids, token_type_ids=own)
    for layer in network.body.encoder.layer[:_FRONT_LAYERS]:
        states = layer(states, mask)
    return network.heads.early(_pooled(states, own)), states


def _back(network: Any, states: Tensor, own: Tensor, mask: Tensor | None) -> tuple[Tensor, ...]:
    """Label logits and the embedding; then, by piece, name logits, meanings and aspects."""
    for layer in network.body.encoder.layer[_FRONT_LAYERS:]:
        states = layer(states, mask)
    pooled, heads = _pooled(states, own), network.heads
    named = heads.named(states)[..., 0]
    aspects = heads.aspects(states) + heads.shared(pooled)[:, None]
    return heads.labels(pooled), pooled, named, heads.meanings(states), aspects


def _pooled(states: Tensor, own: Tensor) -> Tensor:
    weights = own[..., None].float()
    return (states * weights).sum(1) / weights.sum(1)


def meanings_of(names: Sequence[str]) -> dict[str, Tensor]:
    tokenizer, model = AutoTokenizer.from_pretrained(_NAMER), AutoModel.from_pretrained(_NAMER)
    meanings: dict[str, Tensor] = {}
    for start in range(0, len(names), 128):
        some = list(names[start : start + 128])
        batch = tokenizer(some, padding=True, return_tensors="pt")
        with torch.no_grad():
            states = model(**batch).last_hidden_state * batch["attention_mask"][..., None]
        meanings.update(zip(some, functional.normalize(states.sum(1)), strict=True))
    return meanings


def average(network: Any, saved: Sequence[Path]) -> None:
    """Take the mean of saved weights. Runs that set out from one point average well."""
    states = [torch.load(path) for path in saved]
    network.load_state_dict({key: sum(it[key] for it in states) / len(states) for key in states[0]})


def fit(network: Any, epochs: Sequence[Sequence[Lesson]], rate: float, rng: random.Random) -> None:
    names = {duty.name for lessons in epochs for lesson in lessons for duty, _ in lesson.duties}
    meanings = meanings_of(sorted(names, key=lambda name: (len(name), name)))
    batches = [batch for lessons in epochs for batch in _batches(lessons, rng)]
    steps = len(batches)
    groups = [
        {"params": [each for each in network.body.parameters() if each.requires_grad]},
        {"params": network.heads.parameters(), "lr": _HEAD_FACTOR * rate},
    ]
    optimiser = torch.optim.AdamW(groups, lr=rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    losses = []
    for step, batch in enumerate(batches, 1):
        loss = _loss(network, batch, meanings)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0:
            log.info("step %d of %d: loss %.3f", step, steps, sum(losses[-50:]) / 50)


def _batches(lessons: Sequence[Lesson], rng: random.Random) -> list[list[Lesson]]:
    """Lessons of like length go together, so that little of a batch is padding."""
    ordered = sorted(lessons, key=lambda lesson: len(lesson.window.ids) + 6 * rng.random())
    batches = [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
    rng.shuffle(batches)
    return batches


def _loss(network: Any, batch: Sequence[Lesson], meanings: Mapping[str, Tensor]) -> Tensor:
    ids = pad_sequence([torch.tensor(each.window.ids) for each in batch], batch_first=True)
    own, mask = _masks([(each.window.context, len(each.window.ids)) for each in batch])
    early, states = _front(network, ids, own, mask)
    total = _EARLY_WEIGHT * _wrongness(early, batch)
    # As when reading, what the first layers rightly dismiss goes no further.
    none = early.softmax(1)[:, Label.NONE].tolist()
    kept = [at for at, each in enumerate(batch) if each.label or none[at] < _SURELY_NONE]
    if kept:
        lessons = [batch[at] for at in kept]
        pooled = [
            torch.from_numpy(each.window.pooling()) @ states[at, : len(each.window.ids)]
            for at, each in zip(kept, lessons, strict=True)
        ]
        total = total + _back_loss(network, lessons, pooled, meanings)
    return total / len(batch)


def _masks(sizes: Sequence[tuple[int, int]]) -> tuple[Tensor, Tensor]:
    """From each window's context and length: the statement's own pieces, and attention's mask."""
    contexts, lengths = torch.tensor(sizes).T[..., None]
    places = torch.arange(int(lengths.max()))
    is_padding = places >= lengths
    return ((places >= contexts) & ~is_padding).long(), is_padding[:, None, None, :] * -1e4


def _back_loss(
    network: Any, batch: Sequence[Lesson], states: list[Tensor], meanings: Mapping[str, Tensor]
) -> Tensor:
    sizes = [(each.window.pooled_context, len(it)) for each, it in zip(batch, states, strict=True)]
    own, mask = _masks(sizes)
    padded = pad_sequence(states, batch_first=True)
    labels, _, named, vectors, aspects = _back(network, padded, own, mask)
    total, in_name = _wrongness(labels, batch), torch.zeros_like(named)
    for at, (lesson, (context, length)) in enumerate(zip(batch, sizes, strict=True)):
        whole = slice(context, length)
        for duty, places in lesson.duties:
            name = slice(context + places.start, context + places.stop)
            in_name[at, name] = 1
            pieces = name if places else whole
            found = vectors[at, pieces].sum(0)
            wrong = 1 - functional.cosine_similarity(found, meanings[duty.name], dim=0)
            wrong = wrong + _misjudgement(aspects[at, pieces].mean(0), duty.aspects)
            total = total + wrong / len(lesson.duties) ** 0.5
        if lesson.describes:
            wrong = _misjudgement(aspects[at, whole].mean(0), {"type": lesson.describes})
            total = total + _DETAIL_WEIGHT * wrong
    is_duty = torch.tensor([[bool(lesson.duties)] for lesson in batch])
    spans = functional.binary_cross_entropy_with_logits(named, in_name, reduction="none")
    return total + ((spans * own * is_duty).sum(1) / own.sum(1) ** 0.6).sum()


def _wrongness(logits: Tensor, batch: Sequence[Lesson]) -> Tensor:
    labels = torch.tensor([lesson.label for lesson in batch])
    return functional.cross_entropy(logits, labels, reduction="sum")


def _misjudgement(logits: Tensor, right: Mapping[str, str]) -> Tensor:
    parts = dict(zip(CHOICES, torch.split(logits, [*map(len, CHOICES.values())]), strict=True))
    total = torch.zeros(())
    for aspect, choice in right.items():
        surprise = -parts[aspect].log_softmax(0)[CHOICES[aspect].index(choice)]
        total = total + _ASPECT_WEIGHTS[aspect] * surprise
    return total


def export(network: Any, folder: Path) -> None:
    """Writes the graphs that `classifier.encoder` runs, on one unpadded window at a time."""

    def front(ids: Tensor, own: Tensor) -> tuple[Tensor, ...]:
        early, states = _front(network, ids, own, None)
        return early.softmax(1), states

    def back(states: Tensor, own: Tensor) -> tuple[Tensor, ...]:
        labels, pooled, named, meanings, aspects = _back(network, states, own, None)
        return labels.softmax(1), functional.normalize(pooled), named.sigmoid(), meanings, aspects

    ids, own = torch.ones(2, 1, 16, dtype=torch.long)
    _write(network, front, {"ids": ids, "own": own}, folder / "front.onnx")
    _write(network, back, {"states": front(ids, own)[1], "own": own}, folder / "back.onnx")
    (folder / "aspects.json").write_text(json.dumps(CHOICES, indent=1) + "\n", "utf-8")


def _write(
    network: Any, part: Callable[..., object], example: Mapping[str, Tensor], path: Path
) -> None:
    network.forward = part
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.onnx")
        torch.onnx.export(
            network.eval(),
            tuple(example.values()),
            plain,
            input_names=list(example),
            dynamic_axes={name: {1: "pieces"} for name in example},
            opset_version=20,
            dynamo=False,
        )
        # Seven-bit weights cannot saturate on processors without VNNI.
        quantize_dynamic(plain, path, per_channel=True, reduce_range=True)
    del network.forward
