"""Budget against actual as a workbook, with each record that it rests on."""

from collections.abc import Sequence

from reqcore.model.award import Completion
from reqcore.model.bids import Analysis
from reqcore.render import budget as wording
from reqcore.render import phrases
from reqcore.render.marks import BUDGET_MARK
from reqcore.text import dotted
from reqcore.tracking.budget import Account, Amount, accounts
from reqcore.tracking.timetable import Timetable
from reqcore.workbook.worksheet import DATE, DECIMAL, WHOLE, Book, Sheet, SheetColumn, Value

_ROW = SheetColumn("Row", 7), SheetColumn("Deliverable", 40)
_RECORDS = (
    *_ROW,
    SheetColumn("Due", 17, DATE),
    SheetColumn("Done", 17, DATE),
    SheetColumn("Minutes", 10, DECIMAL),
    SheetColumn("Recorded by", 20),
)


def budget_workbook(analysis: Analysis, done: Sequence[Completion]) -> bytes:
    timetable = Timetable(analysis)
    rows, currency = accounts(timetable, done), timetable.award.budget.currency
    title = dotted("Budget against actual", analysis.bid.name)
    book = Book(title)
    names = [it.capitalize() for it in (*wording.COLUMNS, "over budget")]
    columns = (
        *_ROW,
        *(SheetColumn(f"{it} (h)", 11, DECIMAL) for it in names),
        *(SheetColumn(f"{it} ({currency})", 13, WHOLE) for it in names),
        SheetColumn("Done", 8, WHOLE),
        SheetColumn("Left", 8, DECIMAL),
        SheetColumn("Remarks", 36),
    )
    sheet = Sheet(book, "Budget")
    sheet.line(title, "title")
    sheet.line(f"{phrases.revision(analysis.bid)}. {BUDGET_MARK}")
    sheet.line(wording.basis(timetable))
    sheet.line()
    sheet.listing(columns, map(_line, rows))
    sheet.line()
    for name, in_price in (("In the price", True), ("Outside the price", False)):
        sums = _figures(*wording.totals(rows, in_price))
        sheet.row(columns, [None, name, *sums, None, None, None], "total")
    # The log knows a person in Slack by id, and by name only if they own a row.
    people = {it.member: it.name for _, it in timetable.award.owners if it.member}
    records = (
        [it.row, it.name, it.due, it.day, it.minutes, people.get(it.author, it.author)]
        for it in done
    )
    Sheet(book, "Records").listing(_RECORDS, records)
    return book.to_bytes()


def _line(it: Account) -> list[Value]:
    figures = _figures(it.budget, it.spent, it.forecast)
    return [it.row, it.name, *figures, it.done, it.left, wording.remarks(it)]


def _figures(budget: Amount, spent: Amount, forecast: Amount) -> list[Value]:
    hours = budget.hours, spent.hours, forecast.hours, forecast.hours - budget.hours
    return [*hours, budget.cost, spent.cost, forecast.cost, forecast.cost - budget.cost]
