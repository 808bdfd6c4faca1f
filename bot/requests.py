"""What someone asked for, and the durable queue that takes it to a worker."""

import multiprocessing
from dataclasses import dataclass, field
from enum import StrEnum
from multiprocessing.synchronize import Semaphore
from typing import Any

import msgspec

from reqcore.model.bids import Channel
from reqcore.store import jobs
from reqcore.store.database import Store


@dataclass(frozen=True, slots=True)
class Request:
    action: str
    user: str
    args: dict[str, Any] = field(default_factory=dict)
    outsider: bool = False  # the user belongs to another workspace
    thread: str = ""
    response_url: str = ""
    replace: bool = False  # the answer takes the place of the private message that asked
    view: str = ""  # the modal that is waiting for the answer
    progress: str = ""  # the public message that is waiting for the answer


class JobKind(StrEnum):
    ANSWER = "answer"  # works on what is stored
    READING = "reading"  # works on files, and may take minutes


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
    ) -> None:
        """Store a job unless its key has been seen. Jobs that share `after` run in order."""
        chain = f"{channel.workspace}/{channel.id}/{kind}/{after}"
        if jobs.enqueue(
            self.store, key, channel, kind, msgspec.to_builtins(request), chain, weight
        ):
            self.bells[kind].release()
