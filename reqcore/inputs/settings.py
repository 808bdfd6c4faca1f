"""Typed settings, such as "months 18-24" or "rate scheduler 110", for every front end."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from reqcore.inputs import values
from reqcore.inputs.currencies import DOLLAR, parse_currency, split_currency
from reqcore.inputs.percentiles import split_percentile
from reqcore.model.duties import Kind
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import DAYS_PER_MONTH, WEEKS_PER_MONTH
from reqcore.model.pricing import Assumed, Assumptions, Rate
from reqcore.price.calendar import duration_of
from reqcore.tables.notation import format_number, format_range, parse_number
from reqcore.text import clean, quoted

# New values for fields of Assumptions. "rates" and "headline" hold only what changes in them:
# a rate or None by role, and whether it is in by kind.
Fields = dict[str, Any]
Located = tuple[str, str]  # where some settings stand, if in a file, and their text
Reader = Callable[[str, Assumptions], Fields]

MOST_MONTHS = 600
LEAST_MONTHS = 0.1
_MOST_SHARE = 0.35
LONGEST_NAME = 150
_DEFAULTS = Assumptions()


@dataclass(frozen=True, slots=True)
class Setting:
    field: str  # of Assumptions
    example: str
    help: str
    read: Reader
    synonyms: str = ""  # separated by commas


def _plain(field: str, example: str, help: str, parse: Callable[[str], Any], also: str) -> Setting:
    return Setting(field, example, help, lambda text, _: {field: parse(text)}, also)


def _number(least: float, most: float) -> Callable[[str], float]:
    return lambda text: values.within(parse_number(text), least, most)


def _shifts(text: str) -> int:
    shifts = _number(1, 4)(text)
    if shifts % 1:
        raise InvalidInputError("give a whole number of shifts.")
    return int(shifts)


def _percentage(text: str) -> float:
    """A spreadsheet keeps 10% as 0.1, so a small bare number is a share."""
    figure = re.sub(r" ?(?:(?:a|per|/) ?(?:year|annum|yr)|p\.?a\.?)$", "", text)
    bare = re.sub(r" ?(?:%|per ?cent)$", "", figure)
    number = _number(0, 100)(bare)
    if bare != figure or number >= 1:
        return number / 100
    if number > _MOST_SHARE:
        raise InvalidInputError(
            f"{quoted(text)} has two readings: write {number:g}% or {100 * number:g}%."
        )
    return number


def _percentile(text: str) -> float:
    found = split_percentile(text)
    if found is None or found[1] or found[0] < 1:
        raise InvalidInputError(f"{quoted(text)} is no percentile: give one such as P80.")
    return found[0]


def _months(text: str, assumptions: Assumptions) -> Fields:
    if days := re.fullmatch(r"(.+?) ?work(ing)? ?days?", text):
        return _working_days(days[1], assumptions)
    units = {"month": 1, "mo": 1, "year": 12, "yr": 12, "week": 1 / WEEKS_PER_MONTH}
    units |= dict.fromkeys(("calendar day", "day"), 1 / DAYS_PER_MONTH)
    unit = re.search(rf" ?({'|'.join(units)})s?$", text)
    if unit and unit[1] == "day":
        raise InvalidInputError("say whether these are working days or calendar days.")
    scale = units[unit[1]] if unit else 1
    figures = text[: unit.start()] if unit else text
    months = values.parse_range(figures, LEAST_MONTHS / scale, MOST_MONTHS / scale)
    return {"months": months.scaled(scale), "working_days": None}


def parse_months(text: str, assumptions: Assumptions) -> float:
    """The likely length of a time, such as "3" or "20 working days", by the job's calendar."""
    return duration_of(replace(assumptions, **_months(text, assumptions))).months.likely


def _working_days(text: str, _: Assumptions) -> Fields:
    return {"working_days": values.parse_range(text, 1, 15_000), "months": None}


def _start(text: str, _: Assumptions) -> Fields:
    return {"start": values.parse_day(text)}


def _money(text: str, assumptions: Assumptions) -> tuple[str, Fields]:
    """An amount's currency becomes the bid's, and may not contradict it."""
    text, currency = split_currency(text)
    current = assumptions.currency
    if currency is None or (currency == DOLLAR and current not in ("EUR", "GBP", "INR")):
        return text, {}
    if current not in (None, currency):
        raise InvalidInputError(
            f"the currency is {current}, and nothing is converted: "
            f"give this in {current}, or set the currency first."
        )
    return text, {"currency": currency}


def _rate(text: str, assumptions: Assumptions) -> Fields:
    text = re.sub(r" ?(/ ?|per |an )h(ou)?r?$", "", text)
    text = re.sub(r"^(for )?all(?=[ :=]*[^a-z :=])", "", text).strip()  # everyone, and not the lek
    text, fields = _money(text, assumptions)
    role, figure = re.findall(
        rf"^(?:for )?(\D*?)[ :=,;]*(-?\.?\d.*|{'|'.join(values.UNSET)}|)$", text
    )[0]
    hourly = None if figure in values.UNSET else _number(0.01, 1e8)(figure or text)
    if role in ("", "all", "default", "other", "others"):
        return fields | {"rate": hourly}
    if re.search(r"\b(day|daily|week|weekly|month|monthly|year|annual)$", role):
        raise InvalidInputError("give the cost of an hour.")
    return fields | {"rates": {values.role_name(role): hourly}}


def _contract_value(text: str, assumptions: Assumptions) -> Fields:
    text, fields = _money(text, assumptions)
    return fields | {"contract_value": values.parse_amount(text)}


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise InvalidInputError(f"it is over {LONGEST_NAME} characters. Shorten it.")
    return text


def _roles(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(values.role_name, values.split_list(text))))


def _kinds(text: str) -> set[Kind]:
    words = re.split(r"(?:[ ,;+]|\band\b)+", text)
    return set(Kind) if text == "all" else {values.parse_kind(word) for word in words}


def _headline(text: str, _: Assumptions) -> Fields:
    return {"headline": {kind: kind in _kinds(text) for kind in Kind}}


def _include(text: str, _: Assumptions) -> Fields:
    return {"headline": dict.fromkeys(_kinds(text), True)}


def _exclude(text: str, assumptions: Assumptions) -> Fields:
    if _kinds(text).issuperset(assumptions.headline):
        raise InvalidInputError("that would leave nothing to price.")
    return {"headline": dict.fromkeys(_kinds(text), False)}


# fmt: off
SETTINGS = {
    "months": Setting(
        "months", "18-24", "The duration: a number or a range.", _months,
        "month, duration, duration months, duration in months, project duration"),
    "working days": Setting(
        "working_days", "490", "The duration in working days, in place of months.", _working_days,
        "work days, workdays"),
    "start": Setting("start", "3 March 2027", "The first day on site.", _start, "start date"),
    "days per week": _plain(
        "days_per_week", "6", "Working days in a week.", _number(1, 7),
        "days a week, working days per week, working days a week, work days per week"),
    "holidays": _plain(
        "holidays", "10", "Working days lost in a year.", _number(0, 50),
        "holidays per year, holidays a year, public holidays"),
    "shifts": _plain("shifts", "2", "Shifts in a day.", _shifts, "shifts per day, shifts a day"),
    "hours per day": _plain(
        "hours_per_day", "10", "One person's working day.", _number(1, 24), "hours a day"),
    "currency": _plain("currency", "EUR", "Of the rates and the value.", parse_currency, ""),
    "rate": Setting(
        "rate", "85", 'The cost of an hour. For one role: "rate scheduler 110".', _rate,
        "rates, hourly rate, hourly rates, rate per hour, labour rate, labor rate, role rates"),
    "overhead": _plain(
        "overhead", "superintendent; project manager", "Roles already priced in site overheads.",
        _roles, "overheads, overhead roles, site overhead, site overheads"),
    "subcontracted": _plain(
        "subcontracted", "surveyor", "Roles left to subcontractors.",
        _roles, "subcontract, subcontractors, subcontracted roles"),
    "contract value": Setting(
        "contract_value", "12.5m", "Sizes the job, and gives reporting as a share of it.",
        _contract_value, "value, contract sum, contract price"),
    "crew": _plain(
        "crew", "80", "People on site. Sizes the job, in place of its value.",
        values.parse_amount, "crew size, workforce"),
    "headline": Setting(
        "headline", "reports, submittals", "The kinds of duty in the headline price.", _headline),
    "include": Setting(
        "headline", "submittals", "Adds a kind to the headline.", _include),
    "exclude": Setting(
        "headline", "notices", "Takes a kind out of the headline.", _exclude),
    "percentile": _plain(
        "percentile", "P80", "Of the cost, on which the bid figure is built.", _percentile,
        "bid percentile, bid at"),
    "escalation": _plain(
        "escalation", "4%", "A year, from the start of the job.", _percentage, "inflation"),
    "markup": _plain("markup", "10%", "On the cost and its escalation.", _percentage, "mark up"),
    "firm": _plain("firm", "Alder Civil Ltd", "Your firm's name, for the Word files.", _name, ""),
    "project name": _plain(
        "project", "Harbour wall, phase 2", "For the Word files, in place of the cover's.",
        _name, ""),
    "independent": _plain(
        "independent", "yes", "Draws each report's time on its own, as Jafari et al. do.",
        values.parse_yes, ""),
}
# fmt: on
_KEYS = {
    name: key
    for key, setting in SETTINGS.items()
    for name in (key, *filter(None, setting.synonyms.split(", ")))
}
_ANY_KEY = "|".join(name.replace(" ", "[ _-]") for name in sorted(_KEYS, key=len, reverse=True))
_KEY = re.compile(rf"(?<![a-z])(?:--)?({_ANY_KEY})(?![a-z])[ :=,;._]*?(?=[^ :=,;._]|\.\d|$)")

# A name keeps its letter case, and may hold words that are keys.
_NAMED = re.compile(
    r"(?<![a-z])(?:--)?(?:firm|project[ _-]name)(?![a-z])[ :=,;]*(?P<name>.*)", re.IGNORECASE
)
_IN_QUOTES = re.compile(r'["“]([^"”]+)["”]')


def apply_settings(assumptions: Assumptions, text: str) -> Assumptions:
    return parse_settings([("", text)], assumptions).over(assumptions)


def parse_settings(texts: Iterable[Located], current: Assumptions) -> Assumed:
    """The values that some texts give. Each may hold several settings, on one line or on many."""
    assumed, of_amounts = Assumed(current), None
    for place, text in texts:
        for setting in (it for line in text.splitlines() for it in _settings_in(line)):
            try:
                fields = _read(setting, assumed.values)
                of_amounts = _currency_of_amounts(fields, of_amounts)
                assumed = _with(assumed, fields)
            except InvalidInputError as error:
                raise InvalidInputError(f"{place}: {error}" if place else str(error)) from None
    given = replace(assumed.over(_DEFAULTS), headline=assumed.values.headline)
    return replace(assumed, values=given)


def _currency_of_amounts(fields: Fields, so_far: str | None) -> str | None:
    """Once an amount has named its currency, a later setting may not relabel it."""
    named: str | None = fields.get("currency", so_far)
    if so_far and named != so_far:
        raise InvalidInputError(
            f"currency: an amount before it is in {so_far}, and nothing is converted."
        )
    return named if "currency" in fields and len(fields) > 1 else so_far


def _with(assumed: Assumed, fields: Fields) -> Assumed:
    plain = {name: value for name, value in fields.items() if name not in ("rates", "headline")}
    by_role, by_kind = fields.get("rates", {}), fields.get("headline", {})
    was = assumed.values
    rates = {rate.role: rate.hourly for rate in was.rates} | by_role
    return Assumed(
        replace(
            was,
            **plain,
            rates=tuple(Rate(role, hourly) for role, hourly in rates.items() if hourly),
            headline=tuple(kind for kind in Kind if by_kind.get(kind, kind in was.headline)),
        ),
        tuple(sorted({*assumed.fields, *plain})),
        tuple(sorted({*assumed.roles, *by_role})),
        tuple(sorted({*assumed.kinds, *by_kind})),
    )


def _read(text: str, assumptions: Assumptions) -> Fields:
    key, value = _split(values.folded(text).strip(" ,;"))
    setting = SETTINGS[key]
    if not value:
        raise InvalidInputError(f'{key}: give a value, as in "{key} {setting.example}".')
    if value in values.UNSET:
        default = getattr(_DEFAULTS, setting.field)
        if setting.field == "headline":
            default = {kind: kind in default for kind in Kind}
        return {setting.field: default}
    if named := _NAMED.match(clean(text)):
        value = named["name"].strip('"“” ,;')
    try:
        return setting.read(value, assumptions)
    except InvalidInputError as error:
        raise InvalidInputError(f"{key}: {error}") from None


def _split(text: str) -> tuple[str, str]:
    if match := _KEY.match(text):
        return _KEYS[re.sub("[_-]", " ", match[1])], text[match.end() :].strip("\"' ")
    if match := re.fullmatch(r"(\D+?)[ _]rate\b(.+)", text):
        return "rate", match[1] + match[2]
    if re.fullmatch(r"\d[\d ./,-]*(to [\d.]+ ?)?(months|years|weeks|working days)", text):
        return "months", text
    near = get_close_matches(re.split(r"[\d:=]", text)[0].strip(), _KEYS, 1, 0.6)
    hint = f'Did you mean "{_KEYS[near[0]]}"?' if near else f"Use {', '.join(SETTINGS)}."
    raise InvalidInputError(f"{quoted(text)} is not a setting. {hint}")


def _settings_in(line: str) -> list[str]:
    values.folded(line)  # refuses one that is too long
    line = clean(line)
    if not (named := _NAMED.search(line)):
        return _figures_in(line)
    end = named.start("name") + _length_of_name(named["name"])
    before = re.sub(r"[ ,;]+and $", "", line[: named.start()])
    return [*_figures_in(before), line[named.start() : end], *_settings_in(line[end:])]


def _length_of_name(text: str) -> int:
    """It ends with its quotation marks, or where a setting that no name would hold begins."""
    if in_quotes := _IN_QUOTES.match(text):
        return in_quotes.end()
    for gap in re.finditer(" ", text):
        rest = text[gap.end() :].lower()
        if key := _KEY.match(rest):
            named = _NAMED.search(rest)
            figures = _figures_in(rest[: named.start()] if named else rest)
            is_plain = key[1] in ("currency", "project name") or re.search(r"\d", rest)
            if is_plain and all(map(_is_sound, figures)):
                return gap.start()
    return len(text)


def _figures_in(line: str) -> list[str]:
    """From the right, a key starts a setting if what follows it reads as its value."""
    line = values.folded(line)
    settings: list[str] = []
    end = len(line)
    for start in reversed([match.start() for match in _KEY.finditer(line)]):
        setting = re.sub(r"[ ,;]+and $", "", line[start:end])
        if _is_sound(setting):
            settings.insert(0, setting)
            end = start
    rest = line[:end].strip(" ,;")
    if not rest:
        return settings
    if _is_sound(line):
        return [line]
    # Cut the rest at its keys too, so that the error names the setting that is wrong.
    starts = [match.start() for match in _KEY.finditer(rest) if match.end() < len(rest)]
    cuts = sorted({0, *starts})
    return [rest[a:b] for a, b in zip(cuts, [*cuts[1:], None], strict=True)] + settings


def is_setting(text: str) -> bool:
    """Whether the whole text reads as settings, the first with a figure for its value."""
    found = _settings_in(text)
    return bool(found and re.search(r"\d", found[0])) and all(map(_is_sound, found))


def _is_sound(setting: str) -> bool:
    try:
        _read(setting, Assumptions(headline=tuple(Kind)))
    except InvalidInputError:
        return False
    return True


def setting_values(assumptions: Assumptions) -> dict[str, str]:
    """Each setting as it would be typed; empty where nobody has given it."""
    typed = {
        key: _typed(getattr(assumptions, setting.field))
        for key, setting in SETTINGS.items()
        if key not in ("include", "exclude")
    }
    typed |= {key: f"{100 * getattr(assumptions, key):g}%" for key in ("escalation", "markup")}
    return typed | {f"rate {rate.role}": format_number(rate.hourly) for rate in assumptions.rates}


def _typed(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return format_number(value)
        case Range():
            return format_range(value)
        case tuple():
            return "; ".join(value)
    return str(value)
