"""Reads a corpus folder, and carries its labels over to the statements that we cut."""

import csv
import json
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from reqcore.extract.classifier.encoder import Label
from reqcore.learn.training.labelled import LETTERS, Labelled, LabelledDuty, Target, find_name
from reqcore.model.documents import Document
from reqcore.model.errors import InvalidInputError
from reqcore.read.files import read_file

_LABELS = ".gold.jsonl"
_PIECE = 24  # letters: long enough to be rare, short enough to survive a slip nearby
_LOOK_BACK = 3000  # letters: tables and columns may be read in another order
_DUTY_VERB = re.compile(
    r"submit|furnish|provide|deliver|noti[fc]|report|record|inform|prepar|maintain|keep|send", re.I
)

Unit = dict[str, Any]


def load(folder: Path) -> list[Labelled]:
    """Each document that has a NAME.gold.jsonl and a NAME.register.csv beside it."""
    labelled = []
    for labels in sorted(folder.glob(f"*{_LABELS}")):
        name = labels.name.removesuffix(_LABELS)
        path = next((path for path in folder.iterdir() if path.stem == name), None)
        register = folder / f"{name}.register.csv"
        if path is None or not register.exists():
            raise InvalidInputError(f"{labels.name} needs its document and {register.name}.")
        rows = csv.DictReader(register.read_text("utf-8").splitlines())
        deliverables = {row.pop("deliverable"): row for row in rows}
        units, document = units_of(folder, name), read_file(path)
        labelled.append(Labelled(document, carry_over(units, deliverables, document)))
    if not labelled:
        raise InvalidInputError(f"{folder} has no NAME{_LABELS} files.")
    return labelled


def units_of(folder: Path, name: str) -> list[Unit]:
    """A document's labelled statements, as the corpus cut them."""
    lines = (folder / f"{name}{_LABELS}").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def overlaps(units: Sequence[Unit], document: Document) -> list[dict[int, int]]:
    texts = [_letters(statement.text) for statement in document.statements]
    return _shared_letters([_letters(unit["text"]) for unit in units], texts)


def carry_over(
    units: Sequence[Unit], deliverables: Mapping[str, Unit], document: Document
) -> tuple[Target, ...]:
    texts = [statement.text for statement in document.statements]
    shares = overlaps(units, document)
    parts = defaultdict(list)
    for at, share in enumerate(shares):
        for unit in share:
            parts[unit].append(at)
    duties = defaultdict(list)
    for unit, statements in parts.items():
        for duty in units[unit].get("duties", ()):
            at = max(statements, key=lambda at: _fit(duty, texts[at], shares[at][unit]))
            label, name = LETTERS[duty["label"]], duty["deliverable"]
            span = find_name(name, texts[at])
            duties[at].append(
                LabelledDuty(label, duty["frequency"], name, span, **deliverables[name])
            )
    return tuple(
        Target(duties[at][0].label, tuple(duties[at]))
        if at in duties
        else Target(_other_label([units[unit] for unit in share]))
        for at, share in enumerate(shares)
    )


def _other_label(units: Sequence[Unit]) -> Label | None:
    """Where one labelled sentence became several statements, only one is known to be the duty."""
    if not units or any("duties" in unit for unit in units):
        return None
    return max(LETTERS.get(unit.get("label", ""), Label.NONE) for unit in units)


def _fit(duty: Unit, text: str, shared: int) -> float:
    start, end = find_name(duty["deliverable"], text) or (0, 0)
    return min(end - start, 40) + 25 * bool(_DUTY_VERB.search(text)) + min(shared, 200) / 10


def _letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def _shared_letters(units: Sequence[str], statements: Sequence[str]) -> list[dict[int, int]]:
    """For each statement, the labelled units that it overlaps and by how many letters."""
    stream, starts = "".join(units), [0, *accumulate(map(len, units))]
    shares, cursor = [], 0
    for text in statements:
        share: Counter[int] = Counter()
        whole = _nearest(stream, text, cursor) is not None
        size = len(text) if whole else _PIECE
        for offset in range(0, len(text) - size + 1, size) if text else ():
            at = _nearest(stream, text[offset : offset + size], cursor)
            if at is not None:
                share.update(bisect_right(starts, letter) - 1 for letter in range(at, at + size))
                cursor = at + size if size >= _PIECE or abs(at - cursor) < 200 else cursor
        shares.append(
            {unit: n for unit, n in share.items() if 2 * n >= min(len(text), len(units[unit]))}
        )
    return shares


def _nearest(stream: str, text: str, cursor: int) -> int | None:
    """Where the text next occurs. Only a long text is trusted far from the cursor."""
    reach = len(stream) if len(text) >= 2 * _PIECE else _LOOK_BACK
    ahead = stream.find(text, cursor, cursor + reach + len(text))
    behind = stream.rfind(text, max(0, cursor - reach), cursor + len(text) - 1)
    places = [at for at in (ahead, behind) if at >= 0]
    return min(places, key=lambda at: max(at - cursor, 4 * (cursor - at)), default=None)
