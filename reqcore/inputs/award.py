"""What people type about a job that is won: its dates, work done, and the weekly message."""

import re
from calendar import day_abbr
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from itertools import groupby
from typing import Any
from zoneinfo import available_timezones

from dateutil.relativedelta import relativedelta

from reqcore.inputs import values
from reqcore.inputs.days import TO, parse_exact_day, parse_span
from reqcore.language.dates import weekday_number
from reqcore.language.due_dates import time_of_day
from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.register.lookup import ROW_ID
from reqcore.tables.notation import TYPED_WEEKDAY
from reqcore.text import clean, quoted
from reqcore.tracking.outstanding import WEEK
from reqcore.tracking.workdays import public_holidays

MOST_DAYS_OFF = 2000
MOST_AHEAD = 3660  # days
_REGION = re.compile(r"(?<![\w-])[a-z]{2}(?:-[a-z0-9]{1,3})?(?![\w-])")
_TIME_SPENT = r"[.\d](?:[\d.,:/ -]|hours?|hrs?|h|minutes?|mins?|m)*"
_ID_THEN_TIME = re.compile(rf"({ROW_ID})\b[ ,:]*(?:in |took )?(.*)", re.I)
_NAME_THEN_TIME = re.compile(rf"(.+?)[,:]? (?:in |took )?({_TIME_SPENT})", re.I)


@dataclass(frozen=True, slots=True)
class JobSetting:
    title: str
    help: str
    read: Callable[[str, date], dict[str, Any]]  # gives fields of JobDates, from a text and today


def _one_date(field: str) -> Callable[[str, date], dict[str, Any]]:
    def read(text: str, today: date) -> dict[str, Any]:
        is_unset = field != "start" and text in values.UNSET
        near = None if field == "finish" else today  # a job may end in any year
        return {field: None if is_unset else parse_exact_day(text, near)}

    return read


def _week(text: str, _: date) -> dict[str, Any]:
    if text in values.UNSET:
        return {"week": ()}
    days = [weekday_number(it) for it in re.findall(TYPED_WEEKDAY, text)]
    if re.fullmatch(rf"{TYPED_WEEKDAY}(?:{TO}|-){TYPED_WEEKDAY}", text):
        days = [(days[0] + n) % 7 for n in range((days[1] - days[0]) % 7 + 1)]
    elif not days or re.sub(rf"{TYPED_WEEKDAY}|\band\b|[ ,;]", "", text):
        raise InvalidInputError(f"{quoted(text)} is no working week: write it like Mon-Fri.")
    return {"week": tuple(dict.fromkeys(days))}


def _holidays(text: str, _: date) -> dict[str, Any]:
    region, days = "", set[date]()
    # The comma in "March 1, 2027" parts nothing.
    for part in () if text in values.UNSET else re.split(r";|,(?! ?\d{4}(?![-/\d]))| and ", text):
        if _REGION.fullmatch(part := part.strip()):
            if region:
                raise InvalidInputError("give one country, and any further days as dates.")
            region = _region(part.upper())
        elif part:
            days |= _days_off(part)
    if len(days) > MOST_DAYS_OFF:
        raise InvalidInputError(f"that is over {MOST_DAYS_OFF:,} days off. Check the years.")
    return {"region": region, "days_off": tuple(sorted(days))}


def _region(code: str) -> str:
    try:
        public_holidays(code)
    except NotImplementedError:
        raise InvalidInputError(
            f"no holidays are known for {quoted(code)}. Give a code such as US, CA-ON or GB-SCT."
        ) from None
    return code


def _days_off(text: str) -> set[date]:
    if not re.search(r"\d", text):
        raise InvalidInputError(f"{quoted(text)} is neither a date nor a code such as US or CA-ON.")
    return set(parse_span(text))


JOB_SETTINGS: Mapping[str, JobSetting] = {
    "start": JobSetting("Start", "The notice to proceed, such as 2027-03-01.", _one_date("start")),
    "finish": JobSetting(
        "Completion", "Substantial completion, if not by the bid's duration.", _one_date("finish")
    ),
    "signed": JobSetting("Signed", "The day of award or signature.", _one_date("signed")),
    "week": JobSetting("Working week", "Such as Sun-Thu, if not the bid's from Monday.", _week),
    "holidays": JobSetting(
        "Holidays", "A country and dates, such as: US, 2027-12-24 to 2028-01-02.", _holidays
    ),
}
_SYNONYMS = dict.fromkeys(("starts", "starting"), "start")
_SYNONYMS |= dict.fromkeys(("completion", "end", "ends", "finishes"), "finish")
_KEY = re.compile(rf"(?:--)?\b({'|'.join((*JOB_SETTINGS, *_SYNONYMS))})\b(?: date)?(?: on)?[ :=]*")


def parse_job_dates(typed: Mapping[str, str], today: date | None = None) -> dict[str, Any]:
    """Fields of JobDates, from the text of each setting."""
    fields: dict[str, Any] = {}
    for key, text in typed.items():
        try:
            fields |= JOB_SETTINGS[key].read(values.folded(text) or "none", today or date.today())
        except InvalidInputError as error:
            raise InvalidInputError(f"{key}: {error}") from None
    return fields


def split_job_settings(text: str) -> dict[str, str]:
    """The settings in one line. A date that comes first is the start; a span, the whole job."""
    lead, *rest = (it.strip(" ,;") for it in _KEY.split(values.folded(text)))
    named = {_SYNONYMS.get(key, key): it for key, it in zip(rest[::2], rest[1::2], strict=True)}
    if missing := next((key for key, it in named.items() if not it), None):
        raise InvalidInputError(f"{missing}: give its value, or none.")
    lead = re.sub(r"^(?:(?:to|on|from|with|an?)\b ?)+", "", lead)
    span = zip(("start", "finish"), re.split(TO, lead, maxsplit=1), strict=False)
    return {key: it for key, it in span if it} | named


def job_values(analysis: Analysis) -> dict[str, str]:
    """Each setting that has a value, as it would be typed."""
    if not analysis.award:
        return {"start": str(analysis.assumptions.start or "")}
    dates = analysis.award.dates
    runs = groupby(enumerate(dates.days_off), lambda pair: pair[1].toordinal() - pair[0])
    spans = ([str(day) for _, day in run] for _, run in runs)
    days_off = (" to ".join(dict.fromkeys((span[0], span[-1]))) for span in spans)
    return {
        **{key: str(getattr(dates, key) or "") for key in ("start", "finish", "signed")},
        "week": ", ".join(day_abbr[it] for it in dates.week),
        "holidays": ", ".join(filter(None, (dates.region, *days_off))),
    }


def parse_horizon(text: str, today: date) -> int:
    """The days, counting today, that words such as "friday" or "next 30 days" look ahead."""
    words = re.sub(r"^(?:(?:by|on|in|for|until|within|the) )+", "", values.folded(text))
    if span := re.fullmatch(r"(?:next )?(\d{1,4}) ?(d|w)(?:ays?|eeks?)?", words):
        return round(values.within(int(span[1]) * (WEEK if span[2] == "w" else 1), 1, MOST_AHEAD))
    if re.fullmatch(rf"(?:this )?{TYPED_WEEKDAY}", words):
        return (weekday_number(words.split()[-1]) - today.weekday()) % WEEK + 1
    if words in ("this month", "next month"):
        return (today + relativedelta(months=1 + (words == "next month"), day=1) - today).days
    named = {"today": 1, "tomorrow": 2, "next week": 2 * WEEK}
    if words in ("", "this week", "soon", "next", *named):
        return named.get(words, WEEK)
    return round(values.within((parse_exact_day(words, today) - today).days + 1, 1, MOST_AHEAD))


def parse_time_spent(text: str) -> float | None:
    """In minutes; None where none is given."""
    if not text.strip():
        return None
    if re.search(r"[^\W\d]", re.sub(_TIME_SPENT, "", text, flags=re.I)):
        raise InvalidInputError(f"{quoted(text)} is no time. Write it like 45, 1.5 h or 1:30.")
    minutes = values.parse_minutes(text)
    if minutes.minimum != minutes.maximum or minutes.likely <= 0:
        raise InvalidInputError("give the one time that it took, above 0, such as 45 or 1.5 h.")
    return minutes.likely


def split_row_and_time(text: str) -> tuple[str, str]:
    """As in "R3 45", or "3 week look-ahead in 1.5 h"."""
    said = _ID_THEN_TIME.fullmatch(text) or _NAME_THEN_TIME.fullmatch(text)
    return (said[1], said[2].strip(" ,")) if said else (text, "")


@dataclass(frozen=True, slots=True)
class When:
    """What was said of the weekly message. None leaves a part as it is."""

    weekday: int | None
    at: time | None
    zone: str


def parse_when(text: str) -> When:
    """Such as "on", "friday 9 am" or "monday 08:00 Europe/London"."""
    at, rest = time_of_day(clean(text).lower())
    days = re.findall(TYPED_WEEKDAY, rest)
    if days[1:]:
        raise InvalidInputError("The message comes once a week. Name one day.")
    rest = re.sub(rf"{TYPED_WEEKDAY}|\b(?:on|at|every|in|weekly|time ?zone|time)\b|,", " ", rest)
    return When(weekday_number(days[0]) if days else None, at, parse_zone(rest.strip()))


def parse_zone(text: str) -> str:
    """By its name or its city. An abbreviation such as EST would not follow the summer's clock."""
    wanted = "_".join(text.lower().split())
    if not wanted:
        return ""
    zones = [it for it in available_timezones() if "/" in it or it == "UTC"]
    for names in (str.lower, lambda zone: zone.lower().rpartition("/")[2]):
        with suppress(ValueError):
            [zone] = [it for it in zones if names(it) == wanted]
            return zone
    raise InvalidInputError(
        f"{quoted(text)} is no day, time or time zone. Write it like: monday 8:00 America/Chicago."
    )
