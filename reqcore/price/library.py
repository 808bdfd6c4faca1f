"""The effort library, and the entry that fits a deliverable."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

from reqcore.model.duties import Deliverable, Kind, Phase
from reqcore.model.effort import Range, Role
from reqcore.model.frequency import LABELS, Frequency

LONGEST_MATCH = 160  # characters of a name, so that no pattern can be made slow


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """library.toml describes the fields."""

    name: str
    match: re.Pattern[str]
    minutes: Range
    roles: tuple[Role, ...]
    source: str = ""
    note: str = ""
    usual: Frequency | None = None
    yearly: Range | None = None
    count: Range | None = None
    phase: Phase | None = None
    share: float | None = None
    grows: bool = False
    subject: str = ""
    single: bool = False
    ask: Literal["", "rarer", "drop"] = ""
    statutory: bool = False


@cache
def library() -> dict[Kind, tuple[Entry, ...]]:
    tables = tomllib.loads(files("reqcore.price").joinpath("library.toml").read_text("utf-8"))
    return {kind: tuple(map(_entry, tables[kind])) for kind in Kind}


def entry_for(deliverable: Deliverable) -> Entry:
    return find_entry(deliverable.kind, deliverable.frequency.value.label, deliverable.name)


@lru_cache(maxsize=16_384)
def find_entry(kind: Kind, frequency: str, name: str) -> Entry:
    text = " ".join([frequency, *name[:LONGEST_MATCH].lower().split()])
    return next(entry for entry in library()[kind] if entry.match.search(text))


def _entry(table: dict[str, Any]) -> Entry:
    readers: dict[str, Any] = {
        "match": re.compile,
        "roles": lambda roles: tuple(Role(*role) for role in roles.items()),
        "usual": LABELS.__getitem__,
        "phase": Phase,
        **dict.fromkeys(("minutes", "yearly", "count"), lambda points: Range(*map(float, points))),
    }
    return Entry(**table | {key: read(table[key]) for key, read in readers.items() if key in table})
