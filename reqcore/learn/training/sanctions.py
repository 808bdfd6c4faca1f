"""Fits the model of time bars and penalties, on written sentences and on labelled contracts."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from reqcore.extract.risk.sanctions import (
    COLUMNS,
    FILE,
    Suspect,
    Weights,
    features,
    suspect,
    suspects,
)
from reqcore.learn.training.corpus import overlaps, units_of
from reqcore.model.documents import Document

_WRITTEN = Path(__file__).with_name("written") / "sanctions.txt"
_LABELS = _WRITTEN.with_name("sanction-labels.toml")
_INVERSE_PENALTY = 1.2

Example = tuple[Suspect, bool]


@dataclass(frozen=True, slots=True)
class Marked:
    """A document, with our statements for each labelled one."""

    document: Document
    bars: tuple[frozenset[int], ...]
    penalties: tuple[frozenset[int], ...]
    unsure: tuple[frozenset[int], ...]  # these count neither way


def fit(documents: Sequence[Document], folder: Path, out: Path) -> None:
    """`documents` are those of the corpus in `folder`, of which only some have such labels."""
    known = [it for each in marked(documents, folder, _LABELS) for it in examples(each)]
    np.savez_compressed(out / FILE, **asdict(fitted([*written_examples(), *known])))


def marked(documents: Sequence[Document], folder: Path, labels: Path) -> Iterator[Marked]:
    known = tomllib.loads(labels.read_text("utf-8"))
    for document in documents:
        if (name := Path(document.name).stem) in known:
            yield _marked(document, folder, name, known[name])


def _marked(document: Document, folder: Path, name: str, ids: Mapping[str, list[int]]) -> Marked:
    units = units_of(folder, name)
    ours: dict[int, set[int]] = {}
    for at, shared in enumerate(overlaps(units, document)):
        for unit in shared:
            ours.setdefault(units[unit]["id"], set()).add(at)
    bars, penalties, unsure = (
        tuple(frozenset(ours.get(it, ())) for it in ids.get(key, ()))
        for key in ("bars", "penalties", "unsure")
    )
    return Marked(document, bars, penalties, unsure)


def examples(marked: Marked) -> Iterator[Example]:
    """Of a labelled sentence that we cut in several, the one with most cues is the sanction."""
    statements = marked.document.statements
    found = {it.index: it for it in suspects(statements)}
    right = (*marked.bars, *marked.penalties)
    for places in right:
        if some := [found[at] for at in sorted(places) if at in found]:
            yield max(some, key=lambda it: len(it.misses) + len(it.losses)), True
    taken = set[int]().union(*right, *marked.unsure)
    stems = {statements[at].text for at in taken}
    for at, each in found.items():
        if at not in taken and stems.isdisjoint(statements[at].stems):
            yield each, False


def written_examples() -> Iterator[Example]:
    for line in _WRITTEN.read_text("utf-8").splitlines():
        label, _, text = line.partition(" ")
        if label != "#" and (found := suspect(text.lower())):
            yield found, label != "-"


def fitted(known: Sequence[Example]) -> Weights:
    cells = [(row, *it) for row, (each, _) in enumerate(known) for it in features(each).items()]
    rows, columns, values = zip(*cells, strict=True)
    places = np.array(rows, np.int32), np.array(columns, np.int32)
    model = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", random_state=0)
    model.fit(csr_array((values, places), (len(known), COLUMNS)), [it for _, it in known])
    scale = float(np.abs(model.coef_).max()) / 127
    rounded = np.round(model.coef_[0] / scale).astype(np.int8)
    return Weights(rounded, scale, float(model.intercept_[0]))
