"""What a channel keeps from bid to bid: its defaults, its recorded effort, the bot's marks."""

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


def load_mark(store: Store, channel: Channel, name: str) -> str:
    """A small fact that the bot has noted about the channel, or "" if there is none."""
    query = "SELECT value FROM marks WHERE (workspace, channel, name) = (?, ?, ?)"
    row = store.db.execute(query, (*astuple(channel), name)).fetchone()
    return str(row[0]) if row else ""


def save_mark(store: Store, channel: Channel, name: str, value: str) -> None:
    with store.writing() as db:
        db.execute(
            "INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)", (*astuple(channel), name, value)
        )


def marked(store: Store, name: str) -> list[Channel]:
    rows = store.db.execute("SELECT workspace, channel FROM marks WHERE name = ?", [name])
    return [Channel(*row) for row in rows]


def change_id(store: Store, channel: Channel, new_id: str) -> None:
    """Carry everything that a channel has over to its new id."""
    with store.writing() as db:
        for table in db.tables:
            if {"workspace", "channel"} <= set(table.columns_dict):
                db.execute(
                    f"UPDATE OR IGNORE {table.name} SET channel = ?"
                    " WHERE (workspace, channel) = (?, ?)",
                    (new_id, *astuple(channel)),
                )
