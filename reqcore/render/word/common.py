"""The parts that the internal and the client register share. None of them holds a price."""

import re
from collections.abc import Callable, Iterator, Sequence

from reqcore.language.clauses import SECTION_NUMBER
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable, Kind
from reqcore.register.fields import FIELDS
from reqcore.render.phrases import Places
from reqcore.render.word.tables import Band, Column, Row
from reqcore.render.word.writer import WordFile
from reqcore.text import capitalised, listed, shorten

ROWS_PER_BAND = 4  # on average; with fewer, bands only lengthen a table


def by_kind(rows: Sequence[Deliverable]) -> Iterator[tuple[Kind, list[Deliverable]]]:
    for kind in Kind:
        if some := [row for row in rows if row.kind is kind]:
            yield kind, some


def by_section(rows: Sequence[Deliverable], cells: Callable[[Deliverable], Row]) -> Iterator[Row]:
    """Table rows, under a band for each specification section where sections are large enough."""
    groups: dict[str, list[Deliverable]] = {"": []}
    for row in rows:
        # An appendix that names a row again is not where it belongs.
        groups.setdefault(row.group if re.match(SECTION_NUMBER, row.group) else "", []).append(row)
    if len(rows) < ROWS_PER_BAND * len(groups):
        groups = {"": list(rows)}
    for section, members in sorted(groups.items()):
        if section:
            yield Band(section)
        yield from map(cells, members)


def details(row: Deliverable, internal: bool) -> str:
    """What is known of a row besides its frequency. Only the contract's own words may go out."""
    texts = {
        field.title: field.text(row)
        for field in FIELDS.values()
        if field.detail and (internal or getattr(field.held(row), "citation", None))
    }
    if internal:  # they are cut from the quotes, which the client has whole
        texts["Contents"] = "; ".join(
            shorten(item.value, 80).rstrip(" .:;,") for item in row.terms.contents
        )
    return " ".join(f"{label}: {text.rstrip('.')}." for label, text in texts.items() if text)


def add_documents(word: WordFile, analysis: Analysis, files: Sequence[tuple[str, str]]) -> None:
    if not files:
        return
    note = "Pages count from the first page of each file, whatever number is printed on them."
    note *= any(document.pages for document in analysis.documents)
    if any(document.ocr_pages for document in analysis.documents):
        note += " Quotations from pages read by OCR may hold misread characters."
    word.appendix("Documents read", note=note.strip())
    rows = ((name, capitalised(reading)) for name, reading in files)
    word.table([Column("File", 2), Column("Pages", 3)], rows)


def add_citations(
    word: WordFile,
    rows: Sequence[Deliverable],
    places: Places,
    notes: Callable[[Deliverable], Sequence[str]],
) -> None:
    if not any(row.findings for row in rows):
        return
    word.appendix("Citations", note="Every statement behind the register, word for word.")
    for kind, some in by_kind([row for row in rows if row.findings]):
        word.heading(f"Citations for {kind}s", 2)
        quotes = (line for row in some for line in _quotes(row, places, notes(row)))
        word.table([Column("Where", 1), Column("Quotation", 3.2)], quotes)


def _quotes(row: Deliverable, places: Places, notes: Sequence[str]) -> Iterator[Row]:
    yield Band((f"{row.id} {row.name}", *notes))
    # The frequency or the condition may be stated in a clause that is not itself a duty.
    terms = {"frequency": row.frequency, "condition": row.terms.condition}
    sets = [(name, term.citation) for name, term in terms.items() if term and term.citation]
    duties = dict.fromkeys(finding.citation for finding in row.findings)
    for citation in duties | dict.fromkeys(citation for _, citation in sets):
        gives = listed([name for name, source in sets if source == citation])
        note = f"gives the {gives}" if gives and [citation] != list(duties) else ""
        yield (places.one(citation), note), citation.quote
