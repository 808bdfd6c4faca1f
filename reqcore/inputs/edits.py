"""A row's fields as people type them, in a command, a form or a table's cell."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from reqcore.inputs import values
from reqcore.inputs.currencies import DOLLAR, split_currency
from reqcore.model.bids import Edit
from reqcore.model.errors import InvalidInputError
from reqcore.register.fields import FIELDS, Field, Notation, edit_of
from reqcore.text import clean, listed, quoted

_NOTHING = re.compile(r"-*|none|default|n/?a|not applicable")
# Other ways to say that a row has no such limit.
_UNLIMITED = {
    "condition": re.compile(r"no|always|unconditional"),
    "phase": re.compile(r"no|construction|execution"),
}
HOURS = "hours"  # the minutes, where a bare figure counts in hours
KEYS = {field.key: field for field in FIELDS.values()} | {HOURS: FIELDS["minutes"]}


class FieldError(InvalidInputError):
    """One field of a row makes no sense."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field


def _amount(text: str) -> float | None:
    figure, currency = split_currency(values.folded(text))
    if currency not in (None, DOLLAR):
        raise InvalidInputError("give the figure alone, in the bid's currency.")
    return values.parse_amount(figure, least=0) or None


_PARSERS: dict[Notation, Callable[[str], Any]] = {
    Notation.TEXT: clean,
    Notation.TYPE: values.parse_type,
    Notation.KIND: values.parse_kind,
    Notation.FREQUENCY: values.require_frequency,
    Notation.PHASE: values.parse_phase,
    Notation.YES_OR_NO: values.parse_yes,
    Notation.COUNT: values.parse_count,
    Notation.TIME: values.parse_minutes,
    Notation.SHARE: values.parse_share,
    Notation.ROLES: values.parse_roles,
    Notation.AMOUNT: _amount,
}


def is_nothing(field: Field, text: str) -> bool:
    word = values.folded(clean(text)).removeprefix("the ")
    patterns = _NOTHING, _UNLIMITED.get(field.name, _NOTHING)
    return any(pattern.fullmatch(word) for pattern in patterns)


def parse_value(field: Field, text: str) -> Any:
    """None where the text empties the field."""
    if not is_nothing(field, text):
        return _PARSERS[field.notation](text.strip())
    if not field.empty:
        raise InvalidInputError("a row must have one.")
    return None


def parse_edit(typed: Mapping[str, str]) -> Edit:
    """From texts by their fields' keys."""
    parsed = {}
    for key, text in typed.items():
        if key not in KEYS:
            raise FieldError(quoted(key), f"a row has no such field. It has {listed(list(KEYS))}.")
        field = KEYS[key]
        if field.name in parsed:
            raise FieldError(key, "give the time once, in minutes or in hours.")
        try:
            in_hours = key == HOURS and not is_nothing(field, text)
            value = values.parse_minutes(text, 60) if in_hours else parse_value(field, text)
        except InvalidInputError as error:
            raise FieldError(key, str(error)) from None
        parsed[field.name] = value
    return edit_of(parsed)
