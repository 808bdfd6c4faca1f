"""The Web API client, and the two ways in which a call to Slack can fail."""

import ssl
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from http.client import HTTPException
from typing import Any

import httpx
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.web import SlackResponse

from bot.settings import Settings
from reqcore.model.errors import ReqcostError

SCOPES = frozenset(
    {
        "channels:history",
        "channels:read",
        "chat:write",
        "commands",
        "files:read",
        "files:write",
        "groups:history",
        "groups:read",
        "im:history",
        "users:read",
    }
)
EVENTS = frozenset(
    {
        "app_home_opened",
        "channel_id_changed",
        "channel_shared",
        "file_shared",
        "member_joined_channel",
        "member_left_channel",
        "message.channels",
        "message.groups",
        "message.im",
    }
)
SHORTCUTS = frozenset({"price_this", "add_to_bid"})  # each is the name of a route
TOKEN_ERRORS = {"invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired"}
PASSING_ERRORS = {
    *("internal_error", "fatal_error", "request_timeout", "service_unavailable", "ratelimited"),
    *("team_added_to_org", "org_login_required", "external_channel_migrating"),  # migrations
}
PAGE_ITEMS = 200
INVITE = "I work in channels that I have been added to. Type /invite @reqcost in one."
REINSTALL = "An administrator should run reqcost-bot --check, which says how to fix it."
ASK_OR_EXPORT = "Ask a Slack administrator, or run reqcost export on the bot's machine."
ADVICE = {
    "channel_not_found": INVITE,
    "not_in_channel": INVITE,
    "missing_scope": f"The app lacks a permission that it needs. {REINSTALL}",
    "is_archived": "This channel is archived. Unarchive it to work on its bids.",
    **dict.fromkeys(
        ("file_uploads_disabled", "file_uploads_except_images_disabled"),
        f"This workspace does not allow documents to be uploaded. {ASK_OR_EXPORT}",
    ),
    **dict.fromkeys(
        ("blocked_file_type", "file_type_not_allowed"),
        f"This workspace does not allow that type of file. {ASK_OR_EXPORT}",
    ),
    "file_upload_size_restricted": f"This workspace allows no file so large. {ASK_OR_EXPORT}",
    "storage_limit_reached": f"This workspace has no room for more files. {ASK_OR_EXPORT}",
    **dict.fromkeys(
        (
            *("posting_to_channel_denied", "restricted_action", "ekm_access_denied"),
            *("restricted_action_read_only_channel", "restricted_action_thread_locked"),
        ),
        "Slack does not let me post here. Ask whoever manages the channel to allow it.",
    ),
}


class TryLaterError(Exception):
    """Slack could not take a call now. It may or may not have taken effect."""

    def __init__(self, cause: str, seconds: float = 0) -> None:
        super().__init__(cause)
        self.cause, self.seconds = cause, seconds


class RefusedError(ReqcostError):
    """Slack refused a call, and would refuse it again."""

    def __init__(self, code: str) -> None:
        super().__init__(ADVICE.get(code, f"Slack refused the request ({code})."))
        self.cause = code
        self.gone = code in (
            "file_not_found",
            "file_deleted",
            "message_not_found",
            "thread_not_found",
        )


def web_client(settings: Settings, timeout: int = 30) -> WebClient:
    # The SDK's own retries could post a message twice. A job is tried again as a whole instead.
    return WebClient(settings.bot_token, settings.api_url, timeout=timeout, retry_handlers=[])


@cache
def http() -> httpx.Client:
    """For what lies outside the Web API. It holds no token and follows no redirect."""
    return httpx.Client(verify=ssl.create_default_context(), timeout=60)


def call(method: Callable[..., SlackResponse], **arguments: Any) -> SlackResponse:
    try:
        with network():
            return method(**arguments)
    except SlackApiError as error:
        check_status(error.response.status_code, error.response.headers)
        code = str(error.response.get("error"))
        # A job outlives a bad token, and runs once an administrator has replaced it.
        if code in PASSING_ERRORS | TOKEN_ERRORS:
            raise TryLaterError(code) from None
        raise RefusedError(code) from None


def every(method: Callable[..., SlackResponse], name: str, **arguments: Any) -> Iterator[Any]:
    """The items under `name`, from each page in turn."""
    cursor = None
    while True:
        page = call(method, cursor=cursor, limit=PAGE_ITEMS, **arguments)
        yield from page[name]
        if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
            return


@cache
def identity(client: WebClient) -> SlackResponse:
    """The bot's own user, workspace and enterprise."""
    return call(client.auth_test)


@contextmanager
def network() -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException, httpx.TransportError) as error:
        raise TryLaterError(type(error).__name__) from None


def check_status(status: int, headers: Mapping[str, str]) -> None:
    """Raise if the answer is one that may be different later."""
    if status == 429 or status >= 500:
        wait = headers.get("retry-after", "")
        raise TryLaterError(f"HTTP {status}", int(wait) if wait.isdigit() else 0)
