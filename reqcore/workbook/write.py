"""register.xlsx: the register with a live base estimate, to be edited and sent back."""

from collections.abc import Iterable

from reqcore.model.bids import Analysis
from reqcore.model.duties import Kind
from reqcore.model.pricing import Estimate
from reqcore.register.fields import FIELDS
from reqcore.render import basis, build_up, phrases, summary
from reqcore.render.marks import INTERNAL_MARK
from reqcore.text import capitalised, dotted
from reqcore.workbook import editable_sheets
from reqcore.workbook.layout import (
    ASSUMPTIONS_SHEET,
    REGISTER_SHEET,
    STATE_SHEET,
    state_cells,
)
from reqcore.workbook.worksheet import WHOLE, Book, Formula, Sheet, SheetColumn

EDITING = (
    "Edit the yellow cells, then send this file back to update the bid. Counts, likely minutes and"
    " rates move the base estimate at once; other changes wait until the file is sent back. An edit"
    " confirms its row, whose chance is then 100% unless you type one."
)


def workbook(analysis: Analysis) -> bytes:
    estimate, content = analysis.estimate, summary.summarise(analysis)
    book = Book(content.byline.name)

    def sheet(name: str, note: str) -> Sheet:
        page = Sheet(book, name)
        page.line(dotted(name, content.byline.name), "title")
        page.line(f"{note} {INTERNAL_MARK}".lstrip())
        page.line(content.indicative, "warning")
        return page

    front = sheet("Summary", content.byline.source and f"{content.byline.source}.")
    front.raw.set_portrait()
    register = sheet(REGISTER_SHEET, f"Amounts are in {estimate.currency}. {EDITING}")
    assumptions = sheet(ASSUMPTIONS_SHEET, "Edit the yellow cells, then send this file back.")
    roles = sheet(editable_sheets.ROLES_SHEET, f"Set rates on the {ASSUMPTIONS_SHEET} sheet.")
    settings = editable_sheets.write_assumptions(assumptions, estimate)
    editable_sheets.write_register(
        register, analysis, editable_sheets.write_roles(roles, estimate, settings)
    )
    _write_base_estimate(front, estimate)
    _write_simulation(front, estimate)
    _write_build_up(front, estimate)
    _write_grounds(front, analysis)
    _write_months(sheet("Months", "Simulated means, as exported."), estimate)
    if analysis.documents:
        _write_citations(sheet("Citations", "Every finding, word for word."), analysis)
    note = "A row's type picks its effort."
    editable_sheets.write_types(sheet(editable_sheets.TYPES_SHEET, note))
    state = book.raw.add_worksheet(STATE_SHEET)
    state.hide()
    bid = analysis.bid
    for at, chunk in enumerate(state_cells(analysis.deliverables, estimate, bid.id, bid.revision)):
        state.write_string(at, 0, chunk)
    return book.to_bytes()


def _totals(title: str, estimate: Estimate) -> list[SheetColumn]:
    cost = SheetColumn(f"Cost, {estimate.currency}", 18, WHOLE)
    return [SheetColumn(title, 44), SheetColumn("Hours", 14, WHOLE), cost]


def _write_base_estimate(sheet: Sheet, estimate: Estimate) -> None:
    columns, headline = _totals("Base estimate (live)", estimate), estimate.assumptions.headline
    sheet.line()
    sheet.header(columns)
    first = sheet.next_row
    for kind in headline:
        sheet.row(columns, (f"{capitalised(kind)}s", *_sums(kind, estimate)))
    totals = (
        Formula(f"=SUM({letter}{first}:{letter}{sheet.next_row - 1})", value)
        for letter, value in (("B", estimate.base_hours), ("C", estimate.base_cost))
    )
    sheet.row(columns, ("Base estimate", *totals), "total")
    for kind in Kind:
        if kind not in headline:
            sheet.row(columns, (f"{capitalised(kind)}s, priced apart", *_sums(kind, estimate)))


def _sums(kind: Kind, estimate: Estimate) -> list[Formula]:
    """The base hours and cost of one kind of row."""

    def column(title: str) -> str:
        return f"{REGISTER_SHEET}!${editable_sheets.LETTER[title]}:${editable_sheets.LETTER[title]}"

    kinds = column(FIELDS["kind"].title)
    rows = [row for row in estimate.rows if row.applies and row.kind is kind]
    values = {
        editable_sheets.BASE_HOURS: sum(row.base_hours for row in rows),
        editable_sheets.BASE_COST: sum(row.base_cost for row in rows),
    }
    return [
        Formula(f'=SUMIF({kinds},"{kind}",{column(title)})', value)
        for title, value in values.items()
    ]


def _write_simulation(sheet: Sheet, estimate: Estimate) -> None:
    columns = _totals("Simulated (as exported)", estimate)
    sheet.line()
    sheet.header(columns)
    for p in basis.RANGE_PERCENTILES:
        sheet.row(columns, (f"P{p}", estimate.hours.percentile(p), estimate.cost.percentile(p)))
    sheet.row(columns, ("Mean", estimate.hours.mean, estimate.cost.mean))
    sheet.row(columns, ("Contingency to P80", None, estimate.contingency))
    sheet.row(columns, ("Each extra month", None, estimate.extra_month_cost))
    sheet.line(f"{basis.placeholders(estimate)}.")


def _write_build_up(sheet: Sheet, estimate: Estimate) -> None:
    title, _, cost = _totals(f"{build_up.TITLE} (as exported)", estimate)
    columns = [title, SheetColumn("Step", 14, WHOLE), cost]
    sheet.line()
    sheet.header(columns)
    *steps, last = build_up.steps(estimate)
    for step in steps:
        sheet.row(columns, (step.label, step.added, step.total))
    sheet.row(columns, (last.label, None, last.total), "total")


def _write_grounds(sheet: Sheet, analysis: Analysis) -> None:
    def write(title: str, facts: Iterable[tuple[str, str]]) -> None:
        if lines := [f"{label}: {text}" for label, text in facts]:
            sheet.line()
            sheet.line(title, "heading")
            for line in lines:
                sheet.line(line)

    write("Assumptions", basis.assumptions(analysis))
    write("Outside this price", summary.outside_facts(analysis))
    write("To check", summary.doubts(analysis))
    write("Documents read", phrases.readings(analysis))


def _write_months(sheet: Sheet, estimate: Estimate) -> None:
    columns = _totals("Month", estimate)
    sheet.header(columns)
    for month in estimate.months:
        sheet.row(columns, (month.label, month.hours, month.cost))
    sheet.row(columns, ("Total", estimate.hours.mean, estimate.cost.mean), "total")


def _write_citations(sheet: Sheet, analysis: Analysis) -> None:
    columns = [
        SheetColumn("Row", 8),
        SheetColumn("Deliverable", 34),
        SheetColumn("Document", 26),
        SheetColumn("Page", 8, "0"),
        SheetColumn("Section", 28, wrap=False),
        SheetColumn("Clause", 12),
        SheetColumn("Quotation", 100),
    ]
    rows = (
        (row.id, row.name, at.document, at.page, at.section, at.clause, at.quote)
        for row in analysis.deliverables
        for at in dict.fromkeys(finding.citation for finding in row.findings)
    )
    sheet.listing(columns, rows)
