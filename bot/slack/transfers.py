"""Slack's three-step upload, split so that a job can resume it without sharing a file twice."""

from collections.abc import Mapping

from slack_sdk import WebClient

from bot.slack.api import RefusedError, call, check_status, http, network
from bot.ui.markup import plain, unlinked

Sent = list[dict[str, str]]  # each file's id and title


def send(client: WebClient, files: Mapping[str, bytes]) -> Sent:
    """Hand the bytes to Slack. Nobody sees them until they are shared."""
    sent = []
    for name, data in files.items():
        # No alt_txt: with it, Slack has accepted a document and never shown it.
        slot = call(client.files_getUploadURLExternal, filename=name, length=len(data))
        with network():
            response = http().post(slot["upload_url"], content=data)
        check_status(response.status_code, response.headers)
        if response.status_code != 200:
            raise RefusedError(f"HTTP {response.status_code}")
        sent.append({"id": slot["file_id"], "title": str(plain(name))})
    return sent


def share(client: WebClient, channel: str, thread: str, files: Sent, caption: str) -> None:
    """Slack accepts this once for a file."""
    call(
        client.files_completeUploadExternal,
        files=files,
        channel_id=channel,
        thread_ts=thread or None,
        initial_comment=unlinked(caption),
    )


def exist(client: WebClient, files: Sent) -> bool:
    try:
        call(client.files_info, file=files[0]["id"])
    except RefusedError:
        return False
    return True
