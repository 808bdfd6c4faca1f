"""How wrong a network is about a batch of lessons."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from reqcore.learn.training.labelled import CHOICES
from reqcore.learn.training.lessons import Lesson

_DETAIL_WEIGHT = 0.3
_ASPECT_WEIGHTS = {"type": 0.9, "frequency": 0.35, "applies": 0.35, "phase": 0.3, "part": 0.15}
_UNKNOWN = -100  # the target that `cross_entropy` leaves out


def loss(
    heads: Any,
    states: Tensor,
    whole: Tensor,
    batch: Sequence[Lesson],
    meanings: Mapping[str, Tensor],
) -> Tensor:
    labels = torch.tensor([lesson.label for lesson in batch])
    total = functional.cross_entropy(heads.labels(whole), labels, reduction="sum")
    in_duty, in_name = torch.zeros(2, *states.shape[:2])
    # Each thing that is judged: its lesson, places, name (if it has one), aspects and weight.
    things: list[tuple[int, slice, str, Mapping[str, str], float]] = []
    for at, lesson in enumerate(batch):
        context = lesson.window.pooled_context
        own = slice(context, lesson.window.places)
        for duty, places in lesson.duties:
            name = slice(context + places.start, context + places.stop)
            in_duty[at, own], in_name[at, name] = (own.stop - context) ** -0.6, 1
            weight = len(lesson.duties) ** -0.5
            things.append((at, name if places else own, duty.name, duty.aspects, weight))
        if lesson.describes:
            things.append((at, own, "", {"type": lesson.describes}, _DETAIL_WEIGHT))
    named = heads.named(states)[..., 0]
    total = total + functional.binary_cross_entropy_with_logits(
        named, in_name, in_duty, reduction="sum"
    )
    if things:
        lessons, spans, names, aspects, weights = zip(*things, strict=True)
        # The heads are linear, so they may see a name's mean state in place of each piece's.
        shares = torch.zeros(len(things), 1, states.shape[1])
        for share, span in zip(shares, spans, strict=True):
            share[0, span] = 1 / (span.stop - span.start)
        means = (shares @ states[list(lessons)])[:, 0]
        logits = heads.aspects(means) + heads.shared(whole)[list(lessons)]
        wrong = _misjudgement(logits, aspects) + _misnaming(heads.meanings(means), names, meanings)
        total = total + wrong @ torch.tensor(weights)
    return total / len(batch)


def _misjudgement(logits: Tensor, right: Sequence[Mapping[str, str]]) -> Tensor:
    parts = torch.split(logits, [*map(len, CHOICES.values())], dim=1)
    total = torch.zeros(len(right))
    for (aspect, choices), part in zip(CHOICES.items(), parts, strict=True):
        targets = [choices.index(it[aspect]) if aspect in it else _UNKNOWN for it in right]
        surprise = functional.cross_entropy(part, torch.tensor(targets), reduction="none")
        total = total + _ASPECT_WEIGHTS[aspect] * surprise
    return total


def _misnaming(found: Tensor, names: Sequence[str], meanings: Mapping[str, Tensor]) -> Tensor:
    wanted = [meanings[name] if name else torch.zeros(found.shape[1]) for name in names]
    has_name = torch.tensor([bool(name) for name in names])
    return has_name * (1 - functional.cosine_similarity(found, torch.stack(wanted)))
