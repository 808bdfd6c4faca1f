"""The words in which contracts and people give a frequency."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from reqcore.language.dates import FOLLOWING, MONTH, WEEKDAY, WEEKDAYS
from reqcore.language.lengths import DAY_KIND, WORKING
from reqcore.language.numbers import NUMBER, ORDINAL, number
from reqcore.language.patterns import Cued
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS, Frequency, Unit


@dataclass(frozen=True, slots=True)
class Mention:
    """A frequency that a text names. Whose frequency it is remains to be decided."""

    start: int
    end: int
    words: str
    frequency: Frequency


_ADVERBS = {
    r"(?:bi|semi)[- ]?monthly|half[- ]monthly": "semimonthly",
    r"(?:semi|bi)[- ]?annual(?:ly)?|(?:half|semi)[- ]?yearly": "semiannual",
    r"bi[- ]?weekly|fort-?nightly": "biweekly",
    r"daily|nightly": "daily",
    r"weekly": "weekly",
    r"monthly": "monthly",
    r"quarterly": "quarterly",
    r"annual(?:ly)?|yearly": "annual",
}
_AMBIGUOUS = re.compile(r"\bbi[- ]?(?:monthly|annual)|\btri[- ]?weekly", re.I)
_PERIOD = (
    r"(?P<period>(?:work)?(?:shift|day|week)|night|morning|evening|fortnight|month|quarter|year"
    rf"|anniversary|{WEEKDAY})"
)
_QUALIFIER = (
    rf"(?:(?P<qualifier>{DAY_KIND}|fiscal|financial|contract|operating|full"
    r"|year|following|succeeding|successive|subsequent|consecutive|such|school|english) ){0,2}"
)
_TIMES = rf"(?P<times>once|twice|thrice|(?:{NUMBER}) ?(?:times?|x))"
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "anniversary": 12}
# Nobody counts a monthly report's interval to the day.
_DAYS_AS_LABEL = {15: "semimonthly", 28: "monthly", 31: "monthly", 365: "annual"}


def _every(count: int, every: int, period: str, working: bool = False) -> Frequency:
    period = period.removeprefix("work")
    if period in _MONTHS:
        return _reduced(Unit.MONTH, count, every * _MONTHS[period])
    if period == "shift":
        return _reduced(Unit.SHIFT, count, every)
    if period not in ("day", "night", "morning", "evening"):
        return _reduced(Unit.WEEK, count, every * (2 if period == "fortnight" else 1))
    if every == 1 or (working and every % 5):
        return _reduced(Unit.DAY, count, every)
    if working:
        return _reduced(Unit.WEEK, count, every // 5)
    if every % 30 == 0:
        return _reduced(Unit.MONTH, count, every // 30)
    if count == 1 and every in _DAYS_AS_LABEL:
        return LABELS[_DAYS_AS_LABEL[every]]
    return _reduced(Unit.WEEK, 7 * count, every)


def _reduced(unit: Unit, count: int, every: int) -> Frequency:
    rate = Fraction(count, every)
    return Frequency(unit, rate.numerator, rate.denominator)


def _from_parts(match: re.Match[str]) -> Frequency | None:
    """The frequency of "twice every two weeks" and its shorter forms."""
    parts = {name: (words or "").lower() for name, words in match.groupdict().items()}
    times = re.sub(r" ?(?:times?|x)$", "", parts.get("times", "")) or "once"
    count = {"once": 1, "twice": 2, "thrice": 3}.get(times) or number(times)
    interval = parts.get("every") or "1"
    every = 2 if interval in ("other", "alternate") else number(interval)
    period = {"dai": "day", "annual": "year"}.get(parts["period"], parts["period"])
    working = bool(re.fullmatch(WORKING, parts.get("qualifier", ""))) or period == "workday"
    return _every(count, every, period, working) if count and every else None


def _always(label: str) -> Callable[[re.Match[str]], Frequency]:
    return lambda _: LABELS[label]


def _listing(item: str, further: int = 0) -> str:
    """One item and at least so many further, as in "Monday, Wednesday and Friday"."""
    return rf"{item}(?:(?:,? (?:and|&)|,)(?: the)? {item}){{{further},11}}"


def _counting(item: str, unit: Unit, every: int = 1) -> Callable[[re.Match[str]], Frequency]:
    """Once in the period for each day or month that is named."""
    named = re.compile(rf"\b(?:{item})", re.I)
    return lambda match: _reduced(unit, len(named.findall(match[0])), every)


_NTH_WEEKDAY = rf"(?:{ORDINAL}|last)(?: {WEEKDAY})?"
_DAY_OF_YEAR = rf"(?:{ORDINAL} |\d\d? )?{MONTH}(?: {ORDINAL}| \d\d?)?"
_DAY_OF_MONTH = r"(?:\d{1,2} ?(?:st|nd|rd|th)|first|tenth|fifteenth|last)(?: \(\w+\))?"
_OF_EACH_MONTH = r"of (?:each|every) (?:calendar )?month"
# The cues that lead each pattern below.
_EACH, _LONG_PERIOD = "each|every", "shift|week|month|quarter"
_ADVERB = "daily|nightly|weekly|monthly|quarterly|annual|yearly"
_SO_MANY = "|".join(("once", "twice", "thrice", "time", *(f"{it}x" for it in "0123456789) ")))
# Earlier patterns win where two overlap, so "twice a month" is not also "a month".
_PATTERNS: tuple[tuple[str, str, Callable[[re.Match[str]], Frequency | None]], ...] = (
    (
        "month",
        rf"{_DAY_OF_MONTH} (?:day )?(?:and|&) (?:the )?{_DAY_OF_MONTH} (?:days? )?{_OF_EACH_MONTH}",
        _always("semimonthly"),
    ),
    (
        WEEKDAYS,
        rf"(?:(?:every|each) )?{_listing(_NTH_WEEKDAY)} {WEEKDAY}s? "
        r"(?:of|in) (?:each|every|the) (?:calendar )?month",
        _counting(rf"{ORDINAL}|last", Unit.MONTH),
    ),
    (
        "year",
        rf"{_listing(_DAY_OF_YEAR, 1)},? "
        r"(?:of |in )?(?:each|every) (?:calendar )?year",
        _counting(MONTH, Unit.MONTH, 12),
    ),
    (
        WEEKDAYS,
        rf"(?:every|each|on(?= {WEEKDAY}s)) {_listing(WEEKDAY + 's?', 1)}(?: of (?:each"
        rf"|every) week)?"
        r"(?!,? (?:and |or )?(?:\w+ )?holidays)(?<!sundays)",
        _counting(WEEKDAY, Unit.WEEK),
    ),
    (_ADVERB, rf"{_TIMES}[- ](?P<period>dai|week|month|quarter|year|annual)ly", _from_parts),
    (
        _EACH,
        rf"(?:{_TIMES} (?:in )?)?(?:every|each) (?P<every>other|alternate|{NUMBER})[- ]"
        rf"{_QUALIFIER}{_PERIOD}s?",
        _from_parts,
    ),
    # "Every first Monday" and "every 15th day of the month" name a day, and no interval.
    (
        _EACH,
        rf"(?:every|each) (?!first|1st)(?P<every>{ORDINAL}) {_QUALIFIER}{_PERIOD}(?! (?:of|in) )",
        _from_parts,
    ),
    (
        _SO_MANY,
        rf"{_TIMES} ?(?:(?:in |during )?(?:an?|per|each|every) |/ ?|in (?P<every>{NUMBER}) )?"
        rf"{_QUALIFIER}{_PERIOD}s?",
        _from_parts,
    ),
    (
        "interval",
        rf"intervals? (?:\w+ ){{1,4}}?(?P<every>{NUMBER}) {_QUALIFIER}{_PERIOD}s?",
        _from_parts,
    ),
    ("interval", rf"(?P<every>{NUMBER})[- ]{_QUALIFIER}{_PERIOD} intervals", _from_parts),
    (_ADVERB, rf"(?P<every>{NUMBER})[- ](?P<period>week|month|year)ly(?: intervals)?", _from_parts),
    (_EACH, rf"(?:every|each)(?: and every)? ?{_QUALIFIER}{_PERIOD}(?:['’]s)?", _from_parts),
    (_EACH, r"every (?:24|twenty[- ]four)(?: \(24\))? hours", _always("daily")),
    (
        _LONG_PERIOD,
        r"(?<![\d,.$])(?P<times>[1-9]) ?(?:per |/ ?)(?P<period>shift|week|month|quarter)",
        _from_parts,
    ),
    (_ADVERB, r"semi[- ]?weekly", lambda _: Frequency(Unit.WEEK, 2)),
    (_ADVERB, r"tri[- ]?weekly", lambda _: Frequency(Unit.WEEK, 3)),
    (
        _LONG_PERIOD,
        r"(?<!days )(?<!hours )per (?:calendar )?(?P<period>shift|week|month|quarter)",
        _from_parts,
    ),
    (
        WEEKDAYS,
        rf"on {WEEKDAY}s(?!(?:,| and| or) (?:\w+days|(?:\w+ )?holidays))",
        _always("weekly"),
    ),
    (
        "month",
        rf"{_DAY_OF_MONTH} (?:\w+ ){{0,2}}of the (?:(?:{FOLLOWING}) )?month",
        _always("monthly"),
    ),
    *((_ADVERB, words, _always(label)) for words, label in _ADVERBS.items()),
)
# Some PDFs lose or misplace spaces, as in "the end ofeach month".
_START = r"(?:\b|(?=each|every))"
_CUED = [(Cued(cues, rf"{_START}(?:{words})\b"), read) for cues, words, read in _PATTERNS]
_ANY_PERIOD = re.compile(r"shift|da(?:y|ily)|night|ning|week|month|quarter|year|ann|hours")


@lru_cache(maxsize=4096)
def mentions(text: str) -> tuple[Mention, ...]:
    """Each frequency that the text names, in order. Deadlines and horizons are not among them."""
    found: list[Mention] = []
    for pattern, read in _CUED if _ANY_PERIOD.search(text.lower()) else ():
        for match in pattern.finditer(text):
            start, end = match.span()
            taken = any(start < other.end and other.start < end for other in found)
            if not taken and (frequency := read(match)):
                found.append(Mention(start, end, match[0], frequency))
    return tuple(sorted(found, key=lambda mention: mention.start))


def period_in(name: str) -> Frequency | None:
    """The period that a name such as "Weekly report" gives."""
    return next((it.frequency for it in mentions(name) if it.frequency.per_year), None)


def is_ambiguous(words: str) -> bool:
    """Whether the words mean "twice in" to some readers and "every second" to others."""
    return bool(_AMBIGUOUS.search(words))


_UNFIXED = {
    "once": r"once(?: only)?|one[- ]?(?:off|time)(?: only)?|single",
    "event": r"(?:per |each |on )?(?:event|occurrence|incident)|event[- ](?:based|driven)"
    r"|ad[- ]?hoc"
    r"|(?:as|when|if) (?:and when )?(?:needed|required|requested|necessary)|(?:up)?on request",
    "continuous": r"continuous(?:ly)?|continual(?:ly)?|on-?going|(?:kept|keep) current",
    "periodic": r"periodic(?:ally)?|regular(?:ly)?|recurring",
}
_PER_PERIOD = re.compile(r"^([2-9]|\d\d) ?(?:per |a |each |every |/ ?)(day|shift|week|month|year)$")
# Words around a frequency that would change it, as in "not weekly" or "weekly x2".
_CHANGED_BY = re.compile(r"(?:\b(?:semi|tri|half|not|non|never|no)|^-?\d+)[- ]*$")
_MULTIPLE = re.compile(r"^\W*(?:[x×*] ?\d|\d+ ?(?:x|×|times)\b)")


def parse_frequency(text: str) -> Frequency | None:
    """The frequency in a table cell or a form field; None if it holds none, or several."""
    typed = " ".join(text.lower().replace("_", " ").split()).strip(".")
    if is_ambiguous(typed):
        period = next((word for word in ("week", "month") if word in typed), "year")
        times, every = ("3 times", 3) if period == "week" else ("twice", 2)
        raise InvalidInputError(
            f"{text.strip()!r} has two meanings: write '{times} a {period}' or "
            f"'every {every} {period}s'."
        )
    for label, words in _UNFIXED.items():
        if re.fullmatch(words, typed):
            return LABELS[label]
    if bare := re.fullmatch(rf"(?:per |an? )?{_PERIOD}", typed):
        return _from_parts(bare)
    typed = _PER_PERIOD.sub(r"\1 times a \2", typed)
    found = mentions(typed)
    if len({mention.frequency for mention in found}) != 1:
        return None
    before, after = typed[: found[0].start], typed[found[0].end :]
    return None if _CHANGED_BY.search(before) or _MULTIPLE.search(after) else found[0].frequency
