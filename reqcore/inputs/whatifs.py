"""What-ifs as people type them, such as "drop R3; R5 monthly"."""

import re
from collections.abc import Iterator, Sequence

from reqcore.catalogue.types import TYPES
from reqcore.extract.name_type import type_of
from reqcore.inputs import values
from reqcore.inputs.settings import is_setting, parse_months, parse_settings
from reqcore.language.frequency import parse_frequency, period_in
from reqcore.model.duties import Deliverable, Kind
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS, Frequency
from reqcore.model.pricing import Action, Assumptions, Change
from reqcore.register.lookup import ROW_ID, find_row
from reqcore.text import capitalised, listed, quoted

EXAMPLES = (
    *("drop R3", "merge R3 into R5", "R3 monthly", "R3 45 minutes", "move R3 to clerk"),
    *("add daily report", "rate 95", "extend 3 months"),
)

_DROP = "drop|remove|delete|cut|without"
_VERB = rf"{_DROP}|merge|combine|make|change|move|give|assign|extend|shorten|add|set|rate"
_TIME = r"\d[\d.,/ -]*(?:to [\d.]+ ?)?(?:min(?:ute)?s?|h|hrs?|hours?)(?: each)?"
_FREQUENCY_END = re.compile(r"(ly|days?|weeks?|months?|quarter|years?|shift|once|event|annual)$")
_NEXT_CHANGE = re.compile(rf" ?; ?|(?:,? and|,) (?=(?:{_VERB})\b|{ROW_ID} (?!and\b|into\b)[a-z\d])")


def parse_changes(
    text: str, deliverables: Sequence[Deliverable], assumptions: Assumptions
) -> tuple[Change, ...]:
    parts = _NEXT_CHANGE.split(values.folded(text.strip().replace("\n", ";")).strip(" .;?"))
    return tuple(change for part in parts for change in _changes(part, deliverables, assumptions))


def _changes(text: str, rows: Sequence[Deliverable], assumptions: Assumptions) -> list[Change]:
    if match := re.fullmatch(r"add (?:an? |the )?(.+)", text):
        return [_addition(match[1])]
    if text.startswith("set ") or is_setting(text):
        words = text.removeprefix("set ")
        return [
            Change(Action.SET, words=words, settings=parse_settings([("", words)], assumptions))
        ]
    if timed := _timing(text):
        minutes = values.parse_minutes(timed[1])
        return [Change(Action.MINUTES, row, minutes=minutes) for row in _rows(timed[0], rows)]
    if match := re.fullmatch(rf"(?:{_DROP}) (.+)", text):
        return [Change(Action.DROP, row) for row in _rows(match[1], rows)]
    if match := re.fullmatch(r"(extend|shorten)(?: the)?(?: job)?(?: by)? \+?(.+)", text):
        months = parse_months(match[2], assumptions)
        return [Change(Action.EXTEND, months=months if match[1] == "extend" else -months)]
    if match := re.fullmatch(r"(?:merge|combine) (.+)", text):
        return _merges(match[1], rows)
    if match := re.fullmatch(r"(?:move|give|assign) (.+) to (?:the |an? )?(.+)", text):
        if frequency := parse_frequency(match[2]):
            return [Change(Action.FREQUENCY, _row(match[1], rows), frequency=frequency)]
        role = values.role_name(match[2])
        return [Change(Action.ROLE, row, role=role) for row in _rows(match[1], rows)]
    return [_frequency(re.sub(r"^(make|change) ", "", text), rows)]


def _timing(text: str) -> tuple[str, str] | None:
    """What is timed, and its time: "r3 takes 2 h", or "r3 minutes 45"."""
    text = re.sub(r" hours (?:to )?(\d[\d.,/ -]*)$", r" \1 h", text)
    match = re.fullmatch(rf"(.+?),? (?:(?:at|to|takes?|taking) )?({_TIME})", text) or re.fullmatch(
        r"(.+?) minutes (?:to )?(\d[\d.,/ -]*)", text
    )
    return match and (re.sub("^(?:make|change) ", "", match[1]), match[2].removesuffix(" each"))


def _addition(text: str) -> Change:
    """Such as "daily report", or "drone survey every 2 weeks at 3 h"."""
    text, time = _timing(text) or (text, None)
    name, frequency = next(_frequency_endings(text), (text, None))
    entry = TYPES[name] if name in TYPES else TYPES[type_of(name)]
    unstated = entry.usual if entry.kind is Kind.REPORT else None
    return Change(
        Action.ADD,
        words=entry.title if name in TYPES else capitalised(name),
        type=entry.id,
        frequency=frequency or period_in(name) or unstated or LABELS["event"],
        minutes=values.parse_minutes(time) if time else None,
    )


def _merges(text: str, rows: Sequence[Deliverable]) -> list[Change]:
    for joint in (" into ", " with ", " and ", ", ", " "):
        parts, found, target = text.rpartition(joint)
        if found:
            into = _row(target, rows)
            merged = _rows(parts, rows)
            if into in merged:
                raise InvalidInputError(f"{into} cannot be merged into itself.")
            return [Change(Action.MERGE, row, into) for row in merged]
    raise InvalidInputError('Name two rows, as in "merge R3 into R5".')


def _frequency(text: str, rows: Sequence[Deliverable]) -> Change:
    if match := re.fullmatch(rf"({ROW_ID}) (?:to )?(.+)", text):
        frequency = values.require_frequency(match[2])
        return Change(Action.FREQUENCY, _row(match[1], rows), frequency=frequency)
    for name, frequency in _frequency_endings(text):
        return Change(Action.FREQUENCY, _row(name, rows), frequency=frequency)
    examples = listed([f'"{it}"' for it in EXAMPLES], last="or")
    raise InvalidInputError(f"{quoted(text)} is not a what-if. Try {examples}.")


def _frequency_endings(text: str) -> Iterator[tuple[str, Frequency]]:
    """Each way to read the text as a name and a frequency, the longest frequency first."""
    start = r"(?:\w+ly|every|each|per|once|twice|\w+ times|annual)\b"
    for gap in re.finditer(rf",? (?:to )?(?={start})", text):
        ending = text[gap.end() :]
        if _FREQUENCY_END.search(ending) and (found := parse_frequency(ending)):
            yield text[: gap.start()], found


def _rows(text: str, rows: Sequence[Deliverable]) -> list[str]:
    words = re.split(r"(?:[ ,]|\band\b)+", text)
    listed = all(re.fullmatch(ROW_ID, word) for word in words)
    return [_row(name, rows) for name in (words if listed else [text])]


def _row(text: str, rows: Sequence[Deliverable]) -> str:
    return find_row(rows, text).id
