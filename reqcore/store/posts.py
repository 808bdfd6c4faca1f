"""What the bot has posted, so that it can refresh or withdraw it. A post outlives its bid."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass

from reqcore.model.bids import Channel
from reqcore.store.database import Store


@dataclass(frozen=True, slots=True)
class Post:
    bid: str
    role: str  # such as "summary"
    ref: str  # a message's timestamp or a file's id


def record(store: Store, channel: Channel, post: Post) -> None:
    with store.writing() as db:
        db.execute(
            "INSERT OR IGNORE INTO posts VALUES (?, ?, ?, ?, ?)", astuple(channel) + astuple(post)
        )


def listed(store: Store, channel: Channel, bid: str | None = None) -> list[Post]:
    """Oldest first."""
    rows = store.db.execute(
        "SELECT bid, role, ref FROM posts"
        " WHERE workspace = ? AND channel = ? AND bid = coalesce(?, bid) ORDER BY rowid",
        (*astuple(channel), bid),
    )
    return [Post(*row) for row in rows]


def forget(store: Store, channel: Channel, post: Post) -> None:
    with store.writing() as db:
        db.execute(
            "DELETE FROM posts WHERE (workspace, channel, bid, role, ref) = (?, ?, ?, ?, ?)",
            astuple(channel) + astuple(post),
        )


def mark_stale(store: Store, bids: Iterable[str]) -> None:
    """Leave word for the bot that what it posted about these bids is out of date."""
    with store.writing() as db:
        for bid in bids:
            db.execute(
                "INSERT OR IGNORE INTO stale_posts"
                " SELECT workspace, channel, bid FROM posts WHERE bid = ?",
                [bid],
            )


def any_stale(store: Store) -> bool:
    return bool(store.db.execute("SELECT 1 FROM stale_posts").fetchall())


@contextmanager
def taking_stale(store: Store) -> Iterator[list[tuple[Channel, str]]]:
    """The marked bids, in a transaction that strikes them off."""
    with store.writing() as db:
        rows = db.execute("SELECT workspace, channel, bid FROM stale_posts").fetchall()
        yield [(Channel(workspace, channel), bid) for workspace, channel, bid in rows]
        db.execute("DELETE FROM stale_posts")


def channels(store: Store) -> list[Channel]:
    rows = store.db.execute("SELECT DISTINCT workspace, channel FROM posts")
    return [Channel(*row) for row in rows]
