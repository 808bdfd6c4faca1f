"""Word documents, as they would print with every tracked change accepted."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from docx.opc.packuri import PACKAGE_URI, PackURI
from docx.opc.phys_pkg import PhysPkgReader
from lxml import etree
from lxml.etree import _Element as Element

from reqcore.read.blocks import Block, BlockCell, BlockRow
from reqcore.read.contents import Contents, OpenFile
from reqcore.read.layout.table_rows import table_blocks
from reqcore.read.unpaged.archives import zip_member
from reqcore.read.unpaged.broken_paragraphs import broken_lines, stitch
from reqcore.read.unpaged.word_numbering import Numbering, W, indent_of, value, whole
from reqcore.text import natural_order

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNREAD = {W + "del", W + "moveFrom", W + "pPr", W + "rPr", W + "sdtPr", _FALLBACK}
_CHARACTERS = {W + "tab": " ", W + "ptab": " ", W + "br": "\n", W + "cr": "\n"}
_CHARACTERS[W + "noBreakHyphen"] = "-"
_PICTURE = re.compile(r"word/media/([^/]+\.(?:png|jpe?g|tiff?))", re.I)
_OFF = ("0", "false", "off")
_BODY_TEXT = 9  # the outline level of a paragraph that is no heading
_WIDEST_SPAN = 63
_open_package: Any = PhysPkgReader  # which has no annotations


@dataclass(frozen=True, slots=True)
class _Look:
    """The properties that matter here, as styles and direct formatting leave them."""

    hidden: bool = False
    struck: bool = False
    bold: bool = False
    outline: int = _BODY_TEXT
    list_name: str = ""
    list_level: int | None = None
    indent: float | None = None
    contents: bool = False

    def with_run(self, properties: Element | None) -> "_Look":
        look = self
        for child in () if properties is None else properties:
            on = child.get(W + "val") not in _OFF
            if child.tag == W + "vanish":
                look = replace(look, hidden=on)
            elif child.tag == W + "b":
                look = replace(look, bold=on)
            elif child.tag == W + "strike" or (on and child.tag == W + "dstrike"):
                look = replace(look, struck=on)
        return look

    def with_paragraph(self, properties: Element | None) -> "_Look":
        if properties is None:
            return self
        level = value(properties, "numPr", "ilvl")
        return replace(
            self,
            outline=whole(value(properties, "outlineLvl"), self.outline),
            list_name=value(properties, "numPr", "numId") or self.list_name,
            list_level=whole(level, 0) if level else self.list_level,
            indent=indent_of(properties, self.indent),
        )


def read_word(file: OpenFile) -> Contents:
    package = file.held.enter_context(ZipFile(file.path))
    pictures = [
        zip_member(package, info, found[1], is_picture=True)
        for info in sorted(package.infolist(), key=lambda it: natural_order(it.filename))
        if (found := _PICTURE.fullmatch(info.filename))
    ]
    return Contents(_word_blocks(file.path), members=pictures)


def _word_blocks(path: Path) -> list[Block]:
    # python-docx's Document would load every picture, and refuse a file with one broken link.
    with closing(_open_package(str(path))) as package:
        main = _related(package, PACKAGE_URI)["officeDocument"]
        parts = _related(package, main)

        def part(kind: str) -> Element | None:
            return _parse(package.blob_for(parts[kind])) if kind in parts else None

        reader = _WordReader(part("styles"), Numbering(part("numbering")))
        blocks = stitch(list(reader.blocks(_parse(package.blob_for(main)))))
        for notes in (part("footnotes"), part("endnotes")):
            blocks += [] if notes is None else reader.blocks(notes)
    return blocks


def _parse(xml: bytes) -> Element:
    xml = xml.replace(_STRICT, W[1:-1].encode())
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _related(package: Any, source: PackURI) -> dict[str, PackURI]:
    """The parts that a part refers to, by the last word of the relationship's type."""
    links = package.rels_xml_for(source)
    return {
        link.get("Type", "").rpartition("/")[2]: PackURI.from_rel_ref(
            source.baseURI, link.get("Target", "")
        )
        for link in (_parse(links) if links else ())
    }


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """The children with these tags, also inside content controls and other wrappers."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNREAD:
            yield from _children(child, *tags)


class _WordReader:
    def __init__(self, styles: Element | None, numbering: Numbering) -> None:
        found = [] if styles is None else styles.findall(W + "style")
        self.styles = {style.get(W + "styleId"): style for style in found}
        self.numbering = numbering
        self.looks: dict[tuple[_Look, str | None], _Look] = {}

    def blocks(self, parent: Element) -> Iterator[Block]:
        carried = ""  # the text of paragraphs whose ends were deleted
        for element in _children(parent, W + "p", W + "tbl"):
            if element.tag == W + "tbl":
                yield from table_blocks(list(self._rows(element)))
                continue
            properties = element.find(W + "pPr")
            style = value(properties, "pStyle")
            look = self._styled(_Look(), style).with_paragraph(properties)
            boxes: list[Element] = []
            text, bold = self._text(element, look, boxes)
            if self._end_is_gone(properties, look, text):
                carried += text
            else:
                yield from self._paragraph(carried + text, look, style, bold)
                carried = ""
            for box in boxes:
                yield from self.blocks(box)
        yield from map(Block, broken_lines(carried))

    def _end_is_gone(self, properties: Element | None, look: _Look, text: str) -> bool:
        mark = None if properties is None else properties.find(W + "rPr")
        deleted = value(mark, "del") is not None or value(mark, "moveFrom") is not None
        return deleted or (look.with_run(mark).hidden and not text)

    def _paragraph(self, text: str, look: _Look, style: str | None, bold: bool) -> Iterator[Block]:
        label, indent = self.numbering.next_label(look.list_name, look.list_level, style)
        indent = indent if look.indent is None else look.indent
        heading = look.outline + 1 if look.outline < _BODY_TEXT else 0
        for line in [] if look.contents else broken_lines(text):
            yield Block(f"{label} {line}".lstrip(), indent=indent, bold=bold, heading=heading)
            label = ""

    def _styled(self, look: _Look, name: str | None) -> _Look:
        key = look, name
        if key not in self.looks:
            self.looks[key] = look  # ends a loop of styles that are based on each other
            if name and (style := self.styles.get(name)) is not None:
                look = self._styled(look, value(style, "basedOn"))
                look = look.with_run(style.find(W + "rPr")).with_paragraph(style.find(W + "pPr"))
                contents = (value(style, "name") or "").lower().rstrip("123456789") == "toc "
                self.looks[key] = replace(look, contents=contents)
        return self.looks[key]

    def _text(self, paragraph: Element, base: _Look, boxes: list[Element]) -> tuple[str, bool]:
        """A paragraph's visible text, and whether all of it is bold. Collects its text boxes."""
        parts, bold = [], True
        for run in _children(paragraph, W + "r"):
            look = base
            if (properties := run.find(W + "rPr")) is not None:
                look = self._styled(base, value(properties, "rStyle")).with_run(properties)
            for child in () if look.hidden or look.struck else run:
                if child.tag == W + "t":
                    parts.append((child.text or "").replace("\n", " "))
                    bold = bold and (look.bold or not parts[-1].strip())
                elif child.tag in _CHARACTERS:
                    parts.append(_CHARACTERS[child.tag])
                elif child.tag not in _UNREAD:
                    boxes += _children(child, W + "txbxContent")
        return "".join(parts), bold

    def _rows(self, table: Element) -> Iterator[BlockRow]:
        for line in _children(table, W + "tr"):
            if value(line, "trPr", "del") is not None:
                continue
            row = [BlockCell() for _ in range(_span(value(line, "trPr", "gridBefore"), 0))]
            for cell in _children(line, W + "tc"):
                merged = value(cell, "tcPr", "vMerge") in ("", "continue")
                row.append(BlockCell([] if merged else list(self.blocks(cell)), merged))
                row += [BlockCell() for _ in range(_span(value(cell, "tcPr", "gridSpan"), 1) - 1)]
            yield row


def _span(text: str | None, default: int) -> int:
    return min(whole(text, default), _WIDEST_SPAN)
