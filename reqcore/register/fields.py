"""The fields of a row that people can set, and the one way in which an edit changes a row.

The command line's options, the Slack form, the workbook, typed registers, JSON, Word and the
differences between revisions all follow FIELDS.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from reqcore.catalogue.types import TYPES
from reqcore.model.bids import Edit
from reqcore.model.duties import Cited, Deliverable, Kind, Phase, Terms
from reqcore.model.effort import Effort
from reqcore.model.frequency import Frequency
from reqcore.tables.notation import format_number, format_range, format_roles, format_time

BY_A_PERSON = "set by a person"


class Notation(Enum):
    """How a field's value is typed and shown. inputs/edits.py has the parser of each."""

    TEXT = auto()
    TYPE = auto()
    KIND = auto()
    FREQUENCY = auto()
    PHASE = auto()
    YES_OR_NO = auto()
    COUNT = auto()
    TIME = auto()
    SHARE = auto()
    ROLES = auto()
    AMOUNT = auto()


_FORMATS: dict[Notation, Callable[[Any], str]] = {
    Notation.YES_OR_NO: lambda answer: "yes" if answer else "no",
    Notation.COUNT: format_range,
    Notation.TIME: format_time,
    Notation.SHARE: lambda share: f"{100 * share:g}%",
    Notation.ROLES: format_roles,
    Notation.AMOUNT: format_number,
}
_CHOICES: dict[Notation, dict[str, str]] = {
    Notation.TYPE: {it.id: it.title for it in sorted(TYPES.values(), key=lambda it: it.title)},
    Notation.KIND: {kind: kind.capitalize() for kind in Kind},
    Notation.PHASE: {it: it.capitalize() for it in Phase} | {Phase.JOB: "The whole job"},
    Notation.YES_OR_NO: {"yes": "Yes", "no": "No"},
}


@dataclass(frozen=True, slots=True)
class Field:
    name: str  # of an attribute of Edit, and of one of Deliverable, its Terms or its Effort
    title: str  # heads its column and labels it in a form
    notation: Notation
    help: str
    headers: str = ""  # others that it has in a typed register, best first and parted by commas
    empty: str = ""  # what it means to have no value; a row must have one where this is not given
    confirms: bool = True  # whoever sets it has judged that the duty is real
    detail: bool = False  # documents print it with the row's citations

    @property
    def key(self) -> str:
        """As people type its name."""
        return self.name.replace("_", "-")

    @property
    def choices(self) -> Mapping[str, str]:
        """The values that it can have, each with its label, if they can be listed."""
        return _CHOICES.get(self.notation, {})

    def held(self, row: Deliverable) -> Any:
        """Its value with the contract's words, where it has any; None if it is empty."""
        holder = next(it for it in (row.terms, row.effort, row) if hasattr(it, self.name))
        held = getattr(holder, self.name)
        return None if held in ("", ()) else held

    def value(self, row: Deliverable) -> Any:
        held = self.held(row)
        return held.value if isinstance(held, Cited) else held

    def format(self, value: Any) -> str:
        return "" if value is None else _FORMATS.get(self.notation, str)(value)

    def text(self, row: Deliverable) -> str:
        """As it would be typed."""
        return self.format(self.value(row))


_ESTIMATED = "Estimated"
_UNSTATED = "Not stated"
_FIELDS = (
    Field(
        "name",
        "Name",
        Notation.TEXT,
        "Such as: Daily site report.",
        "report, report name, deliverable, title, description, item",
        confirms=False,
    ),
    Field(
        "type",
        "Type",
        Notation.TYPE,
        "What it is, such as daily-report. This picks its effort, and sets its kind.",
    ),
    Field("kind", "Kind", Notation.KIND, "A report, submittal or notice."),
    Field(
        "frequency",
        "Frequency",
        Notation.FREQUENCY,
        "Such as daily, every 2 weeks, twice a month, once or per event.",
        "freq, how often, period, interval, cadence",
    ),
    Field(
        "applies",
        "Applies",
        Notation.YES_OR_NO,
        "Whether the row is in the price: yes or no.",
        "include, included, priced",
        empty="Unless it has a condition",
    ),
    Field(
        "count",
        "Count",
        Notation.COUNT,
        "Submissions in the whole job, such as 12, 5-20 or 10/20/40.",
        "submissions, quantity, qty, occurrences",
        empty=_ESTIMATED,
    ),
    Field(
        "minutes",
        "Minutes",
        Notation.TIME,
        "The whole team's time for one submission, such as 90, 45/60/120 or 2-3 h.",
        empty=_ESTIMATED,
    ),
    Field(
        "chance",
        "Chance",
        Notation.SHARE,
        "That the duty will be enforced, such as 50%.",
        "probability, confidence",
        empty=_ESTIMATED,
    ),
    Field(
        "direct_cost",
        "Direct cost",
        Notation.AMOUNT,
        "Money spent on each submission, such as a laboratory's fee, in the bid's currency.",
        "direct cost each, direct costs",
        empty="None",
        detail=True,
    ),
    Field(
        "roles",
        "Roles",
        Notation.ROLES,
        "Who does the work, such as: scheduler; 2 superintendent.",
        "role, resources, team, who, prepared by, responsible",
        empty=_ESTIMATED,
    ),
    Field(
        "share",
        "Active share",
        Notation.SHARE,
        "The part of the job for which the duty runs, such as 40%.",
        "share, share of job",
        empty=_ESTIMATED,
    ),
    Field(
        "condition",
        "Condition",
        Notation.TEXT,
        "What the duty hangs on, such as daywork. That keeps it out of the price.",
        "only if",
        empty="Always",
    ),
    Field(
        "phase",
        "Phase",
        Notation.PHASE,
        "The part of the job in which the duty runs, such as commissioning.",
        empty="As is usual for its type",
    ),
    Field(
        "package",
        "Package",
        Notation.TEXT,
        "The row that it is produced with, such as R3.",
        "part of, produced with",
        empty="On its own",
    ),
    Field(
        "recipient",
        "Recipient",
        Notation.TEXT,
        "Who receives it, such as the Engineer.",
        "send to, submitted to",
        empty=_UNSTATED,
        detail=True,
    ),
    Field(
        "deadline",
        "Deadline",
        Notation.TEXT,
        "When it is due, such as: by the fifth of the month.",
        empty=_UNSTATED,
        detail=True,
    ),
    Field(
        "penalty",
        "Penalty",
        Notation.TEXT,
        "What is lost if it is late, such as: payment is withheld.",
        empty=_UNSTATED,
        detail=True,
    ),
    Field(
        "note",
        "Note",
        Notation.TEXT,
        "For your team. The client's copy never holds it.",
        "notes",
        empty="None",
        confirms=False,
        detail=True,
    ),
)
FIELDS: Mapping[str, Field] = {field.name: field for field in _FIELDS}


def as_typed(row: Deliverable) -> dict[str, str]:
    """Each field's text, by its key; empty where the row has no value or pricing fills it in."""
    return {field.key: field.text(row) for field in FIELDS.values()}


def edit_of(values: Mapping[str, Any]) -> Edit:
    """The edit that a person makes by giving these fields, where None empties one."""
    cleared = tuple(name for name in FIELDS if name in values and values[name] is None)
    return Edit(**values, cleared=cleared, confirms=any(FIELDS[name].confirms for name in values))


def values_of(edit: Edit) -> dict[str, Any]:
    """The fields that an edit gives, with None for those that it empties."""
    given = {name: getattr(edit, name) for name in FIELDS}
    return {name: it for name, it in given.items() if it is not None or name in edit.cleared}


def edited(row: Deliverable, edits: Iterable[Edit]) -> Deliverable:
    for edit in edits:
        if edit.type and edit.type != row.type:
            row = replace(row, kind=TYPES[edit.type].kind)
        for name, value in values_of(edit).items():  # a frequency comes before its count
            row = _retimed(row, value) if name == "frequency" else _with(row, FIELDS[name], value)
        if edit.confirms:
            row = replace(row, confirmed=True)
    return row


def _retimed(row: Deliverable, frequency: Frequency) -> Deliverable:
    """Even the frequency that the row has is news, since it settles any doubt."""
    is_new = frequency != row.frequency.value
    if is_new:  # an earlier count would hide the change
        row = replace(row, effort=replace(row.effort, count=None))
    if is_new or not row.frequency.citation:
        row = replace(row, frequency=Cited(frequency, BY_A_PERSON))
    return replace(row, conflicts=(), rivals=(), ambiguous=False)


def _with(row: Deliverable, field: Field, value: Any) -> Deliverable:
    name = field.name
    if value == field.value(row):  # so that it keeps its citation
        return row
    if hasattr(Terms, name):
        return replace(row, terms=_set(row.terms, name, value and Cited(value, BY_A_PERSON)))
    if hasattr(Effort, name):
        return replace(row, effort=_set(row.effort, name, value))
    changed: Deliverable = _set(row, name, value)
    return changed


def _set(holder: Any, name: str, value: Any) -> Any:
    default = holder.__dataclass_fields__[name].default
    return replace(holder, **{name: default if value is None else value})
