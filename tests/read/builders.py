"""Makes small documents of each format."""

import io
import re
import subprocess
import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from pypdfium2 import PdfDocument
from reportlab.lib.pagesizes import letter
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from reqcore.read.files import read_files
from reqcore.read.segment.statements import segment
from reqcore.read.sources import Source
from reqcore.read.unpaged.plain_text import text_blocks

FONT, SIZE, LEADING = "Helvetica", 11, 14
DUTY = "The Contractor shall submit a weekly dredging report to the Harbour Master before noon."
CLAUSES = [
    "4. DREDGING",
    "4.1 The Contractor shall dredge the berth pocket to the depths that are shown on the drawings "
    "and shall keep it at those depths until the quay is handed over.",
    f"4.2 {DUTY}",
    "4.3 Spoil shall be carried in closed barges to the licensed ground, and none of it may be "
    "released inside the breakwater at any state of the tide.",
    "4.4 The Employer will give access to the north jetty on each working day of the Contract.",
]


def statements_of(text):
    return segment(text_blocks(text))


def texts(statements):
    return [statement.text for statement in getattr(statements, "statements", statements)]


def find(statements, words):
    (found,) = [it for it in getattr(statements, "statements", statements) if words in it.text]
    return found


def read(tmp_path, data, name="file.bin", progress=None):
    path = tmp_path / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_files([Source(name, path)], progress)


def document(tmp_path, data, name="file.bin"):
    reading = read(tmp_path, data, name)
    assert not reading.failures
    (only,) = reading.documents
    return only


def refusal(tmp_path, data, name="file.bin"):
    reading = read(tmp_path, data, name)
    assert not reading.documents
    (failure,) = reading.failures
    return str(failure)


def write(canvas, paragraphs, x=72, y=700, width=460):
    """Typeset paragraphs, and return each line's baseline."""
    canvas.setFont(FONT, SIZE)
    baselines = []
    for paragraph in paragraphs:
        for line in simpleSplit(paragraph, FONT, SIZE, width):
            canvas.drawString(x, y, line)
            baselines.append(y)
            y -= LEADING
        y -= 8
    return baselines


def pdf(*pages, **options):
    """Each page is a list of paragraphs, or a function that draws on the canvas."""
    data = io.BytesIO()
    canvas = Canvas(data, **{"pagesize": letter, "invariant": True, **options})
    for page in pages:
        page(canvas) if callable(page) else write(canvas, page)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def numbered_pdf(count):
    words = ["piling", "paving", "welding", "roofing", "glazing", "fencing", "grading"]
    pages = [
        [f"{n}.1 The Contractor shall report on {words[n % 7]} in zone {n}."]
        for n in range(1, count + 1)
    ]
    return pdf(*[lambda canvas, page=page: write(canvas, page, y=500) for page in pages])


def table(canvas, rows, widths, y=600, ruled=True):
    xs = [72 + sum(widths[:n]) for n in range(len(widths) + 1)]
    ys = [y]
    for row in rows:
        cells = zip(row, xs, widths, strict=False)
        lines = [write(canvas, [text], x + 5, ys[-1] - 15, width - 14) for text, x, width in cells]
        ys.append(ys[-1] - 10 - LEADING * max(map(len, lines)))
    if ruled:
        canvas.grid(xs, ys)


def picture_of(data, dpi=200):
    return PdfDocument(data)[0].render(dpi / 72, grayscale=True).to_pil().copy()


def scan_page(image, dpi=200):
    def draw(canvas):
        size = image.width * 72 / dpi, image.height * 72 / dpi
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(image), 0, 0, *size)

    return draw


def image_file(images, kind, **options):
    data = io.BytesIO()
    more = {"save_all": True, "append_images": images[1:]} if images[1:] else {}
    images[0].save(data, kind, **more, **options)
    return data.getvalue()


def blank(width, height, mode="L"):
    return Image.new(mode, (width, height), "white")


def archive(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return data.getvalue()


def saved(word):
    data = io.BytesIO()
    word.save(data)
    return data.getvalue()


def converted(path, kind):
    """The file as LibreOffice saves it in another format."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return path.with_suffix(f".{kind}").read_bytes()


def word_file(body, numbering="", styles=""):
    """A Word file from the XML of its paragraphs and tables."""
    word = docx.Document()
    parts = (word.element.body, word.part.numbering_part.element, word.styles.element)
    for parent, xml in zip(parts, (body, numbering, styles), strict=True):
        children = list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))
        if parent is not parts[2]:
            parent.clear()
        parent.extend(children)
    return saved(word)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def strict_workbook(file):
    """The workbook as Excel saves it under "Strict Open XML"."""
    usual = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/(main|rel)"
    with zipfile.ZipFile(file) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    strict = rb"http://purl.oclc.org/ooxml/\1/\2"
    return archive({name: re.sub(usual, strict, xml) for name, xml in parts.items()})
