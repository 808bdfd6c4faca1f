"""Who can read a channel: another organisation, guests, or full members alone."""

import time
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from slack_sdk import WebClient

from bot.slack.api import RefusedError, call, every, identity
from reqcore.model.bids import Channel
from reqcore.model.errors import ReqcostError
from reqcore.store.channels import load_mark, save_mark
from reqcore.usecases.desk import Desk

FRESH_SECONDS = 2
# Slack describes 100 people a minute, so a large channel cannot be gone through each time.
STANDING_SECONDS = 24 * 3600

_checks: dict[str, tuple[float, bool]] = {}  # channel -> when Slack was asked, and its answer


class Standing(StrEnum):
    MEMBER = "member"  # of this workspace, or of another in its Enterprise Grid
    GUEST = "guest"
    OUTSIDER = "outsider"


class Leave(StrEnum):
    """What a full member has allowed a guest in one channel."""

    NONE = ""
    SEE = "see"
    EDIT = "edit"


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


class GuestError(ReqcostError):
    def __init__(self) -> None:
        super().__init__("A guest cannot do that here. Ask a full member of the workspace.")


class PostingClosedError(Exception):
    """Nothing may be posted until a full member has said that these guests can see it."""

    def __init__(self, guests: Sequence[str]) -> None:
        super().__init__()
        self.guests = guests


def is_direct(channel: str) -> bool:
    """By its id alone, since to ask Slack would take one more scope."""
    return channel.startswith("D")


def has_outsiders(info: Mapping[str, Any]) -> bool:
    return bool(info.get("is_ext_shared") or info.get("is_pending_ext_shared"))


def is_shared(client: WebClient, channel: str, since: float) -> bool:
    """Whether the channel was, or was about to be, shared at some moment after `since`.

    A backlog of requests shares one call, since Slack allows only 50 of them a minute.
    """
    asked, shared = _checks.get(channel, (0.0, True))
    if asked < max(since, time.time() - FRESH_SECONDS):
        asked = time.time()
        info = call(client.conversations_info, channel=channel)["channel"]
        shared = has_outsiders(info)
        if not shared and not info.get("is_member", True):
            raise RefusedError("not_in_channel")
        _checks[channel] = asked, shared
    return shared


def channels_of(client: WebClient, user: str | None = None) -> list[dict[str, Any]]:
    """Those that a person, or else the bot, is now a member of."""
    kinds = "public_channel,private_channel"
    return list(every(client.users_conversations, "channels", user=user, types=kinds))


def standing(client: WebClient, desk: Desk, user: str) -> Standing:
    workspace, name = Channel(desk.channel.workspace, ""), f"standing/{user}"
    known, _, asked = load_mark(desk.store, workspace, name).partition(" ")
    if not known or time.time() - float(asked) > STANDING_SECONDS:
        known = _ask_standing(client, workspace.workspace, user)
        save_mark(desk.store, workspace, name, f"{known} {time.time()}")
    return Standing(known)


def _ask_standing(client: WebClient, workspace: str, user: str) -> Standing:
    try:
        info = call(client.users_info, user=user)["user"]
    except RefusedError as error:
        if error.cause not in ("user_not_found", "user_not_visible"):
            raise
        return Standing.OUTSIDER
    enterprise = (info.get("enterprise_user") or {}).get("enterprise_id")
    sibling = enterprise and enterprise == identity(client).get("enterprise_id")
    if info.get("team_id") != workspace and not sibling:
        return Standing.OUTSIDER
    guest = info.get("is_restricted") or info.get("is_ultra_restricted")
    return Standing.GUEST if guest else Standing.MEMBER


def guests(client: WebClient, desk: Desk) -> list[str]:
    members = every(client.conversations_members, "members", channel=desk.channel.id)
    return [user for user in members if standing(client, desk, user) is Standing.GUEST]


def leave_of(desk: Desk, guest: str) -> Leave:
    return Leave(load_mark(desk.store, desk.channel, f"guest/{guest}"))


def give_leave(desk: Desk, guest: str, leave: Leave) -> None:
    save_mark(desk.store, desk.channel, f"guest/{guest}", leave)
