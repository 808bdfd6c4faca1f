"""What reading gives: documents cut into statements."""

from dataclasses import dataclass
from enum import StrEnum

from reqcore.text import clean

Place = tuple[str, int]  # of a statement: its document's hash, and its index
NOT_ENGLISH = "not in English"  # a reason why a page or a part is unread


class Form(StrEnum):
    """How a statement stands on the page."""

    SENTENCE = "sentence"
    ITEM = "item"
    ROW = "row"
    HEADING = "heading"


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, list item, table row or heading, with the context that a reader would have."""

    text: str  # word for word, without its clause number or list stem
    page: int | None = None  # where it starts, from 1; None where a format has no pages
    clause: str = ""  # such as "1.5.A"
    headings: tuple[str, ...] = ()  # outermost first, without their numbers
    stems: tuple[str, ...] = ()  # the sentences that introduce its list or table, outermost first
    section: str = ""  # specification section or exhibit, such as "01 33 00 Submittal Procedures"
    form: Form = Form.SENTENCE
    paragraph: int = 0  # shared by the sentences of one paragraph
    cells: tuple[tuple[str, str], ...] = ()  # a table row as (column header, text)

    @property
    def section_title(self) -> str:
        return split_section(self.section)[1]


@dataclass(frozen=True, slots=True)
class UnreadPage:
    page: int
    reason: str


@dataclass(frozen=True, slots=True)
class UnreadPart:
    """Things of one kind that a reader of the file would see, and that were not read."""

    noun: str  # such as "picture"
    count: int
    reason: str


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    hash: str  # SHA-256 of the file's bytes
    statements: tuple[Statement, ...]
    pages: int | None = None
    ocr_pages: tuple[int, ...] = ()
    unread_pages: tuple[UnreadPage, ...] = ()
    unread_parts: tuple[UnreadPart, ...] = ()
    contents: tuple[str, ...] = ()  # lines of its table of contents, which are no statements


@dataclass(frozen=True, slots=True)
class FailedFile:
    name: str
    reason: str  # the cause and the way out

    def __str__(self) -> str:
        return clean(f"{self.name}: {self.reason}")


@dataclass(frozen=True, slots=True)
class Citation:
    """Where a document says something."""

    document: str  # its name
    hash: str
    index: int  # of the statement in the document
    page: int | None
    clause: str
    quote: str
    section: str = ""

    @property
    def statement(self) -> Place:
        """Tells its statement from every other in a bid."""
        return self.hash, self.index


def cite(document: Document, index: int) -> Citation:
    at = document.statements[index]
    return Citation(document.name, document.hash, index, at.page, at.clause, at.text, at.section)


def split_section(section: str) -> tuple[str, str]:
    """Its number and its title. An exhibit has a name, and so no number."""
    title = section.lstrip("0123456789. ")
    return section.removesuffix(title).strip(), title
