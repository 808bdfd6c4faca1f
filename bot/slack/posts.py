"""A record of what the bot has put in a channel, so that it can be changed or taken back."""

from enum import StrEnum

from slack_sdk import WebClient

from bot.slack import messages
from bot.slack.api import RefusedError, call
from bot.ui.blocks import notice
from reqcore.store import posts
from reqcore.usecases.desk import Desk


class Role(StrEnum):
    SUMMARY = "summary"  # a message that is kept up to date
    MESSAGE = "message"
    FILE = "file"
    QUESTION = "question"  # the id of a bid that this one may belong to
    SHEET = "sheet"  # a spreadsheet that this channel was asked about


def remember(desk: Desk, bid: str, role: Role, ref: str) -> None:
    posts.record(desk.store, desk.channel, posts.Post(bid, role, ref))


def recall(desk: Desk, bid: str, role: Role) -> list[str]:
    return [post.ref for post in posts.listed(desk.store, desk.channel, bid) if post.role == role]


def forget(desk: Desk, bid: str, role: Role) -> None:
    for ref in recall(desk, bid, role):
        posts.forget(desk.store, desk.channel, posts.Post(bid, role, ref))


def withdraw(client: WebClient, desk: Desk, bid: str | None, reason: str) -> None:
    """Delete the files of one bid, or of all, and put the reason in place of the messages."""
    for post in posts.listed(desk.store, desk.channel, bid):
        try:
            if post.role == Role.FILE:
                call(client.files_delete, file=post.ref)
            elif post.role in (Role.SUMMARY, Role.MESSAGE):
                messages.update(client, desk.channel.id, post.ref, notice(reason))
        except RefusedError as error:
            if not error.gone:
                continue  # it stays on record, for the next attempt
        posts.forget(desk.store, desk.channel, post)
