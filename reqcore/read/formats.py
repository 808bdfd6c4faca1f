"""Tells a file's format from its content."""

import csv
import mmap
import re
import warnings
import zipfile
from enum import Enum, auto
from pathlib import Path

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.tables.decoding import text_of


class Format(Enum):
    PDF = auto()
    IMAGE = auto()
    ZIP = auto()
    EMAIL = auto()  # also a web page saved in one file (MHTML)
    OUTLOOK = auto()
    DOCX = auto()
    OLD_WORD = auto()  # DOC, RTF and ODT, which LibreOffice converts
    XLSX = auto()
    OLD_SHEET = auto()  # XLS and ODS
    CSV = auto()
    HTML = auto()
    MARKDOWN = auto()
    TEXT = auto()


_HEAD = 8192  # bytes
_OPENING = 20_000  # characters, by which a text file's kind is told
_IMAGES = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=\{\\rtf)")
_MEDIA = re.compile(
    rb"GIF8[79]a|RIFF|ID3[\x02-\x04]|OggS|fLaC|\xff[\xfb\xf3]|\x1a\x45\xdf\xa3|\0\0..ftyp(?!hei|mif)"
    rb"|\x7fELF|MZ[\x90\x50\x78]\0|\xcf\xfa\xed\xfe",
    re.S,
)
_OTHER_ARCHIVES = (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b")
_DRAWING = re.compile(rb"AC10\d\d\0|\s*0\s+SECTION\s+2\s")
# Less the low bytes of UTF-16's dashes and apostrophes.
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x12\x15-\x17]")
_HEADER = re.compile(rb"(?:From \S.*\n)?[A-Za-z][\w-]*:")
_MAIL_HEADER = re.compile(rb"^(?:MIME-Version|Message-ID|Return-Path|Content-Type):", re.I | re.M)
_HTML = re.compile(r"<(?:!doctype html|html|body|p|div|h1|h2|br|font|td)[\s>/]", re.I)
_MARKDOWN = re.compile(r"^#{1,6} \w|^\|?\s*:?-{3,}:?\s*\||\*\*\w[^*\n]*\w[.:]?\*\*(?!\*)", re.M)
# What operating systems, Office and PDF printers leave behind.
_LEFTOVER = re.compile(
    r"(?:^|/)(?:__MACOSX/|\._|~\$|\.~lock|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)|\.joboptions$",
    re.I,
)
_SMALLEST_PAGE = 1100  # pixels on the short side: a letter page at 130 dpi

_SAVE_AS = "Save it as PDF or DOCX and send that."
LOCKED = "it is protected by a password. Open it, save a copy without one, and send that."
DAMAGED = "the file is damaged or incomplete. Download it again."
NOT_THE_DOCUMENT = (
    "it is a web page (HTML), such as a sign-in or error page, and not the document. "
    "Sign in and download it again."
)
DOWNLOADS = (".pdf", ".zip", ".docx", ".doc", ".xlsx", ".xls")


def format_of(path: Path, name: str = "") -> Format:
    """Raises UnreadableFileError for a file that is of none, or too large."""
    size = path.stat().st_size
    check_size(size)
    if not size:
        raise UnreadableFileError("the file is empty. Download it again.")
    head = _head(path)
    if head.startswith(b"PK") and head[2:4] in (b"\3\4", b"\5\6", b"\7\x08"):
        return _package_format(path)
    if head.startswith(COMPOUND):
        return _compound_format(path)
    if head.startswith(_IMAGES):
        return Format.IMAGE
    if _is_email(path, head, name):
        return _message_format(path, Format.EMAIL)
    if re.search(rb"%PDF-\d", head[:1024]):
        return Format.PDF
    if RTF.match(head):
        return Format.OLD_WORD
    if not _is_text(head):
        raise UnreadableFileError(_why_not(head))
    if size > limits.MAX_TEXT_BYTES:
        raise UnreadableFileError(_too_much_text(limits.MAX_TEXT_BYTES))
    return _text_format(text_of(_head(path, 4 * _OPENING))[:_OPENING], name.lower())


def _is_email(path: Path, head: bytes, name: str) -> bool:
    """A typed memo also starts with "From:", but has none of the headers that programs add."""
    if not _HEADER.match(head):
        return False
    headers = re.split(rb"\r?\n\r?\n", _head(path, 4 * _OPENING), maxsplit=1)[0]
    return name.lower().endswith(".eml") or bool(_MAIL_HEADER.search(headers))


def _message_format(path: Path, form: Format) -> Format:
    check_size(path.stat().st_size, limits.MAX_MESSAGE_BYTES)
    return form


def _text_format(text: str, name: str) -> Format:
    start = text.lstrip()
    if start.startswith("<") and _HTML.search(start) and not name.endswith(".md"):
        return Format.HTML
    if name.endswith(DOWNLOADS) and start.startswith(("<", '{"')) and " shall " not in start:
        raise UnreadableFileError(NOT_THE_DOCUMENT)  # a server's error, in XML or JSON
    is_marked_up = len(_MARKDOWN.findall(start)) > 1 and not name.endswith((".csv", ".tsv"))
    if is_marked_up or name.endswith((".md", ".markdown")):
        return Format.MARKDOWN
    return Format.CSV if delimiter_of(text, name) else Format.TEXT


def check_size(size: int, limit: int | None = None) -> None:
    if size > (limit := limit or limits.MAX_FILE_BYTES):
        most = limits.size_in_words(limit)
        raise UnreadableFileError(f"it is larger than the limit of {most}. Split it into parts.")


def _head(path: Path, size: int = _HEAD) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _is_text(head: bytes) -> bool:
    if _MEDIA.match(head) or _DRAWING.match(head):
        return False
    if head.startswith(_BYTE_ORDER_MARKS):
        return True
    # UTF-16 with no mark has a zero in every other byte.
    return any(100 * len(_CONTROL.findall(part)) < len(part) for part in (head[::2], head[1::2]))


def _why_not(head: bytes) -> str:
    if head.startswith(_OTHER_ARCHIVES):
        return "only ZIP archives are opened. Unpack it, and send its files or a ZIP of them."
    if _DRAWING.match(head):
        return "it is a CAD drawing. If it has notes that matter, plot it to PDF and send that."
    return f"it is not a document of a kind that can be read. {_SAVE_AS}"


def _package_format(path: Path) -> Format:
    try:
        with zipfile.ZipFile(path) as package:
            members = {member.filename: member.file_size for member in package.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise UnreadableFileError(DAMAGED) from None
    if "[Content_Types].xml" not in members and not {"mimetype", "content.xml"} <= members.keys():
        return Format.ZIP
    if (
        sum(members[name] for name in members if name.endswith(("xml", "rels")))
        > limits.MAX_MARKUP_BYTES
    ):
        raise UnreadableFileError(_too_much_text(limits.MAX_MARKUP_BYTES))
    if "mimetype" in members:
        return Format.OLD_SHEET if b"spreadsheet" in _head(path)[:100] else Format.OLD_WORD
    folders = {name.partition("/")[0] for name in members}
    if "word" in folders:
        return Format.DOCX
    if "xl" in folders:
        return Format.OLD_SHEET if "xl/workbook.bin" in members else Format.XLSX
    raise UnreadableFileError(f"it is an Office file, but not from Word or Excel. {_SAVE_AS}")


def _compound_format(path: Path) -> Format:
    """An Office file from before 2007, or an encrypted later one, by the names of its streams."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:

        def has(stream: str) -> bool:
            return data.find(stream.encode("utf-16-le")) >= 0

        if has("__substg1.0_"):
            return _message_format(path, Format.OUTLOOK)
        if has("EncryptedPackage\0"):
            raise UnreadableFileError(LOCKED)
        if has("WordDocument\0"):
            return Format.OLD_WORD
        if has("Workbook\0"):
            return Format.OLD_SHEET
    raise UnreadableFileError(f"it is damaged, or not from Word or Excel. {_SAVE_AS}")


def _too_much_text(most: int) -> str:
    return (
        f"its text is larger than the limit of {limits.size_in_words(most)}. Split it into parts."
    )


def delimiter_of(text: str, name: str) -> str | None:
    """What parts the cells, if the text is a table as a spreadsheet saves one."""
    lines = [line for line in text[:_HEAD].splitlines()[:30] if line.strip()]
    named = name.lower().endswith((".csv", ".tsv"))
    best, most = None, 0
    for delimiter in "\t;,":
        widths = [len(row) for row in csv.reader(lines, delimiter=delimiter)]
        usual = max(set(widths) - {1}, key=widths.count, default=1)
        regular = widths.count(usual) >= max(3, 0.8 * len(widths)) and usual > 2
        if usual > 1 and (named or regular) and widths.count(usual) > most:
            best, most = delimiter, widths.count(usual)
    return best


def is_spreadsheet(path: Path) -> bool:
    try:
        return format_of(path, path.name) in (Format.CSV, Format.XLSX, Format.OLD_SHEET)
    except UnreadableFileError:
        return False


def is_leftover(name: str) -> bool:
    return bool(_LEFTOVER.search(name))


def picture_size(path: Path) -> tuple[int, int] | None:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            return image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def is_plainly_not_a_contract(path: Path) -> bool:
    """Whether it is a video, a sound, a program, or a picture that is not shaped like a page."""
    head = _head(path)
    if _MEDIA.match(head):
        return True
    if not head.startswith(_IMAGES[:2]) or not (size := picture_size(path)):
        return False  # reading it says what is wrong
    short, long = sorted(size)
    upright = size[1] > size[0]
    # Paper runs from 1.29 (letter) to 1.65 (legal); a screen on its side is 1.5 or wider.
    is_paper = 1.2 < long / short < (1.7 if upright else 1.48)
    return not is_paper or short < (_SMALLEST_PAGE * 0.7 if upright else _SMALLEST_PAGE)
