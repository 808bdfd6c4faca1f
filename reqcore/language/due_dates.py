"""The words that say when a thing is due: "by the 5th of each month", "14 days after award"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, time
from enum import Enum, auto
from functools import lru_cache

from reqcore.language.dates import (
    FOLLOWING,
    MONTH,
    SHORT_MONTHS,
    WEEKDAY,
    dates,
    month_number,
    weekday_number,
)
from reqcore.language.lengths import WORKING
from reqcore.language.numbers import NUMBER, ORDINAL, number
from reqcore.language.patterns import Cued

LAST = -1


class Counted(Enum):
    """Which days count."""

    CALENDAR = auto()
    WORKING = auto()  # the site's, however many its week has
    BUSINESS = auto()  # an office's five


class Event(Enum):
    """What a time is counted from."""

    SIGNING = auto()
    NOTICE_TO_PROCEED = auto()
    MOBILISATION = auto()  # or any other event near the start
    WORK = auto()  # "before starting work", which in a trade's section is that trade's
    COMMISSIONING = auto()
    COMPLETION = auto()
    ACCEPTANCE = auto()  # or any other event near the end
    PERIOD = auto()  # the end of the time that a report covers
    LAST_WORKING_DAY = auto()  # of that time
    OTHER = auto()
    UNSTATED = auto()


@dataclass(frozen=True, slots=True)
class Offset:
    event: Event
    amount: int = 0  # negative before the event
    unit: str = "day"  # or "hour", "week", "month" or "year"
    counted: Counted = Counted.CALENDAR
    period: str = ""  # "day", "week", "month", "quarter" or "year", where the words name one


@dataclass(frozen=True, slots=True)
class NamedDay:
    """The day at a place, from 1 or LAST, among those that count or that are this weekday."""

    place: int
    weekday: int | None = None
    counted: Counted = Counted.CALENDAR


@dataclass(frozen=True, slots=True)
class NamedDays:
    period: str  # "week" or "month"
    days: tuple[NamedDay, ...]
    shift: int | None = None  # 1 for "of the following month"; None where the words do not say


@dataclass(frozen=True, slots=True)
class YearDays:
    days: tuple[tuple[int, int], ...]  # each a month and a day


Rule = Offset | NamedDays | YearDays | date


@dataclass(frozen=True, slots=True)
class Timing:
    words: str
    rule: Rule
    at: time | None = None


_CLOCK = re.compile(
    r"\b(?:(?:12(?::00)? (?:o['’]clock )?)?(?P<named>noon|midday|midnight)"
    r"|(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d))? ?"
    r"(?:o['’]clock )?(?P<half>[ap])\.? ?m\b\.?"
    r"|(?P<hour24>[01]?\d|2[0-3]):(?P<minute24>[0-5]\d)\b)",
    re.I,
)
_CLOCK_REACH = 24  # characters between a time of day and its day, as in " local time on the "
_KIND = rf"(?:(?:consecutive|full|clear|regular) )*(?P<kind>calendar|banking|{WORKING})?[- ]?"
_WHICH = (
    rf"(?:the|each|every|that|such|a|this|calendar|fiscal|reported|reporting|billing|pay|payroll"
    rf"|year(?= quarter)|relevant|applicable|preceding|previous|prior|{FOLLOWING}|{WORKING})"
)
_PERIOD = r"(?:work)?(?P<period>day|shift|week|month|quarter|year|period)\b"
_FILLER = (
    r"(?:(?:the|an?|its|date|day|of|on which|for|receipt|receiving|issu\w+|written|scheduled|full"
    r"|anticipated|projected|expected|proposed|guaranteed|contractual|target|planned|actual"
    r"|official|contractor['’]s|owner['’]s|request(?:ing)?|achiev\w+|certificate"
    r"|applying|\W) ?){0,8}?"
)
_ENDS = r"(?=$|[,;.:)]| (?:and|or|to|the|shall|submit|unless)\b)"
_CONTRACT = r"(?:th(?:e|is) )?(?:contract|agreement)"
# The first that fits is taken.
_EVENTS = {
    Event.LAST_WORKING_DAY: rf"last {WORKING} ?day of (?:{_WHICH} )*{_PERIOD}",
    Event.PERIOD: rf"(?:(?:end|close|last day|beginning|start|completion) of (?:{_WHICH} )*"
    rf"|each (?:calendar )?|(?=\w+[- ]end\b)|(?=(?:day|week|period) (?:covered|reported)))"
    rf"{_PERIOD}(?:[- ]end\b| covered| reported)?|date covered|report(?:ing)? (?:date|period)",
    Event.MOBILISATION: r"mobili[sz]ation|pre-?construction (?:conference|meeting)"
    r"|limited notice to proceed|(?:site )?possession|ground[- ]?breaking"
    r"|(?:breaking|disturbing) (?:any |the )?ground",
    Event.COMMISSIONING: rf"(?:start-?up|commissioning){_ENDS}",
    Event.NOTICE_TO_PROCEED: r"(?:notice|order)[- ]to[- ](?:proceed|commence)|ntp\b"
    rf"|commencement(?: date|{_ENDS})|(?:contract |project )?start(?:ing)? date"
    rf"|(?:start|commencement) of {_CONTRACT}",
    Event.WORK: r"(?:start|commenc|beginn)\w*(?: of)?(?: the| any| all)?"
    r"(?: on-?site| site| field| construction)? (?:works?|construction)\b"
    r"(?! (?:on(?! (?:the )?site)|of|in|for|represented|requiring|that|which"
    r"|associated|involving)\b)|(?:any )?(?:works?|construction) (?:begin|start|commence)s?\b",
    Event.SIGNING: r"(?:contract |task order |(?:notice|notification) of )?award\b"
    rf"|effective date(?! of (?!{_CONTRACT}))"
    rf"|(?:execution|signing|date) of {_CONTRACT}|contract (?:execution|signing|date|is (?:executed"
    r"|signed))|letter of (?:acceptance|award|intent)|acceptance of (?:the )?(?:tender|contract)",
    Event.ACCEPTANCE: r"final (?:completion|acceptance|payment|inspection)|mechanical completion"
    r"|(?:project |contract )?close-?out|beneficial occupancy|hand-?over",
    Event.COMPLETION: r"(?:substantial|practical|project|contract) completion|taking[- ]over"
    rf"|completion(?: date| of (?:the )?(?:works?|project|contract|construction))?{_ENDS}",
}
_EVENT_PATTERNS = {it: re.compile(rf"{_FILLER}(?:{words})", re.I) for it, words in _EVENTS.items()}
_OTHER_EVENT = re.compile(r"(?:(?! (?:and|or) )[^,;.(]){0,60}\b")
_LENGTH = (
    rf"(?P<amount>{ORDINAL}|{NUMBER}|an?)[- ]?{_KIND}(?P<unit>hour|day|week|month|year)s?['’]?"
)
_BEFORE = r"before|prior to|in advance of|ahead of"
_PLACE = rf"(?:{ORDINAL}|last)"
_DAY_OF_YEAR = (
    rf"(?:(?:{ORDINAL}|\d\d?)(?: day)?(?: of)? {MONTH}(?:(?:,|,? and) {MONTH}(?! \d))*"
    rf"|{MONTH} (?:{ORDINAL}|\d\d?)\b)"
)
_AND = r"(?:,? and|,| &)(?: the| on)? "

Found = tuple[Rule, int] | None  # and where its words end


def _counted(match: re.Match[str]) -> Counted:
    kinds = {"working": Counted.WORKING, "work": Counted.WORKING}
    kinds |= dict.fromkeys(("business", "banking"), Counted.BUSINESS)
    return kinds.get((match["kind"] or "").lower(), Counted.CALENDAR)


def _event_after(match: re.Match[str]) -> tuple[Event, str, int]:
    """The event that follows a match, the period that it names, and where it ends."""
    for event, pattern in _EVENT_PATTERNS.items():
        if found := pattern.match(match.string, match.end()):
            period = (found.groupdict().get("period") or "").lower()
            return event, {"shift": "day", "period": ""}.get(period, period), found.end()
    other = _OTHER_EVENT.match(match.string, match.end())
    return Event.OTHER, "", other.end() if other else match.end()


def _amount(match: re.Match[str]) -> int:
    return number(match["amount"]) or int(match["amount"].lower() in ("a", "an"))


def _from_event(match: re.Match[str]) -> Found:
    is_place = re.fullmatch(ORDINAL, match["amount"], re.I)
    if is_place and match["way"].lower() == "of":  # "the fifth day of each month" names a day
        return None
    event, period, end = _event_after(match)
    amount = -_amount(match) if re.fullmatch(_BEFORE, match["way"], re.I) else _amount(match)
    return Offset(event, amount, match["unit"].lower(), _counted(match), period), end


def _at_event(match: re.Match[str]) -> Found:
    event, period, end = _event_after(match)
    way = match["way"].lower()
    # "On each day" says how often, and not when.
    names_an_end = re.search(r"\b(?:end|close|last)\b", match.string[match.end() : end], re.I)
    if event is Event.OTHER or (event is Event.PERIOD and not names_an_end):
        return None
    is_before = re.fullmatch(_BEFORE, way) and event is not Event.PERIOD
    return Offset(event, -1 if is_before else 0, period=period), end


def _bare_length(match: re.Match[str]) -> Found:
    return Offset(
        Event.UNSTATED, _amount(match), match["unit"].lower(), _counted(match)
    ), match.end()


def _next_day(match: re.Match[str]) -> Found:
    return Offset(Event.PERIOD, 1, "day", _counted(match), "day"), match.end()


def _same_day(match: re.Match[str]) -> Found:
    return Offset(Event.PERIOD, period="day"), match.end()


def _shift(words: str) -> int | None:
    if re.search(rf"\b(?:{FOLLOWING})\b", words, re.I):
        return 1
    return -1 if re.search(r"\b(?:preceding|previous|prior) week", words, re.I) else None


def _days_of_period(match: re.Match[str]) -> Found:
    named = match.groupdict()
    weekday = weekday_number(named["weekday"]) if named.get("weekday") else None
    counted = _counted(match) if "kind" in named else Counted.CALENDAR
    period = (named.get("span") or "month").lower()
    if period == "week" and weekday is None:  # "the first day of each week" is no Sunday
        counted = Counted.WORKING
    places = [number(it) or LAST for it in re.findall(rf"{_PLACE}|\d+|end", match["places"], re.I)]
    lead = match.string[: match.start()]
    if re.search(r"\bbetween the $", lead, re.I):
        places = places[-1:]
    elif named.get("weeks"):
        places = [it if it == LAST else 7 * it for it in places]
    elif re.search(r"(?<!or )\b(?:before|prior to) the $", lead, re.I):
        places = [it - 1 if it > 1 and weekday is None else it for it in places]
    days = tuple(NamedDay(place, weekday, counted) for place in places)
    return (NamedDays(period, days, _shift(match[0])), match.end()) if max(places) <= 31 else None


def _start_of_period(match: re.Match[str]) -> Found:
    first = NamedDay(1, counted=Counted.WORKING)
    return NamedDays(match["span"].lower(), (first,), _shift(match[0])), match.end()


def _weekdays(match: re.Match[str]) -> Found:
    days = (NamedDay(1, weekday_number(it)) for it in re.findall(WEEKDAY, match[0], re.I))
    return NamedDays("week", tuple(dict.fromkeys(days)), _shift(match[0])), match.end()


def _days_of_year(match: re.Match[str]) -> Found:
    days = [
        (month_number(month), number(re.sub(rf"\b{MONTH}", "", words, flags=re.I)))
        for words in re.findall(_DAY_OF_YEAR, match[0], re.I)
        for month in re.findall(rf"\b{MONTH}", words, re.I)
    ]
    is_sound = all(1 <= day <= 31 for _, day in days)
    return (YearDays(tuple(sorted(set(days)))), match.end()) if is_sound else None


_OF_SPAN = (
    rf"(?:of|in) (?:{_WHICH} )*(?P<span>month|week)\b(?! (?:of|in which) )"
    r"(?: following| thereafter)?"
)
# The cues that lead the patterns below.
_UNITS, _SPANS = "hour|day|week|month|year", "month|week"
# Earlier patterns win where two overlap.
_PATTERNS: tuple[tuple[str, str, Callable[[re.Match[str]], Found]], ...] = (
    (
        _UNITS,
        rf"(?:(?:within|at least|not? (?:later|less) than) (?:the )?)?{_LENGTH}"
        rf"(?: (?:written )?notice)? (?P<way>after|from|following|of|{_BEFORE}) ",
        _from_event,
    ),
    (
        SHORT_MONTHS,
        rf"(?<!through )(?<!from ){_DAY_OF_YEAR}(?:{_AND}{_DAY_OF_YEAR})*(?!,? \d{{4}})",
        _days_of_year,
    ),
    (
        _SPANS,
        rf"(?<!after the )(?<!from the )(?<!including the )(?<!through the )"
        rf"(?P<places>{_PLACE}(?:(?: day)?{_AND}{_PLACE})*) {_KIND}"
        rf"(?:(?:days?|(?P<weekday>{WEEKDAY})s?|(?P<weeks>week)) )?{_OF_SPAN}",
        _days_of_period,
    ),
    (_SPANS, rf"day (?P<places>\d\d?) {_OF_SPAN}", _days_of_period),
    (_SPANS, rf"(?P<places>end) of the (?:{FOLLOWING}) (?P<span>month|week)", _days_of_period),
    (_SPANS, rf"(?:at|by|on) the (?:beginning|start) {_OF_SPAN}", _start_of_period),
    ("day|morning", rf"(?:{FOLLOWING}) {_KIND}(?:day|morning)\b", _next_day),
    ("day|morning", rf"the {_KIND}(?:day|morning) (?:following|after)\b", _next_day),
    ("same day|business", r"same day|(?:close|end) of business (?:each day|daily)", _same_day),
    (
        "day",
        rf"(?<!ending )(?<!ending on )(?<!through )(?<!to )(?<!except )(?<!excluding )"
        rf"(?:(?:{FOLLOWING}) )?{WEEKDAY}s?(?:{_AND}{WEEKDAY}s?)*\b"
        rf"(?!,? (?:through|thru|to \w+day|(?:and |or )?(?:\w+ )?holiday)|{_AND}{WEEKDAY})"
        rf"(?: morning| afternoon)?(?: {_OF_SPAN})?",
        _weekdays,
    ),
    ("", rf"(?P<way>{_BEFORE}|at|upon|by|on|with) ", _at_event),
    (
        "",
        rf"(?:(?:by|before|than|on|due) the |^(?:the )?)(?P<places>{ORDINAL})(?: {_KIND}day)?"
        r"(?=$|[,;.]| monthly| for | each month)",
        _days_of_period,
    ),
    (_UNITS, rf"(?:within|not? later than) {_LENGTH}(?!\w)", _bare_length),
)
_CUED = [(Cued(cues, rf"\b(?:{words})"), read) for cues, words, read in _PATTERNS]
_LEADS_A_TIME = re.compile(r"(?:\b(?:by|before|than|on|at|due)(?: the)? |^)$", re.I)
_MONTH_ALONE = re.compile(rf"{MONTH}\W*\d{{4}}", re.I)


@lru_cache(maxsize=2**12)
def timings(text: str) -> tuple[Timing, ...]:
    """Each time that the text gives for something to be done, in order."""
    found: list[tuple[int, int, Rule]] = []
    for start, end, rule in _candidates(text):
        if not any(start < other_end and other < end for other, other_end, _ in found):
            found.append((start, end, rule))
    clocks = list(_CLOCK.finditer(text))
    if clocks and not found and _LEADS_A_TIME.search(text, 0, clocks[0].start()):
        found.append((*clocks[0].span(), Offset(Event.PERIOD, period="day")))
    return tuple(_with_clock(text, *it, clocks) for it in sorted(found, key=lambda it: it[0]))


def _candidates(text: str) -> Iterator[tuple[int, int, Rule]]:
    for start, end, day in plain_dates(text):
        if _LEADS_A_TIME.search(text, 0, start):
            yield start, end, day
    for pattern, read in _CUED:
        for match in pattern.finditer(text):
            if found := read(match):
                yield match.start(), found[1], found[0]


def plain_dates(text: str) -> list[tuple[int, int, date]]:
    """Those that have one reading, as 01/03/2027 has not, each with where it starts and ends."""
    other = dates(text, day_first=False)
    found = [(it.start, it.end, it.day) for it in dates(text, day_first=True) if it in other]
    return [it for it in found if not _MONTH_ALONE.fullmatch(text, it[0], it[1])]


def _with_clock(text: str, start: int, end: int, rule: Rule, clocks: list[re.Match[str]]) -> Timing:
    near = (it for it in clocks if max(start - it.end(), it.start() - end) <= _CLOCK_REACH)
    if clock := next(near, None):
        start, end = min(start, clock.start()), max(end, clock.end())
    return Timing(text[start:end].strip(), rule, _time(clock) if clock else None)


def time_of_day(text: str) -> tuple[time | None, str]:
    """The first that the text gives, and the text without it."""
    clock = _CLOCK.search(text)
    return (_time(clock), text.replace(clock[0], " ", 1)) if clock else (None, text)


def _time(clock: re.Match[str]) -> time:
    if clock["named"]:
        return time(23, 59) if clock["named"].lower() == "midnight" else time(12)
    if clock["hour24"]:
        return time(int(clock["hour24"]), int(clock["minute24"]))
    hour = int(clock["hour"]) % 12 + 12 * (clock["half"].lower() == "p")
    return time(hour, int(clock["minute"] or 0))
