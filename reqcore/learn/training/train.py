"""Trains all three stages from labelled documents and writes the model's files."""

import hashlib
import json
import logging
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from tokenizers import Tokenizer

from reqcore.extract.classifier import blend, encoder, scoring
from reqcore.extract.classifier.encoder import Label, Reading
from reqcore.extract.classifier.scoring import Scores
from reqcore.extract.classifier.tokens import tokenize
from reqcore.extract.classifier.trees import Trees
from reqcore.learn.training import examples, judges, lessons, stages, vocabulary
from reqcore.learn.training.labelled import Labelled
from reqcore.learn.training.lessons import Case, Lesson
from reqcore.model.errors import InvalidInputError

BASE = "sentence-transformers/all-MiniLM-L12-v2"
EPOCHS = 4
WHOLE = "whole"
_SIEVE_RECALL = 0.985
_SIEVE_WEIGHTS = {None: 0, Label.DETAIL: 0.15, Label.UNSURE: 0.15}
_ROUNDS_PER_EPOCH = 70
_ROUNDS_FOR_SIEVE = 150
_FOLDS = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Sieved:
    """The corpus after the first stage."""

    tokenizer: Tokenizer
    pieces: list[int]
    cases: list[list[Case]]  # by document
    odds: list[NDArray[np.float64]]  # by document, from a sieve that never saw that document
    weights: NDArray[np.float32]
    cut: float


@dataclass(frozen=True, slots=True)
class HeldOut:
    """One document as read by an encoder that never saw it."""

    rows: NDArray[np.float32]
    readings: dict[int, Reading]


def train(corpus: Sequence[Labelled], epochs: int, work: Path) -> list[Scores]:
    """Leaves the model in `work / WHOLE`, and returns each document's held-out scores.

    The blend and the merge must learn from scores on unseen contracts, so an encoder is also
    trained without each fold. Those runs take one core, and the whole corpus the other.
    """
    if len(corpus) < _FOLDS:
        raise InvalidInputError(f"Training needs at least {_FOLDS} labelled documents.")
    sieved = fit_sieve(corpus)
    folders = {None: work / WHOLE} | {fold: work / str(fold) for fold in range(_FOLDS)}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        runs = [
            pool.submit(fit_encoder, sieved.pieces, plan(sieved, epochs, without), folder)
            for without, folder in folders.items()
        ]
        for run in as_completed(runs):
            run.result()
            log.info("an encoder is trained")
    return finish(corpus, sieved, held_out(corpus, sieved, work), work / WHOLE)


def _cases(labelled: Labelled, tokenizer: Tokenizer) -> list[Case]:
    tokens = tokenize(labelled.document.statements, tokenizer)
    return [Case(*pair, suspicion=1) for pair in zip(tokens, labelled.targets, strict=True)]


def fit_sieve(corpus: Sequence[Labelled]) -> Sieved:
    everything = [*corpus, examples.passages(), examples.combinations(_ROUNDS_FOR_SIEVE, seed=0)]
    texts = [statement.text for each in everything for statement in each.document.statements]
    tokenizer, pieces = vocabulary.prune(BASE, texts)
    documents = [_cases(each, tokenizer) for each in everything]
    cases = [case for document in documents for case in document]
    is_duty = np.array([bool(case.target.duties) for case in cases])
    counts = np.array([_SIEVE_WEIGHTS.get(case.target.label, 1) for case in cases], float)
    groups = np.repeat(np.arange(len(documents)), [len(document) for document in documents])
    weights, odds = stages.fit_sieve([case.tokens for case in cases], is_duty, counts, groups)
    is_real = groups < len(corpus)
    cut = float(np.quantile(odds[is_duty & is_real], 1 - _SIEVE_RECALL))
    log.info("the sieve passes %.0f%% of statements", 100 * (odds[is_real] >= cut).mean())
    by_document = [odds[groups == at] for at in range(len(corpus))]
    suspected = [
        [
            Case(case.tokens, case.target, chance)
            for case, chance in zip(own, expit(its), strict=True)
        ]
        for own, its in zip(documents, by_document, strict=False)
    ]
    return Sieved(tokenizer, pieces, suspected, by_document, weights, cut)


def plan(sieved: Sieved, epochs: int, without: int | None) -> list[list[Lesson]]:
    """Each epoch's lessons, from all documents but those of one fold."""
    real = [case for at, own in enumerate(sieved.cases) if at % _FOLDS != without for case in own]
    rng, tokenizer = random.Random(0), sieved.tokenizer
    planned = []
    for epoch in range(epochs):
        written = examples.passages(), examples.combinations(_ROUNDS_PER_EPOCH, seed=epoch)
        cases = real + [case for each in written for case in _cases(each, tokenizer)]
        planned.append(list(lessons.epoch(cases, tokenizer, rng)))
    return planned


def fit_encoder(pieces: Sequence[int], epochs: Sequence[Sequence[Lesson]], folder: Path) -> None:
    import torch

    from reqcore.learn.training import network

    torch.set_num_threads(1)
    model = network.build(BASE, pieces)
    network.fit(model, epochs, random.Random(0))
    folder.mkdir(parents=True, exist_ok=True)
    network.export(model, folder)


def held_out(corpus: Sequence[Labelled], sieved: Sieved, work: Path) -> list[HeldOut]:
    readers = [encoder.load(work / str(fold)) for fold in range(_FOLDS)]
    results = []
    for at, (labelled, cases, odds) in enumerate(
        zip(corpus, sieved.cases, sieved.odds, strict=True)
    ):
        tokens = [case.tokens for case in cases]
        labels, readings = scoring.encode(readers[at % _FOLDS], tokens, odds >= sieved.cut)
        results.append(
            HeldOut(blend.features(labelled.document.statements, odds, labels), readings)
        )
    return results


def fit_blend(corpus: Sequence[Labelled], documents: Sequence[HeldOut]) -> Trees:
    rows, is_duty = [], []
    for labelled, document in zip(corpus, documents, strict=True):
        for at in document.readings:
            if labelled.targets[at].is_scored:
                rows.append(document.rows[at])
                is_duty.append(bool(labelled.targets[at].duties))
    return stages.fit_blend(np.array(rows), np.array(is_duty))


def finish(
    corpus: Sequence[Labelled], sieved: Sieved, documents: Sequence[HeldOut], out: Path
) -> list[Scores]:
    """Writes all but the encoder, and returns the held-out scores."""
    forest = fit_blend(corpus, documents)
    scores = [scoring.blended(forest, each.rows, each.readings) for each in documents]
    np.savez_compressed(out / "blend.npz", **asdict(forest))
    weights = judges.fit_cadence(corpus, scores)
    (out / "cadence.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")
    np.savez_compressed(out / "pairs.npz", **asdict(judges.fit_pairs(corpus, scores, weights)))
    np.savez_compressed(
        out / "sieve.npz", weights=sieved.weights.astype(np.float16), cut=sieved.cut
    )
    sieved.tokenizer.save(str(out / "tokenizer.json"), pretty=False)
    files = ("front.onnx", "back.onnx", "sieve.npz", "blend.npz", "cadence.json")
    digest = hashlib.sha256(b"".join((out / name).read_bytes() for name in files)).hexdigest()
    (out / "name.txt").write_text(f"duties-{digest[:8]}\n", "utf-8")
    return scores
