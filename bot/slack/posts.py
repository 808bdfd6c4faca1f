"""A record of what the bot has put in a channel, so that it can be changed or taken back."""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

from slack_sdk import WebClient

from bot.slack import messages
from bot.slack.api import RefusedError, call
from bot.slack.downloads import shares
from bot.ui.blocks import notice
from reqcore.store import posts
from reqcore.usecases.desk import Desk


class PostKind(StrEnum):
    SUMMARY = "summary"  # a message that is kept up to date
    WEEKLY = "weekly"  # the latest list of what is due, which is too
    MESSAGE = "message"
    FILE = "file"
    CAPTION = "caption"  # the message that showed a file
    QUESTION = "question"  # the id of a bid that this one may belong to
    HEARD = "heard"  # the revision at which the thread was last told the price
    SHEET = "sheet"  # a spreadsheet that this channel was asked about


_MESSAGES = PostKind.SUMMARY, PostKind.WEEKLY, PostKind.MESSAGE, PostKind.CAPTION


def remember(desk: Desk, bid: str, role: PostKind, ref: str) -> None:
    posts.record(desk.store, desk.channel, posts.Post(bid, role, ref))


def recall(desk: Desk, bid: str, role: PostKind) -> list[str]:
    return [post.ref for post in posts.listed(desk.store, desk.channel, bid) if post.role == role]


def forget(desk: Desk, bid: str, role: PostKind) -> None:
    for ref in recall(desk, bid, role):
        forget_one(desk, bid, role, ref)


def forget_one(desk: Desk, bid: str, role: PostKind, ref: str) -> None:
    posts.forget(desk.store, desk.channel, posts.Post(bid, role, ref))


def withdraw(
    client: WebClient, desk: Desk, bid: str | None, reason: str, for_good: bool = True
) -> list[posts.Post]:
    """Delete the files of one bid, or of all, and put the reason in place of the messages.

    Unless it is `for_good`, summaries stay on record, to be shown again. Returns what Slack refused
    to change, which also stays, for the next attempt.
    """
    channel, left = desk.channel.id, []
    # Files go first, since each adds its caption to the record.
    for roles in ((PostKind.FILE,), _MESSAGES):
        for post in [it for it in posts.listed(desk.store, desk.channel, bid) if it.role in roles]:
            try:
                if post.role == PostKind.FILE:
                    for share in shares(client, channel, post.ref):
                        remember(desk, post.bid, PostKind.CAPTION, share["ts"])
                    call(client.files_delete, file=post.ref)
                else:
                    _blank(client, channel, post, reason)
            except RefusedError as error:
                if not error.gone:
                    left.append(post)
                    continue
            if for_good or post.role != PostKind.SUMMARY:
                posts.forget(desk.store, desk.channel, post)
    if bid and for_good:  # what was only noted about it goes too
        for role in set(PostKind) - {PostKind.FILE, *_MESSAGES}:
            forget(desk, bid, role)
    return left


def _blank(client: WebClient, channel: str, post: posts.Post, reason: str) -> None:
    """A workspace may forbid editing or deleting, so each stands in for the other."""
    ways: list[Callable[[], None]] = [
        lambda: messages.update(client, channel, post.ref, notice(reason)),
        lambda: messages.delete(client, channel, post.ref),
    ]
    first, second = reversed(ways) if post.role == PostKind.CAPTION else ways
    with suppress(RefusedError):
        return first()
    return second()
