"""A row's fields as people type them, in a command, a form or a table's cell."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from reqcore.inputs import values
from reqcore.model.bids import Edit
from reqcore.model.errors import InvalidInputError
from reqcore.register.fields import FIELDS, Field, Notation, edit_of
from reqcore.text import clean, listed, quoted

_NOTHING = re.compile(r"-*|none|default|n/?a|not applicable")
# Other ways to say that a row has no such limit.
_UNLIMITED = {
    "condition": re.compile(r"no|always|unconditional"),
    "phase": re.compile(r"no|always|all|construction|execution|throughout|whole (job|project)"),
}
_BY_KEY = {field.key: field for field in FIELDS.values()}


class FieldError(InvalidInputError):
    """One field of a row makes no sense."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field


_PARSERS: dict[Notation, Callable[[str], Any]] = {
    Notation.TEXT: clean,
    Notation.KIND: values.parse_kind,
    Notation.FREQUENCY: values.require_frequency,
    Notation.PHASE: values.parse_phase,
    Notation.YES_OR_NO: values.parse_yes,
    Notation.COUNT: values.parse_count,
    Notation.TIME: values.parse_minutes,
    Notation.SHARE: values.parse_share,
    Notation.ROLES: values.parse_roles,
}


def is_nothing(field: Field, text: str) -> bool:
    word = values.clean(clean(text)).removeprefix("the ")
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
        if key not in _BY_KEY:
            known = listed(list(_BY_KEY))
            raise FieldError(quoted(key), f"a row has no such field. It has {known}.")
        try:
            parsed[_BY_KEY[key].name] = parse_value(_BY_KEY[key], text)
        except InvalidInputError as error:
            raise FieldError(key, str(error)) from None
    return edit_of(parsed)
