"""A channel's own effort, roles and cost code for each type, which its later bids use."""

from collections.abc import Iterable
from dataclasses import replace

from reqcore.catalogue.types import TYPES, other_type, type_for
from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Norm
from reqcore.read.sources import Source
from reqcore.store import channels
from reqcore.usecases import bids
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.assumptions import defaults
from reqcore.usecases.desk import Desk


def current(desk: Desk) -> tuple[Norm, ...]:
    return defaults(desk).norms


def import_norms(desk: Desk, file: Source) -> tuple[Norm, ...]:
    """Each line replaces its type's norm. Types that the file does not list keep theirs."""
    from reqcore.inputs.norms import read_norms

    sent = read_norms(table_bytes(file), file.name)
    with desk.store.writing():
        return _save(desk, sent)


def save_from_bid(desk: Desk, bid: str) -> tuple[Norm, ...]:
    """Make norms of the minutes and roles that people gave in a bid. Cost codes stay."""
    analysis = bids.show(desk, bid)
    with desk.store.writing():
        held = {norm.type: norm for norm in current(desk)}
        learnt = _own_figures(analysis, held)
        if not learnt:
            raise InvalidInputError(
                f"{analysis.bid.name} has no minutes or roles of your own on a row of a "
                "particular type. Edit its costliest rows first."
            )
        return _save(desk, learnt)


def _own_figures(analysis: Analysis, held: dict[str, Norm]) -> list[Norm]:
    """The costliest row speaks for its type, and a part's minutes are no whole report's."""
    pairs = zip(analysis.deliverables, analysis.estimate.rows, strict=True)
    types = {row.id: row.type for row in analysis.deliverables}
    norms: dict[str, Norm] = {}
    for row, _ in sorted(pairs, key=lambda pair: pair[1].hours):
        entry, effort = type_for(row), row.effort
        is_part = row.package and not (entry.whole and types.get(row.package) != row.type)
        minutes = None if is_part else effort.minutes
        if entry.id == other_type(entry.kind) or not (minutes or effort.roles):
            continue
        norm = norms.get(entry.id) or held.get(entry.id, Norm(entry.id))
        if minutes:
            period = row.frequency.value
            is_unusual = period.per_year and period != entry.usual
            norm = replace(norm, minutes=minutes, period=period if is_unusual else None)
        norms[entry.id] = replace(norm, roles=effort.roles or norm.roles)
    return list(norms.values())


def _save(desk: Desk, norms: Iterable[Norm]) -> tuple[Norm, ...]:
    before = defaults(desk)
    by_type = {norm.type: norm for norm in (*before.norms, *norms)}
    kept = tuple(by_type[it] for it in TYPES if by_type.get(it, Norm(it)) != Norm(it))
    channels.save_defaults(desk.store, desk.channel, replace(before, norms=kept))
    return kept
