"""The register beside the team's own list of deliverables."""

import re
from collections.abc import Sequence

from reqcore.catalogue.types import TYPES, other_type
from reqcore.language.frequency import mentions
from reqcore.language.words import DOCUMENT
from reqcore.model.duties import Deliverable, Kind
from reqcore.model.review import ListComparison, ListEntry
from reqcore.register.anchors import SAME_NAME
from reqcore.register.names import likeness

_UNTYPED = {"", *map(other_type, Kind)}
_NO_SUBJECT = re.compile(rf"{DOCUMENT}|\w{{1,3}}|with|from|contractors?")
_STEM_LETTERS = 4


def compare(entries: Sequence[ListEntry], register: Sequence[Deliverable]) -> ListComparison:
    """Pair each entry with a row, the likest first. "Test reports" then takes all that are left."""
    pairs = [
        (-score, at, position)
        for at, entry in enumerate(entries)
        for position, row in enumerate(register)
        if (score := _score(entry, row))
    ]
    owners: dict[int, int] = {}  # the entry of each row
    paired = set()
    for _, at, position in sorted(pairs):
        if at not in paired and position not in owners:
            owners[position] = at
            paired.add(at)
    for at, entry in enumerate(entries):
        if _is_a_whole_type(entry):
            kin = (position for position, row in enumerate(register) if row.type == entry.type)
            owners = dict.fromkeys(kin, at) | owners
    rows: list[list[Deliverable]] = [[] for _ in entries]
    for position, at in sorted(owners.items()):
        rows[at].append(register[position])
    return ListComparison(
        tuple((entry, tuple(some)) for entry, some in zip(entries, rows, strict=True) if some),
        tuple(entry for entry, some in zip(entries, rows, strict=True) if not some),
        tuple(row for position, row in enumerate(register) if position not in owners),
    )


def _score(entry: ListEntry, row: Deliverable) -> float:
    """0 for different things. Of rows that could be the entry, its own period counts most."""
    alike = likeness(entry.name, row.name)
    is_typed_alike = entry.type == row.type and row.type not in _UNTYPED
    if not is_typed_alike:
        is_same = alike >= SAME_NAME
    elif TYPES[row.type].rows == "many":
        subject = _subject(entry.name, row.type) & _subject(row.name, row.type)
        is_same = alike >= SAME_NAME or bool(subject)
    else:
        is_same = alike > 0 or entry.is_type_given
    periods = (entry.frequency, *(it.frequency for it in mentions(entry.name))) if is_same else ()
    return is_same * (1 + 2 * is_typed_alike + 2 * (row.frequency.value in periods) + alike)


def _is_a_whole_type(entry: ListEntry) -> bool:
    is_many = entry.type not in _UNTYPED and TYPES[entry.type].rows == "many"
    return is_many and not _subject(entry.name, entry.type)


def _subject(name: str, type_id: str) -> set[str]:
    """What a name adds to its type's: "Concrete" in "Weekly concrete test reports"."""
    periods = " ".join(it.words for it in mentions(name))
    return _stems(name) - _stems(f"{TYPES[type_id].title} {TYPES[type_id].noun} {periods}")


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]+", text.lower())
    return {word[:_STEM_LETTERS] for word in words if not _NO_SUBJECT.fullmatch(word)}
