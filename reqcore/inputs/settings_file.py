"""Reads a file of assumptions: lines of text, TOML, JSON or a table of two columns."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from reqcore.inputs.settings import Located
from reqcore.model.errors import InvalidInputError
from reqcore.tables import TABLE_SUFFIXES, TableRow, read_table
from reqcore.tables.grids import decode, is_workbook
from reqcore.tables.headers import MissingColumnError
from reqcore.tables.notation import format_number

COLUMNS = {
    "setting": ("setting", "assumption", "key", "name", "parameter", "item"),
    "value": ("value", "amount"),
}


def read_settings(data: bytes, name: str) -> list[Located]:
    settings = list(_settings(data, name))
    if not settings:
        raise InvalidInputError(f'{name} holds no settings: write one a line, as in "months 18".')
    return settings


def setting_in(row: TableRow) -> Located:
    value = row.parse("value", str) or "default"
    return row.place("value"), " ".join(f"{row.text('setting')} {value}".split())


def _settings(data: bytes, name: str) -> Iterable[Located]:
    suffix = PurePath(name).suffix.lower()
    if suffix in TABLE_SUFFIXES or is_workbook(data):
        try:
            table = read_table(data, name, COLUMNS, required=COLUMNS)
            return [setting_in(row) for row in table.rows if row.text("value")]
        except MissingColumnError:
            if is_workbook(data):  # text without a header still reads as lines
                raise
    text = decode(data, name)
    if suffix not in (".toml", ".json"):
        return _lines(text, name)
    try:
        tree = tomllib.loads(text) if suffix == ".toml" else json.loads(text)
        return [(name, setting) for setting in _flatten(tree, "")]
    except (ValueError, RecursionError, OverflowError) as error:
        raise InvalidInputError(f"{name} is not valid {suffix[1:].upper()}: {error}.") from None


def _lines(text: str, name: str) -> Iterator[Located]:
    """A line "rates:" or "[rates]" may stand over a list of roles, indented under the former."""
    heading = ""
    for number, line in enumerate(text.splitlines(), 1):
        setting = line.partition("#")[0].replace('"', "").strip(" \t\xa0,;")
        if re.fullmatch(r"rates:|\[.*\]", setting, re.IGNORECASE):
            heading = setting.lower()
        elif setting.strip("-`"):
            listed = heading == "[rates]" or (heading == "rates:" and line[0].isspace())
            yield f"{name}, line {number}", f"rate {setting}" if listed else setting


def _flatten(value: object, key: str) -> Iterator[str]:
    match value:
        case {"min": low, "max": high, **rest} | {"minimum": low, "maximum": high, **rest}:
            yield from _flatten([low, *rest.values(), high], key)
        case dict():
            # Only the rates are a table of their own; any other merely groups settings.
            prefix = "rate " if key.lower() in ("rate", "rates") else ""
            for name, item in value.items():
                yield from _flatten(item, prefix + name)
        case None | [] | "":
            return
        case list():
            yield f"{key} {'; '.join(map(_scalar, value))}"
        case _:
            yield f"{key} {_scalar(value)}"


def _scalar(value: object) -> str:
    return format_number(value) if isinstance(value, float) else " ".join(str(value).split())
