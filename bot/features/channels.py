"""What the bot does unasked: greeting a channel, watching who can read it, and catching up."""

import time
from contextlib import suppress
from functools import partial

from bot.features.guests import ask_about
from bot.requests import Request
from bot.slack import access, messages
from bot.slack.access import PostingClosedError
from bot.slack.api import RefusedError, TryLaterError, identity
from bot.slack.downloads import shares
from bot.slack.posts import PostKind
from bot.task import Task
from bot.ui.blocks import notice
from reqcore.model.bids import Channel
from reqcore.store import channels, jobs, posts
from reqcore.usecases import bids

GREETING = (
    "Post a contract here, and I find its reporting duties and price them in the thread.\n"
    "Post an addendum in that thread, and the price follows.\n"
    "Then ask with /reqcost P90, or see /reqcost help."
)
GREETED = "greeted"
# Older files may have been answered under keys that are forgotten by now.
LONGEST_GAP_SECONDS = jobs.KEY_LIFE_SECONDS - 3600
SHARE_ATTEMPTS = 8


def greet(task: Task) -> None:
    if not channels.load_mark(task.desk.store, task.job.channel, GREETED):
        task.post(GREETED, "", notice(GREETING))
        channels.save_mark(task.desk.store, task.job.channel, GREETED, "yes")


def check_channel(task: Task) -> None:
    """Take back whatever should no longer be up."""
    posted = posts.listed(task.desk.store, task.job.channel)
    held = {bid.id for bid, _ in bids.listing(task.desk)}
    gone = [it for it in posted if it.bid not in held]
    # A moved bid's summary stays on record, blanked, in case the move is undone.
    due = {
        it.bid for it in gone if it.role != PostKind.SUMMARY or not bids.holder(task.desk, it.bid)
    }
    for bid in due:
        task.withdraw_if_gone(bid)
    try:
        with suppress(PostingClosedError):
            task.guard.check_readers()
    except RefusedError as error:
        if error.cause != "channel_not_found" or not (new_id := _new_id(task, posted)):
            raise
        follow_id(task, new_id)


def members_changed(task: Task) -> None:
    """Whoever invited a guest is asked about them."""
    try:
        task.guard.unasked().check_readers()
    except PostingClosedError as error:
        ask_about(task, error.guests)
    except access.SharedChannelError:
        pass  # the inviter has asked nothing of the bot


def follow_id(task: Task, new_id: str) -> None:
    """Slack gives an older private channel another id when it is shared."""
    channels.change_id(task.desk.store, task.job.channel, new_id)
    renamed = Channel(task.job.channel.workspace, new_id)
    task.queue.put(f"{task.job.key}/check", renamed, Request("check_channel", ""), after="")


def _new_id(task: Task, posted: list[posts.Post]) -> str | None:
    """If the event was missed, the channel is known by the bot's own messages in it."""
    refs = [it.ref for it in posted if it.role in (PostKind.SUMMARY, PostKind.MESSAGE)][-3:]
    for info in access.channels_of(task.client) if task.channel.startswith("G") else ():
        found = (messages.fetch(task.client, info["id"], ts) for ts in refs)
        if any(it and it.get("user") == identity(task.client)["user_id"] for it in found):
            return str(info["id"])
    return None


def file_shared(task: Task, file: str) -> None:
    """For a large file, Slack may send this event and no message."""
    here = shares(task.client, task.channel, file)
    if not here and task.job.attempts < SHARE_ATTEMPTS:
        raise TryLaterError("the file's shares are not filled in yet")
    for share in here[-1:]:
        thread = share.get("thread_ts") or ""
        if message := messages.fetch(task.client, task.channel, share["ts"], thread):
            _take(task, message)


def catch_up(task: Task, since: float) -> None:
    """Look in each of the bot's channels for files that were posted while it could not hear."""
    workspace, store = task.job.channel.workspace, task.desk.store
    since = max(since, time.time() - LONGEST_GAP_SECONDS)
    known = (*posts.channels(store), *channels.marked(store, GREETED))
    direct = {it.id for it in known if it.workspace == workspace and access.is_direct(it.id)}
    for channel in {info["id"] for info in access.channels_of(task.client)} | direct:
        request = Request("catch_up_channel", "", {"since": since})
        key = f"{task.job.key}/{channel}"
        task.queue.put(key, Channel(workspace, channel), request, after="catching up")


def catch_up_channel(task: Task, since: float) -> None:
    def read(thread: str) -> list[str]:
        """Returns the threads that hang from what it read."""
        try:
            found = list(messages.history(task.client, task.channel, thread, since))
        except RefusedError as error:
            if not error.gone:
                raise
            return []
        for message in sorted(found, key=lambda it: float(it["ts"])):
            if float(message["ts"]) > since:
                _take(task, message)
        return [message["ts"] for message in found if message.get("reply_count")]

    # The channel's history leaves out replies, and an addendum is a reply to an old message.
    new = task.once("channel", partial(read, ""))
    old = [bid.thread for bid, _ in bids.listing(task.desk) if bid.thread and not bid.locked]
    for thread in dict.fromkeys(new + old):
        task.once(thread, partial(read, thread))


def _take(task: Task, message: dict[str, object]) -> None:
    if message.get("user") != identity(task.client)["user_id"]:
        task.queue.put_upload(task.job.channel, message)
