"""What someone asked for, and the durable queue that takes it to a worker."""

import multiprocessing
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from multiprocessing.synchronize import Semaphore
from typing import Any

import msgspec

from bot.slack.downloads import files_in
from reqcore.model.bids import Channel
from reqcore.store import jobs, posts
from reqcore.store.database import Store
from reqcore.usecases import reminders


@dataclass(frozen=True, slots=True)
class Request:
    action: str
    user: str
    args: dict[str, Any] = field(default_factory=dict)
    thread: str = ""
    opens_thread: bool = False  # the thread had no replies when this was asked
    response_url: str = ""
    replace: bool = False  # the answer takes the place of the private message that asked
    view: str = ""  # the modal that is waiting for the answer
    progress: str = ""  # the public message that is waiting for the answer


class JobKind(StrEnum):
    ANSWER = "answer"  # works on what is stored
    READING = "reading"  # works on files, and may take minutes
    ASKING = "asking"  # waits for the second reader


Bells = dict[JobKind, Semaphore]


def new_bells() -> Bells:
    """One for each kind of job, to wake an idle worker in another process."""
    return {kind: multiprocessing.Semaphore(0) for kind in JobKind}


@dataclass(frozen=True, slots=True)
class Queue:
    store: Store
    bells: Bells

    def put(
        self,
        key: str,
        channel: Channel,
        request: Request,
        *,
        after: str,
        kind: JobKind = JobKind.ANSWER,
        weight: int = 0,
        delay: float = 0,
    ) -> None:
        """Store a job unless its key has been seen. Jobs that share `after` run in order."""
        if self._store(key, channel, request, after, kind, weight, delay):
            self.bells[kind].release()

    def hasten(self, key: str, request: Request) -> None:
        jobs.hasten(self.store, key, msgspec.to_builtins(request))
        self.bells[JobKind.ANSWER].release()

    def put_upload(self, channel: Channel, message: Mapping[str, Any]) -> None:
        with self.store.writing():
            if not (files := self.claim_files(channel, message)):
                return
            request = about(message, "take_upload", files=files, text=message.get("text") or "")
            key = f"{_file_key(channel, message, files[0])}/take"
            self._store(key, channel, request, request.thread)
        self.bells[JobKind.ANSWER].release()

    def claim_files(self, channel: Channel, message: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Those of a message's files that were not known until now.

        An event, its retry, an edit, a shortcut and the history can each tell of the same file.
        """
        keyed = ((_file_key(channel, message, file), file) for file in files_in(message))
        return [file for key, file in keyed if jobs.is_new(self.store, key, channel)]

    def put_refreshes(self) -> None:
        """Queue a job for each bid whose posts were outdated by the command line, or by a move."""
        if posts.any_stale(self.store):
            with posts.taking_stale(self.store) as stale:
                for channel, bid in stale:
                    request = Request("refresh", "", {"bid": bid})
                    self._store(str(uuid.uuid4()), channel, request, bid)

    def put_reminders(self, now: datetime) -> None:
        """Queue each weekly message whose time has come, as its next time is set."""
        if reminders.any_ripe(self.store, now):
            with reminders.taking_ripe(self.store, now) as ripe:
                for channel, day in ripe:
                    key = f"{channel.workspace}/{channel.id}/weekly/{day}"
                    self._store(key, channel, Request("post_weekly", ""), "weekly")

    def _store(
        self,
        key: str,
        channel: Channel,
        request: Request,
        after: str,
        kind: JobKind = JobKind.ANSWER,
        weight: int = 0,
        delay: float = 0,
    ) -> bool:
        chain, payload = (
            f"{channel.workspace}/{channel.id}/{kind}/{after}",
            msgspec.to_builtins(request),
        )
        return jobs.enqueue(self.store, key, channel, kind, payload, chain, weight, delay)


def about(message: Mapping[str, Any], action: str, **args: Any) -> Request:
    """A request by a message's author, to be answered in its thread."""
    thread = message.get("thread_ts")
    user = message.get("user") or ""
    return Request(action, user, args, thread=thread or message["ts"], opens_thread=not thread)


def _file_key(channel: Channel, message: Mapping[str, Any], file: Mapping[str, Any]) -> str:
    return f"{channel.workspace}/{channel.id}/{message['ts']}/{file['id']}"
