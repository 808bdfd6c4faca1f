"""Days as people name them on a running job: "yesterday", "friday", "8 Dec" or "24-31 Dec 2027"."""

import re
from contextlib import suppress
from datetime import date

from dateutil.rrule import DAILY

from reqcore.inputs import values
from reqcore.language.dates import MONTH, weekday_number
from reqcore.model.errors import InvalidInputError
from reqcore.tables.notation import TYPED_WEEKDAY
from reqcore.text import quoted
from reqcore.tracking.outstanding import WEEK
from reqcore.tracking.workdays import DAY, every

TO = r" to | through | until | ?\.\. ?| - "
_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_NO_YEAR = re.compile(
    rf"(?:{TYPED_WEEKDAY},? )?(?:{_NTH}[ -]?(?:of )?{MONTH}|{MONTH} {_NTH})", re.I
)
_WITHIN_A_MONTH = (
    (re.compile(rf"({_NTH})(?:{TO}|-)({_NTH}) ({MONTH},? \d{{4}})", re.I), r"\1 \3 to \2 \3"),
    (
        re.compile(rf"({MONTH}) ({_NTH})(?:{TO}|-)({_NTH}),? (\d{{4}})", re.I),
        r"\1 \2 \4 to \1 \3 \4",
    ),
)


def parse_exact_day(text: str, today: date | None = None) -> date:
    """A month alone is no day. With `today`, a weekday or a yearless date is the nearest."""
    words = re.sub(r"^(?:on |the )+", "", values.folded(text))
    if today and (near := _near(words, today)):
        return near
    day = values.parse_day(words)
    if day.day == 1 and not re.search(r"(?<!\d)0?1(?!\d)|^\d{6}01$", words):
        raise InvalidInputError(f"{quoted(text)} has no day: write it like 5 April 2027.")
    return day


def _near(words: str, today: date) -> date | None:
    if words in _FROM_TODAY:
        return today + _FROM_TODAY[words] * DAY
    if named := re.fullmatch(rf"(last |next |this |)({TYPED_WEEKDAY})", words):
        earliest = {"last ": -WEEK, "next ": 1, "this ": -today.weekday(), "": -3}[named[1]]
        first = today + earliest * DAY
        return first + (weekday_number(named[2]) - first.weekday()) % WEEK * DAY
    if not _NO_YEAR.fullmatch(words):
        return None
    dated = re.sub(rf"^{TYPED_WEEKDAY},? ", "", words)
    days = []
    for year in range(today.year - 1, today.year + 2):
        with suppress(InvalidInputError):  # 29 February
            days.append(values.parse_day(f"{dated} {year}"))
    nearest = min(days, key=lambda it: abs(it - today), default=None)
    return nearest and values.parse_day(f"{words} {nearest.year}")  # this checks its weekday


def parse_span(text: str) -> list[date]:
    """One day, or each from a first to a last."""
    written = values.folded(text)
    for pattern, in_full in _WITHIN_A_MONTH:
        if match := pattern.fullmatch(written):
            written = match.expand(in_full)
    *before, final = _ends(written)
    last = parse_exact_day(final)
    first = parse_exact_day(before[0], last) if before else last
    if last < first:
        raise InvalidInputError(f"{quoted(text)} ends before it begins.")
    return every(DAILY, first, last)


def _ends(text: str) -> list[str]:
    """A bare dash parts two dates only where there is a whole one on each side."""
    for dash in re.finditer("-", text):
        ends = [text[: dash.start()], text[dash.end() :]]
        with suppress(InvalidInputError):
            parse_exact_day(ends[0], parse_exact_day(ends[1]))
            return ends
    return re.split(TO, text, maxsplit=1)
