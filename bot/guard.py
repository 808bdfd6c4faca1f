"""Keeps figures from those who must not see them, and takes back what they could."""

import logging
import time
from dataclasses import dataclass, replace

from slack_sdk import WebClient

from bot.settings import Settings
from bot.slack import access
from bot.slack.access import Leave, Standing
from bot.slack.posts import PostKind, withdraw
from reqcore.store import jobs, posts
from reqcore.store.channels import load_mark, save_mark
from reqcore.usecases.desk import Desk

SHARED = "Withdrawn, because this channel is now shared with another organisation."
GUESTS = "Hidden while a guest is in this channel. A full member can allow it: /reqcost guests"
# A mark says whether a channel is open to posts or closed, or else lists its first guests.
_POSTING, _OPEN, _CLOSED = "posting", "open", "closed"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Guard:
    client: WebClient
    settings: Settings
    desk: Desk

    def unasked(self) -> "Guard":
        """For a check that is on nobody's behalf."""
        return replace(self, desk=replace(self.desk, author=""))

    def check_asker(self, since: float | None = None, members_only: bool = False) -> None:
        """Before any answer, even one that only its asker sees."""
        channel, user = self.desk.channel.id, self.desk.author
        if access.is_direct(channel):
            return
        shared = access.is_shared(self.client, channel, since or time.time())
        forbidden = shared and not self.settings.allows_sharing(channel)
        if forbidden:
            self.withdraw(None, SHARED)
        standing = access.standing(self.client, self.desk, user) if user else Standing.MEMBER
        if standing is Standing.OUTSIDER and shared:
            raise access.OutsiderError
        if standing is Standing.GUEST and (
            members_only or access.leave_of(self.desk, user) is not Leave.EDIT
        ):
            raise access.GuestError
        if forbidden:
            raise access.SharedChannelError

    def check_readers(self) -> None:
        """Before and after anything is put in the channel."""
        self.check_asker()
        desk, store = self.desk, self.desk.store
        if access.is_direct(desk.channel.id):
            return
        waiting = [it for it in access.guests(self.client, desk) if not access.leave_of(desk, it)]
        state = load_mark(store, desk.channel, _POSTING)
        if waiting:
            # Guests who are there at the first check have long seen whatever is posted.
            if not state:
                save_mark(store, desk.channel, _POSTING, " ".join(waiting))
            elif not set(waiting) <= set(state.split()):
                save_mark(store, desk.channel, _POSTING, _CLOSED)
                self.withdraw(None, GUESTS, for_good=False)
            raise access.PostingClosedError(waiting)
        if state != _OPEN:
            with store.writing():
                save_mark(store, desk.channel, _POSTING, _OPEN)
                jobs.resume(store, desk.channel)
                hidden = posts.listed(store, desk.channel) if state else []
                posts.mark_stale(store, {it.bid for it in hidden if it.role == PostKind.SUMMARY})

    def park(self, job: jobs.Job) -> None:
        """Keep a job that guests have held up, until they are allowed or have left."""
        store = self.desk.store
        with store.writing():
            jobs.park(store, job)
            if load_mark(store, job.channel, _POSTING) == _OPEN:  # in the last moment
                jobs.resume(store, job.channel)

    def withdraw(self, bid: str | None, reason: str, for_good: bool = True) -> list[posts.Post]:
        if left := withdraw(self.client, self.desk, bid, reason, for_good):
            log.warning("Slack would not remove %d posts in %s", len(left), self.desk.channel.id)
        return left
