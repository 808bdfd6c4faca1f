"""Posts, finds and changes messages."""

from slack_sdk import WebClient

from bot.requests import Request
from bot.slack.api import call, check_status, http, network
from bot.ui.blocks import Message


def post(client: WebClient, channel: str, thread: str, message: Message, marker: str) -> str:
    """The marker lets `find` tell whether a post that seemed to fail went through."""
    first, *rest = message.blocks
    arguments = message.arguments() | {"blocks": [first | {"block_id": marker}, *rest]}
    return str(call(client.chat_postMessage, channel=channel, thread_ts=thread, **arguments)["ts"])


def find(client: WebClient, channel: str, thread: str, marker: str) -> str | None:
    cursor = None
    while True:
        page = call(client.conversations_replies, channel=channel, ts=thread, cursor=cursor)
        for message in page["messages"]:
            if any(block.get("block_id") == marker for block in message.get("blocks") or ()):
                return str(message["ts"])
        if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
            return None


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
    # A response_url lasts for 30 minutes, and a form may be open for longer.
    where = {"channel": channel, "user": request.user, "thread_ts": request.thread or None}
    call(client.chat_postEphemeral, **where, **message.arguments())
