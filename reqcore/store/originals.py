"""The files as they were sent. They are written and removed a piece at a time."""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from reqcore.store.database import Store, encode

PIECE_BYTES = 2 * 1024 * 1024
_ABANDONED_SECONDS = 6 * 3600
_PAUSE_SECONDS = 0.01  # SQLite's lock has no queue, so a gap lets a waiting writer in


@dataclass(frozen=True, slots=True)
class Original:
    id: int
    name: str


@contextmanager
def staged(store: Store, request: str, files: Iterable[tuple[str, Path]]) -> Iterator[list[int]]:
    """Store named files ahead of their revision. Those that it does not `attach` go again."""
    _remove(store, "bid IS NULL AND request = ?", request or None)  # what a killed run left
    ids: list[int] = []
    try:
        for name, path in files:
            _write(store, request, name, path, ids)
        yield ids
    finally:
        with suppress(sqlite3.OperationalError):  # on a full disk they wait for `remove_before`
            _remove(store, "bid IS NULL AND id IN (SELECT value FROM json_each(?))", encode(ids))


def _write(store: Store, request: str, name: str, path: Path, ids: list[int]) -> None:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        with store.writing(durable=False) as db:
            added = db.execute(
                "INSERT INTO originals (hash, name, size, created, request) VALUES (?, ?, ?, ?, ?)",
                [digest, name, file.tell(), time.time(), request or None],
            ).lastrowid
        assert added
        ids.append(added)
        file.seek(0)
        for number, piece in enumerate(iter(lambda: file.read(PIECE_BYTES), b"")):
            time.sleep(_PAUSE_SECONDS if number else 0)
            with store.writing(durable=False) as db:
                db.execute(
                    "INSERT INTO pieces SELECT id, ?, ? FROM originals WHERE id = ?",
                    [number, piece, added],
                )


def attach(store: Store, bid: str, ids: Sequence[int]) -> None:
    """Give staged files to a bid, but for those that it holds already."""
    with store.writing() as db:
        for original in ids:
            db.execute("UPDATE OR IGNORE originals SET bid = ? WHERE id = ?", [bid, original])


def listed(store: Store, *bids: str) -> list[Original]:
    """The files that are stored whole, each once."""
    rows = store.db.execute(
        "SELECT min(id), name FROM originals WHERE bid IN (SELECT value FROM json_each(?))"
        " AND size = (SELECT sum(length(data)) FROM pieces WHERE original = originals.id)"
        " GROUP BY hash ORDER BY 1",
        [encode(bids)],
    )
    return [Original(*row) for row in rows]


def pieces(store: Store, original: Original) -> Iterator[bytes]:
    query = "SELECT data FROM pieces WHERE original = ? ORDER BY number"
    return (data for (data,) in store.db.execute(query, [original.id]))


def remove_of(store: Store, bid: str) -> int:
    return _remove(store, "bid = ?", bid)


def remove_before(store: Store, moment: float, workspace: str | None = None) -> int:
    """Remove one workspace's older files, or everyone's, and any that a killed upload left."""
    left = _remove(store, "bid IS NULL AND created <= ?", time.time() - _ABANDONED_SECONDS)
    owners = "SELECT id FROM bids WHERE workspace = coalesce(?, workspace)"
    return left + _remove(store, f"created <= ? AND bid IN ({owners})", moment, workspace)


def _remove(store: Store, where: str, *values: str | float | None) -> int:
    chosen = store.db.execute(f"SELECT id FROM originals WHERE {where}", values).fetchall()
    for (original,) in chosen:
        query = "SELECT rowid FROM pieces WHERE original = ?"
        for (piece,) in store.db.execute(query, [original]).fetchall()[1:]:
            with store.writing(durable=False) as db:
                db.execute("DELETE FROM pieces WHERE rowid = ? AND original = ?", [piece, original])
            time.sleep(_PAUSE_SECONDS)
        with store.writing(durable=False) as db:
            db.execute("DELETE FROM originals WHERE id = ?", [original])
    return len(chosen)
