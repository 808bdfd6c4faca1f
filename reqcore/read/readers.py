"""The one table from a format to its reader."""

import csv
import pkgutil
import struct
import zlib
from dataclasses import replace
from zipfile import BadZipFile

from reqcore.model.errors import UnreadableFileError
from reqcore.read.contents import Contents, OpenFile
from reqcore.read.formats import DAMAGED, Format, format_of
from reqcore.read.unpaged.libreoffice import convert

# Each takes an OpenFile and gives its Contents. They are named, so that a reader's libraries are
# imported only for a file that needs them.
READERS = {
    Format.PDF: "pages.paged_files:read_paged",
    Format.IMAGE: "pages.paged_files:read_paged",
    Format.ZIP: "unpaged.archives:read_zip",
    Format.EMAIL: "unpaged.emails:read_email",
    Format.OUTLOOK: "unpaged.emails:read_outlook_message",
    Format.DOCX: "unpaged.word:read_word",
    Format.OLD_WORD: "readers:read_old_word",
    Format.XLSX: "unpaged.spreadsheets:read_workbook",
    Format.OLD_SHEET: "readers:read_old_sheet",
    Format.CSV: "unpaged.spreadsheets:read_delimited",
    Format.HTML: "unpaged.html:read_html",
    Format.MARKDOWN: "unpaged.html:read_markdown",
    Format.TEXT: "unpaged.plain_text:read_plain_text",
}
_XML_NO_MEMORY = 2  # libxml2's code
_NO_MEMORY = "there is not enough free memory to read it. Split it into parts."
# What the parsers raise for a file that is cut short or is not what it claims.
_FAULTS = (
    BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    struct.error,
    SyntaxError,  # in XML
    RuntimeError,  # encrypted, or nested without end
    ValueError,
    TypeError,
    csv.Error,
)


def contents_of(file: OpenFile, form: Format) -> Contents:
    reader = pkgutil.resolve_name(f"reqcore.read.{READERS[form]}")
    try:
        contents: Contents = reader(file)
    except (*_FAULTS, MemoryError) as fault:
        is_too_large = isinstance(fault, MemoryError) or getattr(fault, "code", 0) == _XML_NO_MEMORY
        raise UnreadableFileError(_NO_MEMORY if is_too_large else DAMAGED) from fault
    return contents


def read_old_word(file: OpenFile) -> Contents:
    return _converted(file, "docx")


def read_old_sheet(file: OpenFile) -> Contents:
    return _converted(file, "xlsx")


def _converted(file: OpenFile, suffix: str) -> Contents:
    path = convert(file.path, suffix, file.work)
    return contents_of(replace(file, path=path), format_of(path))
