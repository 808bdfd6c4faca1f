"""register-client.docx: the duties and the changes to ask for, with nothing about the price.

Rows come in the contract's order, since an order by cost would give the price's shape away.
"""

from collections.abc import Sequence

from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable, GapKind
from reqcore.model.pricing import Action, Concession
from reqcore.render import phrases
from reqcore.render.marks import CLIENT_MARK, NO_DUTIES_MARK
from reqcore.render.phrases import Places
from reqcore.render.word import common
from reqcore.render.word.tables import Column, Row
from reqcore.render.word.writer import WordFile
from reqcore.text import capitalised, dotted, listed, plural

TITLE = "Reporting requirements"
PROPOSALS = {
    "Overlapping reports": (Action.MERGE,),
    "Other proposed changes": (Action.FREQUENCY, Action.DROP),
}


def client_register(analysis: Analysis, concessions: Sequence[Concession]) -> bytes:
    # The bid's name, and any row added without a citation, are the team's own notes.
    rows = [row for row in analysis.deliverables if row.findings or not analysis.documents]
    places = Places(analysis)
    subtitle = phrases.file_names(analysis) or "For discussion"
    footer = dotted(TITLE, phrases.reference(analysis.bid))
    word = WordFile(TITLE, subtitle, footer, analysis.estimate.currency)
    _add_introduction(word, rows)
    _add_proposals(word, rows, concessions, places)
    common.add_frequency_doubts(word, rows, places)
    _add_requests(word, analysis, places)
    if rows:
        word.turn_to_landscape()
        _add_register(word, rows, places)
        common.add_citations(word, rows, places, lambda row: [common.details(row, internal=False)])
    files = [(document.name, phrases.reading(document)) for document in analysis.documents]
    common.add_documents(word, analysis, files + [(f.name, "not read") for f in analysis.failures])
    return word.to_bytes()


def _add_introduction(word: WordFile, rows: Sequence[Deliverable]) -> None:
    counts = listed([plural(len(some), kind) for kind, some in common.by_kind(rows)])
    word.paragraph(
        f"As we read them, the tender documents require {counts}. {CLIENT_MARK}, so that both"
        " parties can agree on what is needed before work starts. It does not change the contract."
        if rows
        else NO_DUTIES_MARK
    )


def _add_proposals(
    word: WordFile, rows: Sequence[Deliverable], concessions: Sequence[Concession], places: Places
) -> None:
    position = {row.id: at for at, row in enumerate(rows)}
    shown = [c for c in concessions if {c.change.row, c.change.into} - {""} <= position.keys()]
    shown.sort(key=lambda concession: position[concession.change.row])
    columns = [Column("Proposal", 4), Column("Reason", 4), Column("Required at", 2.6)]
    for title, actions in PROPOSALS.items():
        proposals = [
            (c.proposal, c.reason, places.of_row(rows[position[c.change.row]], 2))
            for c in shown
            if c.change.action in actions
        ]
        if proposals:
            word.heading(title)
            word.table(columns, proposals)


def _add_requests(word: WordFile, analysis: Analysis, places: Places) -> None:
    states = {GapKind.ABSENT: "Not received", GapKind.REDACTED: "Text withheld"}
    requests = [
        (gap.name, states[gap.kind], places.some(gap.citations, 3))
        for gap in analysis.gaps
        if gap.kind in states
    ]
    if requests:
        word.heading("Documents requested", note="They may hold further reporting requirements.")
        columns = [Column("Document", 3), Column("Status", 2), Column("Referred to at", 5)]
        word.table(columns, requests)


def _add_register(word: WordFile, rows: Sequence[Deliverable], places: Places) -> None:
    def cells(row: Deliverable) -> Row:
        condition = row.terms.condition
        when = capitalised(condition.words or condition.value) if condition else ""
        frequency = capitalised(phrases.how_often(row))
        cited = when if condition and condition.citation else ""
        return row.id, row.name, frequency, cited, places.of_row(row, 3)

    columns = [
        Column("ID", 0.55),
        Column("Deliverable", 3.6),
        Column("Frequency", 1.7),
        Column("Condition", 2.2),
        Column("Required at", 4.2),
    ]
    word.heading("Register")
    for kind, some in common.by_kind(rows):
        word.heading(f"{capitalised(kind)}s", 2)
        word.table(columns, common.by_section(some, cells))
