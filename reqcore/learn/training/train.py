"""Trains all the stages from labelled documents and writes the model's files."""

import hashlib
import logging
import pickle
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from tokenizers import Tokenizer

from reqcore.extract.classifier import blend, encoder, scoring
from reqcore.extract.classifier.encoder import Encoded, Label
from reqcore.extract.company import FILE as COMPANY
from reqcore.extract.name_type import FILE as NAME_TYPE
from reqcore.extract.naming import SENTENCE_WORDS
from reqcore.extract.required import FURTHER
from reqcore.learn.training import (
    company,
    encoders,
    examples,
    judges,
    lessons,
    name_type,
    stages,
    vocabulary,
)
from reqcore.learn.training.encoders import FOLDS
from reqcore.learn.training.judges import Extracted, Scored
from reqcore.learn.training.labelled import Labelled
from reqcore.learn.training.lessons import Case
from reqcore.model.errors import InvalidInputError

_SIEVE_RECALL = 0.985
_SIEVE_WEIGHTS = {None: 0, Label.DETAIL: 0.15, Label.UNSURE: 0.15, Label.REPORT: 2}
_ROUNDS_FOR_SIEVE = 150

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

    labelled: Labelled
    columns: blend.Columns
    readings: dict[int, Encoded]
    folder: Path  # of that encoder

    def scored(self, model: Path) -> Scored:
        return Scored(self.labelled, scoring.blended(self.columns, self.readings, model))


def train(corpus: Sequence[Labelled], epochs: int, work: Path) -> tuple[Path, list[Scored]]:
    """The model's folder, inside `work`, and each document's held-out scores."""
    sieved, documents = prepare(corpus, epochs, work)
    out = work / "model"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    fit_names(corpus, out)
    judges.fit_rows(fit_findings(documents, out), out)
    _finish(sieved, work / encoders.WHOLE, out)
    return out, [each.scored(out) for each in documents]


def prepare(corpus: Sequence[Labelled], epochs: int, work: Path) -> tuple[Sieved, list[HeldOut]]:
    """Trains the encoders that `work` lacks, and reads each document with one that never saw it."""
    if len(corpus) < FOLDS:
        raise InvalidInputError(f"Training needs at least {FOLDS} labelled documents.")
    sieved = fit_sieve(corpus, work)
    encoders.fit(sieved.cases, sieved.tokenizer, sieved.pieces, epochs, work)
    for fold in range(FOLDS):
        fit_names([it for at, it in enumerate(corpus) if at % FOLDS != fold], work / str(fold))
    return sieved, held_out(corpus, sieved, work)


def fit_sieve(corpus: Sequence[Labelled], work: Path) -> Sieved:
    written = [*examples.passages(), examples.combinations(_ROUNDS_FOR_SIEVE, seed=0)]
    everything = [*corpus, *written]
    texts = [statement.text for each in everything for statement in each.document.statements]
    tokenizer, pieces = vocabulary.prune(texts, work / "pieces.json")
    documents = [lessons.cases_of(each, tokenizer) for each in everything]
    cases = [case for document in documents for case in document]
    is_duty = np.array([bool(case.target.duties) for case in cases])
    counts = np.array([_SIEVE_WEIGHTS.get(case.target.label, 1) for case in cases], float)
    groups = np.repeat(np.arange(len(documents)), [len(document) for document in documents])
    tokens = [case.tokens for case in cases]
    weights, odds = stages.fit_sieve(tokens, is_duty, counts, groups)
    is_costly = np.array([lessons.is_costly(case.target) for case in cases])
    _, costly_odds = stages.fit_sieve(tokens, is_costly, counts, groups)
    is_real = groups < len(corpus)
    cut = float(np.quantile(odds[is_duty & is_real], 1 - _SIEVE_RECALL))
    log.info("the sieve passes %.0f%% of statements", 100 * (odds[is_real] >= cut).mean())
    by_document = [odds[groups == at] for at in range(len(corpus))]
    suspected = [
        [
            replace(case, suspicion=duty, reportlike=report)
            for case, duty, report in zip(
                own, expit(by_document[at]), expit(costly_odds[groups == at]), strict=True
            )
        ]
        for at, own in enumerate(documents[: len(corpus)])
    ]
    return Sieved(tokenizer, pieces, suspected, by_document, weights, cut)


def held_out(corpus: Sequence[Labelled], sieved: Sieved, work: Path) -> list[HeldOut]:
    """Reading is slow, so each document's is kept beside its encoder for a resumed run."""
    readers = [scoring.networks(work / str(fold)) for fold in range(FOLDS)]
    results = []
    for at, (labelled, cases, odds) in enumerate(
        zip(corpus, sieved.cases, sieved.odds, strict=True)
    ):
        statements, folder = labelled.document.statements, work / str(at % FOLDS)
        kept = folder / f"{hashlib.sha256(repr(statements).encode()).hexdigest()}.pickle"
        if not kept.exists():
            tokens = [case.tokens for case in cases]
            read = scoring.encode(readers[at % FOLDS], statements, tokens, odds, sieved.cut)
            kept.write_bytes(pickle.dumps(read))
        first, labels, readings = pickle.loads(kept.read_bytes())
        columns = blend.features(statements, odds, first, labels)
        results.append(HeldOut(labelled, columns, readings, folder))
    return results


def fit_names(corpus: Sequence[Labelled], out: Path) -> None:
    name_type.fit(corpus, out)
    company.fit(corpus, out)
    judges.fit_sentence_words(corpus, out)


def fit_findings(documents: Sequence[HeldOut], out: Path) -> list[Extracted]:
    """Writes the models between the encoder and the merge, and returns what they find.

    Each document's names are judged by the models of its own fold, which have not seen them.
    """
    kept = [(each, at) for each in documents for at in each.readings]
    kept = [(each, at) for each, at in kept if each.labelled.targets[at].is_scored]
    columns = {
        name: np.array([each.columns[name][at] for each, at in kept])
        for name in documents[0].columns
    }
    is_duty = np.array([bool(each.labelled.targets[at].duties) for each, at in kept])
    stages.fit_blend(columns, is_duty, out)
    read = [(each.scored(out), each.folder) for each in documents]

    def with_models() -> list[tuple[Scored, Path]]:
        models = {fold: with_names_of(fold, out) for fold in {each.folder for each in documents}}
        return [(each, models[fold]) for each, fold in read]

    judges.fit_types(with_models(), out)
    further = (it for pair in with_models() for it in judges.further_lessons(*pair))
    stages.fit_judge(FURTHER, further, out)
    judges.fit_cadence((it for pair in with_models() for it in judges.cadence_lessons(*pair)), out)
    return [judges.extracted(*pair) for pair in with_models()]


def with_names_of(fold: Path, model: Path) -> Path:
    """A folder with the model's judges as they now stand, and the fold's models of names."""
    mixed = fold / model.name
    shutil.copytree(model, mixed, ignore=shutil.ignore_patterns("*.onnx"), dirs_exist_ok=True)
    for name in (NAME_TYPE, SENTENCE_WORDS, COMPANY):
        shutil.copy(fold / name, mixed)
    return mixed


def _finish(sieved: Sieved, trained: Path, out: Path) -> None:
    for name in encoder.FILES:
        shutil.copy(trained / name, out)
    weights = sieved.weights.round(2).astype(np.float16)  # so that they compress well
    np.savez_compressed(out / "sieve.npz", weights=weights, cut=sieved.cut)
    sieved.tokenizer.save(str(out / "tokenizer.json"), pretty=False)
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(out.iterdir())))
    (out / "name.txt").write_text(f"duties-{digest.hexdigest()[:8]}\n", "utf-8")
