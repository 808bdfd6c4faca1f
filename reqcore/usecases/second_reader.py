"""Asking the second reader about a bid, showing what it would be sent, and switching it off."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from reqcore.model.bids import Analysis, Channel
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry, is_kept_local
from reqcore.render.formatting import percent
from reqcore.second_reader.endpoint import DEFAULT_CONTEXT, URL, Endpoint, ReaderError, configured
from reqcore.store import channels, documents
from reqcore.store.bids import Record
from reqcore.store.database import Store, default_path
from reqcore.text import plural
from reqcore.usecases.desk import (
    LOCAL,
    Desk,
    LockedError,
    Outcome,
    channel_named,
    find,
    load,
    refuse_locked,
)
from reqcore.usecases.revise import repeated, revise

if TYPE_CHECKING:
    from reqcore.second_reader.consultation import Consultation

AUTHOR = "second reader"
NOT_NAMED = f"There is no second reader. An administrator names one with {URL}."
SWITCHED_OFF = (
    "The second reader is off in this channel, so nothing is sent. `reader on` allows it."
)
_OFF = "second reader off"  # a channel's mark


class NothingToAskError(InvalidInputError):
    """The reader has seen all that there is to show it."""


@dataclass(frozen=True, slots=True)
class Requests:
    """Exactly what would be sent."""

    bodies: Sequence[Mapping[str, Any]]
    summary: str

    @property
    def text(self) -> str:
        """A JSON array of them."""
        return json.dumps(self.bodies, indent=1)


def status(desk: Desk, endpoint: Endpoint | None) -> str:
    if _is_off(desk.store, desk.channel):
        return SWITCHED_OFF
    if not endpoint:
        return NOT_NAMED
    return (
        f"The second reader is {endpoint.name} at {endpoint.host}. It is sent a shortlist of each"
        " new document's statements, which `shortlist` shows. `reader off` stops that here."
    )


def refuse_if_off(desk: Desk, endpoint: Endpoint | None) -> Endpoint:
    if not endpoint or _is_off(desk.store, desk.channel):
        raise InvalidInputError(status(desk, endpoint))
    return endpoint


def switch(desk: Desk, on: bool) -> None:
    """What it has already settled stays, until someone undoes that revision."""
    channels.save_mark(desk.store, desk.channel, _OFF, "" if on else "yes")


def for_files() -> Endpoint | None:
    """The reader of a run that stores nothing, which heeds its channel's switch all the same."""
    endpoint = configured()
    if endpoint and default_path().exists():
        with Store(default_path()) as store:
            channel = channel_named(os.environ.get("REQCOST_CHANNEL") or LOCAL)
            return None if _is_off(store, channel) else endpoint
    return endpoint


def is_due(desk: Desk, endpoint: Endpoint | None, bid: str, revision: int) -> bool:
    """Whether a revision calls for the reader unasked: it brought documents into the bid.

    After someone has undone its work or kept a document from it, it waits to be asked.
    """
    if not endpoint or _is_off(desk.store, desk.channel):
        return False
    record = load(desk, bid)
    entry = record.log[revision - 1]
    came = {it.hash for it in entry.documents} | {it for it, counts in entry.counted if counts}
    is_new = any(it.counts and it.hash in came for it in record.analysis.documents)
    undone = {it.undoes for it in record.log}
    is_refused = any(it.opinion for at, it in enumerate(record.log, 1) if at in undone)
    waits = is_kept_local(record.log) or (is_refused and not record.analysis.readers)
    return is_new and not waits


def consult(desk: Desk, endpoint: Endpoint | None, bid: str) -> Outcome:
    """Ask about the documents that it has not seen. Its decisions make one revision."""
    desk = replace(desk, author=AUTHOR)
    if outcome := repeated(desk):
        return outcome
    endpoint = refuse_if_off(desk, endpoint)
    record = load(desk, bid)
    refuse_locked(record.analysis.bid)
    asked = _consultation(desk, record)
    if not asked.excerpts:
        raise NothingToAskError("This bid holds nothing new to ask the second reader about.")

    def plan(latest: Record) -> Entry:
        is_same = latest.analysis.bid.revision == record.analysis.bid.revision
        now = asked if is_same else _consultation(desk, latest)
        if now.subject != asked.subject:
            raise ReaderError("the bid's documents changed meanwhile")
        return now.entry(endpoint.name, replies)

    try:
        replies = asked.ask(endpoint)
        return revise(desk, record.analysis.bid.id, plan)
    except LockedError:
        raise ReaderError(endpoint.unheard("the bid was locked meanwhile")) from None
    except ReaderError as error:
        raise ReaderError(endpoint.unheard(error)) from None


def requests_for(desk: Desk, endpoint: Endpoint | None, bid: str) -> tuple[Analysis, Requests]:
    record = load(desk, bid)
    return record.analysis, requests(_consultation(desk, record), endpoint)


def requests(asked: "Consultation", endpoint: Endpoint | None) -> Requests:
    """Works before any reader is named, so that a team can look first."""
    questions = asked.questions(endpoint.context if endpoint else DEFAULT_CONTEXT)
    if not questions:
        return Requests((), "Nothing would be sent: there is nothing new to ask about.")
    bodies = [it.body(endpoint.model if endpoint else "") for it in questions]
    return Requests(
        bodies,
        f"{plural(len(bodies), 'request')} would be sent, with"
        f" {plural(len(asked.excerpts), 'statement')}: {percent(asked.share(questions))}"
        " of the text.",
    )


def _is_off(store: Store, channel: Channel) -> bool:
    return bool(channels.load_mark(store, channel, _OFF))


def _consultation(desk: Desk, record: Record) -> "Consultation":
    from reqcore.second_reader.consultation import Consultation

    store, bid, held = desk.store, record.analysis.bid.id, record.analysis.documents
    with store.reading():
        find(desk, bid)  # it may have just been deleted
        texts = {it.hash: documents.load_document(store, bid, it.hash) for it in held}
        found = {it.hash: documents.load_extraction(store, bid, it) for it in held if it.counts}
    return Consultation(record.log, texts, found)
