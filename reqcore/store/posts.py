"""What the bot has posted, so that it can refresh or withdraw it. A post outlives its bid."""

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
