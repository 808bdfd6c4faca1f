"""Trains the network of `reqcore.extract.risk.network`."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from reqcore.extract.risk import outline
from reqcore.extract.risk.network import LETTERS, Network, padded, tokens_of
from reqcore.extract.risk.outline import PARTS

_WORDS, _WIDTH, _UNITS, _HEAD = 450, 24, 40, 32
_BATCH = 48
_RATE = 0.012
_DROPOUT, _WORD_DROPOUT = 0.2, 0.35
# In each epoch: combined sentences, contracts' look-alikes at random, and the most misleading ones.
_COMBINED, _EASY, _HARD = 2500, 1200, 700
_MINING = 3  # epochs between searches for the misleading
_FILLERS = 0, 0, 1, 2, 3, 4
_FILLER_SIZES = 1, 2, 3, 5, 8, 14
_SPLICED = 0.2
_SPLICE_SIZE = 50
_JOINTS = ",", "or", "and", "unless", "until", "if", "shall", "within", "for", "in"

Sentence = tuple[Sequence[str], bool]
Row = tuple[list[int], bool]


class _Model(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.parts = nn.Embedding(len(PARTS), _WIDTH)
        self.words = nn.Embedding(_WORDS + 1, _WIDTH, padding_idx=0)
        self.parts.weight.data *= 0.5
        self.words.weight.data *= 0.05  # a word starts as no more than its part
        self.ways = nn.ModuleList(nn.LSTM(_WIDTH, _UNITS, batch_first=True) for _ in range(2))
        self.drop = nn.Dropout(_DROPOUT)
        self.head, self.out = nn.Linear(2 * _UNITS, _HEAD), nn.Linear(_HEAD, 1)
        for name, bias in self.ways.named_parameters():
            if "bias_hh" in name:  # remember, until taught to forget
                bias.data[_UNITS : 2 * _UNITS] = 1.5

    def forward(self, rows: Sequence[list[int]]) -> Tensor:
        tokens, filled = map(torch.from_numpy, padded(rows))
        words = tokens // len(PARTS)
        if self.training:
            words = words * (torch.rand(words.shape) > _WORD_DROPOUT)
        meanings = self.words(words) + self.parts(tokens % len(PARTS))
        states = torch.cat([way(it)[0] for way, it in zip(self.ways, meanings, strict=True)], 2)
        most = states.masked_fill(~filled[..., None], -1).max(1).values
        odds: Tensor = self.out(self.head(self.drop(most)).relu())
        return odds[:, 0]


def fit(
    real: Sequence[Sentence], written: Sequence[Sentence], combined: Sequence[Sentence], epochs: int
) -> Network:
    rng = random.Random(0)
    torch.manual_seed(0)
    telling = (*(it for it in real if it[1]), *written, *combined[:1000])
    counts = Counter(it[:LETTERS] for words, _ in telling for it in words if not it.isdigit())
    vocabulary = {word: at for at, (word, _) in enumerate(counts.most_common(_WORDS), 1)}
    found, whole, made = (
        [(tokens_of(words, vocabulary), label) for words, label in some]
        for some in (real, written, combined)
    )
    others = sorted((tokens for tokens, label in found if not label), key=len)
    clutter = _Clutter(others, frozenset(tokens_of(_JOINTS, vocabulary)), rng)
    always = 2 * [*(it for it in found if it[1]), *whole]
    model, hard = _Model(), list[list[int]]()
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.05)
    for epoch in range(epochs):
        if epoch and epoch % _MINING == 0:
            hard = _misleading(model, others)
        rows = [(clutter(it), label) for it, label in (*always, *rng.choices(made, k=_COMBINED))]
        alike = (*hard, *rng.choices(others, k=_EASY))
        rows += [(rng.choice([it, clutter(it)]), False) for it in alike]
        optimiser.param_groups[0]["lr"] = _RATE * min(1, 1.5 * (1 - epoch / epochs))
        model.train()
        for batch in _batches(rows, rng):
            wanted = torch.tensor([0.985 if label else 0.005 for _, label in batch])
            odds = model([tokens for tokens, _ in batch])
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.binary_cross_entropy_with_logits(odds, wanted))
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
    return Network(vocabulary, {name: it.numpy() for name, it in model.state_dict().items()})


class _Clutter:
    """Pads sentences with contracts' words, or the network learns that long ones are harmless."""

    def __init__(self, others: list[list[int]], joints: frozenset[int], rng: random.Random) -> None:
        self._others, self._joints, self._rng = others, joints, rng

    def __call__(self, sentence: list[int]) -> list[int]:
        rng, tokens = self._rng, sentence.copy()
        places = [0, len(tokens), *(at for at, it in enumerate(tokens) if it in self._joints)]
        for at in sorted(rng.choices(places, k=rng.choice(_FILLERS)), reverse=True):
            tokens[at:at] = self._filler()
        if rng.random() < _SPLICED and len(tokens) < _SPLICE_SIZE:
            first, second = rng.sample([tokens, rng.choice(self._others)[:_SPLICE_SIZE]], 2)
            return [*first, PARTS.index(rng.choice(["comma", "stop", "and"])), *second]
        return tokens

    def _filler(self) -> Iterator[int]:
        source = self._rng.choice(self._others)
        start = self._rng.randrange(len(source))
        for token in source[start : start + self._rng.choice(_FILLER_SIZES)]:
            part = token % len(PARTS)
            if part in outline.MISS or (part in outline.PAPER and self._rng.random() < 0.8):
                return
            yield token


def _misleading(model: _Model, others: Sequence[list[int]]) -> list[list[int]]:
    model.eval()
    with torch.no_grad():
        odds = torch.cat([model(others[at : at + 256]) for at in range(0, len(others), 256)])
    return [others[at] for at in odds.argsort(descending=True)[:_HARD].tolist()]


def _batches(rows: Sequence[Row], rng: random.Random) -> list[list[Row]]:
    """Each of about one length, which saves padding."""
    rows = sorted(rows, key=lambda it: len(it[0]) + 8 * rng.random())
    batches = [rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH)]
    rng.shuffle(batches)
    return batches
