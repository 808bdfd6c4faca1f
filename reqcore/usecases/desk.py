"""Who is asking, and which bids they can reach."""

from dataclasses import dataclass

from reqcore.model.bids import Analysis, Bid, Channel, Revision
from reqcore.model.documents import Document
from reqcore.model.errors import ReqcostError
from reqcore.store import bids, documents
from reqcore.store.database import Store
from reqcore.text import listed, quoted


class NotFoundError(ReqcostError):
    """No bid, row or revision goes by that name here, or several do."""


class LockedError(ReqcostError):
    """The bid was submitted, and takes no change until it is unlocked."""


@dataclass(frozen=True, slots=True)
class Desk:
    store: Store
    channel: Channel
    author: str
    request: str = ""  # a change that is asked for again under one request is made once


@dataclass(frozen=True, slots=True)
class Outcome:
    analysis: Analysis
    revision: Revision


def find(desk: Desk, bid: str = "") -> Bid:
    """The bid with this id, name or part of a name, or else the latest.

    Every use case reaches its bid through here, which is what keeps channels apart.
    """
    bids_here = [it for it, _ in bids.listing(desk.store, desk.channel)]
    wanted = tidied(bid)
    if not wanted and not bids_here:
        raise NotFoundError("There is no bid here yet. Send a contract to start one.")
    matches = (
        [it for it in bids_here if it.id.casefold() == wanted]
        or [it for it in bids_here if it.name.casefold() == wanted]
        or [it for it in bids_here if wanted in it.name.casefold()]
    )
    if not matches:
        raise NotFoundError(f"No bid here is called {quoted(bid)}. `list` shows them all.")
    if wanted and len(matches) > 1:
        choices = listed([f"{it.id} ({it.name})" for it in matches], limit=5)
        raise NotFoundError(f"{quoted(bid)} fits several bids: {choices}. Give the id.")
    return matches[0]


def tidied(bid: str) -> str:
    return " ".join(bid.split()).strip("\"'“” ").casefold()


def load(desk: Desk, bid: str) -> bids.Record:
    with desk.store.reading():
        return bids.load(desk.store, find(desk, bid).id)


def live_documents(desk: Desk, record: bids.Record) -> list[Document]:
    """The statements of the documents that are not superseded."""
    hashes = [it.hash for it in record.analysis.documents if not it.superseded_by]
    with desk.store.reading():
        bid = find(desk, record.analysis.bid.id).id
        return [documents.load_document(desk.store, bid, digest) for digest in hashes]


def refuse_locked(bid: Bid) -> None:
    if bid.locked:
        raise LockedError(f"{bid.name} ({bid.id}) is locked as submitted. Unlock it to change it.")
