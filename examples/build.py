"""Typesets the example PDFs from their text files: `python examples/build.py`.

A line's first characters give its part: `@` the running header, `#` a part that starts a page
and names its footer, `!` a title, `##` a heading, `|` a table row. Any other line is a paragraph.
A part whose name ends in "(scanned)" becomes a picture, as if it had been through a scanner.
"""

import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import pypdfium2 as pdfium
from PIL import Image
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Spacer, Table

SCANNED = " (scanned)"
SCAN_DPI = 200
MARGIN = 72

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14.5, spaceAfter=7)
HEADING = ParagraphStyle("heading", BODY, fontName="Times-Bold", spaceBefore=8, keepWithNext=True)
TITLE = ParagraphStyle("title", HEADING, fontSize=14, leading=18, alignment=1, spaceAfter=12)
# Each kind of clause number, with the indents of the number and of its text.
NUMBERS = {r"[AB]?\d+\.\d+": (0, 36), r"[A-Z]\.": (18, 42), r"\d\.|\([a-z]\)": (42, 64)}


def paragraph(line: str) -> Paragraph:
    mark, _, text = line.partition(" ")
    if style := {"!": TITLE, "##": HEADING}.get(mark):
        return Paragraph(escape(text), style)
    for pattern, (outer, inner) in NUMBERS.items():
        if re.fullmatch(pattern, mark):
            style = ParagraphStyle("clause", BODY, bulletIndent=outer, leftIndent=inner)
            style.bulletFontName, style.bulletFontSize = BODY.fontName, BODY.fontSize
            return Paragraph(escape(text), style, bulletText=mark)
    return Paragraph(escape(line), BODY)


def flowables(lines: list[str]) -> Iterator[Flowable]:
    for is_table, group in itertools.groupby(lines, lambda line: line.startswith("|")):
        if not is_table:
            yield from map(paragraph, group)
            continue
        rules = [
            ("GRID", (0, 0), (-1, -1), 0.5, "black"),
            ("FONT", (0, 0), (-1, -1), BODY.fontName, BODY.fontSize),
            ("FONT", (0, 0), (-1, 0), HEADING.fontName, BODY.fontSize),
        ]
        yield Table([line.strip("| ").split(" | ") for line in group], style=rules, hAlign="LEFT")
        yield Spacer(0, 12)


def typeset(header: str, part: str, lines: list[str]) -> pdfium.PdfDocument:
    def add_margins(canvas: Canvas, _: object) -> None:
        (width, height), (left, right) = LETTER, header.split(" | ")
        canvas.setFont("Helvetica", 8.5)
        canvas.drawString(MARGIN, height - 44, left)
        canvas.drawRightString(width - MARGIN, height - 44, right)
        canvas.drawString(MARGIN, 40, "Made-up example. Not a real contract.")
        canvas.drawRightString(width - MARGIN, 40, f"{part} - Page {canvas.getPageNumber()}")

    file = io.BytesIO()
    template = SimpleDocTemplate(file, pagesize=LETTER)
    template.build(list(flowables(lines)), onFirstPage=add_margins, onLaterPages=add_margins)
    return pdfium.PdfDocument(file.getvalue())


def scan(pdf: pdfium.PdfDocument) -> pdfium.PdfDocument:
    picture = pdf[0].render(scale=SCAN_DPI / 72, grayscale=True).to_pil()
    askew = picture.rotate(0.4, Image.Resampling.BICUBIC, fillcolor="white")
    file = io.BytesIO()
    askew.convert("1", dither=Image.Dither.NONE).save(file, "PDF", resolution=SCAN_DPI)
    return pdfium.PdfDocument(file.getvalue())


def build(source: Path) -> None:
    header, *parts = source.read_text(encoding="utf-8").split("\n# ")
    whole = pdfium.PdfDocument.new()
    for part in parts:
        name, *lines = part.strip().splitlines()
        pdf = typeset(header.strip("@ \n"), name.removesuffix(SCANNED), lines)
        whole.import_pages(scan(pdf) if name.endswith(SCANNED) else pdf)
    whole.save(source.with_suffix(".pdf"))


if __name__ == "__main__":
    for text_file in Path(__file__).parent.glob("*.txt"):
        build(text_file)
