"""What a channel keeps from bid to bid: its default assumptions and its recorded effort."""

from collections.abc import Sequence
from dataclasses import astuple

from msgspec.json import decode

from reqcore.model.bids import Channel
from reqcore.model.pricing import Actual, Assumptions
from reqcore.store.database import Store, encode


def load_defaults(store: Store, channel: Channel) -> Assumptions:
    row = store.db.execute(
        "SELECT assumptions FROM defaults WHERE workspace = ? AND channel = ?", astuple(channel)
    ).fetchone()
    return decode(row[0], type=Assumptions) if row else Assumptions()


def save_defaults(store: Store, channel: Channel, assumptions: Assumptions) -> None:
    with store.writing() as db:
        db.execute(
            "INSERT OR REPLACE INTO defaults VALUES (?, ?, ?)",
            (*astuple(channel), encode(assumptions)),
        )


def load_actuals(store: Store, channel: Channel) -> tuple[Actual, ...]:
    row = store.db.execute(
        "SELECT actuals FROM actuals WHERE workspace = ? AND channel = ?", astuple(channel)
    ).fetchone()
    return decode(row[0], type=tuple[Actual, ...]) if row else ()


def save_actuals(store: Store, channel: Channel, actuals: Sequence[Actual]) -> None:
    with store.writing() as db:
        db.execute(
            "INSERT OR REPLACE INTO actuals VALUES (?, ?, ?)", (*astuple(channel), encode(actuals))
        )
