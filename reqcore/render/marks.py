"""The marks by which an export is known again: whether it is one, and whether it was edited."""

import re
import struct
import zipfile
import zlib
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from reqcore.model.documents import Statement

# Words last through any program and any format, where a file's properties do not.
INTERNAL_MARK = "Priced with reqcost, for internal use."
CLIENT_MARK = "This register lists each one with the clauses that require it"
NO_DUTIES_MARK = "We found no duty to report, submit or notify in the pages that were read."
LOG_MARK = "Listed with reqcost. Check each item against its paragraph before relying on it."
RISKS_MARK = "Found with reqcost. Check each line against its clause before relying on it."
CALENDAR_MARK = "Dated with reqcost. The contract governs."
BUDGET_MARK = "Tracked with reqcost, for internal use."
# Of the sheets that are only to be read. Nothing in them comes back.
_LISTING_MARKS = LOG_MARK, RISKS_MARK, CALENDAR_MARK, BUDGET_MARK
_INTERNAL = (
    INTERNAL_MARK,
    *_LISTING_MARKS,
    "of the price rests on placeholder",
    "placeholder_share",
    # These tell the exports of release 0.1.
    "Every finding, word for word",
    "Edit the yellow cells, then send this file back",
    "Count and minutes are minimum / likely / maximum",
)
# The client's copy counts only at a file's start, since an addendum may have one attached.
_OPENING = 40  # statements
_MOST_PARTS, _MOST_SEARCHED = 8, 10_000_000  # of a workbook, and bytes of each

_SEAL = b"reqcost "
_SEAL_SIZE = len(_SEAL) + 64
_PNG, _PNG_END_SIZE, _PNG_KEYWORD = b"\x89PNG", 12, b"tEXtComment\0"
_ICS, _ICS_PROPERTY = b"BEGIN:VCALENDAR\r\n", b"X-SEAL:"


def reads_as_export(statements: Sequence[Statement]) -> bool:
    texts = [_letters(statement.text) for statement in statements]
    whole, opening = "".join(texts), "".join(texts[:_OPENING])
    return any(_letters(mark) in whole for mark in _INTERNAL) or any(
        _letters(mark) in opening for mark in (CLIENT_MARK, NO_DUTIES_MARK)
    )


def is_listing(path: Path) -> bool:
    """Whether a workbook is an export from which nothing comes back, saved since or not."""
    try:
        with zipfile.ZipFile(path) as book:
            # Some programs keep the text in the sheets themselves.
            parts = [it for it in book.namelist() if re.match(r"xl/(shared|worksheets/sheet)", it)]
            return any(_holds_a_mark(book, it) for it in sorted(parts)[:_MOST_PARTS])
    except (zipfile.BadZipFile, zlib.error, OSError, RuntimeError, ValueError, EOFError):
        return False  # whatever reads it will say what is wrong


def _holds_a_mark(book: zipfile.ZipFile, part: str) -> bool:
    with book.open(part) as file:
        text = file.read(_MOST_SEARCHED)
    return any(mark.encode() in text for mark in _LISTING_MARKS)


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text.casefold())


def sealed(data: bytes) -> bytes:
    """A PNG, a calendar or an Office file with its own hash inside, which no save keeps true."""
    seal = _SEAL + sha256(data).hexdigest().encode()
    if data.startswith(_ICS):
        return _ICS + _ics_line(seal) + data.removeprefix(_ICS)
    if not data.startswith(_PNG):  # a ZIP file ends with its comment's length, and its comment
        return data[:-2] + struct.pack("<H", len(seal)) + seal
    body = _PNG_KEYWORD + seal
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return data[:-_PNG_END_SIZE] + chunk + data[-_PNG_END_SIZE:]


def _ics_line(seal: bytes) -> bytes:
    """Folded, since a line holds 75 bytes."""
    return _ICS_PROPERTY + seal[:40] + b"\r\n " + seal[40:] + b"\r\n"


def is_unedited_export(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_SEAL_SIZE)
            file.seek(max(0, path.stat().st_size - 2 * _SEAL_SIZE))
            if _SEAL not in head + file.read(2 * _SEAL_SIZE):
                return False
        data = path.read_bytes()
    except OSError:
        return False
    if data.startswith(_ICS):
        return sealed(_ICS + data[len(_ICS + _ics_line(bytes(_SEAL_SIZE))) :]) == data
    if data.startswith(_PNG):
        chunk_size = 8 + len(_PNG_KEYWORD) + _SEAL_SIZE
        return sealed(data[: -chunk_size - _PNG_END_SIZE] + data[-_PNG_END_SIZE:]) == data
    return sealed(data[: -_SEAL_SIZE - 2] + b"\0\0") == data
