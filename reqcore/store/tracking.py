"""What was handed in on an awarded bid, and which events its calendar files have held."""

from collections.abc import Sequence

from msgspec.json import decode

from reqcore.model.award import Completion, Issued
from reqcore.store.database import Store, encode


def load_done(store: Store, bid: str) -> tuple[Completion, ...]:
    row = store.db.execute("SELECT completions FROM completions WHERE bid = ?", [bid]).fetchone()
    return decode(row[0], type=tuple[Completion, ...]) if row else ()


def save_done(store: Store, bid: str, done: Sequence[Completion]) -> None:
    with store.writing() as db:
        db.execute("INSERT OR REPLACE INTO completions VALUES (?, ?)", (bid, encode(done)))


def load_issued(store: Store, bid: str) -> tuple[Issued, ...]:
    row = store.db.execute("SELECT events FROM calendars WHERE bid = ?", [bid]).fetchone()
    return decode(row[0], type=tuple[Issued, ...]) if row else ()


def save_issued(store: Store, bid: str, events: Sequence[Issued]) -> None:
    with store.writing() as db:
        db.execute("INSERT OR REPLACE INTO calendars VALUES (?, ?)", (bid, encode(events)))
