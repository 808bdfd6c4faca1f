"""Posts, finds and changes messages."""

from collections.abc import Iterator
from typing import Any

from slack_sdk import WebClient

from bot.requests import Request
from bot.slack.access import is_direct
from bot.slack.api import RefusedError, call, check_status, every, http, network
from bot.ui.blocks import Message


def post(client: WebClient, channel: str, thread: str, message: Message, marker: str) -> str:
    """The marker lets `find` tell whether a post that seemed to fail went through."""
    first, *rest = message.blocks
    arguments = message.arguments() | {"blocks": [first | {"block_id": marker}, *rest]}
    posted = call(client.chat_postMessage, channel=channel, thread_ts=thread or None, **arguments)
    return str(posted["ts"])


def find(client: WebClient, channel: str, thread: str, marker: str, since: float = 0) -> str | None:
    for message in history(client, channel, thread, since):
        if any(block.get("block_id") == marker for block in message.get("blocks") or ()):
            return str(message["ts"])
    return None


def history(client: WebClient, channel: str, thread: str, since: float) -> Iterator[dict[str, Any]]:
    """A thread's messages or, without one, the channel's own. A thread's parent may be older."""
    span = {"channel": channel, "oldest": f"{since:.6f}"}
    if thread:
        return every(client.conversations_replies, "messages", ts=thread, **span)
    return every(client.conversations_history, "messages", **span)


def fetch(client: WebClient, channel: str, ts: str, thread: str = "") -> dict[str, Any] | None:
    span = {"oldest": ts, "latest": ts, "inclusive": True}
    found = every(
        client.conversations_replies, "messages", channel=channel, ts=thread or ts, **span
    )
    try:
        return next((message for message in found if message["ts"] == ts), None)
    except RefusedError as error:
        if not error.gone:
            raise
        return None


def delete(client: WebClient, channel: str, ts: str) -> None:
    call(client.chat_delete, channel=channel, ts=ts)


def update(client: WebClient, channel: str, ts: str, message: Message) -> None:
    call(client.chat_update, channel=channel, ts=ts, **message.arguments())


def whisper(client: WebClient, channel: str, request: Request, message: Message) -> None:
    """Answer so that only the person who asked can see it."""
    if request.response_url:
        private = {"response_type": "ephemeral", "replace_original": request.replace}
        with network():
            response = http().post(request.response_url, json=message.arguments() | private)
        check_status(response.status_code, response.headers)
        if response.status_code == 200:
            return
    # Slack never shows an ephemeral message in a thread that has no replies.
    thread = None if request.opens_thread else request.thread or None
    if is_direct(channel):  # it is private already, and an ephemeral message would not last
        call(client.chat_postMessage, channel=channel, thread_ts=thread, **message.arguments())
        return
    # A response_url lasts for 30 minutes, and a form may be open for longer.
    where = {"channel": channel, "user": request.user, "thread_ts": thread}
    call(client.chat_postEphemeral, **where, **message.arguments())
