"""notices.xlsx: each notice, time bar and penalty on a line."""

from reqcore.model.bids import Analysis
from reqcore.render import phrases, risks
from reqcore.render.marks import RISKS_MARK
from reqcore.text import dotted
from reqcore.workbook.worksheet import Book, Sheet, SheetColumn

_COLUMNS = {
    "Kind": 13,
    "Row": 7,
    "Duty": 24,
    "Trigger": 34,
    "Deadline": 26,
    "What is lost": 38,
    "Quotation": 80,
    "Where": 24,
    "Check": 14,
}


def risks_workbook(analysis: Analysis) -> bytes:
    title = dotted(risks.TITLE, phrases.project(analysis))
    book = Book(title)
    sheet, about = Sheet(book, "Notices"), Sheet(book, "About")
    lines = (
        [
            *(it.kind, it.row, it.duty, it.trigger, it.deadline, it.lost),
            " […] ".join(quote for _, quote in it.quotes),
            "; ".join(dict.fromkeys(place for place, _ in it.quotes)),
            it.check,
        ]
        for it in risks.risk_lines(analysis)
    )
    sheet.listing([SheetColumn(*it) for it in _COLUMNS.items()], lines)
    about.line(title, "title")
    about.line(dotted(phrases.revision(analysis.bid), risks.count(analysis)))
    about.line(f"{RISKS_MARK} {risks.lack(analysis) or risks.CAUTION}")
    about.line()
    for name, reading in phrases.readings(analysis):
        about.line(f"{name}: {reading}")
    return book.to_bytes()
