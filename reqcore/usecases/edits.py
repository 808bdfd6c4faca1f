"""A row's fields as people type them."""

from collections.abc import Callable, Mapping
from typing import Any

from reqcore.inputs import values
from reqcore.model.bids import Edit
from reqcore.model.duties import Deliverable
from reqcore.model.errors import InvalidInputError
from reqcore.text import clean, listed, quoted

MAX_TEXT = 200
_EMPTY = ("", "none", "default")
_REQUIRED = ("name", "kind", "frequency")


class FieldError(InvalidInputError):
    """One field of a row makes no sense."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field


def _text(typed: str) -> str:
    if len(typed) > MAX_TEXT:
        raise InvalidInputError(f"it is over {MAX_TEXT} characters. Shorten it.")
    return clean(typed)


_PARSERS: dict[str, Callable[[str], object]] = {
    "name": _text,
    "kind": values.parse_kind,
    "frequency": values.require_frequency,
    "condition": _text,
    "phase": values.parse_phase,
    "applies": values.parse_yes,
    "count": values.parse_count,
    "share": values.parse_share,
    "roles": values.parse_roles,
    "minutes": values.parse_minutes,
}
FIELDS = (*_PARSERS, "package")


def parse_edit(typed: Mapping[str, str]) -> Edit:
    """A package names another row, so only its emptying shows in the result."""
    parsed: dict[str, Any] = {}
    cleared = []
    for field, text in typed.items():
        if field not in FIELDS:
            raise FieldError(quoted(field), f"a row has no such field. It has {listed(FIELDS)}.")
        if clean(text).strip().lower() in _EMPTY:
            if field in _REQUIRED:
                raise FieldError(field, "a row must have one.")
            cleared.append(field)
        elif field in _PARSERS:
            try:
                parsed[field] = _PARSERS[field](text.strip())
            except InvalidInputError as error:
                raise FieldError(field, str(error)) from None
    return Edit(**parsed, cleared=tuple(cleared))


def as_typed(row: Deliverable) -> dict[str, str]:
    """Each field as `parse_edit` reads it back; empty where pricing fills it in."""
    terms, effort = row.terms, row.effort
    return {
        "name": row.name,
        "kind": row.kind.value,
        "frequency": str(row.frequency.value),
        "condition": terms.condition.value if terms.condition else "",
        "phase": terms.phase.value.value if terms.phase else "",
        "applies": {True: "yes", False: "no", None: ""}[row.applies],
        "count": values.format_range(effort.count) if effort.count else "",
        "share": "" if effort.share is None else f"{100 * effort.share:g}%",
        "roles": values.format_roles(effort.roles),
        "minutes": values.format_range(effort.minutes) if effort.minutes else "",
        "package": row.package or "",
    }


def edit_between(old: Deliverable, new: Deliverable) -> Edit:
    """The edit that turns one row into the other."""
    was, now = _values(old), _values(new)
    changed = {field: value for field, value in now.items() if value != was[field]}
    cleared = [field for field, value in changed.items() if value is None]
    cleared += ["package"] if old.package and not new.package else []
    return Edit(**changed, cleared=tuple(cleared))


def _values(row: Deliverable) -> dict[str, Any]:
    terms, effort = row.terms, row.effort
    return {
        "name": row.name,
        "kind": row.kind,
        "frequency": row.frequency.value,
        "condition": terms.condition and terms.condition.value,
        "phase": terms.phase and terms.phase.value,
        "applies": row.applies,
        "confidence": row.confidence,
        "count": effort.count,
        "share": effort.share,
        "roles": effort.roles or None,
        "minutes": effort.minutes,
    }
