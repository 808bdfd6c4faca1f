"""Trains the encoder, and one for each half of the corpus on the way to it.

The models after the encoder must learn from its scores on contracts that it has not seen. So two
copies set out from one start and learn half of the documents each. Their average, which then
learns from all of them, is the one that ships.
"""

import logging
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from tokenizers import Tokenizer

from reqcore.learn.training import examples, lessons
from reqcore.learn.training.lessons import Case, Lesson

BASE = "sentence-transformers/all-MiniLM-L12-v2"
EPOCHS = 2
FOLDS = 2
WHOLE = "whole"
_RATE, _LAST_RATE = 1.5e-4, 1e-4
_ROUNDS_PER_EPOCH = 20
_PASSAGES_SHARE = 0.4  # they are made to teach, but are all in one voice
_WEIGHTS = "weights.pt"


def fit(
    documents: Sequence[Sequence[Case]],
    tokenizer: Tokenizer,
    pieces: Sequence[int],
    epochs: int,
    work: Path,
) -> None:
    """Leaves a folder in `work` for the whole, and one named for the fold that each half lacks."""
    rng = random.Random(0)
    passages = [case for each in examples.passages() for case in lessons.cases_of(each, tokenizer)]

    def epoch(real: Sequence[Sequence[Case]], share: float = _PASSAGES_SHARE) -> list[Lesson]:
        combined = examples.combinations(_ROUNDS_PER_EPOCH, seed=rng.getrandbits(32))
        cases = [case for own in real for case in own] + lessons.cases_of(combined, tokenizer)
        cases += rng.sample(passages, round(share * len(passages)))
        return list(lessons.epoch(cases, tokenizer, rng))

    start = work / "start"
    halves = {
        work / str(fold): [own for at, own in enumerate(documents) if at % FOLDS != fold]
        for fold in range(FOLDS)
    }
    # By its folder, each run's starting points, epochs and learning rate.
    stages: tuple[dict[Path, tuple[list[Path], list[list[Lesson]], float]], ...] = (
        {start: ([], [epoch([], share=1)], _RATE)},
        {
            folder: ([start], [epoch(half) for _ in range(epochs)], _RATE)
            for folder, half in halves.items()
        },
        {work / WHOLE: (list(halves), [epoch(documents)], _LAST_RATE)},
    )
    with ProcessPoolExecutor(FOLDS, get_context("spawn")) as pool:
        for stage in stages:
            runs = [
                pool.submit(_run, pieces, starts, planned, rate, folder)
                for folder, (starts, planned, rate) in stage.items()
                if not (folder / _WEIGHTS).exists()
            ]
            for run in runs:
                run.result()


def _run(
    pieces: Sequence[int],
    starts: Sequence[Path],
    epochs: Sequence[Sequence[Lesson]],
    rate: float,
    folder: Path,
) -> None:
    import torch

    from reqcore.learn.training import network

    logging.basicConfig(format=f"%(asctime)s encoder {folder.name}: %(message)s", force=True)
    logging.getLogger("reqcore").setLevel(logging.INFO)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model = network.build(BASE, pieces)
    if starts:
        network.average(model, [each / _WEIGHTS for each in starts])
    network.fit(model, epochs, rate, random.Random(0))
    folder.mkdir(exist_ok=True)
    network.export(model, folder)
    torch.save(model.state_dict(), folder / _WEIGHTS)
