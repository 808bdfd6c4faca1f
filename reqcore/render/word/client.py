"""register-client.docx: the duties, and what people chose to ask for, with nothing about the price.

Rows come in the contract's order, since an order by cost would give the price's shape away.
"""

from collections.abc import Sequence
from datetime import date

from reqcore.model.bids import Analysis, Purpose
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import Proposal
from reqcore.render import letter, phrases
from reqcore.render.formatting import day
from reqcore.render.marks import CLIENT_MARK, NO_DUTIES_MARK
from reqcore.render.phrases import Places
from reqcore.render.word import common
from reqcore.render.word.tables import Column, Row
from reqcore.render.word.writer import Heading, WordFile
from reqcore.text import capitalised, dotted, listed, plural, shorten

TITLE = "Reporting requirements"


def client_register(analysis: Analysis) -> bytes:
    rows, places, estimate = letter.client_rows(analysis), Places(analysis), analysis.estimate
    project, firm = phrases.project(analysis), analysis.assumptions.firm
    when = day(analysis.bid.revised_at or date.today())
    source = dotted(when, "" if project else phrases.file_names(analysis))
    footer = dotted(
        shorten(firm, 40), shorten(project, 60) or TITLE, phrases.reference(analysis.bid)
    )
    word = WordFile(Heading(TITLE, project, firm, source), footer, estimate.currency)
    _add_introduction(word, rows)
    _add_proposals(word, analysis, places)
    if requests := letter.paragraphs(analysis, Purpose.REQUEST):
        word.heading("Requests")
        for request in requests:
            word.paragraph(request, "List Number")
    _add_register(word, rows, places)
    if analysis.documents:
        word.list_appendices()
    files = [(document.name, phrases.reading(document)) for document in analysis.documents]
    common.add_documents(word, analysis, files + [(f.name, "not read") for f in analysis.failures])
    common.add_citations(word, rows, places, lambda row: [common.details(row, internal=False)])
    return word.to_bytes()


def _add_introduction(word: WordFile, rows: Sequence[Deliverable]) -> None:
    counts = listed([plural(len(some), kind) for kind, some in common.by_kind(rows)])
    word.paragraph(
        f"As we read them, the tender documents require {counts}. {CLIENT_MARK}, so that both"
        " parties can agree on what is needed before work starts. It does not change the contract."
        if rows
        else NO_DUTIES_MARK
    )


def _add_proposals(word: WordFile, analysis: Analysis, places: Places) -> None:
    def cells(proposal: Proposal) -> Row:
        ids = {row for change in proposal.changes for row in change.rows}
        where = (places.of_row(row, 1) for row in analysis.deliverables if row.id in ids)
        return (proposal.words, proposal.reason), "; ".join(filter(None, where))

    if analysis.proposals:
        word.heading("Proposals")
        word.table(
            [Column("We propose", 7), Column("Required at", 3)], map(cells, analysis.proposals)
        )


def _add_register(word: WordFile, rows: Sequence[Deliverable], places: Places) -> None:
    def cells(row: Deliverable) -> Row:
        condition = row.terms.condition
        when = capitalised(condition.words or condition.value) if condition else ""
        frequency = capitalised(phrases.how_often(row))
        cited = when if condition and condition.citation else ""
        return row.id, row.name, (frequency, cited), places.of_row(row, 1)

    columns = [
        Column("ID", 0.75),
        Column("Deliverable", 4.2),
        Column("Frequency", 3),
        Column("Required at", 4.1),
    ]
    if rows:
        word.heading("Register")
    for kind, some in common.by_kind(rows):
        word.heading(f"{capitalised(kind)}s", 2)
        word.table(columns, common.by_section(some, cells))
