"""What a channel has learnt. Its examples need no table: they are its corrections in force."""

import zlib
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, Any

from reqcore.model.bids import Channel
from reqcore.store.database import Store

if TYPE_CHECKING:
    from reqcore.extract.classifier.adaptation import Adaptation

_LATEST = """
    SELECT {columns} FROM adaptations
    WHERE (workspace, channel) = (?, ?) AND withdrawn_by IS NULL
    ORDER BY version DESC LIMIT 1
"""


@dataclass(frozen=True, slots=True)
class Version:
    """Number 0 is the shipped model alone."""

    number: int = 0
    examples: int = 0
    digest: str = ""  # of those examples


@dataclass(frozen=True, slots=True)
class KeptScores:
    """What a shipped model made of each statement of a document."""

    hash: str
    model: str
    packed: bytes


def current_adaptation(store: Store, channel: Channel) -> "Adaptation | None":
    from reqcore.extract.classifier.adaptation import Adaptation

    row = _latest(store, channel, "model, keys, weights")
    return Adaptation(*row) if row else None


def current_version(store: Store, channel: Channel) -> Version:
    return Version(*_latest(store, channel, "version, examples, digest") or ())


def _latest(store: Store, channel: Channel, columns: str) -> tuple[Any, ...] | None:
    query = _LATEST.format(columns=columns)
    row: tuple[Any, ...] | None = store.db.execute(query, astuple(channel)).fetchone()
    return row


def adopt(
    store: Store,
    channel: Channel,
    adaptation: "Adaptation",
    examples: int,
    digest: str,
    bids: Collection[str],
) -> None:
    """Put an adaptation in force. Deleting any of the bids that it learnt from deletes it too."""
    with store.writing() as db:
        added = db.execute(
            "INSERT INTO adaptations"
            " (workspace, channel, version, examples, digest, model, keys, weights)"
            " SELECT ?1, ?2, coalesce(max(version), 0) + 1, ?3, ?4, ?5, ?6, ?7"
            " FROM adaptations WHERE (workspace, channel) = (?1, ?2)",
            (*astuple(channel), examples, digest, *astuple(adaptation)),
        )
        for bid in bids:
            db.execute("INSERT INTO adaptation_sources VALUES (?, ?)", (bid, added.lastrowid))


def withdraw(store: Store, channel: Channel, request: str) -> bool:
    """Take the current version out of force, once for a request. False if there is none."""
    with store.writing() as db:
        repeated = db.execute(
            "SELECT 1 FROM adaptations WHERE (workspace, channel, withdrawn_by) = (?, ?, ?)",
            (*astuple(channel), request or None),
        ).fetchone()
        if repeated:
            return True
        row = _latest(store, channel, "id")
        if row:
            db.execute(
                "UPDATE adaptations SET withdrawn_by = ?, keys = x'', weights = x'' WHERE id = ?",
                (request, *row),
            )
        return bool(row)


def withdraw_outdated(store: Store, channel: Channel, model: str) -> None:
    """Take out of force every version that corrects another shipped model than this."""
    with store.writing() as db:
        db.execute(
            "UPDATE adaptations SET withdrawn_by = '', keys = x'', weights = x''"
            " WHERE (workspace, channel) = (?, ?) AND model != ? AND withdrawn_by IS NULL",
            (*astuple(channel), model),
        )


def load_scores(store: Store, bid: str, digest: str, model: str) -> KeptScores | None:
    row = store.db.execute(
        "SELECT scores FROM scores WHERE (bid, hash, model) = (?, ?, ?)", (bid, digest, model)
    ).fetchone()
    return KeptScores(digest, model, row[0]) if row else None


def save_scores(store: Store, bid: str, scores: Iterable[KeptScores]) -> None:
    with store.writing() as db:
        for it in scores:
            db.execute(
                "INSERT OR REPLACE INTO scores SELECT id, ?, ?, ? FROM bids WHERE id = ?",
                (it.hash, it.model, it.packed, bid),
            )


def load_lesson(store: Store, channel: Channel) -> bytes | None:
    """The JSON of the channel's labelled change orders, and of the recipe chosen for them."""
    query = "SELECT lesson FROM lessons WHERE (workspace, channel) = (?, ?)"
    row = store.db.execute(query, astuple(channel)).fetchone()
    return zlib.decompress(row[0]) if row else None


def save_lesson(store: Store, channel: Channel, lesson: bytes) -> None:
    row = (*astuple(channel), zlib.compress(lesson))
    with store.writing() as db:
        db.execute("INSERT OR REPLACE INTO lessons VALUES (?, ?, ?)", row)


def remove_lesson(store: Store, channel: Channel) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM lessons WHERE (workspace, channel) = (?, ?)", astuple(channel))
