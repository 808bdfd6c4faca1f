"""A Word file in the house style, written from top to bottom."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from string import ascii_uppercase

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Emu, Inches, Length, Mm
from docx.text.paragraph import Paragraph

from reqcore.render import palette
from reqcore.render.word.tables import Cell, Column, Row, table_xml
from reqcore.text import clean, dotted, shorten

LETTER, A4 = (Inches(8.5), Inches(11)), (Mm(210), Mm(297))
LETTER_CURRENCIES = ("USD", "CAD", "MXN")
MARGIN = Inches(0.75)


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    project: str
    firm: str
    source: str  # the revision, the files and the day


class WordFile:
    def __init__(self, heading: Heading, footer: str, currency: str) -> None:
        self._document = docx.Document()
        self._footer = footer
        self._contents: Paragraph | None = None  # the appendices are listed above it
        self._appendices = 0
        self._replace_template(heading)
        section = self._document.sections[0]
        section.page_width, section.page_height = LETTER if currency in LETTER_CURRENCIES else A4
        section.left_margin = section.right_margin = MARGIN
        section.top_margin = section.bottom_margin = MARGIN
        section.footer_distance = Inches(0.4)
        self._write_footer()
        self.paragraph(heading.title, "Title")
        if heading.project:
            self.paragraph(heading.project, "Project")
        self.paragraph(dotted(heading.firm, heading.source), "Subtitle")

    def paragraph(self, text: str, style: str = "Body Text") -> Paragraph:
        return self._document.add_paragraph(clean(text), style)

    def heading(self, text: str, level: int = 1, note: str = "", new_page: bool = False) -> None:
        heading = self.paragraph(text, f"Heading {level}")
        heading.paragraph_format.page_break_before = new_page or None
        if note:
            self.paragraph(note, "Introduction")

    def list_appendices(self, closing: str = "") -> None:
        """The main part ends with a list of those that follow."""
        self.heading("Appendices")
        self._contents = self.paragraph(closing, "Closing")

    def appendix(self, title: str, note: str = "", new_page: bool = False) -> None:
        title = f"Appendix {ascii_uppercase[self._appendices]}: {title}"
        self._appendices += 1
        if self._contents:
            self._contents.insert_paragraph_before(title, "Contents")
        self.heading(title, 1, note, new_page)

    def table(self, columns: Sequence[Column], rows: Iterable[Row]) -> None:
        table = parse_xml(table_xml(columns, rows, self._width().twips))
        # Moving a whole table between lxml trees is quadratic; moving its rows is not.
        shell = OxmlElement("w:tbl")
        self._document.element.body.sectPr.addprevious(shell)
        shell.extend(table.findall("*"))

    def facts(self, facts: Iterable[Sequence[Cell]]) -> None:
        self.table([Column("", 1), Column("", 2.8)], facts)

    def picture(self, png: bytes, description: str, note: str = "") -> None:
        # A note shares the picture's paragraph: LibreOffice breaks longer keep-with-next chains.
        run = self.paragraph(note, "Picture").add_run("\n" if note else "")
        inline = run.add_picture(io.BytesIO(png), width=self._width())._inline
        inline.docPr.set("descr", clean(description))  # for screen readers
        inline.attrib.update({"distL": "0", "distR": "0"})  # or LibreOffice indents it

    def turn_to_landscape(self) -> None:
        section = self._document.add_section()
        section.orientation = WD_ORIENT.LANDSCAPE
        section.page_width, section.page_height = section.page_height, section.page_width
        self._write_footer()

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        self._document.save(file)
        return file.getvalue()

    def _width(self) -> Length:
        return Emu((self._document.sections[-1].page_width or 0) - 2 * MARGIN)

    def _replace_template(self, heading: Heading) -> None:
        """Put our styles and properties in place of those that python-docx starts with."""
        document = self._document
        styles = document.styles.element
        numbering = document.styles["List Number"].element.pPr.numPr.numId.val
        colours = {name: value[1:] for name, value in vars(palette).items() if name.isupper()}
        template = files(__package__).joinpath("styles.xml").read_text(encoding="utf-8")
        styles[:] = parse_xml(template.format(NUMBERING=numbering, **colours)).findall("*")
        for owner in (document.part, document.part.package):
            for key, link in list(owner.rels.items()):
                if link.reltype == RELATIONSHIP_TYPE.THUMBNAIL or "WithEffects" in link.reltype:
                    del owner.rels[key]
        for mode in document.settings.element.xpath("//*[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")  # or Word opens the file in "Compatibility Mode"
        properties = document.core_properties
        properties.title = shorten(dotted(heading.title, heading.project), 200)
        properties.author, properties.comments = shorten(heading.firm, 200), ""
        properties.created = properties.modified = datetime.now(UTC)

    def _write_footer(self) -> None:
        footer = self._document.sections[-1].footer
        footer.is_linked_to_previous = False
        line = footer.paragraphs[0]
        line.paragraph_format.tab_stops.add_tab_stop(self._width(), WD_TAB_ALIGNMENT.RIGHT)
        for text, field in ((f"{clean(self._footer)}\tPage ", "PAGE"), (" of ", "NUMPAGES")):
            line.add_run(text)
            line._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): field}))
            line._p[-1].append(line.add_run("1")._r)
