"""Word documents, as they would print with every tracked change accepted."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from zipfile import ZipFile

from lxml.etree import _Element as Element

from reqcore.read.blocks import Block, BlockCell, BlockRow, is_footnote_mark
from reqcore.read.contents import Contents, OpenFile, comments
from reqcore.read.layout.table_rows import table_blocks
from reqcore.read.segment.line_roles import obliges
from reqcore.read.segment.not_adopted import TICKED, UNTICKED
from reqcore.read.unpaged.broken_paragraphs import broken_lines, stitch
from reqcore.read.unpaged.office_package import Package
from reqcore.read.unpaged.word_numbering import Numbering, W, indent_of, value, whole

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNREAD = {W + "del", W + "moveFrom", W + "pPr", W + "rPr", W + "sdtPr", _FALLBACK}
_PARAGRAPH, _TABLE, _ROW, _CHUNK = (W + it for it in ("p", "tbl", "tr", "altChunk"))
_CHARACTERS = {W + "tab": " ", W + "ptab": " ", W + "br": "\n", W + "cr": "\n"}
_CHARACTERS[W + "noBreakHyphen"] = "-"
_WINGDINGS = {"FC": "✓", "FB": "✗"} | dict.fromkeys(("FD", "FE", "78"), TICKED)
_WINGDINGS |= dict.fromkeys(("A8", "6F", "70", "71", "72"), UNTICKED)
_WINGDINGS_2 = {"50": "✓", "4F": "✗", "52": TICKED, "53": TICKED, "54": TICKED, "A3": UNTICKED}
_SYMBOLS = {"Wingdings": _WINGDINGS, "Wingdings 2": _WINGDINGS_2}
_REFERRING = ["{*}" + it for it in ("blip", "imagedata", "OLEObject", "chart", "relIds")]
_OFF = ("0", "false", "off")
_UNSHADED = (None, "auto", "FFFFFF")
_BODY_TEXT = 9  # the outline level of a paragraph that is no heading
_WIDEST_SPAN = 63


@dataclass(frozen=True, slots=True)
class _Look:
    """The properties that matter here, as styles and direct formatting leave them."""

    hidden: bool = False
    struck: bool = False
    bold: bool = False
    raised: bool = False
    white: bool = False
    shaded: bool = False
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
            elif child.tag == W + "vertAlign":
                look = replace(look, raised=child.get(W + "val") == "superscript")
            elif child.tag == W + "color":
                look = replace(look, white=child.get(W + "val", "").upper() == "FFFFFF")
            elif child.tag == W + "highlight" or _is_shading(child):
                look = replace(look, shaded=True)
        return look

    @property
    def is_seen(self) -> bool:
        return not (self.hidden or self.struck or (self.white and not self.shaded))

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
            shaded=self.shaded or any(map(_is_shading, properties)),
        )


def _is_shading(element: Element) -> bool:
    return element.tag == W + "shd" and element.get(W + "fill") not in _UNSHADED


def read_word(file: OpenFile) -> Contents:
    package = Package(file.held.enter_context(ZipFile(file.path)))
    main = package.linked("", "officeDocument")[0]

    def parts(*kinds: str) -> Iterator[Element]:
        return map(package.parse, package.linked(main, *kinds))

    reader = _WordReader(next(parts("styles"), None), Numbering(next(parts("numbering"), None)))
    body = _outermost(package.stream(main, (_PARAGRAPH, _TABLE, _ROW, _CHUNK)))
    blocks = stitch(list(reader.blocks(body, _Look())))
    links = package.links(main)
    members, unread = package.embedded([links[it] for it in reader.references if it in links])
    notes = [it for part in parts("footnotes", "endnotes") for it in reader.inside(part)]
    running = {it.text: it for part in parts("header", "footer") for it in reader.inside(part)}
    notes += [it for it in running.values() if obliges(it.text)]
    blocks += [replace(it, is_aside=True) for it in notes]
    return Contents(blocks, None, members, unread + comments(sum(map(len, parts("comments")))))


def _outermost(elements: Iterable[Element]) -> Iterator[Element]:
    """Paragraphs, and each table's rows and then itself. Each is let go once it has been read."""
    for element in elements:
        around = [it.tag for it in element.iterancestors()]
        is_inner = _PARAGRAPH in around or _ROW in around or not _UNREAD.isdisjoint(around)
        if not is_inner and (parent := element.getparent()) is not None:
            yield element
            element.clear()
            parent.remove(element)


def _flattened(parent: Element) -> Iterator[Element]:
    """The same, of a part of a tree that is held whole."""
    for element in _children(parent, _PARAGRAPH, _TABLE, _CHUNK):
        yield from _children(element, _ROW) if element.tag == _TABLE else ()
        yield element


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
        self.references: list[str] = []  # the ids of the pictures and objects that show

    def inside(self, parent: Element) -> Iterator[Block]:
        """What lies behind a cell or a box is not known, so white text may show there."""
        return self.blocks(_flattened(parent), _Look(shaded=True))

    def blocks(self, elements: Iterable[Element], base: _Look) -> Iterator[Block]:
        carried = ""  # the text of paragraphs whose ends were deleted
        rows: list[BlockRow] = []
        for element in elements:
            if element.tag == _ROW:
                rows += self._row(element)
            elif element.tag == _TABLE:
                yield from table_blocks(rows)
                rows = []
            elif element.tag == _CHUNK:
                self._note_references(element)
            if element.tag != _PARAGRAPH:
                continue
            properties = element.find(W + "pPr")
            style = value(properties, "pStyle")
            look = self._styled(base, style).with_paragraph(properties)
            boxes: list[Element] = []
            text, bold = self._text(element, look, boxes)
            if self._end_is_gone(properties, look, text):
                carried += text
            else:
                yield from self._paragraph(carried + text, look, style, bold)
                carried = ""
            for box in boxes:
                yield from self.inside(box)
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
        parts: list[str] = []
        bold = True
        for run in _children(paragraph, W + "r"):
            look = base
            if (properties := run.find(W + "rPr")) is not None:
                look = self._styled(base, value(properties, "rStyle")).with_run(properties)
            for child in run if look.is_seen else ():
                if child.tag == W + "t":
                    text = (child.text or "").replace("\n", " ")
                    if not (look.raised and is_footnote_mark("".join(parts[-2:]), text)):
                        parts.append(text)
                        bold = bold and (look.bold or not text.strip())
                elif child.tag in (*_CHARACTERS, W + "sym", W + "fldChar"):
                    parts.append(_CHARACTERS.get(child.tag) or _symbol(child) or _choice(child))
                elif child.tag not in _UNREAD:
                    boxes += _children(child, W + "txbxContent")
                    self._note_references(child)
        return "".join(parts), bold

    def _note_references(self, element: Element) -> None:
        has_object = element.tag == W + "object"  # whose picture is only its preview
        found = [element] if element.tag == _CHUNK else element.iter(*_REFERRING)
        for each in found:
            is_stand_in = any(it.tag == _FALLBACK for it in each.iterancestors())
            if not is_stand_in and not (has_object and each.tag.endswith(("imagedata", "blip"))):
                names = (name for name in map(str, each.attrib) if "relationships}" in name)
                self.references += [each.get(name, "") for name in names][:1]

    def _row(self, line: Element) -> list[BlockRow]:
        if value(line, "trPr", "del") is not None:
            return []
        row = [BlockCell() for _ in range(_span(value(line, "trPr", "gridBefore"), 0))]
        for cell in _children(line, W + "tc"):
            merged = value(cell, "tcPr", "vMerge") in ("", "continue")
            row.append(BlockCell([] if merged else list(self.inside(cell)), merged))
            row += [BlockCell() for _ in range(_span(value(cell, "tcPr", "gridSpan"), 1) - 1)]
        return [row]


def _symbol(element: Element) -> str:
    symbols = _SYMBOLS.get(element.get(W + "font", ""), {})
    return symbols.get(element.get(W + "char", "")[-2:].upper(), "")


def _choice(field: Element) -> str:
    """What a form's box or list shows, which the file holds as a setting and not as text."""
    if (box := field.find(f"{W}ffData/{W}checkBox")) is not None:
        state = value(box, "checked")
        state = value(box, "default") if state is None else state
        return UNTICKED if state is None or state in _OFF else TICKED
    listed = field.find(f"{W}ffData/{W}ddList")
    entries = [] if listed is None else listed.findall(W + "listEntry")
    at = whole(value(listed, "result") or value(listed, "default"), 0)
    return entries[at].get(W + "val", "") if at < len(entries) else ""


def _span(text: str | None, default: int) -> int:
    return min(whole(text, default), _WIDEST_SPAN)
