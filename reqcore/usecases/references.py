"""The short names by which people and buttons point at rows and statements."""

import re

from reqcore.model.bids import Analysis
from reqcore.model.documents import Citation
from reqcore.model.duties import Deliverable
from reqcore.text import listed, quoted
from reqcore.usecases.desk import NotFoundError

_STATEMENT = re.compile(r"([0-9a-f]{8}):(\d{1,9})")


def statement_ref(citation: Citation) -> str:
    return f"{citation.hash[:8]}:{citation.index}"


def find_statement(analysis: Analysis, ref: str) -> tuple[str, int] | None:
    """The hash and index that a statement's ref stands for; None if it is no such ref."""
    match = _STATEMENT.fullmatch(ref.strip().lower())
    if not match:
        return None
    for document in analysis.documents:
        if document.hash.startswith(match[1]) and not document.superseded_by:
            return document.hash, int(match[2])
    raise NotFoundError(f"{ref} is in none of this bid's documents. Search again.")


def find_row(analysis: Analysis, ref: str) -> Deliverable:
    """By id, by name, or by a part of a name that only one row has."""
    wanted, rows = " ".join(ref.split()).casefold(), analysis.deliverables
    matches = [row for row in rows if row.id.casefold() == wanted]
    if wanted and not re.fullmatch(r"[a-z]\d+", wanted):  # a retired id is no part of a name
        matches = (
            matches
            or [row for row in rows if row.name.casefold() == wanted]
            or [row for row in rows if wanted in row.name.casefold()]
        )
    if not matches:
        raise NotFoundError(
            f"The register has no row {quoted(ref)}. It may have been rejected or merged."
        )
    if len(matches) > 1:
        choices = listed([f"{row.id} ({row.name})" for row in matches], limit=5)
        raise NotFoundError(f"{quoted(ref)} fits several rows: {choices}. Give the id.")
    return matches[0]
