"""Who is asking, and which bids they can reach."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import PurePosixPath

from reqcore.model.bids import Analysis, Bid, Channel, Revision
from reqcore.model.documents import Document
from reqcore.model.errors import ReqcostError
from reqcore.store import bids, documents
from reqcore.store.database import Store
from reqcore.text import listed, quoted

LOCAL = "local"  # the command line's own channel
LIVE = timedelta(days=90)  # since its last change
LIVE_WHEN_LOCKED = timedelta(days=7)


class NotFoundError(ReqcostError):
    """No bid, row or revision goes by that name here, or several do."""


class SeveralBidsError(NotFoundError):
    def __init__(self, cause: str, fitting: Sequence[Bid]) -> None:
        choices = listed([f"{it.id} ({it.name})" for it in fitting], limit=5)
        super().__init__(f"{cause}: {choices}. Give the id.")
        self.bids = fitting


class LockedError(ReqcostError):
    """The bid was submitted, and takes no change until it is unlocked."""


@dataclass(frozen=True, slots=True)
class Desk:
    store: Store
    channel: Channel
    author: str
    request: str = ""  # a change that is asked for again under one request is made once
    shared: bool = False  # colleagues start bids here too, so the latest may not be the one meant


@dataclass(frozen=True, slots=True)
class Outcome:
    analysis: Analysis
    revision: Revision


def channel_named(text: str) -> Channel:
    """From WORKSPACE/CHANNEL, or a name alone for a channel that is not Slack's."""
    workspace, _, name = text.rpartition("/")
    return Channel(workspace, name)


def find(desk: Desk, bid: str = "") -> Bid:
    """The bid with this id, name, part of a name or file, or else the latest.

    Every use case reaches its bid through here, which is what keeps channels apart.
    """
    bids_here = [it for it, _ in bids.listing(desk.store, desk.channel)]
    wanted = tidied(bid)
    if not wanted and not bids_here:
        raise NotFoundError("There is no bid here yet. Send a contract to start one.")
    if not wanted and desk.shared and (live := list(filter(is_live, bids_here))):
        if live[1:]:
            raise SeveralBidsError("Several bids are live", live)
        return live[0]
    matches = (
        [it for it in bids_here if it.id.casefold() == wanted]
        or [it for it in bids_here if it.name.casefold() == wanted]
        or [it for it in bids_here if wanted in it.name.casefold()]
        or [it for it in bids_here if wanted in _file_names(desk, it)]
    )
    if not matches:
        raise NotFoundError(f"No bid here is called {quoted(bid)}. `list` shows them all.")
    if wanted and len(matches) > 1:
        raise SeveralBidsError(f"{quoted(bid)} fits several bids", matches)
    return matches[0]


def find_job(desk: Desk, bid: str = "") -> Bid:
    """As `find`, but without a name it is the bid that was won, whatever was tendered since."""
    won = [it for it, _ in bids.listing(desk.store, desk.channel) if it.awarded]
    if tidied(bid) or not won:
        return find(desk, bid)
    if desk.shared and won[1:]:
        raise SeveralBidsError("Several bids are awarded", won)
    return won[0]


def is_live(bid: Bid) -> bool:
    """Whether people may mean it without naming it."""
    idle = datetime.now(UTC) - bid.revised_at if bid.revised_at else timedelta()
    return idle < (LIVE_WHEN_LOCKED if bid.locked else LIVE)


def tidied(bid: str) -> str:
    return " ".join(bid.split()).strip("\"'“” ").casefold()


def load(desk: Desk, bid: str) -> bids.Record:
    with desk.store.reading():
        return bids.load(desk.store, find(desk, bid).id)


def live_documents(desk: Desk, record: bids.Record) -> list[Document]:
    """The statements of the documents that are not superseded."""
    hashes = [it.hash for it in record.analysis.documents if it.counts]
    with desk.store.reading():
        bid = find(desk, record.analysis.bid.id).id
        return [documents.load_document(desk.store, bid, digest) for digest in hashes]


def refuse_locked(bid: Bid) -> None:
    if bid.locked:
        raise LockedError(f"{bid.name} ({bid.id}) is locked as submitted. Unlock it to change it.")


def _file_names(desk: Desk, bid: Bid) -> set[str]:
    """A bid is named from its cover, but people go on calling it by its file."""
    paths = [PurePosixPath(it.name) for it in bids.load_analysis(desk.store, bid.id).documents]
    return {tidied(name) for path in paths for name in (path.name, path.stem)}
