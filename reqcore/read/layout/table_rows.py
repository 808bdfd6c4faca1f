"""Tells tables of data, whose rows are statements, from tables that only lay out prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reqcore.language.clauses import CLAUSE_WORD
from reqcore.language.words import IMPERATIVE
from reqcore.read.blocks import Block, BlockRow
from reqcore.read.layout.tick_columns import with_ticks_named
from reqcore.read.segment.line_roles import HAS_VERB
from reqcore.read.segment.markers import DECIMAL, find_marker, is_only_marker

_LONGEST_HEADER = 70  # characters in a cell
_LONGEST_DATUM = 320
_COLUMN_NAME = re.compile(
    r"\b(?:no|nos|item|description|deliverables?|frequency|due|title|name|documents?|remarks?"
    r"|particulars|reference|ref|clause|section|unit|qty|quantity|date|submittals?|requirements?"
    r"|format|copies|type|details|timing|when|activity|task|reports?|period(?:icity)?|amount)\b",
    re.I,
)
_CLAUSE_COLUMN = re.compile(rf"{CLAUSE_WORD}(?: no)?\.?", re.I)
_PERIOD = re.compile(r"(?:daily|(?:bi-?)?weekly|monthly|quarterly|annual(?:ly)?|once)\W*", re.I)


def table_blocks(rows: Sequence[BlockRow]) -> Iterator[Block]:
    header: list[str] = []
    above: list[str] = []
    has_data = False
    for row in with_ticks_named(rows):
        texts = [cell.text for cell in row]
        if not any(texts) or texts == header:
            continue
        is_first = not header and not has_data and len(rows) > 1
        if (is_first or _outranks(texts, header)) and is_header(texts):
            header = texts
            yield _row_block(row, texts, ())
            continue
        values = [
            above[n] if cell.merged and n < len(above) else texts[n] for n, cell in enumerate(row)
        ]
        above = values
        names = _names(header, values)
        cells = tuple((name, value) for name, value in zip(names, values, strict=True) if value)
        has_data = has_data or len(cells) > 1
        lays_out_clauses = len(header) == 2 and _CLAUSE_COLUMN.fullmatch(header[0])
        if _is_prose(row, texts, bool(header) and not lays_out_clauses):
            data = tuple(cell for cell in cells if header and len(cell[1]) <= _LONGEST_HEADER)
            yield from _paragraphs(row, data)
        else:
            yield _row_block(row, texts, cells)


def is_header(texts: Sequence[str]) -> bool:
    names = [text for text in texts if text]
    if len(names) < 2 or is_only_marker(names[0]) or any(map(_PERIOD.fullmatch, names[:2])):
        return False
    if any(len(name) > _LONGEST_HEADER or name[0].isdigit() for name in names):
        return False
    known = column_names(names)
    if known < 2 and any(HAS_VERB.search(name) or _PERIOD.fullmatch(name) for name in names):
        return False
    return known > 0 or all(name.count(" ") < 4 for name in names)


def _outranks(texts: Sequence[str], header: Sequence[str]) -> bool:
    """Whether it is the true header, below a block of project details."""
    if len(texts) < 3 or any(text.count(" ") > 2 or _PERIOD.fullmatch(text) for text in texts):
        return False
    return column_names(texts) > 2 > column_names(header)


def column_names(texts: Sequence[str]) -> int:
    """How many of the cells have a word that columns are usually headed with."""
    return sum(bool(_COLUMN_NAME.search(text)) for text in texts)


def _names(header: list[str], values: list[str]) -> list[str]:
    if len(header) == len(values):
        return header
    names = [name for name in header if name]
    if len(names) != sum(map(bool, values)):
        return [""] * len(values)
    unused = iter(names)
    return [next(unused) if value else "" for value in values]


def _is_prose(row: BlockRow, texts: list[str], has_header: bool) -> bool:
    words = [text for text in texts if text and not is_only_marker(text)]
    if not words:
        return True
    longest = max(words, key=len)
    if len(longest) > _LONGEST_DATUM or max(len(cell.blocks) for cell in row) > 4:
        return True
    says = bool(HAS_VERB.search(longest)) or _is_ordering_clause(texts, longest)
    if says and len(longest) > _LONGEST_DATUM / 2 and ". " in longest:
        return True
    if has_header and not (says and len(words) == 1):
        return sum(map(bool, texts)) == 1 and not any(cell.merged for cell in row)
    return len(words) == 1 or says


def _is_ordering_clause(texts: list[str], longest: str) -> bool:
    """Whether the row is such as "2.4 | Submit a diary.", which has no "shall"."""
    if not IMPERATIVE.match(longest) or not longest.endswith((".", ":", ";")):
        return False
    number = find_marker(texts[0]) if is_only_marker(texts[0]) else None
    return number is not None and number.style == DECIMAL


def _row_block(row: BlockRow, texts: list[str], cells: tuple[tuple[str, str], ...]) -> Block:
    page = next(cell.blocks[0].page for cell in row if cell.blocks)
    return Block(" | ".join(filter(None, texts)), page, cells=cells, is_row=True)


def _paragraphs(row: BlockRow, data: tuple[tuple[str, str], ...]) -> Iterator[Block]:
    """The row's paragraphs in order, with a number from a cell of its own put before them."""
    blocks = [block for cell in row for block in cell.blocks]
    if len(blocks) > 2 and is_only_marker(blocks[1].text) and not is_only_marker(blocks[0].text):
        blocks[:2] = blocks[1], blocks[0]  # a margin title, then its clause number
    number = ""
    for block in blocks:
        if block.is_row:
            yield block
        elif is_only_marker(block.text) and not number:
            number = block.text + (". " if block.text.isalnum() and block.text != "o" else " ")
        else:
            turns = tuple((offset + len(number), page) for offset, page in block.turns)
            yield replace(block, text=number + block.text, turns=turns, indent=None, cells=data)
            number = ""
