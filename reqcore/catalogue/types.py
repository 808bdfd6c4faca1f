"""The catalogue of types, as types.toml gives it."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from reqcore.model.duties import Deliverable, Finding, Kind, Occasion, Phase
from reqcore.model.effort import Range, Role
from reqcore.model.frequency import LABELS, Frequency


@dataclass(frozen=True, slots=True, eq=False)
class Type:
    """types.toml describes the fields."""

    id: str
    title: str
    noun: str
    kind: Kind
    covers: str
    minutes: Range
    roles: tuple[Role, ...]
    also: tuple[str, ...] = ()
    rows: Literal["one", "per period", "many"] = "many"
    checked: bool = False
    customary: bool = False
    whole: bool = False
    goes_with: str = ""
    occasion: Occasion | None = None
    called: tuple[str, ...] = ()
    contingency: str = ""
    trade: Range | None = None
    source: str = ""
    note: str = ""
    usual: Frequency | None = None
    yearly: Range | None = None
    count: Range | None = None
    phase: Phase | None = None
    share: float | None = None
    grows: bool = False
    subject: str = ""
    ask: Literal["", "rarer", "drop"] = ""
    statutory: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.title, *self.also

    def hours_a_year(self, per_year: float | None = None) -> float:
        """Roughly, to tell a costly deliverable from a cheap one before anything is priced."""
        return self.minutes.likely / 60 * (per_year or (self.usual and self.usual.per_year) or 1)


_READERS: dict[str, Callable[[Any], Any]] = {
    "kind": Kind,
    "also": tuple,
    "occasion": Occasion,
    "called": tuple,
    "roles": lambda roles: tuple(Role(*role) for role in roles.items()),
    "usual": LABELS.__getitem__,
    "phase": Phase,
    **dict.fromkeys(
        ("minutes", "trade", "yearly", "count"), lambda points: Range(*map(float, points))
    ),
}


def _type(type_id: str, table: dict[str, Any]) -> Type:
    read = {key: reader(table[key]) for key, reader in _READERS.items() if key in table}
    return Type(type_id, **table | read)


TEXT = Path(__file__).with_name("types.toml").read_text("utf-8")
_TABLES = tomllib.loads(TEXT)
TYPES: Mapping[str, Type] = {type_id: _type(type_id, table) for type_id, table in _TABLES.items()}


def other_type(kind: Kind) -> str:
    """The type of whatever fits no other of its kind."""
    return f"other-{kind}"


def type_for(row: Deliverable | Finding) -> Type:
    return TYPES[row.type or other_type(row.kind)]
