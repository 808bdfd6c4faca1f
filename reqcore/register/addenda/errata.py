"""Corrections that give a text as it was and as it is to be: "For … Read …"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reqcore.language.clauses import CLAUSE_NUMBER, CLAUSE_WORD, NEW_COLUMN, OLD_COLUMN
from reqcore.model.documents import Document, Statement
from reqcore.model.log import Span
from reqcore.register.anchors import wording

_PLACE_COLUMN = re.compile(rf"{CLAUSE_WORD}|ref", re.I)
_FOR = r"(?P<place>.*?)\bfor(?: ?[:-]+ ?| (?=[\"“']))(?P<old>.+?)"
_READ = r"(?:please )?read(?: as)?(?: ?[:-]+ ?| (?=[\"“']))(?P<new>.+)"
_ONE_LINE, _FIRST, _SECOND = (re.compile(it, re.I) for it in (rf"{_FOR},? {_READ}", _FOR, _READ))


@dataclass(frozen=True, slots=True)
class Erratum:
    place: str  # the words that say where, if any
    old: str
    new: str


def erratum_at(addendum: Document, index: int) -> Erratum | None:
    """As a table's row, as one sentence, or as two lines of which this is the second."""
    statement = addendum.statements[index]
    if statement.cells:
        return _in_row(statement)
    if "read" not in statement.text.lower():
        return None
    if both := _ONE_LINE.fullmatch(statement.text):
        return Erratum(both["place"], both["old"], both["new"])
    above = ["", "", *(it.text for it in addendum.statements[max(index - 2, 0) : index])][-2:]
    first, second = _FIRST.fullmatch(above[1]), _SECOND.fullmatch(statement.text)
    return (
        Erratum(first["place"] or above[0], first["old"], second["new"])
        if first and second
        else None
    )


def quoted_place(old: str, documents: Sequence[Document]) -> Span | None:
    """The one statement that has the old words."""
    words = wording(old)
    places = [
        Span(document.hash, index, index + 1)
        for document in documents
        for index, statement in enumerate(document.statements)
        if words and words in wording(statement.text)
    ]
    return places[0] if len(places) == 1 else None


def _in_row(row: Statement) -> Erratum | None:
    old, new, places = None, None, []
    for header, cell in row.cells:
        if NEW_COLUMN.match(header):
            new = cell
        elif OLD_COLUMN.match(header):
            old = cell
        elif _PLACE_COLUMN.search(header) and re.match(CLAUSE_NUMBER, cell):
            places.append(f"{'Section' if 'ection' in header else 'clause'} {cell}")
        else:
            places.append(cell)
    return Erratum(", ".join(places), old, new) if old and new else None
