"""One job as it runs: its request, its checkpoints, and its ways of answering.

A job is run again from the top after a crash or a failed call to Slack. Whatever must not happen
twice goes through `Task.once`.
"""

import hashlib
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from slack_sdk import WebClient

from bot.requests import JobKind, Queue, Request
from bot.settings import Settings
from bot.slack import access, messages, transfers
from bot.slack.api import RefusedError, call
from bot.slack.posts import Role, remember, withdraw
from bot.ui.blocks import Message, button, buttons, notice
from bot.ui.modals import Form, form_view, notice_view
from reqcore.store import jobs
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk

T = TypeVar("T")
DELETED = "This bid has been deleted."
WITHDRAWN = "Withdrawn, because this channel is now shared with another organisation."


class Task:
    def __init__(self, job: jobs.Job, queue: Queue, settings: Settings, client: WebClient) -> None:
        self.job, self.queue, self.settings, self.client = job, queue, settings, client
        self.request = msgspec.convert(job.payload, Request)
        self.desk = Desk(queue.store, job.channel, self.request.user, request=job.key)
        self.channel = job.channel.id
        self.notes = dict(job.notes)

    def note(self, step: str, value: object) -> None:
        self.notes[step] = value
        jobs.save_notes(self.desk.store, self.job, self.notes)

    def once(self, step: str, work: Callable[[], T]) -> T:
        """The step's result, which must be JSON, from this run or an earlier one."""
        if step not in self.notes:
            self.note(step, work())
        result: T = self.notes[step]
        return result

    def follow(self, action: str, after: str, **args: Any) -> None:
        """Queue a short job that answers nobody."""
        request = Request(action, user="", args=args)
        self.queue.put(f"{self.job.key}/{action}", self.job.channel, request, after=after)

    def hand_over(self, action: str, weight: int, **args: Any) -> None:
        """Queue a job that reads files, behind any others of its thread."""
        thread = self.request.thread
        request = Request(action, self.request.user, args, thread=thread, progress=self.progress)
        key, channel = f"{self.job.key}/{action}", self.job.channel
        self.queue.put(key, channel, request, after=thread, kind=JobKind.READING, weight=weight)

    # Who may see figures

    def guard(self, since: float | None = None) -> None:
        """Refuse to go on in a shared channel, and take back whatever was posted before."""
        allowed = self.settings.allows_sharing(self.channel)
        if allowed and not self.request.outsider:
            return
        if not access.is_shared(self.client, self.channel, since or time.time()):
            return
        if not allowed:
            withdraw(self.client, self.desk, None, WITHDRAWN)
        raise access.OutsiderError if self.request.outsider else access.SharedChannelError

    # To the person who asked

    def reply(self, message: Message) -> None:
        if self.request.view:
            self._fill(notice_view(message))
        else:
            messages.whisper(self.client, self.channel, self.request, message)

    def show(self, form: Form) -> None:
        request = self.request
        if request.view:
            self._fill(form_view(form, self.channel, replace(request, view="")))
        else:  # a mention brings no trigger with which to open a modal, but a button does
            opener = button(form.title, request.action, **request.args | {"bid": form.args["bid"]})
            self.reply(notice("That needs a form.", buttons(opener)))

    def _fill(self, view: dict[str, Any]) -> None:
        with suppress(RefusedError):  # the person has closed it
            call(self.client.views_update, view_id=self.request.view, view=view)

    def fail(self, reason: str) -> None:
        """Say why the job ended, where its answer was awaited."""
        if self.progress and "answered" not in self.notes:
            self.update_progress(notice(reason))
        elif self.request.user:
            self.request = replace(self.request, replace=False)
            self.reply(notice(reason))

    # To the channel

    def post(self, step: str, thread: str, message: Message) -> str:
        """Post in a thread, once. Returns the message's timestamp."""
        marker = hashlib.sha256(f"{self.job.key}/{step}".encode()).hexdigest()[:16]

        def find_or_post() -> str:
            tried = f"{step}/tried"
            if tried in self.notes and (
                ts := messages.find(self.client, self.channel, thread, marker)
            ):
                return ts
            self.note(tried, True)
            return messages.post(self.client, self.channel, thread, message, marker)

        return self.once(step, find_or_post)

    @property
    def progress(self) -> str:
        return self.request.progress or str(self.notes.get("progress", ""))

    def update_progress(self, message: Message) -> None:
        if self.progress:
            messages.update(self.client, self.channel, self.progress, message)
        else:
            self.post("progress", self.request.thread, message)

    def answer(self, bid: str, message: Message, role: Role = Role.MESSAGE) -> None:
        """Make the progress message the answer, posting it first if there is none."""

        def publish() -> None:
            if not self.progress:
                self.update_progress(notice("One moment…"))
            remember(self.desk, bid, role, self.progress)
            self.guard()
            self.update_progress(message)

        self.once("answered", publish)
        self.published(bid, role, self.progress)

    def attach(
        self, bid: str, thread: str, caption: str, make: Callable[[], Mapping[str, bytes]]
    ) -> None:
        """Share files in a thread, once."""

        def send() -> list[dict[str, str]]:
            files = transfers.send(self.client, make())
            for file in files:
                remember(self.desk, bid, Role.FILE, file["id"])
            return files

        def share() -> None:
            sent_before = "sent" in self.notes
            files = self.once("sent", send)
            self.guard()
            try:
                transfers.share(self.client, self.channel, thread, files, caption)
            except RefusedError:
                if not sent_before:
                    raise
                # Either an earlier run shared them, or they waited so long that Slack dropped them.
                if not transfers.exist(self.client, files):
                    del self.notes["sent"]
                    share()

        self.once("attached", share)
        self.published(bid, Role.FILE, *(file["id"] for file in self.notes["sent"]))

    def published(self, bid: str, role: Role, *refs: str) -> None:
        """Take a post back if, while it was on its way, its channel was shared or its bid went."""
        for ref in refs:
            remember(self.desk, bid, role, ref)  # a withdrawal may have just struck it off
        self.guard()
        self.withdraw_if_deleted(bid)

    def withdraw_if_deleted(self, bid: str) -> None:
        if bid and all(held.id != bid for held, _ in bids.listing(self.desk)):
            withdraw(self.client, self.desk, bid, DELETED)
