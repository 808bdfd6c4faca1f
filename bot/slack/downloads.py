"""Fetches a posted file, sending the token to Slack's file hosts and nowhere else."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from slack_sdk import WebClient

from bot.settings import Settings
from bot.slack.api import REINSTALL, RefusedError, call, check_status, http, network
from reqcore.model.errors import UnreadableFileError
from reqcore.read.limits import MAX_FILE_BYTES

MAX_REDIRECTS = 3
FILE_DETAILS = (
    *("id", "name", "size", "mimetype", "mode", "is_external", "file_access"),
    *("url_private", "url_private_download"),
)
GONE = "it is no longer in Slack. Post it again."
NO_ACCESS = f"Slack would not let me download it. {REINSTALL}"
DENIED = "its owner's organisation does not let me open it. Download it, and post your own copy."
REMOTE = "it is a link to another service. Download it, and post the file itself."
TOO_LARGE = f"it is over {MAX_FILE_BYTES / 1e9:.0f} GB. Split it, and post the parts."
REFUSAL_PAGE = re.compile(rb'\s*(<!doctype html|<html|\{\s*"ok"\s*:\s*false)', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Posted:
    """A file in Slack."""

    id: str
    name: str
    size: int = 0
    url: str = ""
    mimetype: str = ""
    remote: bool = False
    refusal: str = ""  # why Slack would not describe it


def files_in(message: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A message's own files, and those of any that it forwards. A mere link to one brings none."""
    forwarded = [
        it
        for it in message.get("attachments") or ()
        if it.get("is_share") or not it.get("is_msg_unfurl")
    ]
    return [
        {key: file[key] for key in FILE_DETAILS if key in file}
        for part in (message, *forwarded)
        for file in part.get("files") or ()
        if file.get("mode") != "tombstone"  # what a deleted file leaves
    ]


def describe(client: WebClient, file: Mapping[str, Any]) -> list[Posted]:
    """The file and, if it is an email, its attachments. Slack Connect sends only a stub of one."""
    stub = "name" not in file or file.get("file_access") == "check_file_info"
    if stub or file.get("mode") == "email":
        try:
            file = call(client.files_info, file=file["id"].partition("/")[0])["file"]
        except RefusedError as error:
            refusal = GONE if error.gone else DENIED if "denied" in error.cause else NO_ACCESS
            return [Posted(file["id"], file.get("name") or "A file", refusal=refusal)]
    posted = Posted(
        id=file["id"],
        name=file.get("name") or "A file",
        size=file.get("size") or 0,
        url=file.get("url_private_download") or file.get("url_private") or "",
        mimetype=file.get("mimetype") or "",
        remote=bool(file.get("is_external")) or file.get("mode") == "external",
    )
    attached = (
        Posted(
            f"{posted.id}/{n}",
            it["filename"],
            it.get("size") or 0,
            it["url"],
            it.get("mimetype") or "",
        )
        for n, it in enumerate(file.get("attachments") or ())
        if it.get("filename") and it.get("url")
    )
    return [posted, *attached]


def shares(client: WebClient, channel: str, file: str) -> list[dict[str, Any]]:
    """The `ts` and any `thread_ts` of each message that shows a file here, oldest first."""
    by_privacy = call(client.files_info, file=file)["file"].get("shares") or {}
    here = [share for by_channel in by_privacy.values() for share in by_channel.get(channel, ())]
    return sorted(here, key=lambda share: float(share["ts"]))


def download(settings: Settings, file: Posted, target: Path) -> None:
    """Raises UnreadableFileError with the cause and the way out, but without the file's name."""
    if file.refusal:
        raise UnreadableFileError(file.refusal)
    if file.remote:
        raise UnreadableFileError(REMOTE)
    if not file.url:
        raise UnreadableFileError(GONE)
    if file.size > MAX_FILE_BYTES:
        raise UnreadableFileError(TOO_LARGE)
    _follow(settings, httpx.URL(file.url), target)
    with target.open("rb") as saved:
        start = saved.read(512)
    # A refusal can end as a sign-in page with status 200. A contract in HTML has its stated size.
    if target.stat().st_size != file.size and REFUSAL_PAGE.match(start):
        raise UnreadableFileError(NO_ACCESS)


def _follow(settings: Settings, url: httpx.URL, target: Path) -> None:
    allowed = {(it.scheme, it.netloc) for it in map(httpx.URL, settings.file_origins)}
    headers = {"Authorization": f"Bearer {settings.bot_token}"}
    for _ in range(1 + MAX_REDIRECTS):
        if (url.scheme, url.netloc) not in allowed:
            break
        with network(), http().stream("GET", url, headers=headers) as response:
            if response.next_request is None:
                return _save(response, target)
            url = response.next_request.url
    raise UnreadableFileError(NO_ACCESS)


def _save(response: httpx.Response, target: Path) -> None:
    check_status(response.status_code, response.headers)
    if response.status_code != 200:
        raise UnreadableFileError(GONE if response.status_code in (404, 410) else NO_ACCESS)
    with target.open("wb") as saved:
        for chunk in response.iter_bytes():
            saved.write(chunk)
            if saved.tell() > MAX_FILE_BYTES:
                raise UnreadableFileError(TOO_LARGE)
