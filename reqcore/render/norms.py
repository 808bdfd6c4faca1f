"""A channel's norms, as an answer and as a table to edit."""

from collections.abc import Sequence

from reqcore.catalogue.types import TYPES, Type
from reqcore.inputs.registers import POINTS
from reqcore.model.effort import Range
from reqcore.model.pricing import Norm
from reqcore.render.answer import Answer, Line, lines
from reqcore.render.formatting import three_point, time_taken
from reqcore.render.marks import INTERNAL_MARK
from reqcore.tables.notation import format_roles
from reqcore.tables.write import table_file
from reqcore.text import dotted, plural

FILE_NAME = "norms.xlsx"
_NONE = "There are no norms here, so bids use the catalogue."
_CODE = "Cost code"


def listing(norms: Sequence[Norm], advice: str, before: Sequence[Norm] = ()) -> Answer:
    """`advice` says how to change them, in the front end's own commands.

    Norms have no undo, so those of `before` that have gone are given, to be typed again.
    """
    gone = (_line(it) for it in before if it not in norms)
    was = lines("Replaced or removed", *(dotted(it.title, *it.cells) for it in gone))
    types = plural(len({it.type for it in norms}), "type")
    headline = f"New bids here use your norms for {types}" if norms else _NONE
    return Answer(None, headline, (was,), tuple(map(_line, norms)), (advice,))


def _line(norm: Norm) -> Line:
    entry = TYPES[norm.type]
    period = norm.period or entry.usual
    each = f" when {period}" if period else ""
    cells = (
        f"{time_taken(norm.minutes)}{each}" if norm.minutes else "the catalogue's minutes",
        format_roles(norm.roles) or "the catalogue's roles",
        f"code {norm.code}" if norm.code else "",
    )
    return Line("", entry.title, cells)


def table(norms: Sequence[Norm], name: str = FILE_NAME) -> bytes:
    """A line for each type, the usual ones first. Only a firm's own figures are filled in."""
    covers = f"What the type covers. {INTERNAL_MARK}"
    header = "Type", "Period", *POINTS, "Roles", _CODE, "Where left empty", covers
    entries = sorted(TYPES.values(), key=lambda entry: not entry.checked)
    rows = (
        _cells(entry, norm)
        for entry in entries
        for norm in [it for it in norms if it.type == entry.id] or [Norm(entry.id)]
    )
    return table_file([header, *rows], name, typed_as_text=[header.index(_CODE)])


def _cells(entry: Type, norm: Norm) -> tuple[str | float, ...]:
    source = "published" if entry.source else "placeholder"
    roles = ", ".join(role.name for role in entry.roles)
    return (
        entry.title,
        str(norm.period or entry.usual or ""),
        *_points(norm.minutes),
        format_roles(norm.roles),
        norm.code,
        f"{three_point(entry.minutes)} min ({source}); {roles}",
        entry.covers,
    )


def _points(minutes: Range | None) -> tuple[str | float, ...]:
    """One figure fills one cell, so that it is changed in one."""
    if minutes and minutes.minimum != minutes.maximum:
        return tuple(minutes)
    return "", minutes.likely if minutes else "", ""
