"""The calendar as a workbook. Like the iCalendar file, it holds no effort and no money."""

from collections.abc import Iterable, Iterator, Sequence

from reqcore.model.award import Completion
from reqcore.model.bids import Analysis
from reqcore.render import award as wording
from reqcore.render import phrases
from reqcore.render.marks import CALENDAR_MARK
from reqcore.text import capitalised, dotted
from reqcore.tracking.timetable import Duty, Timetable
from reqcore.workbook.worksheet import DATE, WHOLE, Book, Sheet, SheetColumn, Value

_ROW = SheetColumn("Row", 7), SheetColumn("Deliverable", 38), SheetColumn("Owner", 26)
_TERMS = SheetColumn("Recipient", 20), SheetColumn("Deadline", 38), SheetColumn("Clause", 32)
_OFTEN, _GUESS = SheetColumn("Frequency", 16), SheetColumn("Guess", 40)
_DELIVERABLES = (
    *_ROW,
    _OFTEN,
    SheetColumn("First due", 17, DATE),
    SheetColumn("Last due", 17, DATE),
    SheetColumn("Times", 8, WHOLE),
    *_TERMS,
    _GUESS,
)
_DATES = (
    SheetColumn("Due", 17, DATE),
    SheetColumn("Time", 8),
    *_ROW,
    *_TERMS,
    SheetColumn("Moved from", 17, DATE),
    SheetColumn("Done", 17, DATE),
    _GUESS,
)
_UNDATED = (*_ROW, _OFTEN, SheetColumn("Why it has no date", 36), *_TERMS)


def calendar_workbook(analysis: Analysis, done: Sequence[Completion]) -> bytes:
    timetable = Timetable(analysis)
    title = wording.without_money(dotted("Calendar", phrases.project(analysis)), analysis)
    book = Book(title)

    def listing(name: str, columns: Sequence[SheetColumn], rows: Iterable[list[Value]]) -> Sheet:
        sheet = Sheet(book, name)
        sheet.raw.set_footer("&C&A&RPage &P of &N")
        shared = (
            [wording.without_money(it, analysis) if isinstance(it, str) else it for it in row]
            for row in rows
        )
        sheet.listing(columns, shared)
        return sheet

    listing("Deliverables", _DELIVERABLES, (_dated(it) for it in timetable.duties if it.dues))
    listing("Dates", _DATES, _dates(timetable, done))
    listing("No date", _UNDATED, map(_undated, timetable.undated))
    about = Sheet(book, "About")
    about.raw.set_footer("&C&A&RPage &P of &N")
    about.line(title, "title")
    about.line(phrases.revision(analysis.bid))
    about.line(CALENDAR_MARK)
    for label, text in wording.job_facts(timetable).items():
        about.line(f"{label}: {text}")
    about.line("A date that falls on a day off is moved to the working day before.")
    return book.to_bytes()


def _row(duty: Duty) -> list[Value]:
    return [duty.row.id, duty.row.name, wording.owner_of(duty)]


def _terms(duty: Duty) -> list[Value]:
    return [wording.recipient_of(duty), duty.deadline, wording.clause_of(duty)]


def _guess(duty: Duty) -> str:
    return capitalised("; ".join(duty.guesses))


def _dated(duty: Duty) -> list[Value]:
    dates = duty.dues[0].day, duty.dues[-1].day, len(duty.dues)
    return [*_row(duty), wording.how_often(duty), *dates, *_terms(duty), _guess(duty)]


def _undated(duty: Duty) -> list[Value]:
    return [*_row(duty), wording.how_often(duty), capitalised(duty.undated), *_terms(duty)]


def _dates(timetable: Timetable, done: Sequence[Completion]) -> Iterator[list[Value]]:
    days = {(timetable.heirs.get(it.row, it.row), it.key): it.day for it in done}
    pairs = ((due, duty) for duty in timetable.dated for due in duty.dues)
    for due, duty in sorted(pairs, key=lambda pair: pair[0].day):
        yield [
            due.day,
            f"{due.at:%H:%M}" if due.at else "",
            *_row(duty),
            *_terms(duty),
            due.stated if due.stated != due.day else None,
            days.get((duty.row.id, due.key)),
            _guess(duty),
        ]
