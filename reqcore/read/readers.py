"""Reads a file that has no pages into blocks, whatever its format."""

import csv
import re
import zlib
from pathlib import Path
from zipfile import BadZipFile

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.blocks import Block
from reqcore.read.formats import DAMAGED, Format, delimiter_of, format_of, too_much_text
from reqcore.tables.decoding import text_of

_HTML = re.compile(r"<(?:!doctype html|html|body|p|div|h1|h2|br|font|td)[\s>/]", re.I)
_MARKDOWN = re.compile(r"^#{1,6} \w|^\|?\s*:?-{3,}:?\s*\||\*\*\w[^*\n]*\w[.:]?\*\*(?!\*)", re.M)
_SIGN_IN = re.compile(r"""type=["']?password""", re.I)
_DOWNLOADS = (".pdf", ".zip", ".docx", ".doc", ".xlsx", ".xls")
_SHORTEST_SAVED_CONTRACT = 3000  # characters
_NOT_THE_DOCUMENT = (
    "it is a web page (HTML), such as a sign-in or error page, and not the document. "
    "Sign in and download it again."
)
# What the parsers raise for a file that is cut short or is not what it claims. XML errors are
# SyntaxErrors.
_FAULTS = (
    BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    SyntaxError,
    ValueError,
    TypeError,
    csv.Error,
)


def flowing_blocks(name: str, path: Path, form: Format, work: Path) -> list[Block]:
    if form in (Format.OLD_WORD, Format.OLD_SHEET):
        from reqcore.read.unpaged.libreoffice import convert

        path = convert(path, "docx" if form is Format.OLD_WORD else "xlsx", work)
        form = format_of(path)
    try:
        return _blocks(name.lower(), path, form)
    except (*_FAULTS, RuntimeError) as fault:  # RuntimeError: encrypted, or nested without end
        raise UnreadableFileError(DAMAGED) from fault


def _blocks(name: str, path: Path, form: Format) -> list[Block]:
    if form is Format.DOCX:
        from reqcore.read.unpaged.word import word_blocks

        return word_blocks(path)
    if form is Format.XLSX:
        from reqcore.read.unpaged.spreadsheets import workbook_blocks

        return workbook_blocks(path)
    if path.stat().st_size > limits.MAX_TEXT_BYTES:
        raise UnreadableFileError(too_much_text(limits.MAX_TEXT_BYTES))
    return _text_blocks(name, text_of(path.read_bytes()))


def _text_blocks(name: str, text: str) -> list[Block]:
    start = text[:20_000].lstrip()
    if start.startswith("<") and _HTML.search(start) and not name.endswith(".md"):
        return _web_page_blocks(name, text)
    if name.endswith(_DOWNLOADS) and start.startswith(("<", '{"')) and " shall " not in start:
        raise UnreadableFileError(_NOT_THE_DOCUMENT)  # a server's error, in XML or JSON
    is_marked_up = len(_MARKDOWN.findall(start)) > 1 and not name.endswith((".csv", ".tsv"))
    if is_marked_up or name.endswith((".md", ".markdown")):
        from reqcore.read.unpaged.html import markdown_blocks

        return markdown_blocks(text)
    if delimiter := delimiter_of(text, name):
        from reqcore.read.unpaged.spreadsheets import delimited_blocks

        return delimited_blocks(text, delimiter)
    from reqcore.read.unpaged.plain_text import text_blocks

    return text_blocks(text)


def _web_page_blocks(name: str, text: str) -> list[Block]:
    from reqcore.read.unpaged.html import html_blocks

    blocks = html_blocks(text)
    shown = " ".join(block.text for block in blocks)
    says_little = len(shown) < _SHORTEST_SAVED_CONTRACT and " shall " not in shown
    # Any two of these mark it: a contract can be short, misnamed, or saved from a portal.
    if says_little + name.endswith(_DOWNLOADS) + bool(_SIGN_IN.search(text)) > 1:
        raise UnreadableFileError(_NOT_THE_DOCUMENT)
    return blocks
