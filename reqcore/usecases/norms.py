"""A channel's own effort, roles and cost code for each type, which its later bids use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqcore.catalogue.types import TYPES, other_type, type_for
from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Norm
from reqcore.price.norms import slot_of
from reqcore.read.sources import Source
from reqcore.render.basis import priced_rows
from reqcore.store import channels
from reqcore.usecases import bids
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.assumptions import defaults
from reqcore.usecases.desk import Desk


def current(desk: Desk) -> tuple[Norm, ...]:
    return defaults(desk).norms


def import_norms(desk: Desk, file: Source) -> tuple[Norm, ...]:
    """A type's lines replace its norms. Types that the file does not list keep theirs."""
    from reqcore.inputs.norms import read_norms

    sent = read_norms(table_bytes(file), file.name)
    with desk.store.writing():
        listed = {norm.type for norm in sent}
        return _save(desk, [*(it for it in current(desk) if it.type not in listed), *sent])


def save_from_bid(desk: Desk, bid: str) -> tuple[Norm, ...]:
    """Make norms of the minutes and roles that people gave in a bid. Cost codes stay."""
    analysis = bids.show(desk, bid)
    if not (own := list(_own_figures(analysis))):
        raise InvalidInputError(
            f"{analysis.bid.name} has no minutes or roles of your own on a row of a "
            "particular type. Edit its costliest rows first."
        )
    with desk.store.writing():
        norms = {slot_of(it): it for it in current(desk)}
        for norm in own:
            was = norms.get(slot_of(norm), norm)
            timed = norm if norm.minutes else was
            norms[slot_of(norm)] = replace(timed, roles=norm.roles or was.roles, code=was.code)
        return _save(desk, list(norms.values()))


def _own_figures(analysis: Analysis) -> Iterator[Norm]:
    """The costliest row comes last, to speak for its type. A part's minutes are no report's."""
    types = {row.id: row.type for row in analysis.deliverables}
    for row, _ in sorted(priced_rows(analysis), key=lambda pair: pair[1].hours):
        entry, effort, period = type_for(row), row.effort, row.frequency.value
        is_part = row.package and not (entry.whole and types.get(row.package) != row.type)
        minutes = None if is_part else effort.minutes
        if entry.id != other_type(entry.kind) and (minutes or effort.roles):
            is_unusual = minutes and period.per_year and period != entry.usual
            yield Norm(entry.id, minutes, period if is_unusual else None, effort.roles)


def _save(desk: Desk, norms: Sequence[Norm]) -> tuple[Norm, ...]:
    kept = tuple(it for type_id in TYPES for it in norms if it.type == type_id and not it.is_empty)
    channels.save_defaults(desk.store, desk.channel, replace(defaults(desk), norms=kept))
    return kept
