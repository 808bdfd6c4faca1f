"""Numbers and dates as people type them. What has two readings is refused."""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime

from reqcore.language.dates import MONTH, weekday_number
from reqcore.model.effort import Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.text import quoted


def _number_pattern(decimal: str, groups: str) -> re.Pattern[str]:
    # Groups of two before the last are Indian: 12,50,000.
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{groups}]\d{{2,3}})*[{groups}]\d{{3}}"
    fraction = rf"[{decimal}]\d+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:{fraction})?|{fraction})(?:[eE][-+]?\d+)?")


_NUMBERS = {".": _number_pattern(".", ", '’"), ",": _number_pattern(",", ". '’")}
_LONGEST_NUMBER = 40
TYPED_WEEKDAY = r"\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|nes|ur)?(?:days?)?\b"
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d[\d:.+-]*|\d\d? ?[ap]\.?m\b", re.IGNORECASE)
MINUTES_SHOWN_AS_HOURS = 120  # and more


def tidy(text: str) -> str:
    """Plain digits, single spaces and hyphens."""
    return " ".join(re.sub("[\u2010-\u2015−]", "-", unicodedata.normalize("NFKC", text)).split())


def readings(text: str) -> dict[str, float]:
    """The number that `text` is under each decimal mark that fits it."""
    if len(text) > _LONGEST_NUMBER:
        return {}
    text = tidy(text)
    return {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(mark, "."))
        for mark, pattern in _NUMBERS.items()
        if pattern.fullmatch(text)
    }


def parse_number(text: str) -> float:
    found = readings(text)
    if not found or not all(map(math.isfinite, found.values())):
        raise InvalidInputError(f"{quoted(text)} is not a number.")
    least, greatest = min(found.values()), max(found.values())
    if least != greatest:
        raise InvalidInputError(
            f"{quoted(text)} could be {least:g} or {greatest:g}: "
            "write it without a thousands separator, or with other than three decimals."
        )
    return least


def format_number(value: float) -> str:
    """Text that `parse_number` reads back without doubt."""
    text = f"{value:.6f}".rstrip("0").rstrip(".")
    return text + "0" if len(set(readings(text).values())) > 1 else text


def format_range(points: Range) -> str:
    if points.minimum == points.maximum:
        return format_number(points.likely)
    return "/".join(map(format_number, points))


def format_time(minutes: Range) -> str:
    """In hours if it is long, and no figure loses by it."""
    is_exact = all(point % 3 == 0 for point in minutes)
    in_hours = is_exact and minutes.likely >= MINUTES_SHOWN_AS_HOURS
    return f"{format_range(minutes.scaled(1 / 60))} h" if in_hours else format_range(minutes)


def format_roles(roles: Sequence[Role]) -> str:
    if len(roles) == 1:
        return roles[0].name
    total = sum(role.weight for role in roles)
    if math.isclose(total, 1) or math.isclose(total, 100):
        return "; ".join(f"{role.name} {100 * role.weight / total:.3g}%" for role in roles)
    return "; ".join(
        role.name if role.weight == 1 else f"{format_number(role.weight)} {role.name}"
        for role in roles
    )


def parse_date(text: str) -> date:
    """A month without a day is its first day."""
    from dateutil import parser

    text = tidy(text)
    year_first = bool(re.match(r"\d{4}", text))
    try:
        # Two defaults expose a missing year or month, and two orders an ambiguous day.
        found = [
            parser.parse(text, default=default, dayfirst=day_first and not year_first).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 1))
            for day_first in (True, False)
        ]
    except (ValueError, OverflowError):
        found = []
    # dateutil takes a further figure for the hour, and a second date for a time zone.
    figures = re.findall(r"\d+|" + MONTH, _TIME_OF_DAY.sub("", text), re.IGNORECASE)
    if not found or found[0] != found[2] or figures[3:]:
        raise InvalidInputError(f"{quoted(text)} is not a date: write it like 3 March 2027.")
    if found[0] != found[1]:
        first, second = (f"{day.day} {day:%B %Y}" for day in found[:2])
        raise InvalidInputError(f"{quoted(text)} could be {first} or {second}: name the month.")
    weekday = re.search(TYPED_WEEKDAY, text.lower())
    if weekday and weekday_number(weekday[0]) != found[0].weekday():
        raise InvalidInputError(f"{quoted(text)} is a {found[0]:%A}. Check the date.")
    return found[0]
