"""The published models that training starts from."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from reqcore.learn.training.vocabulary import BASE

# Names' meanings always come from this model, so that findings stored by one release can be
# merged with those found by the next.
NAMER = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 128


def base() -> Any:
    # Dropout takes a quarter of the time on a CPU; lessons are masked instead.
    return AutoModel.from_pretrained(
        BASE,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",
        add_pooling_layer=False,
    )


def embedded(texts: Sequence[str], name: str) -> dict[str, Tensor]:
    """Each text's sentence embedding, of length 1."""
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    ordered = sorted(set(texts), key=lambda text: (len(text), text))
    found: dict[str, Tensor] = {}
    for start in range(0, len(ordered), _BATCH):
        some = ordered[start : start + _BATCH]
        batch = tokenizer(some, padding=True, return_tensors="pt")
        with torch.no_grad():
            states = model(**batch).last_hidden_state * batch["attention_mask"][..., None]
        found.update(zip(some, functional.normalize(states.sum(1)), strict=True))
    return found
