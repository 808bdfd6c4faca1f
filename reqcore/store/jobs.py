"""A durable queue. Each call is one short transaction, and is safe across processes.

Claiming and finishing do not wait for the disk: a power cut would only run the job again.
"""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reqcore.model.bids import Channel
from reqcore.store.database import Store, encode

KEY_LIFE_SECONDS = 7 * 24 * 3600  # Slack retries an event for a day at most

_PARKED = "parked"
_COLUMNS = (
    "id, key, workspace, channel, kind, payload, notes, chain, weight, attempts, crashes, created"
)
_READY = """
    finished IS NULL AND worker IS NULL AND not_before <= :now
    AND (:kinds = 'null' OR kind IN (SELECT value FROM json_each(:kinds)))
    AND (:max_weight IS NULL OR weight <= :max_weight)
    AND (chain = '' OR NOT EXISTS (
        SELECT 1 FROM jobs AS earlier
        WHERE earlier.finished IS NULL AND earlier.chain = jobs.chain AND earlier.id < jobs.id
    ))
"""


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    key: str
    channel: Channel
    kind: str
    payload: dict[str, Any]
    notes: dict[str, Any]  # the steps done so far, for a run that follows a crash
    chain: str  # jobs of one chain run one at a time, in order
    weight: int
    attempts: int
    crashes: int
    created: float


def enqueue(
    store: Store,
    key: str,
    channel: Channel,
    kind: str,
    payload: Mapping[str, Any],
    chain: str = "",
    weight: int = 0,
    delay: float = 0,
) -> bool:
    """Add a job, unless its key has been seen before."""
    now = time.time()
    values = [key, channel.workspace, channel.id, kind, encode(payload), chain, weight, now]
    with store.writing() as db:
        added = db.execute(
            "INSERT INTO jobs"
            " (key, workspace, channel, kind, payload, chain, weight, created, not_before)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING",
            [*values, delay and now + delay],
        )
        return bool(added.rowcount)


def is_new(store: Store, key: str, channel: Channel) -> bool:
    """Whether the key is seen for the first time. It is then remembered as a job's would be."""
    with store.writing() as db:
        new = enqueue(store, key, channel, "", {})
        db.execute("UPDATE jobs SET finished = created WHERE key = ? AND kind = ''", [key])
    return new


def hasten(store: Store, key: str, payload: Mapping[str, Any]) -> None:
    """Let a delayed job run now, with another payload."""
    with store.writing(durable=False) as db:
        db.execute(
            "UPDATE jobs SET payload = ?, not_before = 0 WHERE key = ? AND finished IS NULL",
            [encode(payload), key],
        )


def claim(
    store: Store,
    worker: str,
    kinds: Sequence[str] | None = None,
    max_weight: int | None = None,
    lightest_first: bool = False,
) -> Job | None:
    """Give the worker the next job that is ready."""
    order = "weight, id" if lightest_first else "id"
    query = f"SELECT {_COLUMNS} FROM jobs WHERE {_READY} ORDER BY {order} LIMIT 1"
    wanted = {"now": time.time(), "kinds": encode(kinds), "max_weight": max_weight}
    if not store.db.execute(query, wanted).fetchall():  # an idle worker takes no lock
        return None
    with store.writing(durable=False) as db:
        rows = db.execute(query, wanted).fetchall()
        if not rows:
            return None
        db.execute("UPDATE jobs SET worker = ? WHERE id = ?", [worker, rows[0][0]])
    return _job(rows[0])


def save_notes(store: Store, job: Job, notes: Mapping[str, Any]) -> None:
    with store.writing() as db:
        db.execute("UPDATE jobs SET notes = ? WHERE id = ?", [encode(notes), job.id])


def postpone(store: Store, job: Job, seconds: float) -> None:
    with store.writing(durable=False) as db:
        db.execute(
            "UPDATE jobs SET worker = NULL, attempts = attempts + 1, not_before = ? WHERE id = ?",
            [time.time() + seconds, job.id],
        )


def park(store: Store, job: Job) -> None:
    """Set a job aside, in nobody's way, until its channel's are resumed or its key's life ends."""
    with store.writing() as db:
        db.execute(
            "UPDATE jobs SET worker = NULL, finished = ?, chain = ? WHERE id = ?",
            [time.time(), f"{_PARKED}/{job.channel.id}/{job.kind}", job.id],
        )


def resume(store: Store, channel: Channel) -> None:
    with store.writing() as db:
        db.execute(
            "UPDATE jobs SET finished = NULL WHERE (workspace, channel) = (?, ?)"
            f" AND chain LIKE '{_PARKED}/%' AND payload != '{{}}'",
            [channel.workspace, channel.id],
        )


def release(store: Store, worker: str | None = None, crashed: bool = False) -> int:
    """Put back the jobs that one worker, or every worker, was running."""
    with store.writing() as db:
        return db.execute(
            "UPDATE jobs SET worker = NULL, crashes = crashes + ?"
            " WHERE finished IS NULL AND worker = coalesce(?, worker)",
            [crashed, worker],
        ).rowcount


def finish(store: Store, job: Job) -> None:
    """End a job. Only its key stays, so that a repeat of it is known."""
    now = time.time()
    with store.writing(durable=False) as db:
        db.execute(
            "UPDATE jobs SET finished = ?, worker = NULL, payload = '{}', notes = '{}'"
            " WHERE id = ?",
            [now, job.id],
        )
        db.execute("DELETE FROM jobs WHERE finished < ?", [now - KEY_LIFE_SECONDS])


def pending(store: Store) -> list[Job]:
    rows = store.db.execute(f"SELECT {_COLUMNS} FROM jobs WHERE finished IS NULL ORDER BY id")
    return [_job(row) for row in rows]


def _job(row: Sequence[Any]) -> Job:
    number, key, workspace, channel, kind, payload, notes, *rest = row
    where = Channel(workspace, channel)
    return Job(number, key, where, kind, json.loads(payload), json.loads(notes), *rest)
