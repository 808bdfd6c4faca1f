"""What the encoder and the student have in common as PyTorch networks, and how either is fitted."""

import logging
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from reqcore.extract.classifier.encoder import WIDTH, Label, padded
from reqcore.learn.training import objective
from reqcore.learn.training.labelled import CHOICES
from reqcore.learn.training.lessons import Lesson

_WARM_UP = 0.05

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Network:
    parts: Any  # a ModuleDict with the `body` and the `heads`
    # From the body, the pieces' vectors, which pieces are the statement's own, and their pooling:
    # a state for each pooled place, and one for the statement.
    run: Callable[[Any, Tensor, Tensor, Tensor], tuple[Tensor, Tensor]]
    batch: int
    head_factor: float  # how much faster than the body the heads learn


def with_heads(body: Any) -> Any:
    sizes = {"labels": len(Label), "named": 1, "meanings": WIDTH}
    sizes |= dict.fromkeys(["aspects", "shared"], sum(map(len, CHOICES.values())))
    heads = nn.ModuleDict({name: nn.Linear(WIDTH, size) for name, size in sizes.items()})
    return nn.ModuleDict({"body": body, "heads": heads})


def own_places(own: Tensor, pooling: Tensor) -> Tensor:
    """1 for each pooled place that is the statement's, and not context or padding."""
    return pooling @ own[..., None].float()


def average(network: Network, saved: Sequence[Path]) -> None:
    """Take the mean of saved weights. Runs that set out from one point average well."""
    states = [torch.load(path) for path in saved]
    mean = {key: sum(it[key] for it in states) / len(states) for key in states[0]}
    network.parts.load_state_dict(mean)


def fit(
    network: Network,
    vectors: Tensor,
    epochs: Sequence[Sequence[Lesson]],
    meanings: Mapping[str, Tensor],
    rate: float,
) -> None:
    rng, (body, heads) = random.Random(0), network.parts.train().values()
    batches = [batch for lessons in epochs for batch in _batches(lessons, network.batch, rng)]
    steps = len(batches)
    groups = [
        {"params": [each for each in body.parameters() if each.requires_grad]},
        {"params": heads.parameters(), "lr": network.head_factor * rate},
    ]
    optimiser = torch.optim.AdamW(groups, lr=rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    losses = []
    for step, batch in enumerate(batches, 1):
        ids, own, pooling = map(torch.from_numpy, padded([each.window for each in batch]))
        states, whole = network.run(body, vectors[ids], own, pooling)
        loss = objective.loss(heads, states, whole, batch, meanings)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parts.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 100 == 0:
            log.info("step %d of %d: loss %.3f", step, steps, sum(losses[-100:]) / 100)


def _batches(lessons: Sequence[Lesson], size: int, rng: random.Random) -> list[list[Lesson]]:
    """Lessons of like length go together, so that little of a batch is padding."""
    ordered = sorted(lessons, key=lambda lesson: lesson.window.places + rng.random())
    batches = [ordered[at : at + size] for at in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches
