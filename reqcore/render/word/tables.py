"""Word tables, written as XML in one pass. python-docx finds each cell by walking the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from xml.sax.saxutils import escape

from docx.oxml.ns import nsdecls

from reqcore.render.palette import PALE
from reqcore.text import clean

# Word cuts off a row that may not break and is taller than a page.
UNBROKEN_CHARACTERS = 900
_WITH_NEXT = "<w:keepNext/>"  # so that no band ends a page, and no total starts one

Cell = str | tuple[str, ...]  # its text, then notes in smaller type


@dataclass(frozen=True, slots=True)
class Column:
    title: str  # a table whose columns have none has no header row
    weight: float  # its width, relative to the others
    numeric: bool = False


@dataclass(frozen=True, slots=True)
class Band:
    """A shaded row across the table, which heads the rows below it."""

    cell: Cell


@dataclass(frozen=True, slots=True)
class Total:
    cells: Sequence[Cell]


Row = Sequence[Cell] | Band | Total


def table_xml(columns: Sequence[Column], rows: Iterable[Row], width: int) -> str:
    """`width` is in twentieths of a point."""
    scale = width / sum(column.weight for column in columns)
    widths = [round(column.weight * scale) for column in columns]
    headed = any(column.title for column in columns)
    grid = "".join(f'<w:gridCol w:w="{each}"/>' for each in widths)
    titles = [column.title for column in columns]
    header = _cells(titles, columns, widths, "TableHeading")
    return (
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblStyle w:val="RegisterTable"/>'
        f'<w:tblW w:w="{width}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
        f'<w:tblLook w:val="{"0620" if headed else "0600"}" w:firstRow="{headed:d}"/></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>"
        + (f"<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>{header}</w:tr>" if headed else "")
        + "".join(_row(row, after, columns, widths) for row, after in pairwise([*rows, ()]))
        + "</w:tbl>"
    )


def _row(row: Row, after: Row, columns: Sequence[Column], widths: Sequence[int]) -> str:
    if isinstance(row, Band):
        texts: Sequence[Cell] = [row.cell]
        cells = (
            f'<w:tc><w:tcPr><w:gridSpan w:val="{len(columns)}"/>'
            f'<w:shd w:val="clear" w:color="auto" w:fill="{PALE[1:]}"/></w:tcPr>'
            f"{_paragraphs(row.cell, 'TableStrong', _WITH_NEXT)}</w:tc>"
        )
    else:
        texts, style = (row.cells, "TableStrong") if isinstance(row, Total) else (row, "TableText")
        cells = _cells(
            texts, columns, widths, style, _WITH_NEXT if isinstance(after, Total) else ""
        )
    short = all(len("".join(text)) < UNBROKEN_CHARACTERS for text in texts)
    return f"<w:tr>{'<w:trPr><w:cantSplit/></w:trPr>' if short else ''}{cells}</w:tr>"


def _cells(
    cells: Sequence[Cell],
    columns: Sequence[Column],
    widths: Sequence[int],
    style: str,
    keep: str = "",
) -> str:
    right = '<w:jc w:val="right"/>'
    return "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>'
        f"{_paragraphs(cell, style, keep + right if column.numeric else keep)}</w:tc>"
        for cell, column, width in zip(cells, columns, widths, strict=True)
    )


def _paragraphs(cell: Cell, style: str, layout: str) -> str:
    first, *notes = (cell,) if isinstance(cell, str) else cell
    return "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{name}"/>{layout}</w:pPr>'
        f"<w:r><w:t>{escape(clean(text))}</w:t></w:r></w:p>"
        for text, name in [(first, style), *((note, "TableNote") for note in notes if note)]
    )
