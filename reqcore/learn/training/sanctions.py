"""Fits the finder of time bars and penalties, on written sentences and on labelled contracts."""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from reqcore.extract.risk.evidence import COLUMNS, features, strength
from reqcore.extract.risk.network import Floats
from reqcore.extract.risk.outline import words_of
from reqcore.extract.risk.sanctions import FILE, Finder, Suspect, suspects
from reqcore.learn.training.corpus import overlaps, units_of
from reqcore.model.documents import Document
from reqcore.read.files import read_file

_EPOCHS = 40
_WRITTEN = Path(__file__).with_name("written") / "sanctions.txt"
_LABELS = _WRITTEN.with_name("sanction-labels.toml")
_PHRASES = _WRITTEN.with_name("sanction-phrases.toml")
_INVERSE_PENALTY = 1.2
_COMBINED = 1000  # sentences for each epoch
_SANCTIONS_SHARE = 0.45

Example = tuple[Suspect, bool]


@dataclass(frozen=True, slots=True)
class Marked:
    """A document, with our statements for each labelled one."""

    document: Document
    bars: tuple[frozenset[int], ...]
    penalties: tuple[frozenset[int], ...]
    unsure: tuple[frozenset[int], ...]  # these count neither way


def fit(folders: Sequence[Path], out: Path) -> None:
    """Only some of the folders' documents have such labels."""
    real = [it for folder in folders for each in marked(folder, _LABELS) for it in examples(each)]
    save(fitted(real, _EPOCHS), out)


def marked(folder: Path, labels: Path) -> Iterator[Marked]:
    """Those documents of a corpus folder that have such labels."""
    known = tomllib.loads(labels.read_text("utf-8"))
    for path in sorted(folder.iterdir()):
        if path.stem in known:
            yield _marked(read_file(path), folder, path.stem, known[path.stem])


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
            yield max(some, key=lambda it: strength(it.text)), True
    taken = set[int]().union(*right, *marked.unsure)
    stems = {statements[at].text for at in taken}
    for at, each in found.items():
        if at not in taken and stems.isdisjoint(statements[at].stems):
            yield each, False


def written_examples() -> Iterator[Example]:
    for line in _WRITTEN.read_text("utf-8").lower().splitlines():
        label, _, text = line.partition(" ")
        if text and label != "#":
            yield Suspect(text, words_of(text)), label != "-"


def combined_examples(count: int) -> Iterator[Example]:
    phrases, rng = tomllib.loads(_PHRASES.read_text("utf-8")), random.Random(0)

    def phrase(name: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: phrase(slot[1]), rng.choice(phrases[name]))

    for _ in range(count):
        is_sanction = rng.random() < _SANCTIONS_SHARE
        text = phrase("sanctions" if is_sanction else "look_alikes")
        yield Suspect(text, words_of(text)), is_sanction


def fitted(real: Sequence[Example], epochs: int) -> Finder:
    from reqcore.learn.training import sanction_network  # only this needs torch

    written = list(written_examples())
    found, whole, made = (
        [(it.words, label) for it, label in some]
        for some in (real, written, combined_examples(_COMBINED * epochs))
    )
    network = sanction_network.fit(found, whole, made, epochs)
    return Finder(network, *_cue_weights([*real, *written]))


def _cue_weights(known: Sequence[Example]) -> tuple[Floats, float]:
    found = (features(it.text, it.before) for it, _ in known)
    cells = [(row, *it) for row, each in enumerate(found) for it in each.items()]
    rows, columns, values = zip(*cells, strict=True)
    places = np.array(rows, np.int32), np.array(columns, np.int32)
    model = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", random_state=0)
    model.fit(csr_array((values, places), (len(known), COLUMNS)), [it for _, it in known])
    return model.coef_[0].astype(np.float32), float(model.intercept_[0])


def save(finder: Finder, out: Path) -> None:
    """Each weight takes one byte."""
    cued = {"columns": finder.columns, "intercept": np.array([finder.intercept])}
    weights = {**finder.network.weights, **cued}
    scales = {name: np.abs(it).max() / 127 for name, it in weights.items()}
    np.savez_compressed(
        out / FILE,
        allow_pickle=False,
        vocabulary=list(finder.network.vocabulary),
        names=list(scales),
        scales=np.array([*scales.values()], np.float32),
        **{name: np.round(it / scales[name]).astype(np.int8) for name, it in weights.items()},
    )
