"""Fine-tunes the encoder with PyTorch and writes it as 8-bit ONNX."""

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
from transformers import AutoModel, AutoTokenizer

from reqcore.extract.classifier.encoder import Label
from reqcore.learn.training.lessons import Lesson
from reqcore.model.frequency import LABELS

# Names' meanings always come from this model, so that findings stored by one release can be
# merged with those found by the next.
_NAMER = "sentence-transformers/all-MiniLM-L6-v2"
_FRONT_LAYERS = 3
_BATCH = 32
_RATE, _HEAD_RATE, _WARM_UP = 2e-4, 1e-3, 0.06
_EARLY_WEIGHT, _FREQUENCY_WEIGHT = 0.4, 0.4
_IGNORED = -100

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
    sizes |= {"frequencies": len(LABELS), "named": 1, "meanings": width}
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
    """Label and frequency logits and the embedding; then, by piece, name logits and meanings."""
    for layer in network.body.encoder.layer[_FRONT_LAYERS:]:
        states = layer(states, mask)
    pooled, heads = _pooled(states, own), network.heads
    named = heads.named(states)[..., 0]
    return heads.labels(pooled), heads.frequencies(pooled), pooled, named, heads.meanings(states)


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


def fit(network: Any, epochs: Sequence[Sequence[Lesson]], rng: random.Random) -> None:
    names = {name for lessons in epochs for lesson in lessons for name, _ in lesson.names}
    meanings = meanings_of(sorted(names, key=lambda name: (len(name), name)))
    batches = [batch for lessons in epochs for batch in _batches(lessons, rng)]
    steps = len(batches)
    groups = [
        {"params": [each for each in network.body.parameters() if each.requires_grad]},
        {"params": network.heads.parameters(), "lr": _HEAD_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, lr=_RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    for step, batch in enumerate(batches):
        loss = _loss(network, batch, meanings)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % 200 == 0:
            log.info("step %d of %d: loss %.3f", step, steps, loss.item())


def _batches(lessons: Sequence[Lesson], rng: random.Random) -> list[list[Lesson]]:
    """Lessons of like length go together, so that little of a batch is padding."""
    ordered = sorted(lessons, key=lambda lesson: len(lesson.window.ids) + 6 * rng.random())
    batches = [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
    rng.shuffle(batches)
    return batches


def _loss(network: Any, batch: Sequence[Lesson], meanings: Mapping[str, Tensor]) -> Tensor:
    # oneDNN compiles a kernel for each shape, so there should be few.
    length = -(-max(len(lesson.window.ids) for lesson in batch) // 8) * 8
    ids = torch.tensor([each.window.ids + [0] * (length - len(each.window.ids)) for each in batch])
    contexts = torch.tensor([[lesson.window.context] for lesson in batch])
    own = ((torch.arange(length) >= contexts) & (ids > 0)).long()
    mask = (ids == 0)[:, None, None, :] * -1e4
    with torch.autocast("cpu", torch.bfloat16):
        early, states = _front(network, ids, own, mask)
        outputs = _back(network, states, own, mask)
    labels, frequencies, _, named, vectors = (output.float() for output in outputs)

    in_name, distances = torch.zeros_like(named), []
    for at, lesson in enumerate(batch):
        for name, places in lesson.names:
            in_name[at, places.start : places.stop] = 1
            pieces = places or range(lesson.window.context, len(lesson.window.ids))
            distances.append((at, pieces, meanings[name]))
    is_duty = torch.tensor([[bool(lesson.names)] for lesson in batch])
    often = [list(LABELS).index(each.frequency) if each.frequency else _IGNORED for each in batch]
    spans = functional.binary_cross_entropy_with_logits(named, in_name, reduction="none")
    total = (
        _wrongness(labels, [lesson.label for lesson in batch])
        + _EARLY_WEIGHT * _wrongness(early.float(), [lesson.label for lesson in batch])
        + _FREQUENCY_WEIGHT * _wrongness(frequencies, often)
        + ((spans * own * is_duty).sum(1) / own.sum(1) ** 0.6).sum()
        + _meaning_loss(vectors, distances)
    )
    return total / len(batch)


def _wrongness(logits: Tensor, classes: Sequence[int]) -> Tensor:
    return functional.cross_entropy(logits, torch.tensor(classes), reduction="sum")


def _meaning_loss(vectors: Tensor, wanted: Sequence[tuple[int, range, Tensor]]) -> Tensor:
    if not wanted:
        return torch.zeros(())
    pooling = torch.zeros(len(wanted), *vectors.shape[:2])
    for row, (at, pieces, _) in enumerate(wanted):
        pooling[row, at, pieces.start : pieces.stop] = 1
    found = pooling.flatten(1) @ vectors.flatten(0, 1)
    targets = torch.stack([meaning for _, _, meaning in wanted])
    return (1 - functional.cosine_similarity(found, targets)).sum()


def export(network: Any, folder: Path) -> None:
    """Writes the graphs that `classifier.encoder` runs, on one unpadded window at a time."""

    def front(ids: Tensor, own: Tensor) -> tuple[Tensor, ...]:
        early, states = _front(network, ids, own, None)
        return early.softmax(1), states

    def back(states: Tensor, own: Tensor) -> tuple[Tensor, ...]:
        labels, frequencies, pooled, named, meanings = _back(network, states, own, None)
        embedding = functional.normalize(pooled)
        return labels.softmax(1), frequencies.softmax(1), embedding, named.sigmoid(), meanings

    ids, own = torch.ones(2, 1, 16, dtype=torch.long)
    _write(network, front, {"ids": ids, "own": own}, folder / "front.onnx")
    _write(network, back, {"states": front(ids, own)[1], "own": own}, folder / "back.onnx")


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
