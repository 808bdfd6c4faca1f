"""Lengths of time as contracts write them: "fourteen (14) calendar days"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reqcore.language.numbers import NUMBER, ORDINAL, number
from reqcore.language.patterns import Cued
from reqcore.model.frequency import DAYS_PER_MONTH, UNITS_PER_YEAR, WEEKS_PER_MONTH, Unit

WORKING = r"(?:working|work|business)"
DAY_KIND = rf"(?:calendar|{WORKING})"
# The time that a party is given to act.
TIME_LIMIT = rf"{NUMBER}[- ](?:{DAY_KIND} )?(?:hour|day|week|month)s?"

# What a contract means by its words, whatever calendar the bidder will work to.
MONTHS_IN = {"day": 1 / DAYS_PER_MONTH, "week": 1 / WEEKS_PER_MONTH, "month": 1.0, "year": 12.0}
_MONTHS_IN_WORKING_DAY = 12 / UNITS_PER_YEAR[Unit.DAY]

_HALF = r"(?: and (?:a|one)[- ]half| ?½|[ -]1/2)"
_AMOUNT = (
    rf"(?:\((?=\d+\)))?(?:\d{{1,2}}[.,]\d{{1,2}}|[1-3] \d{{3}}|{ORDINAL}|{NUMBER}){_HALF}?\)?"
    r"(?: \([\d.½ /-]{1,6}\))?"
)
_KIND = rf"(?:(?:consecutive|successive|full|clear|english|gregorian|contract|{DAY_KIND})[- ]?)"
_UNIT = r"day|week|month|year|anniversary|yr|mth|wk"
_UNITS = {"anniversary": "year", "yr": "year", "mth": "month", "wk": "week"}
_ONE = Cued(
    _UNIT,
    rf"(?<![^\W_])(?<![$,/])(?<!\d\.)(?P<amount>{_AMOUNT})[-_ \]*]{{0,8}}(?P<kind>{_KIND}{{0,3}})"
    rf"(?P<unit>{_UNIT})(?:s|\(s\))?(?!\w)",
)
# A form or a table gives the unit first: "Time for Completion (days) | 540".
_UNIT_FIRST = Cued(
    _UNIT,
    rf"(?:\b(?:number of|in) |\(|^|\| )(?P<kind>{_KIND}{{0,3}})(?P<unit>day|week|month|year)s\b"
    rf"[^\d.;]{{0,80}}?(?:[:|=]| is| shall be) ?(?P<amount>{_AMOUNT})(?=\.?$| \|)"
    r"|\bend of (?P<counted>week|month) (?P<place>\d{1,3})\b",
)
_JOINS = (" ", ", ", " and ")


@dataclass(frozen=True, slots=True)
class Length:
    start: int
    end: int
    months: float


def lengths(text: str) -> list[Length]:
    """Each length of time that the text gives, in order. "2 years and 6 months" is one."""
    return list(_joined(text)) or [
        Length(*it.span(), _months(it)) if it["amount"] else _counted(it)
        for it in _UNIT_FIRST.finditer(text)
    ]


def _joined(text: str) -> Iterator[Length]:
    whole, unit = None, 0.0
    for match in _ONE.finditer(text):
        months = _months(match)
        if whole and _unit(match) < unit and text[whole.end : match.start()] in _JOINS:
            # "18 months, 540 days" says one thing twice, where "1 year, 6 months" adds.
            adds = months if months <= unit else 0
            whole = Length(whole.start, match.end(), whole.months + adds)
        else:
            if whole:
                yield whole
            whole = Length(*match.span(), months)
        unit = _unit(match)
    if whole:
        yield whole


def _counted(match: re.Match[str]) -> Length:
    return Length(*match.span(), int(match["place"]) * MONTHS_IN[match["counted"].lower()])


def _unit(match: re.Match[str]) -> float:
    unit = match["unit"].lower()
    if unit == "day" and re.search(WORKING, match["kind"], re.I):
        return _MONTHS_IN_WORKING_DAY
    return MONTHS_IN[_UNITS.get(unit, unit)]


def _months(match: re.Match[str]) -> float:
    words = match["amount"]
    if decimal := re.search(r"(\d+)[.,](\d{1,2})(?!\d)", words):
        return float(f"{decimal[1]}.{decimal[2]}") * _unit(match)
    whole, *half = re.split(_HALF, words, flags=re.I)
    return (number(whole) + 0.5 * bool(half)) * _unit(match)
