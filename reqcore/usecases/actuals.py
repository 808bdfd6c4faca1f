"""The minutes that the team has recorded, which later prices draw on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reqcore.catalogue.types import TYPES
from reqcore.model.pricing import Actual
from reqcore.read.sources import Source
from reqcore.store import bids, channels, tracking
from reqcore.text import listed, plural
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.desk import Desk


@dataclass(frozen=True, slots=True)
class Imported:
    records: int
    new: int  # the others were already in the channel's history
    reports: tuple[str, ...]  # each name, with the type that it was given

    @property
    def summary(self) -> str:
        return (
            f"{plural(self.records, 'record')}, {self.new:,} of them new, for"
            f" {listed(self.reports, 10)}.\nNew bids use them. For an older one, use reprice."
        )


def import_actuals(desk: Desk, file: Source, replacing: bool = False) -> Imported:
    """Add recorded minutes to the channel's history.

    A log that has grown is sent again whole, so a line that is already held counts once.
    """
    from reqcore.inputs.actuals import read_actuals

    sent = read_actuals(table_bytes(file), file.name)
    with desk.store.writing():
        if replacing:
            _forget_job_times(desk)
        held = () if replacing else channels.load_actuals(desk.store, desk.channel)
        kept = _without_resent(held, sent)
        by_line = {it.line: it for it in sent}
        fresh = Counter(it.line for it in sent) - Counter(it.line for it in kept)
        new = [by_line[line] for line in fresh.elements()]
        channels.save_actuals(desk.store, desk.channel, (*kept, *new))
    types = (f"{it.name} as {it.type}" for it in sent)
    return Imported(len(sent), len(kept) + len(new) - len(held), tuple(dict.fromkeys(types)))


def _without_resent(held: Sequence[Actual], sent: Sequence[Actual]) -> list[Actual]:
    """Release 0.1 kept no lines, so its records give way only to a file that holds them all."""
    names = {it.name for it in sent}
    old = Counter(_figures(it) for it in held if not it.line and it.name in names)
    is_resent = old <= Counter(map(_figures, sent))
    return [it for it in held if it.line or not (is_resent and it.name in names)]


def _figures(actual: Actual) -> Actual:
    return replace(actual, type="", period=None, line="")


def forget_actuals(desk: Desk) -> int:
    """Empty the channel's history. Bids that were priced with it stay as they are."""
    with desk.store.writing():
        held = channels.load_actuals(desk.store, desk.channel)
        channels.save_actuals(desk.store, desk.channel, ())
        forgotten = len(held) + _forget_job_times(desk)
    desk.store.scrub()
    return forgotten


def channel_actuals(desk: Desk) -> list[Actual]:
    """Those that were imported, and the times of what was marked as done on awarded bids."""
    with desk.store.reading():
        won = [it for it, _ in bids.listing(desk.store, desk.channel) if it.awarded]
        timed = [actual for bid in won for actual in _job_times(desk, bid.id)]
        return [*channels.load_actuals(desk.store, desk.channel), *timed]


def _job_times(desk: Desk, bid: str) -> list[Actual]:
    """They go by their types' titles, since later bids keep them after this one is deleted."""
    job = bids.load_assumptions(desk.store, bid)
    size = job.contract_value, job.crew
    return [
        Actual(TYPES[it.type].title, it.minutes, bid, *size, it.type, it.period)
        for it in tracking.load_done(desk.store, bid)
        if it.minutes and not (it.carrier or it.forgotten)  # a part's share was never measured
    ]


def _forget_job_times(desk: Desk) -> int:
    """Each job keeps them as what it has spent."""
    count = 0
    for bid, _ in bids.listing(desk.store, desk.channel):
        if done := tracking.load_done(desk.store, bid.id):
            count += len(_job_times(desk, bid.id))
            tracking.save_done(desk.store, bid.id, [replace(it, forgotten=True) for it in done])
    return count
