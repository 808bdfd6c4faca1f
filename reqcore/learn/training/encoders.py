"""Trains the encoder and its student, and a pair for each half of the corpus on the way to them.

The models that follow must learn from scores on contracts that the networks have not seen. So two
copies of the encoder set out from one start and learn half of the documents each. Their average,
which then learns from all of them, is the one that ships.
"""

import logging
import random
import shutil
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from math import ceil
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from reqcore.extract.classifier import encoder
from reqcore.extract.classifier.encoder import DEEP, STUDENT, VECTORS
from reqcore.learn.training import examples, lessons
from reqcore.learn.training.lessons import Case, Lesson

EPOCHS = 6
FOLDS = 2
WHOLE = "whole"
_RATE, _LAST_RATE, _STUDENT_RATE = 2e-4, 1.2e-4, 4e-3
_LAST_EPOCHS, _STUDENT_EPOCHS = 0.3, 1.3  # for each of a half's
_ROUNDS_PER_EPOCH = 15
_PASSAGES_SHARE = 0.4  # they are made to teach, but are all in one voice
_LEVELS = 63  # of a word piece's stored values, on either side of zero
_MEANINGS = "meanings.pt"


@dataclass(frozen=True, slots=True)
class Run:
    graph: Path  # where it leaves the network; its weights lie beside that
    epochs: Sequence[Sequence[Lesson]]
    rate: float
    starts: Sequence[Path] = ()  # the graphs whose weights it sets out from


def fit(
    documents: Sequence[Sequence[Case]],
    tokenizer: Tokenizer,
    pieces: Sequence[int],
    epochs: int,
    work: Path,
) -> None:
    """Leaves a folder in `work` for the whole, and one named for the fold that each half lacks."""
    passages = [case for each in examples.passages() for case in lessons.cases_of(each, tokenizer)]
    real = {
        str(fold): [it for at, own in enumerate(documents) if at % FOLDS != fold for it in own]
        for fold in range(FOLDS)
    }
    halves = list(real)
    real |= {WHOLE: [case for own in documents for case in own], "start": []}

    def planned(part: str, count: int, share: Callable[[Case], float]) -> list[list[Lesson]]:
        rng, plan = random.Random(part), []
        for _ in range(count):
            combined = examples.combinations(_ROUNDS_PER_EPOCH, seed=rng.getrandbits(32))
            taught = round(len(passages) * (_PASSAGES_SHARE if real[part] else 1))
            cases = real[part] + lessons.cases_of(combined, tokenizer)
            cases += rng.sample(passages, taught)
            plan.append(list(lessons.epoch(cases, share, tokenizer, rng)))
        return plan

    def deep(part: str, count: int, rate: float, *starts: str) -> Future[None]:
        plan = planned(part, count, lessons.for_encoder)
        graphs = [work / each / DEEP for each in starts]
        return pool.submit(_run, Run(work / part / DEEP, plan, rate, graphs))

    def student(part: str) -> Future[None]:
        plan = planned(part, ceil(_STUDENT_EPOCHS * epochs), lessons.for_student)
        return pool.submit(_run, Run(work / part / STUDENT, plan, _STUDENT_RATE))

    names = {duty.name for case in (*real[WHOLE], *passages) for duty in case.target.duties}
    with ProcessPoolExecutor(FOLDS, get_context("spawn")) as pool:
        pool.submit(_prepare, pieces, sorted(names), work).result()
        # The students fill the second core while only one encoder is being trained.
        start, *students = deep("start", 1, _RATE), *map(student, halves)
        start.result()
        for run in [deep(half, epochs, _RATE, "start") for half in halves]:
            run.result()
        last = deep(WHOLE, ceil(_LAST_EPOCHS * epochs), _LAST_RATE, *halves)
        for run in (last, student(WHOLE), *students):
            run.result()


def _prepare(pieces: Sequence[int], names: Sequence[str], work: Path) -> None:
    """Writes what every run shares: the word pieces' vectors, and the names' meanings."""
    import torch

    from reqcore.learn.training import pretrained

    if not (work / _MEANINGS).exists():
        # They are not trained: words that training never shows must stay like those that it does.
        vectors = pretrained.base().embeddings.word_embeddings.weight[list(pieces)].detach().numpy()
        scales = np.abs(vectors).max(axis=1, keepdims=True) / _LEVELS
        steps = np.round(vectors / scales).astype(np.int8)
        np.savez_compressed(work / VECTORS, steps=steps, scales=scales)
        torch.save(pretrained.embedded(names, pretrained.NAMER), work / _MEANINGS)


def _run(run: Run) -> None:
    if run.graph.exists():
        return
    import torch

    from reqcore.learn.training import deep_network, export, network, pretrained, student_network

    folder, work = run.graph.parents[:2]
    logging.basicConfig(
        format=f"%(asctime)s {folder.name} {run.graph.stem}: %(message)s", force=True
    )
    logging.getLogger("reqcore").setLevel(logging.INFO)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    is_deep = run.graph.name == DEEP
    model = deep_network.build() if is_deep else student_network.build()
    if run.starts:
        network.average(model, [each.with_suffix(".pt") for each in run.starts])
    known: Mapping[str, torch.Tensor] = torch.load(work / _MEANINGS)
    names = {duty.name for epoch in run.epochs for each in epoch for duty, _ in each.duties}
    meanings = {**known, **pretrained.embedded(sorted(names - known.keys()), pretrained.NAMER)}
    network.fit(model, torch.from_numpy(encoder.vectors(work)), run.epochs, meanings, run.rate)
    folder.mkdir(exist_ok=True)
    shutil.copy(work / VECTORS, folder)
    torch.save(model.parts.state_dict(), run.graph.with_suffix(".pt"))
    export.write(model, run.graph, export.in_integers if is_deep else export.in_half_precision)
