"""A channel's time zone, and when its weekly message comes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec.json import decode

from reqcore.inputs.award import parse_when
from reqcore.model.award import Reminder
from reqcore.model.bids import Channel
from reqcore.model.errors import InvalidInputError
from reqcore.store import channels
from reqcore.store.database import Store, encode
from reqcore.usecases.desk import Desk

USUAL_DAY, USUAL_TIME = 0, time(8)
OFF = ("off", "stop", "none", "no", "cancel")
_ZONE, _REMINDER = "time zone", "reminder"


def zone_of(store: Store, channel: Channel) -> ZoneInfo | None:
    name = channels.load_mark(store, channel, _ZONE)
    return ZoneInfo(name) if name else None


def adopt_zone(desk: Desk, zone: str) -> None:
    """A channel that has no time zone takes that of the first person who needs one."""
    with desk.store.writing():
        if zone and not zone_of(desk.store, desk.channel):
            channels.save_mark(desk.store, desk.channel, _ZONE, zone)


def today(desk: Desk) -> date:
    """In the channel's time zone, or else this machine's."""
    return datetime.now(zone_of(desk.store, desk.channel)).date()


def current(store: Store, channel: Channel) -> Reminder | None:
    stored = channels.load_mark(store, channel, _REMINDER)
    return decode(stored, type=Reminder) if stored else None


def set_reminder(desk: Desk, text: str, now: datetime | None = None) -> None:
    """`text` is "off", or any of a day, a time and a time zone."""
    store, channel = desk.store, desk.channel
    if text.strip().lower() in OFF:
        channels.save_mark(store, channel, _REMINDER, "")
        return
    when = parse_when(text)
    with store.writing():
        if when.zone:
            channels.save_mark(store, channel, _ZONE, when.zone)
        if not (zone := zone_of(store, channel)):
            raise InvalidInputError("Give the time zone too, as in: monday 8:00 America/Chicago.")
        before = current(store, channel)
        weekday, at = (before.weekday, before.at) if before else (USUAL_DAY, USUAL_TIME)
        weekday, at = weekday if when.weekday is None else when.weekday, when.at or at
        first = next_after(now or datetime.now(UTC), weekday, at, zone)
        channels.save_mark(store, channel, _REMINDER, encode(Reminder(weekday, at, first)))


def next_after(moment: datetime, weekday: int, at: time, zone: ZoneInfo) -> datetime:
    """By the zone's wall clock. A time that it skips comes an hour later, and one repeated once."""
    here = moment.astimezone(zone).date()
    day = here + timedelta(days=(weekday - here.weekday()) % 7)
    slots = (datetime.combine(day + timedelta(weeks=n), at, zone).astimezone(UTC) for n in (0, 1))
    return next(slot for slot in slots if slot > moment)


def any_ripe(store: Store, now: datetime) -> bool:
    return bool(_ripe(store, now))


@contextmanager
def taking_ripe(store: Store, now: datetime) -> Iterator[list[tuple[Channel, date]]]:
    """The channels whose time has come, each with its day, in a transaction that moves them on.

    However many weeks were missed, a channel is given once.
    """
    with store.writing():
        taken = []
        for channel, reminder in _ripe(store, now):
            zone = zone_of(store, channel) or ZoneInfo("UTC")
            taken.append((channel, reminder.next.astimezone(zone).date()))
            later = replace(reminder, next=next_after(now, reminder.weekday, reminder.at, zone))
            channels.save_mark(store, channel, _REMINDER, encode(later))
        yield taken


def _ripe(store: Store, now: datetime) -> list[tuple[Channel, Reminder]]:
    held = ((channel, current(store, channel)) for channel in channels.marked(store, _REMINDER))
    return [(channel, it) for channel, it in held if it and it.next <= now]
