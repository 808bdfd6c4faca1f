"""Fits the duration's ranker: `python -m reqcore.learn.training.duration FOLDER...`."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from reqcore.extract.duration.candidates import DurationCandidate, candidates
from reqcore.extract.duration.context import context_of
from reqcore.extract.duration.evidence import FEATURES, LONG, SPEAK_FOR, features
from reqcore.extract.duration.ranking import BIAS, WEIGHTS, Weights, stated_times
from reqcore.model.bids import BidDocument
from reqcore.model.documents import Document, Form, Statement
from reqcore.model.duties import Extraction
from reqcore.read.files import read_file
from reqcore.register.duration import SAME, duration_of

_WRITTEN = Path(__file__).with_name("written")
_PENALTY = 0.7
_RIGHT_WEIGHT = 2  # one candidate in thirty is right
_FOLDS = 10

Example = tuple[set[str], bool]


@dataclass(frozen=True, slots=True)
class Timed:
    """A document, with the months that it states and the statement that does."""

    document: Document
    months: float | None
    quote: str


def load(folder: Path) -> Iterator[Timed]:
    """The documents that durations.csv lists."""
    for row in csv.DictReader((folder / "durations.csv").read_text("utf-8").splitlines()):
        path = next(it for it in folder.iterdir() if it.stem == row["document"])
        lines = (folder / f"{path.stem}.gold.jsonl").read_text("utf-8").splitlines()
        quotes = (it["text"] for it in map(json.loads, lines) if str(it["id"]) == row["statement"])
        yield Timed(read_file(path), float(row["months"] or 0) or None, next(quotes, ""))


def examples(timed: Timed) -> Iterator[Example]:
    """The right figure in another statement may be a repeat or a coincidence, so it is left out."""
    context = context_of(timed.document)
    for candidate in candidates(timed.document)[0]:
        is_right = _agree(candidate.months, timed.months)
        if candidate.months and (not is_right or _is_quoted(timed, candidate)):
            yield features(timed.document, candidate, context), is_right


def written_examples() -> Iterator[Example]:
    """Sentences that stand alone, and short tenders, whose labels and dates bear on each other."""
    sentences = ([line] for lines in _paragraphs("durations.txt") for line in lines)
    for lines in (*sentences, *_paragraphs("timed-tenders.txt")):
        headings, marked = zip(*(line.split(">> ") for line in lines), strict=True)
        document = Document("", "", tuple(map(_statement, headings, marked)))
        for it in candidates(document)[0]:
            is_right = it.start < marked[it.index].find("}") <= it.end + 1
            # Either sentence may stand in a letter or in a volume.
            names = features(document, it, context_of(document))
            yield from ((names, is_right), (names | {LONG}, is_right))


def _paragraphs(name: str) -> Iterator[list[str]]:
    for paragraph in (_WRITTEN / name).read_text("utf-8").split("\n\n"):
        if lines := [line for line in paragraph.splitlines() if not line.startswith("#")]:
            yield lines


def _statement(heading: str, marked: str) -> Statement:
    form = Form.ROW if " | " in marked else Form.SENTENCE
    return Statement(re.sub("[{}]", "", marked), headings=(heading.strip(),), form=form)


def fit(known: Sequence[Example]) -> Weights:
    """A logistic regression in which no weight may take the wrong sign."""
    matrix = csr_array([[1.0, *(name in names for name in FEATURES)] for names, _ in known])
    right = np.array([is_right for _, is_right in known], float)
    importance = np.where(right, _RIGHT_WEIGHT, 1)
    penalty = np.array([0, *[_PENALTY] * len(FEATURES)])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights
        misfit = importance @ (np.logaddexp(0, scores) - right * scores)
        slope = matrix.T @ (importance * (expit(scores) - right))
        return misfit + penalty @ weights**2 / 2, slope + penalty * weights

    bounds = [(None, None), *((0, None) if it in SPEAK_FOR else (None, 0) for it in FEATURES)]
    best = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds)
    return dict(zip((BIAS, *FEATURES), (np.round(best.x, 2) + 0.0).tolist(), strict=True))


def months_read(document: Document, weights: Weights) -> float | None:
    times, start = stated_times(document, weights)
    found = Extraction(document.hash, "", (), times=times, start=start)
    months, _ = duration_of([BidDocument(document.name, document.hash, "")], {found.hash: found})
    return months.value if months else None


def held_out(corpus: Sequence[Timed]) -> list[float | None]:
    """Each document's months, as read by weights that were fitted without it."""
    written, own = list(written_examples()), [list(examples(it)) for it in corpus]
    folds = [
        fit([*written, *(it for at, some in enumerate(own) if at % _FOLDS != fold for it in some)])
        for fold in range(_FOLDS)
    ]
    return [months_read(it.document, folds[at % _FOLDS]) for at, it in enumerate(corpus)]


def is_right(read: float | None, stated: float | None) -> bool:
    return read == stated or _agree(read, stated)


def _agree(read: float | None, stated: float | None) -> bool:
    return bool(read and stated and abs(read / stated - 1) <= SAME)


def _is_quoted(timed: Timed, candidate: DurationCandidate) -> bool:
    text = timed.document.statements[candidate.index].text
    words = text[max(0, candidate.start - 15) : candidate.end]
    return re.sub(r"\W", "", words) in re.sub(r"\W", "", timed.quote)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
def main(folders: tuple[Path, ...], out: Path) -> None:
    """Fit on FOLDERS, each with a durations.csv, and print how many are read rightly held out."""
    homes, corpus = zip(*((home, it) for home in folders for it in load(home)), strict=True)
    right = list(map(is_right, held_out(corpus), (it.months for it in corpus)))
    for folder in folders:
        own = [it for it, home in zip(right, homes, strict=True) if home == folder]
        click.echo(f"{folder.name}: {sum(own)} of {len(own)}")
    weights = fit([*written_examples(), *(it for timed in corpus for it in examples(timed))])
    out.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
