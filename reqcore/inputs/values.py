"""A row's figures as people type them, in a table cell, a form or a command."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import TypeVar

from reqcore.catalogue.types import TYPES
from reqcore.language.frequency import parse_frequency
from reqcore.model.duties import Kind, Phase
from reqcore.model.effort import Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import Frequency
from reqcore.tables.headers import header_key
from reqcore.tables.notation import parse_date, parse_number, tidy
from reqcore.text import quoted

T = TypeVar("T")

MOST_MINUTES = 600_000
MOST_SUBMISSIONS = 1_000_000
LONGEST_VALUE = 2_000
UNSET = {"default", "none", "unset", "clear", "reset"}

HOURS = r"h|hrs?|hours?"
_MINUTES = r"m|mins?|minutes?"
_TIME_UNIT = re.compile(rf"(?<=[\d ])(?:({HOURS})|{_MINUTES})\.?$")
_CLOCK = re.compile(
    rf"(\d+)(?::| ?(?:{HOURS}) ?)([0-5]?\d)(?::([0-5]\d)| ?(?:{_MINUTES})|(?<=:\d\d) ?(?:{HOURS}))?"
)
_BETWEEN_POINTS = re.compile(r" ?(?:/|;|, |\.\.+|\bto\b) ?|(?<=[^-e /]) ?- ?")
SCALES = {
    **dict.fromkeys(("k", "thousand"), 1e3),
    **dict.fromkeys(("m", "mn", "million"), 1e6),
    **dict.fromkeys(("b", "bn", "billion"), 1e9),
    "lakh": 1e5,
    **dict.fromkeys(("cr", "crore"), 1e7),
}
SCALE = f"({'|'.join(SCALES)})s?"
_FRACTION = re.compile(r"(?:1/[234]|2/3|3/4)(?: ?[a-z.]+)?")
_ROLE = re.compile(
    r"^(?:(\d[\d.,]{0,9}) ?(%?) ?(?:[x×] )?)?"  # "4 ", "70% ", "2 x "
    r"(.*?)"
    r"(?: ?[(:=]? ?(?:\bx ?|× ?)?(\d[\d.,]{0,9}) ?(%?)\)?)?$"  # " 70%", " (2)", " x2"
)


def folded(text: str) -> str:
    """As the parsers want it: in lower case, with plain digits, spaces and hyphens."""
    if len(text) > LONGEST_VALUE:
        raise InvalidInputError(f"{quoted(text)} is over {LONGEST_VALUE:,} characters long.")
    return tidy(text).lower()


def within(value: float, least: float, most: float) -> float:
    if not least <= value <= most:
        raise InvalidInputError(
            f"{value:,.10g} is out of range: give a figure from {least:,.10g} to {int(most):,}."
        )
    return value


def parse_range(text: str, least: float, most: float) -> Range:
    """One figure, a minimum and a maximum, or all three points."""
    points = [parse_number(point) for point in _points(text)]
    return as_range([within(point, least, most) for point in points])


def _points(text: str) -> list[str]:
    text = folded(text).strip("[]() ")
    if three := re.fullmatch(r"([\d.]+)[, ]([\d.]+)[, ]([\d.]+)( ?[a-z]*)", text):
        return [three[1], three[2], three[3] + three[4]]
    if (pair := re.fullmatch(r"(\d\d),(\d\d)", text)) and pair[1] < pair[2]:
        raise InvalidInputError(
            f"{quoted(text)} has two readings: write {pair[1]}-{pair[2]} or {pair[1]}.{pair[2]}."
        )
    points = _BETWEEN_POINTS.split(text)
    if len(points) > 3 or not all(re.search(r"\d", point) for point in points) or "#" in text:
        raise InvalidInputError(f"{quoted(text)} is not a figure or a range such as 45/60/75.")
    return points


def as_range(points: Sequence[float]) -> Range:
    low, high = points[0], points[-1]
    likely = points[1] if len(points) == 3 else (low + high) / 2
    if low > high:
        raise InvalidInputError(f"the minimum, {low:g}, is above the maximum, {high:g}.")
    if not low <= likely <= high:
        raise InvalidInputError(f"the likely figure, {likely:g}, is not from {low:g} to {high:g}.")
    return Range(low, likely, high)


def parse_minutes(text: str, unit: float = 1) -> Range:
    """Such as "90", "45/60/75", "1-2 h" or "1:30". `unit` is the minutes in a bare number."""
    if _FRACTION.fullmatch(folded(text)):
        raise InvalidInputError(f"{quoted(text)} has two readings: write it like 0.5 or 1-2.")
    points = []
    for point in reversed(_points(text)):  # a unit also covers the bare numbers before it
        if clock := _CLOCK.fullmatch(point):
            points.append(float(clock[1]) * 60 + int(clock[2]) + int(clock[3] or 0) / 60)
            continue
        if suffix := _TIME_UNIT.search(point):
            unit, point = 60 if suffix[1] else 1, point[: suffix.start()]
        points.append(parse_number(point) * unit)
    return as_range([within(point, 0, MOST_MINUTES) for point in reversed(points)])


def parse_day(text: str) -> date:
    day = parse_date(text)
    if not 1950 <= day.year <= 2200:
        raise InvalidInputError(f"{quoted(text)} is not in a likely year.")
    return day


def parse_count(text: str) -> Range:
    return parse_range(re.sub(r" ?(times|submissions)$", "", folded(text)), 0, MOST_SUBMISSIONS)


def parse_share(text: str) -> float:
    """Such as "40%" or "0.4". A bare number from 2 up can only be a percentage."""
    text = folded(text)
    value = parse_number(text.removesuffix("%"))
    share = value / 100 if text.endswith("%") or value >= 2 else value
    if not 0 < share <= 1:
        raise InvalidInputError(f"{quoted(text)} is no share: give one above 0, up to 100%.")
    return share


def parse_amount(text: str, scale: float = 1, least: float = 1) -> float:
    """Such as "80", "$1,250,000" or "12.5m". `scale` is what a bare number counts in."""
    text = folded(text).strip("$€£₹¥ ")
    if suffix := re.search(f"{SCALE}$", text):
        text, scale = text[: suffix.start()], SCALES[suffix[1]]
    return within(parse_number(text) * scale, least, 1e15)


def role_name(text: str) -> str:
    """In lower case and the singular, so that a rate finds its role."""
    name = folded(text).replace("_", " ").strip(" .:=\"'")
    if not re.fullmatch(r"[^\W\d][^\d%]{0,59}", name):
        raise InvalidInputError(f"{quoted(text)} is not the name of a role, such as scheduler.")
    return re.sub(r"(er|or|ent|ant|ist|ian|erk|yst|ead|ect)s$", r"\1", name)


def split_list(text: str) -> list[str]:
    parts = re.split(r"[;+|]|(?<!\d),|,(?!\d)| / ", folded(text.strip().replace("\n", ";")))
    return [part.strip() for part in parts if part.strip()]


def parse_roles(text: str) -> tuple[Role, ...]:
    """Such as "scheduler; 4 superintendents" or "scheduler 70%, clerk 30%"."""
    parts = [_role(part) for part in split_list(text)]
    if not parts:
        raise InvalidInputError("name a role, such as scheduler.")
    bare = 1.0
    if any(percent for _, _, percent in parts):  # the others share what is left
        left = 100 - sum(weight or 0 for _, weight, _ in parts)
        others = sum(weight is None for _, weight, _ in parts)
        if left <= 0 if others else abs(left) > 2:
            raise InvalidInputError(f"the shares in {quoted(text)} must add up to 100%.")
        bare = left / max(1, others)
    weights: dict[str, float] = {}
    for name, weight, _ in parts:
        weights[name] = weights.get(name, 0) + (weight or bare)
    return tuple(Role(*role) for role in weights.items())


def _role(text: str) -> tuple[str, float | None, bool]:
    before, percent, name, after, percent_after = _ROLE.findall(text)[0]
    weight = within(parse_number(before or after), 0.01, 1000) if before or after else None
    return role_name(name), weight, bool(percent or percent_after)


def _choice(options: Mapping[str, T], what: str) -> Callable[[str], T]:
    """`options` has a pattern for each value; its first alternative is the one to suggest."""

    def parse(text: str) -> T:
        for pattern, value in options.items():
            if re.fullmatch(pattern, folded(text)):
                return value
        *others, last = (pattern.split("|")[0] for pattern in options)
        raise InvalidInputError(f"{quoted(text)} is not {what}: use {', '.join(others)} or {last}.")

    return parse


parse_kind = _choice({f"{kind}|{kind}s|{kind[0]}": kind for kind in Kind}, "a kind")
parse_yes = _choice({"yes|y|true|on|1|x|✓": True, "no|n|false|off|0": False}, "an answer")
parse_phase = _choice(
    {
        "whole job|(the )?(whole )?(job|project)|throughout|always|all": Phase.JOB,
        "design|engineering": Phase.DESIGN,
        "mobilisation|mobilization|pre-?construction": Phase.MOBILISATION,
        "activity|trade": Phase.ACTIVITY,
        "commissioning|start-?up": Phase.COMMISSIONING,
        "closeout|close[- ]out|handover": Phase.CLOSEOUT,
        "warranty|defects( liability)?": Phase.WARRANTY,
    },
    "a phase",
)


@cache
def _type_ids() -> dict[str, str]:
    return {header_key(name): it.id for it in TYPES.values() for name in (*it.names, it.id)}


def parse_type(text: str) -> str:
    """A type's id, from that or from one of its names in the catalogue."""
    ids, key = _type_ids(), header_key(folded(text))
    if found := ids.get(key) or ids.get(key.removesuffix("s")) or ids.get(f"{key}s"):
        return found
    from reqcore.extract.name_type import type_of

    raise InvalidInputError(f'{quoted(text)} is not a type. Did you mean "{type_of(text)}"?')


def require_frequency(text: str) -> Frequency:
    frequency = parse_frequency(folded(text))
    if frequency is None:
        raise InvalidInputError(
            f"{quoted(text)} is not a frequency: use one such as daily, weekly, every 2 weeks, "
            "monthly, once or per event."
        )
    return frequency
