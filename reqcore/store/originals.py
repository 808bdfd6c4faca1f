"""The files as they were sent. They are written and removed a piece at a time."""

import hashlib
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from reqcore.store.database import Store

PIECE_BYTES = 2 * 1024 * 1024
_PAUSE_SECONDS = 0.01  # SQLite's lock has no queue, so a gap lets a waiting writer in


@dataclass(frozen=True, slots=True)
class Original:
    id: int
    name: str


def keep(store: Store, bid: str, name: str, path: Path) -> None:
    """Store a file, or the part of it that an interrupted call left out."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        with store.writing(durable=False) as db:
            db.execute(
                "INSERT OR IGNORE INTO originals (bid, hash, name, size, created)"
                " SELECT id, ?, ?, ?, ? FROM bids WHERE id = ?",
                [digest, name, file.tell(), time.time(), bid],
            )
        file.seek(0)
        for number, piece in enumerate(iter(lambda: file.read(PIECE_BYTES), b"")):
            time.sleep(_PAUSE_SECONDS if number else 0)
            with store.writing(durable=False) as db:
                db.execute(
                    "INSERT OR IGNORE INTO pieces"
                    " SELECT id, ?, ? FROM originals WHERE bid = ? AND hash = ?",
                    [number, piece, bid, digest],
                )


def listed(store: Store, bid: str) -> list[Original]:
    """The files that are stored whole."""
    rows = store.db.execute(
        "SELECT id, name FROM originals WHERE bid = ?"
        " AND size = (SELECT sum(length(data)) FROM pieces WHERE original = id) ORDER BY id",
        [bid],
    )
    return [Original(*row) for row in rows]


def pieces(store: Store, original: Original) -> Iterator[bytes]:
    query = "SELECT data FROM pieces WHERE original = ? ORDER BY number"
    return (data for (data,) in store.db.execute(query, [original.id]))


def remove_of(store: Store, bid: str) -> int:
    return _remove(store, "bid = ?", bid)


def remove_before(store: Store, moment: float) -> int:
    return _remove(store, "created <= ?", moment)


def _remove(store: Store, where: str, value: str | float) -> int:
    chosen = store.db.execute(f"SELECT id FROM originals WHERE {where}", [value]).fetchall()
    for (original,) in chosen:
        query = "SELECT rowid FROM pieces WHERE original = ?"
        for (piece,) in store.db.execute(query, [original]).fetchall()[1:]:
            with store.writing(durable=False) as db:
                db.execute("DELETE FROM pieces WHERE rowid = ? AND original = ?", [piece, original])
            time.sleep(_PAUSE_SECONDS)
        with store.writing(durable=False) as db:
            db.execute("DELETE FROM originals WHERE id = ?", [original])
    return len(chosen)
