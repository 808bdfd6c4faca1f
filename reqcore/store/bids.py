"""Bids, their logs and their analyses. A bid's id must come from a query by channel."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass

from msgspec.json import decode

from reqcore.model.bids import Analysis, Anchor, Bid, Channel, Price, Revision
from reqcore.model.log import Entry, Ledger, in_force
from reqcore.model.pricing import Assumptions
from reqcore.store.database import Store, encode

# A bid that was moved into another is kept whole but out of sight, so that undo can bring it back.
_IN_SIGHT = "id NOT IN (SELECT bid FROM moves)"


@dataclass(frozen=True, slots=True)
class Record:
    """A bid at its latest revision."""

    analysis: Analysis
    log: tuple[Entry, ...]
    ledger: Ledger


class EncodedRevision:
    """A new revision as the store holds it, encoded before the write lock is taken."""

    def __init__(self, record: Record, revision: Revision, request: str) -> None:
        analysis = record.analysis
        self.bid = analysis.bid
        self.head = encode(self.bid), encode(revision.price)
        self.revision = request or None, encode(revision), encode(record.log[-1])
        self.analysis = encode(analysis.assumptions), encode(analysis), encode(record.ledger)


def save(store: Store, channel: Channel, rows: EncodedRevision) -> None:
    """Add a revision. Of the earlier analyses, only the locked ones are kept."""
    bid = rows.bid
    key = bid.id, bid.revision
    with store.writing() as db:
        if bid.revision == 1:
            db.execute(
                "INSERT INTO bids VALUES (?, ?, ?, 1, ?, ?)",
                (bid.id, *astuple(channel), *rows.head),
            )
            if bid.thread:
                db.execute(
                    "INSERT INTO threads VALUES (?, ?, ?, ?)",
                    (*astuple(channel), bid.thread, bid.id),
                )
        else:
            db.execute(
                "UPDATE bids SET revision = ?, bid = ?, price = ? WHERE id = ?",
                (bid.revision, *rows.head, bid.id),
            )
        db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?, ?)", (*key, *rows.revision))
        db.execute("DELETE FROM analyses WHERE bid = ? AND NOT locked", [bid.id])
        db.execute(
            "INSERT INTO analyses VALUES (?, ?, ?, ?, ?, ?)", (*key, bid.locked, *rows.analysis)
        )


def listing(store: Store, channel: Channel) -> list[tuple[Bid, Price]]:
    """The channel's bids, the latest to be started first."""
    rows = store.db.execute(
        f"SELECT bid, price FROM bids WHERE (workspace, channel) = (?, ?) AND {_IN_SIGHT}"
        " ORDER BY rowid DESC",
        astuple(channel),
    )
    return [(decode(bid, type=Bid), decode(price, type=Price)) for bid, price in rows]


def count_by_channel(store: Store) -> dict[Channel, int]:
    query = f"SELECT workspace, channel, count(*) FROM bids WHERE {_IN_SIGHT} GROUP BY 1, 2"
    rows = store.db.execute(query)
    return {Channel(workspace, channel): count for workspace, channel, count in rows}


def in_thread(store: Store, channel: Channel, thread: str) -> Bid | None:
    query = "SELECT bid FROM threads WHERE (workspace, channel, thread) = (?, ?, ?)"
    row = store.db.execute(query, (*astuple(channel), thread)).fetchone()
    return holder(store, row[0]) if row else None


def holder(store: Store, bid: str) -> Bid | None:
    """The bid itself, or the one that it was moved into. None if it is deleted."""
    row = store.db.execute(
        "WITH RECURSIVE heirs (id) AS"
        " (SELECT ? UNION SELECT heir FROM moves JOIN heirs ON bid = id)"
        f" SELECT bid FROM bids WHERE id IN heirs AND {_IN_SIGHT}",
        [bid],
    ).fetchone()
    return decode(row[0], type=Bid) if row else None


def with_moved(store: Store, bid: str) -> list[str]:
    """The id, and those of all the bids that were moved into it."""
    rows = store.db.execute(
        "WITH RECURSIVE parts (id) AS"
        " (SELECT ? UNION SELECT bid FROM moves JOIN parts ON heir = id) SELECT id FROM parts",
        [bid],
    )
    return [part for (part,) in rows]


def latest_revision(store: Store, bid: str) -> int:
    """0 if there is no such bid, or if it was moved into another."""
    row = store.db.execute(
        f"SELECT revision FROM bids WHERE id = ? AND {_IN_SIGHT}", [bid]
    ).fetchone()
    return int(row[0]) if row else 0


def made_by(store: Store, channel: Channel, request: str) -> tuple[str, Revision] | None:
    """The bid and the revision that a request has already made."""
    row = store.db.execute(
        "SELECT bids.id, revisions.revision FROM revisions JOIN bids ON bids.id = revisions.bid"
        " WHERE (workspace, channel, request) = (?, ?, ?)",
        (*astuple(channel), request),
    ).fetchone()
    return (row[0], decode(row[1], type=Revision)) if row else None


def load(store: Store, bid: str) -> Record:
    with store.reading():
        ledger = decode(_latest(store, bid, "ledger"), type=dict[str, tuple[Anchor, ...]])
        return Record(load_analysis(store, bid), load_log(store, bid), ledger)


def load_analysis(store: Store, bid: str) -> Analysis:
    return decode(_latest(store, bid, "analysis"), type=Analysis)


def load_assumptions(store: Store, bid: str) -> Assumptions:
    return decode(_latest(store, bid, "assumptions"), type=Assumptions)


def load_revision(store: Store, bid: str, revision: int) -> Analysis | None:
    row = store.db.execute(
        "SELECT analysis FROM analyses WHERE bid = ? AND revision = ?", [bid, revision]
    ).fetchone()
    return decode(row[0], type=Analysis) if row else None


def load_log(store: Store, bid: str) -> tuple[Entry, ...]:
    rows = store.db.execute("SELECT entry FROM revisions WHERE bid = ? ORDER BY number", [bid])
    return tuple(decode(entry, type=Entry) for (entry,) in rows)


def load_revisions(store: Store, bid: str) -> list[Revision]:
    rows = store.db.execute("SELECT revision FROM revisions WHERE bid = ? ORDER BY number", [bid])
    return [decode(revision, type=Revision) for (revision,) in rows]


def entries_in_force(store: Store, channel: Channel) -> list[tuple[str, Entry]]:
    """Those of all the channel's bids, oldest bid first, each with its bid's id."""
    ids = [bid.id for bid, _ in reversed(listing(store, channel))]
    return [(bid, entry) for bid in ids for entry in in_force(load_log(store, bid)).values()]


def hold(store: Store, heir: str, moved: Mapping[str, int]) -> set[str]:
    """Have just these bids, by id and revision, moved into `heir`. Returns those that came or went.

    One that was brought back and has changed since stays in sight.
    """
    with store.writing() as db:
        before = {bid for (bid,) in db.execute("SELECT bid FROM moves WHERE heir = ?", [heir])}
        db.execute("DELETE FROM moves WHERE heir = ?", [heir])
        after = {bid for bid, revision in moved.items() if latest_revision(store, bid) == revision}
        db.conn.executemany("INSERT INTO moves VALUES (?, ?)", [(bid, heir) for bid in after])
    return before ^ after


def remove(store: Store, bid: str) -> None:
    """Every table that holds a part of the bid follows, through its foreign key."""
    with store.writing() as db:
        db.execute("DELETE FROM bids WHERE id = ?", [bid])


def _latest(store: Store, bid: str, column: str) -> str:
    query = f"SELECT {column} FROM analyses WHERE bid = ? ORDER BY revision DESC LIMIT 1"
    return str(store.db.execute(query, [bid]).fetchone()[0])
