"""The student's network: one convolution and one LSTM, a fortieth of the encoder's work."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from reqcore.extract.classifier.encoder import WIDTH
from reqcore.learn.training.network import Network, own_places, with_heads

_NARROW = WIDTH // 3  # a state is the piece's own, and the LSTM's in each direction
_DROPOUT = 0.15
_NOT_OWN = 10  # more than any state's value


def build() -> Network:
    torch.manual_seed(0)
    body = {
        "narrowing": nn.Linear(WIDTH, _NARROW),
        "sides": nn.Embedding(2, _NARROW),
        "neighbours": nn.Conv1d(_NARROW, _NARROW, 3, padding=1),
        "norm": nn.LayerNorm(_NARROW),
        "sequence": nn.LSTM(_NARROW, _NARROW, batch_first=True, bidirectional=True),
        "dropout": nn.Dropout1d(_DROPOUT),
    }
    nn.init.normal_(body["sides"].weight, std=0.2)  # type: ignore[arg-type,unused-ignore]
    return Network(with_heads(nn.ModuleDict(body)), _run, batch=48, head_factor=1)


def _run(body: Any, vectors: Tensor, own: Tensor, pooling: Tensor) -> tuple[Tensor, Tensor]:
    def thinned(states: Tensor) -> Tensor:
        """Dropping whole columns is far cheaper than dropping single values."""
        kept: Tensor = body.dropout(states.transpose(1, 2))
        return kept.transpose(1, 2)

    is_piece = pooling.sum(1)[..., None] > 0
    narrow = body.narrowing(functional.layer_norm(thinned(vectors), (WIDTH,)))
    narrow = (narrow + body.sides(own)) * is_piece
    phrases = body.neighbours(narrow.transpose(1, 2)).transpose(1, 2).relu()
    local = body.norm(pooling @ (narrow + 2 * phrases))
    states = thinned(torch.cat([local / 2, body.sequence(thinned(local))[0]], dim=2))
    return states, (states - _NOT_OWN * (1 - own_places(own, pooling))).amax(1)
