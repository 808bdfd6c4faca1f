"""The short names by which people and buttons point at statements."""

import re

from reqcore.model.bids import Analysis
from reqcore.model.documents import Citation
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
        if document.hash.startswith(match[1]) and document.counts:
            return document.hash, int(match[2])
    raise NotFoundError(f"{ref} is in none of this bid's documents. Search again.")
