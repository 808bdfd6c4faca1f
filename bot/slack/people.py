"""Who is in a channel, what they are called, and what time it is where they are."""

from contextlib import suppress
from typing import Any

from slack_sdk import WebClient

from bot.slack.access import is_direct
from bot.slack.api import call, every
from reqcore.inputs.award import parse_zone
from reqcore.model.errors import InvalidInputError
from reqcore.usecases import reminders
from reqcore.usecases.desk import Desk


def members(client: WebClient, channel: str) -> set[str] | None:
    """None for a direct message, whose members it would take one more scope to list."""
    if is_direct(channel):
        return None
    return set(every(client.conversations_members, "members", channel=channel))


def profile(client: WebClient, user: str) -> dict[str, Any]:
    return dict(call(client.users_info, user=user)["user"])


def name_in(found: dict[str, Any]) -> str:
    return str(found.get("real_name") or found.get("name") or found["id"])


def adopt_zone(client: WebClient, desk: Desk) -> None:
    """A channel has no time zone in Slack, so until it is given one it takes the asker's."""
    if not reminders.zone_of(desk.store, desk.channel):
        with suppress(InvalidInputError):
            reminders.adopt_zone(desk, parse_zone(profile(client, desk.author).get("tz") or ""))
