"""The internal register's landscape pages: priced rows, citations and possible duties."""

from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import PricedRow
from reqcore.render import basis, phrases
from reqcore.render.formatting import percent, rough, three_point, time_taken, whole
from reqcore.render.phrases import Places
from reqcore.render.word import common
from reqcore.render.word.tables import Column, Row, Total
from reqcore.render.word.writer import WordFile
from reqcore.text import capitalised, listed


def add_register(word: WordFile, analysis: Analysis) -> None:
    places, priced = Places(analysis), {row.id: row for row in analysis.estimate.rows}
    if analysis.deliverables:
        _add_rows(word, analysis, priced, places)

    def notes(row: Deliverable) -> list[str]:
        return [common.details(row, internal=True), f"Effort: {priced[row.id].basis}"]

    common.add_citations(word, analysis.deliverables, places, notes)
    if analysis.possible:
        note = "These statements may be duties. They are not in the register or the price."
        word.appendix("Possible duties", note=note)
        possible = (
            (places.one(each.citation), each.citation.quote, percent(each.confidence))
            for each in analysis.possible
        )
        columns = [Column("Where", 1), Column("Quotation", 2.9), Column("Chance", 0.3, True)]
        word.table(columns, possible)


def _add_rows(
    word: WordFile, analysis: Analysis, priced: dict[str, PricedRow], places: Places
) -> None:
    def cells(row: Deliverable) -> Row:
        return _cells(row, priced[row.id], places)

    estimate = analysis.estimate
    columns = [
        Column("ID", 0.55),
        Column("Deliverable", 3),
        Column("Frequency", 1.25),
        Column("Roles", 2.2),
        Column("Where", 2.3),
        Column("Count", 1.2, numeric=True),
        Column("Time each", 1.6, numeric=True),
        Column("Hours", 0.7, numeric=True),
        Column(f"Cost, {estimate.currency}", 1, numeric=True),
    ]
    word.appendix(
        "Register",
        note="Count and time are minimum / likely / maximum, each with its source below it."
        " Time is the whole team's. Hours and cost are simulated means.",
    )
    applying = [row for row in analysis.deliverables if priced[row.id].applies]
    for kind, rows in common.by_kind(applying):
        line = next(line for line in estimate.lines if line.kind is kind)
        if line.in_headline:
            word.heading(f"{capitalised(kind)}s", 2, "In the price, costliest first.")
            body = list(map(cells, sorted(rows, key=lambda row: -priced[row.id].cost)))
        else:
            word.heading(f"{capitalised(kind)}s", 2, "Priced apart, on a line of their own.")
            body = list(common.by_section(rows, cells))
        hours = (whole if line.hours.mean >= 10 else rough)(line.hours.mean)
        total = Total(("", "Total", *[""] * 5, hours, whole(line.cost.mean)))
        word.table(columns, [*body, total])
    if idle := [row for row in analysis.deliverables if not priced[row.id].applies]:
        note = "In no total. Each row shows what it would add if it were switched in."
        word.heading("Conditional and switched out", 2, note)
        word.table(columns, map(cells, idle))


def _cells(row: Deliverable, priced: PricedRow, places: Places) -> Row:
    return (
        row.id,
        (row.name, basis.remarks(row, priced)),
        capitalised(phrases.how_often(row)),
        capitalised(listed([role.name for role in priced.roles], 2)),
        places.of_row(row, 1),
        (three_point(priced.count), basis.SOURCES[priced.count_source]),
        (time_taken(priced.minutes), basis.SOURCES[priced.source]),
        rough(priced.hours),
        whole(priced.cost),
    )
