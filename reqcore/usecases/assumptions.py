"""A bid's assumptions, and the defaults that a channel's new bids start from."""

from dataclasses import replace

from reqcore.inputs.settings import parse_settings, setting_values
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.model.pricing import AMOUNTS, Assumed, Assumptions, History
from reqcore.store import bids, channels
from reqcore.text import listed, shorten
from reqcore.usecases.actuals import channel_actuals
from reqcore.usecases.desk import Desk, Outcome, find
from reqcore.usecases.revise import MAX_SUMMARY, revise


def assume(desk: Desk, bid: str, text: str) -> Outcome:
    """Apply settings such as "months 18 rate 85 currency EUR"."""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    if not lines:
        raise InvalidInputError("There is nothing to set. Give a setting, such as: months 18.")

    entry = Entry(shorten(f"Set {', '.join(lines)}", MAX_SUMMARY))
    return revise(desk, bid, lambda record: with_settings(entry, text, record.analysis.assumptions))


def with_settings(entry: Entry, text: str, before: Assumptions) -> Entry:
    """The entry with the values of any settings that were typed with it."""
    if not text:
        return entry
    assumed = parse_settings([("", text)], before)
    if lost := _lost_amounts(assumed, before):
        note = f"Nothing is converted, so give these again in the new currency: {lost}."
        entry = replace(entry, notes=(*entry.notes, note))
    currency = assumed.over(before).currency
    if currency and (assumed.roles or set(AMOUNTS).intersection(assumed.fields)):
        # An amount keeps the currency that it was given in, whatever is undone later.
        values = replace(assumed.values, currency=currency)
        assumed = replace(assumed, values=values, fields=(*assumed.fields, "currency"))
    return replace(entry, settings=assumed)


def _lost_amounts(assumed: Assumed, before: Assumptions) -> str:
    """The settings that a change of currency takes away, as they would be typed."""
    if not assumed.changes_currency_of(before):
        return ""
    keys = [name.replace("_", " ") for name in AMOUNTS if name not in assumed.fields]
    keys += (f"rate {it.role}" for it in before.rates if it.role not in assumed.roles)
    was = setting_values(before)
    return listed([f"{key} {was[key]} {before.currency}" for key in keys if was[key]])


def current(desk: Desk, bid: str) -> Assumptions:
    with desk.store.reading():
        return bids.load_assumptions(desk.store, find(desk, bid).id)


def defaults(desk: Desk) -> Assumptions:
    return channels.load_defaults(desk.store, desk.channel)


def save_defaults(desk: Desk, bid: str) -> Assumptions:
    """Make the bid's rates, currency and calendar the channel's."""
    with desk.store.writing():
        lasting = replace(_lasting(current(desk, bid)), norms=defaults(desk).norms)
        channels.save_defaults(desk.store, desk.channel, lasting)
    return lasting


def set_defaults(desk: Desk, text: str) -> Assumptions:
    with desk.store.writing():
        before = defaults(desk)
        assumed = parse_settings([("", text)], before)
        if lost := _lost_amounts(assumed, before):  # defaults have no undo
            raise InvalidInputError(
                f"Nothing is converted. With the new currency, give or unset these: {lost}."
            )
        wanted = assumed.over(before)
        if wanted != _lasting(wanted):
            raise InvalidInputError(
                "Duration, start, value, crew and project name belong to one bid. Set them there."
            )
        channels.save_defaults(desk.store, desk.channel, wanted)
    return wanted


def reprice(desk: Desk, bid: str) -> Outcome:
    """Price again, with the channel's norms and recorded effort as they are today."""
    summary = "Priced again with today's norms and history"
    entry = Entry(summary, history=channel_history(desk), norms=defaults(desk).norms)
    return revise(desk, bid, lambda _: entry)


def with_defaults(desk: Desk, first: Entry, text: str) -> Entry:
    """A new bid starts from the channel's defaults, norms and history, as they are today."""
    base = first.defaults or defaults(desk)
    norms = base.norms or defaults(desk).norms
    first = replace(first, defaults=base, history=channel_history(desk), norms=norms)
    return with_settings(first, text, base)


def channel_history(desk: Desk) -> tuple[History, ...]:
    from reqcore.price.actuals import fit_history

    return fit_history(channel_actuals(desk))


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
        project="",
        history=(),
    )
