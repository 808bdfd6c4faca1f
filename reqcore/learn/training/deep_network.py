"""The encoder's network: twelve pretrained layers, of which the first three stay as they are."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from reqcore.catalogue.types import TYPES
from reqcore.learn.training import pretrained
from reqcore.learn.training.network import Network, own_places, with_heads
from reqcore.learn.training.vocabulary import BASE

_FIXED_LAYERS = 3  # they save a quarter of the time; the context is pooled after them
_FIRST_GUESS = 2.0
_UNSEEN = -1e4


def build() -> Network:
    torch.manual_seed(0)
    body = pretrained.base()
    body.embeddings.word_embeddings = nn.Identity()
    for fixed in (body.embeddings, body.encoder.layer[:_FIXED_LAYERS]):
        fixed.requires_grad_(False)
    parts = with_heads(body)
    nn.init.eye_(parts.heads.meanings.weight)
    with torch.no_grad():
        parts.heads.aspects.weight[: len(TYPES)] = _FIRST_GUESS * _types()
    return Network(parts, _run, batch=24, head_factor=12)


def _types() -> Tensor:
    """What sets each type's description apart, so that a rare type need not be learnt from nil."""
    wordings = [(*each.names, each.covers) for each in TYPES.values()]
    vectors = pretrained.embedded([text for texts in wordings for text in texts], BASE)
    means = torch.stack([torch.stack([vectors[it] for it in texts]).mean(0) for texts in wordings])
    return functional.normalize(means - means.mean(0))


def _run(body: Any, vectors: Tensor, own: Tensor, pooling: Tensor) -> tuple[Tensor, Tensor]:
    states = body.embeddings(inputs_embeds=vectors, token_type_ids=own)
    states = _through(body.encoder.layer[:_FIXED_LAYERS], states, _mask(pooling.sum(1)))
    states = _through(body.encoder.layer[_FIXED_LAYERS:], pooling @ states, _mask(pooling.sum(2)))
    weights = own_places(own, pooling)
    return states, (states * weights).sum(1) / weights.sum(1)


def _through(layers: Any, states: Tensor, mask: Tensor | None) -> Tensor:
    """Products in bfloat16 train several times as fast on a processor that has them."""
    capable = torch.cpu.get_capabilities().get("avx512_bf16", False)
    with torch.autocast("cpu", enabled=capable and layers[0].training):
        for layer in layers:
            states = layer(states, mask)
    return states


def _mask(weights: Tensor) -> Tensor | None:
    """Hides the padding from attention. The exported graph reads one window, which has none."""
    return (weights == 0)[:, None, None, :] * _UNSEEN if len(weights) > 1 else None
