"""The submittal log as a workbook: one sheet to work from, and one in Procore's import columns."""

from reqcore.model.bids import Analysis
from reqcore.model.documents import split_section
from reqcore.model.submittals import ItemClass
from reqcore.register.submittal_log import LogLine, submittal_log
from reqcore.render import phrases
from reqcore.render.marks import LOG_MARK
from reqcore.text import dotted, plural
from reqcore.workbook.worksheet import Book, Sheet, SheetColumn, Value

_COLUMNS = {
    "Number": 14,
    "Section": 13,
    "Section title": 28,
    "Paragraph": 11,
    "Type": 20,
    "Title": 36,
    "Description": 70,
    "Action or information": 13,
    "Approver": 18,
    "Deadline": 28,
    "Page": 7,
    "Document": 24,
    "Register row": 10,
}
# The template's columns in its order. Procore refuses a type that the project does not have, so
# each class goes to one of its defaults.
_PROCORE_COLUMNS = (
    *("Package Title", "Package Spec Section Number", "Package Spec Section Description"),
    *("Package Number", "Submittal Title", "Submittal Spec Section Number"),
    *("Submittal Spec Section Description", "Submittal Number", "Description"),
    *("Submittal Manager", "Submittal Status", "Submittal Type", "Location", "Received Date"),
    *("Issue Date", "Submit By Date", "Responsible Contractor Name"),
)
_PROCORE_TYPES = {
    ItemClass.SHOP_DRAWINGS: "Shop Drawing",
    ItemClass.PRODUCT_DATA: "Product Information",
    ItemClass.INSTRUCTIONS: "Product Information",
    ItemClass.MANUALS: "Product Manual",
    ItemClass.SAMPLES: "Sample",
    ItemClass.MOCK_UP: "Sample",
    ItemClass.SPARE_STOCK: "Other",
    ItemClass.MEETING: "Other",
}


def submittal_workbook(analysis: Analysis) -> bytes:
    log = submittal_log(analysis)
    book = Book(f"Submittal log: {phrases.project(analysis)}")
    # Whatever imports a sheet takes its first row for the header, so the title is on the last.
    sheets = [Sheet(book, name) for name in ("Log", "Procore", "About")]
    for sheet in sheets:
        sheet.raw.set_footer("&C&A&RPage &P of &N")
    sheets[0].listing([SheetColumn(*it) for it in _COLUMNS.items()], map(_line, log))
    columns = [SheetColumn(title, 24, wrap=False) for title in _PROCORE_COLUMNS]
    sheets[1].listing(columns, map(_procore_line, log))
    about = sheets[2]
    about.line(f"Submittal log: {phrases.project(analysis)}", "title")
    about.line(dotted(phrases.revision(analysis.bid), plural(len(log), "item")))
    about.line(LOG_MARK)
    about.line("Procore also needs a Submittal Manager's email address on each line.")
    about.line()
    for name, reading in phrases.readings(analysis):
        about.line(f"{name}: {reading}")
    return book.to_bytes()


def _line(line: LogLine) -> list[Value]:
    item, citation = line.item, line.item.citation
    return [
        line.number,
        *split_section(line.item.citation.section),
        citation.clause,
        item.item_class.value,
        item.title,
        item.description,
        "Action" if line.is_for_action else "Information",
        item.approver,
        item.deadline,
        citation.page,
        citation.document,
        line.row.id if line.row else "",
    ]


def _procore_line(line: LogLine) -> list[Value]:
    item, (number, title) = line.item, split_section(line.item.citation.section)
    filled = {
        "Submittal Title": item.title,
        "Submittal Spec Section Number": number,
        "Submittal Spec Section Description": title if number else "",
        "Submittal Number": line.number,
        "Description": dotted(item.citation.clause, item.description),
        "Submittal Type": _PROCORE_TYPES.get(item.item_class, "Document"),
    }
    return [filled.get(column) for column in _PROCORE_COLUMNS]
