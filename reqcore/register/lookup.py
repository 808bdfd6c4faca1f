"""Finding the row that a person means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from reqcore.model.duties import Deliverable
from reqcore.model.errors import InvalidInputError
from reqcore.tables.headers import header_key
from reqcore.text import listed, quoted

ROW_ID = r"[a-z]\d+"


def find_row(rows: Sequence[Deliverable], ref: str) -> Deliverable:
    """By its id, its name, or a part of its name that no other row has."""
    typed = " ".join(ref.split()).casefold()
    whole, part = header_key(typed), header_key(typed.removeprefix("the "))
    is_id = re.fullmatch(ROW_ID, part)  # a retired id is no part of a name
    found = [row for row in rows if header_key(row.id) == part]
    if part and not found:
        found = [row for row in rows if header_key(row.name) in (whole, part)]
    if part and not found and not is_id:
        found = [row for row in rows if part in header_key(row.name)]
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed([f"{row.id} ({row.name})" for row in found], limit=5)
        raise InvalidInputError(f"{quoted(ref)} fits several rows: {choices}. Give the id.")
    by_name = {row.name.casefold(): row for row in rows}
    near = [by_name[name] for name in get_close_matches(typed, by_name, 1)]
    hint = f"Did you mean {label(near[0])}?" if near else "It may have been rejected or merged."
    raise InvalidInputError(f"The register has no row {quoted(ref)}. {hint}")


def label(row: Deliverable) -> str:
    return f"{row.id} {row.name}"
