"""A channel's norms, as an answer and as a table to edit."""

from collections.abc import Sequence

from reqcore.catalogue.types import TYPES, Type
from reqcore.inputs.registers import POINTS
from reqcore.model.pricing import Norm
from reqcore.render.answer import Answer, Line
from reqcore.render.formatting import three_point
from reqcore.render.marks import INTERNAL_MARK
from reqcore.tables.notation import format_roles
from reqcore.tables.write import table_file
from reqcore.text import plural

FILE_NAME = "norms.xlsx"


def listing(norms: Sequence[Norm], advice: str) -> Answer:
    """`advice` says how to change them, in the front end's own commands."""
    if not norms:
        return Answer(None, "There are no norms here, so bids use the catalogue.", notes=(advice,))
    headline = f"New bids here use your norms for {plural(len(norms), 'type')}"
    return Answer(None, headline, items=tuple(map(_line, norms)), notes=(advice,))


def _line(norm: Norm) -> Line:
    entry = TYPES[norm.type]
    period = norm.period or entry.usual
    each = f" when {period}" if period else ""
    cells = (
        f"{three_point(norm.minutes)} min{each}" if norm.minutes else "the catalogue's minutes",
        format_roles(norm.roles) or "the catalogue's roles",
        f"code {norm.code}" if norm.code else "",
    )
    return Line("", entry.title, cells)


def table(norms: Sequence[Norm], name: str = FILE_NAME) -> bytes:
    """A line for each type, the usual ones first. Only a firm's own figures are filled in."""
    own = {norm.type: norm for norm in norms}
    covers = f"What the type covers. {INTERNAL_MARK}"
    header = "Type", "Period", *POINTS, "Roles", "Cost code", "Where left empty", covers
    entries = sorted(TYPES.values(), key=lambda entry: not entry.checked)
    return table_file([header, *(_cells(it, own.get(it.id, Norm(it.id))) for it in entries)], name)


def _cells(entry: Type, norm: Norm) -> tuple[str | float, ...]:
    source = "published" if entry.source else "placeholder"
    roles = ", ".join(role.name for role in entry.roles)
    return (
        entry.title,
        str(norm.period or entry.usual or ""),
        *(norm.minutes or ("", "", "")),
        format_roles(norm.roles),
        norm.code,
        f"{three_point(entry.minutes)} min ({source}); {roles}",
        entry.covers,
    )
