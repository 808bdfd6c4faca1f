"""A bid's assumptions, and the defaults that a channel's new bids start from."""

from dataclasses import replace

from reqcore.inputs.settings import apply_settings
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.model.pricing import Assumptions, History
from reqcore.store import bids, channels
from reqcore.store.bids import Record
from reqcore.text import shorten
from reqcore.usecases.desk import Desk, Outcome, find
from reqcore.usecases.revise import revise

_MAX_SUMMARY = 200


def assume(desk: Desk, bid: str, text: str) -> Outcome:
    """Apply settings such as "months 18 rate 85 currency EUR"."""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    if not lines:
        raise InvalidInputError("There is nothing to set. Give a setting, such as: months 18.")

    def plan(record: Record) -> Entry:
        apply_settings(record.analysis.assumptions, text)  # refuse nonsense before it is logged
        return Entry(shorten(f"Set {', '.join(lines)}", _MAX_SUMMARY), settings=(text,))

    return revise(desk, bid, plan)


def current(desk: Desk, bid: str) -> Assumptions:
    with desk.store.reading():
        return bids.load_assumptions(desk.store, find(desk, bid).id)


def defaults(desk: Desk) -> Assumptions:
    return channels.load_defaults(desk.store, desk.channel)


def save_defaults(desk: Desk, bid: str) -> Assumptions:
    """Make the bid's rates, currency and calendar the channel's."""
    lasting = _lasting(current(desk, bid))
    channels.save_defaults(desk.store, desk.channel, lasting)
    return lasting


def set_defaults(desk: Desk, text: str) -> Assumptions:
    with desk.store.writing():
        wanted = apply_settings(defaults(desk), text)
        if wanted != _lasting(wanted):
            raise InvalidInputError(
                "Duration, start, contract value and crew belong to one bid. Set them on the bid."
            )
        channels.save_defaults(desk.store, desk.channel, wanted)
    return wanted


def reprice(desk: Desk, bid: str) -> Outcome:
    """Price again, with the channel's recorded effort and the library as they are today."""
    history = channel_history(desk)
    return revise(desk, bid, lambda _: Entry("Priced again with today's history", history=history))


def with_defaults(desk: Desk, first: Entry) -> Entry:
    """A new bid starts from the channel's defaults and history, and later ones do not move it."""
    return replace(first, defaults=first.defaults or defaults(desk), history=channel_history(desk))


def channel_history(desk: Desk) -> tuple[History, ...]:
    from reqcore.price.history import fit_history

    return fit_history(channels.load_actuals(desk.store, desk.channel))


def _lasting(assumptions: Assumptions) -> Assumptions:
    """Without what is true of one job only."""
    return replace(
        assumptions,
        months=None,
        working_days=None,
        stated_months=None,
        start=None,
        contract_value=None,
        crew=None,
        history=(),
    )
