"""What-ifs as people type them, such as "drop R3; R5 monthly"."""

import re
from collections.abc import Sequence

from reqcore.inputs import values
from reqcore.inputs.settings import apply_settings
from reqcore.language.frequency import parse_frequency
from reqcore.model.duties import Deliverable
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Action, Assumptions, Change
from reqcore.price.calendar import duration_of
from reqcore.register.lookup import ROW_ID, find_row
from reqcore.text import quoted

EXAMPLES = '"drop R3", "merge R3 into R5", "R3 monthly", "move R3 to clerk" or "extend 3 months"'

_DROP = "drop|remove|delete|cut|without"
_VERB = rf"{_DROP}|merge|combine|make|change|move|give|assign|extend|shorten"
_FREQUENCY_END = re.compile(r"(ly|days?|weeks?|months?|quarter|years?|shift|once|event|annual)$")
_NEXT_CHANGE = re.compile(rf" ?; ?|(?:,? and|,) (?=(?:{_VERB})\b|{ROW_ID} (?!and\b|into\b)[a-z\d])")


def parse_changes(text: str, deliverables: Sequence[Deliverable]) -> tuple[Change, ...]:
    parts = _NEXT_CHANGE.split(values.clean(text.strip().replace("\n", ";")).strip(" .;?"))
    return tuple(change for part in parts for change in _changes(part, deliverables))


def _changes(text: str, rows: Sequence[Deliverable]) -> list[Change]:
    if match := re.fullmatch(rf"(?:{_DROP}) (.+)", text):
        return [Change(Action.DROP, row) for row in _rows(match[1], rows)]
    if match := re.fullmatch(r"(extend|shorten)(?: the)?(?: job)?(?: by)? \+?(.+)", text):
        months = duration_of(apply_settings(Assumptions(), f"months {match[2]}")).months.likely
        return [Change(Action.EXTEND, months=months if match[1] == "extend" else -months)]
    if match := re.fullmatch(r"(?:merge|combine) (.+)", text):
        return _merges(match[1], rows)
    if match := re.fullmatch(r"(?:move|give|assign) (.+) to (?:the |an? )?(.+)", text):
        if frequency := parse_frequency(match[2]):
            return [Change(Action.FREQUENCY, _row(match[1], rows), frequency=frequency)]
        role = values.role_name(match[2])
        return [Change(Action.ROLE, row, role=role) for row in _rows(match[1], rows)]
    return [_frequency(re.sub(r"^(make|change) ", "", text), rows)]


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
    # The frequency is the longest ending that starts as one does: a name may hold one too.
    start = r"(?:\w+ly|every|each|per|once|twice|\w+ times|annual)\b"
    for gap in re.finditer(rf" (?:to )?(?={start})", text):
        ending = text[gap.end() :]
        if _FREQUENCY_END.search(ending) and (found := parse_frequency(ending)):
            return Change(Action.FREQUENCY, _row(text[: gap.start()], rows), frequency=found)
    raise InvalidInputError(f"{quoted(text)} is not a what-if. Try {EXAMPLES}.")


def _rows(text: str, rows: Sequence[Deliverable]) -> list[str]:
    words = re.split(r"(?:[ ,]|\band\b)+", text)
    listed = all(re.fullmatch(ROW_ID, word) for word in words)
    return [_row(name, rows) for name in (words if listed else [text])]


def _row(text: str, rows: Sequence[Deliverable]) -> str:
    return find_row(rows, text).id
