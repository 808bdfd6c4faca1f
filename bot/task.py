"""One job as it runs: its request, its checkpoints, and its ways of answering.

A job is run again from the top after a crash or a failed call to Slack. Whatever must not happen
twice goes through `Task.once`.
"""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from slack_sdk import WebClient

from bot.guard import GUESTS, Guard
from bot.requests import JobKind, Queue, Request
from bot.settings import Settings
from bot.slack import messages, transfers
from bot.slack.access import PostingClosedError
from bot.slack.api import RefusedError, call
from bot.slack.posts import PostKind, forget_one, recall, remember
from bot.ui.blocks import Message, button, buttons, notice
from bot.ui.modals import ModalForm, form_view, notice_view
from reqcore.store import jobs, posts
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk

T = TypeVar("T")
DELETED = "This bid has been deleted."
UNEDITABLE = ("edit_window_closed", "cant_update_message")
CLOCK_SKEW_SECONDS = 600


class Task:
    def __init__(self, job: jobs.Job, queue: Queue, settings: Settings, client: WebClient) -> None:
        self.job, self.queue, self.settings, self.client = job, queue, settings, client
        self.request = msgspec.convert(job.payload, Request)
        self.desk = Desk(queue.store, job.channel, self.request.user, request=job.key, shared=True)
        self.channel = job.channel.id
        self.notes = dict(job.notes)
        self.guard = Guard(client, settings, self.desk)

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
        request = replace(request, opens_thread=self.request.opens_thread and not self.progress)
        key, channel = f"{self.job.key}/{action}", self.job.channel
        self.queue.put(key, channel, request, after=thread, kind=JobKind.READING, weight=weight)

    # To the person who asked

    def reply(self, message: Message) -> None:
        if self.request.view:
            self._fill(notice_view(message))
        else:
            messages.whisper(self.client, self.channel, self.request, message)

    def show(self, form: ModalForm) -> None:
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
        """Post once, in a thread or else in the channel. Returns the message's timestamp."""
        if step not in self.notes:
            self.guard.check_readers()
        return self._post(step, thread, message)

    def _post(self, step: str, thread: str, message: Message) -> str:
        marker = hashlib.sha256(f"{self.job.key}/{step}".encode()).hexdigest()[:16]

        def find_or_post() -> str:
            tried, since = f"{step}/tried", self.job.created - CLOCK_SKEW_SECONDS
            if tried in self.notes and (
                ts := messages.find(self.client, self.channel, thread, marker, since)
            ):
                return ts
            self.note(tried, True)
            return messages.post(self.client, self.channel, thread, message, marker)

        return self.once(step, find_or_post)

    def _rewrite(self, ts: str, thread: str, message: Message) -> str:
        """Change a message or, where the workspace forbids that, post another in its place."""
        try:
            if f"again/{ts}/tried" not in self.notes:
                messages.update(self.client, self.channel, ts, message)
                return ts
        except RefusedError as error:
            if error.cause not in UNEDITABLE:
                raise
        newer = self._post(f"again/{ts}", thread, message)
        with suppress(RefusedError):
            messages.delete(self.client, self.channel, ts)
        return newer

    @property
    def progress(self) -> str:
        return str(self.notes.get("progress", self.request.progress))

    def update_progress(self, message: Message) -> None:
        if not self.progress:
            self._post("progress", self.request.thread, message)
        elif (ts := self._rewrite(self.progress, self.request.thread, message)) != self.progress:
            self.note("progress", ts)

    def update_summary(self, bid: str, thread: str, make: Callable[[], Message]) -> None:
        for ts in recall(self.desk, bid, PostKind.SUMMARY):
            try:
                self.guard.check_readers()
                newer = self._rewrite(ts, thread, make())
            except PostingClosedError:  # it must neither show the new price nor keep the old
                with suppress(RefusedError):
                    messages.update(self.client, self.channel, ts, notice(GUESTS))
                return
            except RefusedError as error:
                if not error.gone:
                    raise
                forget_one(self.desk, bid, PostKind.SUMMARY, ts)
                continue
            if newer != ts:  # the old one may have resisted deletion too
                remember(self.desk, bid, PostKind.SUMMARY, newer)
                remember(self.desk, bid, PostKind.MESSAGE, ts)
                forget_one(self.desk, bid, PostKind.SUMMARY, ts)
            self.published(bid, PostKind.SUMMARY, newer)

    def answer(self, bid: str, message: Message, role: PostKind = PostKind.MESSAGE) -> None:
        """Make the progress message the answer, posting it first if there is none."""

        def publish() -> None:
            if not self.progress:
                self.guard.check_readers()
                self.update_progress(notice("One moment…"))
            remember(self.desk, bid, role, self.progress)
            self.guard.check_readers()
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
                remember(self.desk, bid, PostKind.FILE, file["id"])
            return files

        def share() -> None:
            sent_before = "sent" in self.notes
            files = self.once("sent", send)
            self.guard.check_readers()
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
        self.published(bid, PostKind.FILE, *(file["id"] for file in self.notes["sent"]))

    def published(self, bid: str, role: PostKind, *refs: str) -> None:
        """Take a post back if, while it was on its way, its channel was shared or its bid went."""
        for ref in refs:
            remember(self.desk, bid, role, ref)  # a withdrawal may have just struck it off
        self.withdraw_if_gone(bid)
        self.guard.check_readers()

    def withdraw_if_gone(self, bid: str) -> list[posts.Post]:
        """Take back the posts of a bid that is deleted or moved. Returns any that Slack keeps."""
        holder = bids.holder(self.desk, bid)
        if not bid or (holder and holder.id == bid):
            return []
        if holder is None:
            return self.guard.withdraw(bid, DELETED)
        moved = f"These files are now part of {holder.name} (bid {holder.id})."
        return self.guard.withdraw(bid, moved, for_good=False)
