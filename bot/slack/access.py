"""Keeps figures out of channels that another organisation can read."""

import time

from slack_sdk import WebClient

from bot.slack.api import RefusedError, call
from reqcore.model.errors import ReqcostError

FRESH_SECONDS = 2

_checks: dict[str, tuple[float, bool]] = {}  # channel -> when Slack was asked, and its answer


class SharedChannelError(ReqcostError):
    def __init__(self) -> None:
        super().__init__(
            "This channel is shared with another organisation, so I keep figures out of it. "
            "Use an internal channel, or ask an administrator to list this one in "
            "REQCOST_SHARED_CHANNELS."
        )


class OutsiderError(ReqcostError):
    def __init__(self) -> None:
        super().__init__("Only members of the workspace that installed me can do that.")


def is_shared(client: WebClient, channel: str, since: float) -> bool:
    """Whether the channel was, or was about to be, shared at some moment after `since`.

    A backlog of requests shares one call, since Slack allows only 50 of them a minute.
    """
    asked, shared = _checks.get(channel, (0.0, True))
    if asked < max(since, time.time() - FRESH_SECONDS):
        asked = time.time()
        info = call(client.conversations_info, channel=channel)["channel"]
        shared = bool(info.get("is_ext_shared") or info.get("is_pending_ext_shared"))
        if not shared and not info.get("is_member", True):
            raise RefusedError("not_in_channel")
        _checks[channel] = asked, shared
    return shared
