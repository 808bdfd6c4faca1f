"""Dates as contracts write them: "March 1, 2027", "the 1st day of March 2027", "01/03/2027"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from reqcore.language.numbers import NUMBER, ORDINAL, number
from reqcore.language.patterns import Cued

_NAMES = "january february march april may june july august september october november december"
_MONTHS = _NAMES.split()
SHORT_MONTHS = "|".join(name[:3] for name in _MONTHS)
MONTH = rf"(?:{'|'.join(_MONTHS)}|(?:{SHORT_MONTHS}|sept)\b\.?)"
# Not the standard library's names, which follow the locale of a program that imports this one.
WEEKDAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
WEEKDAY = f"(?:{WEEKDAYS})"
FOLLOWING = "following|next|succeeding|subsequent"
_DAY = rf"(?P<day>\d{{1,2}}|{ORDINAL})"
_YEAR = rf"(?:,? in the year(?: of)? |,? |[,-])(?P<year>(?:19|20)\d\d|(?=two thousand){NUMBER})\b"
_YEARS = "19|20|two thousand"
_WRITTEN = [
    Cued(_YEARS, rf"\b{_DAY}(?: day)?(?: of)?[ -](?P<month>{MONTH}){_YEAR}"),
    Cued(_YEARS, rf"\b(?P<month>{MONTH}),? {_DAY}{_YEAR}"),
    Cued("20", r"\b(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)\b"),
]
# An agreement is often signed with its day left blank.
_NO_DAY = Cued(_YEARS, rf"\b(?P<month>{MONTH})[_ ]*{_YEAR}")
_MID_MONTH = 15
_FIGURES = re.compile(r"(?<![\d./])(\d\d?)([/.-])(\d\d?)\2((?:19|20)\d\d)\b")
_HAS_YEAR = Cued(_YEARS, r"(?:19|20)\d\d|two thousand")


@dataclass(frozen=True, slots=True)
class Dated:
    start: int
    end: int
    day: date


def dates(text: str, day_first: bool) -> list[Dated]:
    """Each date in the text, in order. `day_first` settles one such as 01/03/2027."""
    if not _HAS_YEAR.search(text):
        return []
    found = []
    for match, year, month, day in _parts(text, day_first):
        try:
            found.append(Dated(*match.span(), date(year, month, day)))
        except ValueError:  # such as a clause number that only looks like a date
            continue
    return sorted(found, key=lambda it: it.start)


def puts_day_first(texts: Iterable[str]) -> bool:
    """As the dates that can be read only one way show, or else as those in words do."""
    votes = 0.0
    for text in filter(_HAS_YEAR.search, texts):
        for first, _, second, _ in _FIGURES.findall(text):
            votes += (int(first) > 12) - (int(second) > 12)
        day_leads, month_leads = (len(it.pattern.findall(text)) for it in _WRITTEN[:2])
        votes += 0.01 * (day_leads - month_leads)
    return votes > 0


def _parts(text: str, day_first: bool) -> Iterator[tuple[re.Match[str], int, int, int]]:
    whole = [match for pattern in _WRITTEN for match in pattern.finditer(text)]
    for match in whole:
        yield match, number(match["year"]), month_number(match["month"]), number(match["day"])
    ends = {match.end() for match in whole}
    for match in _NO_DAY.finditer(text):
        if match.end() not in ends:
            yield match, number(match["year"]), month_number(match["month"]), _MID_MONTH
    for match in _FIGURES.finditer(text):
        first, second = int(match[1]), int(match[3])
        is_day = first > 12 or (day_first and second <= 12)
        yield match, int(match[4]), *((second, first) if is_day else (first, second))


def month_number(name: str) -> int:
    if name.isdigit():
        return int(name)
    return next(at for at, month in enumerate(_MONTHS, 1) if month[:3] == name[:3].lower())


def weekday_number(name: str) -> int:
    """Monday is 0."""
    return [day[:3] for day in WEEKDAYS.split("|")].index(name[:3].lower())
