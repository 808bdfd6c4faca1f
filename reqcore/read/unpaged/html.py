"""HTML, as web pages and SEC filings use it, and Markdown by way of HTML."""

import re
from base64 import b64decode
from collections.abc import Collection, Iterator
from pathlib import Path

from lxml import etree, html

from reqcore.model.errors import UnreadableFileError
from reqcore.read.blocks import Block, BlockCell, BlockRow, is_footnote_mark
from reqcore.read.contents import Contents, Member, Membership, OpenFile, linked_pictures
from reqcore.read.formats import DAMAGED, DOWNLOADS, NOT_THE_DOCUMENT
from reqcore.read.layout.table_rows import table_blocks
from reqcore.read.segment.not_adopted import TICKED, UNTICKED
from reqcore.read.unpaged.broken_paragraphs import broken_lines, stitch
from reqcore.read.unpaged.plain_text import text_blocks
from reqcore.read.unpaged.word_numbering import counter_text
from reqcore.tables.decoding import text_of

_SKIPPED = {"head", "script", "style", "template", "noscript", "nav", "del", "s", "strike", "svg"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("p", "div", "li", "ol", "ul", "dl", "dt", "dd", "blockquote", "section", "article"),
    *("header", "footer", "main", "center", "caption", "hr", "address", "figure", "td", "th"),
}
_UNSEEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|line-through", re.I
)
_MEDIA_RULE = re.compile(r"@media[^{]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")
_CLASS = re.compile(r"^(?:<!--\s*)?\w*\.([\w-]+)$")
_INLINE_PICTURE = re.compile(r"data:image/(\w+);base64,")
_NARROWEST_PICTURE = 300  # pixels
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.I)
_PAGE_BREAK = re.compile(r"break-(?:before|after)\s*:\s*(?:always|page)", re.I)
_LIST_TYPES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_LIST_STYLES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
_LIST_STYLE = re.compile(rf"list-style[^;]*?({'|'.join(_LIST_STYLES)})", re.I)
_FONT = re.compile(r"</?font\b[^<>]*>", re.I)
_SIGN_IN = re.compile(r"""type=["']?password""", re.I)
_SHORTEST_SAVED_CONTRACT = 3000  # characters
_DEEPEST_FONT = 100
_WIDEST_SPAN = 50  # columns or rows


def read_html(file: OpenFile) -> Contents:
    text = text_of(file.path.read_bytes())
    contents = html_contents(text)
    shown = " ".join(block.text for block in contents.blocks or ())
    says_little = len(shown) < _SHORTEST_SAVED_CONTRACT and " shall " not in shown
    # Any two of these mark it: a contract can be short, misnamed, or saved from a portal.
    if says_little + file.name.lower().endswith(DOWNLOADS) + bool(_SIGN_IN.search(text)) > 1:
        raise UnreadableFileError(NOT_THE_DOCUMENT)
    return contents


def read_markdown(file: OpenFile) -> Contents:
    from markdown_it import MarkdownIt

    # Indented text in a specification is a deep list item, never code.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    return html_contents(parser.disable("code").render(text_of(file.path.read_bytes())))


def html_contents(text: str, held: Collection[str] = ()) -> Contents:
    """`held` are the addresses of pictures that came with the page."""
    if len(_FONT.findall(text)) > 2 * text.lower().count("</font") + _DEEPEST_FONT:
        text = _FONT.sub("", text)  # left open, they would nest deeper than the parser goes
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if root is None:
        return Contents([])
    _apply_class_styles(root)
    reader = _HtmlReader()
    reader.read(root, bold=False)
    reader.end_block()
    sources = {it.get("src", ""): None for it in root.iter("img") if _may_hold_text(it)}
    names = {address.rpartition("/")[2] for address in held}
    inline = [found for source in sources if (found := _INLINE_PICTURE.match(source))]
    members = [
        _picture(f"image{n}.{it[1]}", it.string[it.end() :]) for n, it in enumerate(inline, 1)
    ]
    linked = sum(
        not it.startswith(("data:", "cid:")) and it.rpartition("/")[2] not in names
        for it in sources
    )
    return Contents(
        stitch(reader.blocks, reader.page_breaks), None, members, linked_pictures(linked)
    )


def _picture(name: str, encoded: str) -> Member:
    """It is decoded only as it is saved, so that a broken one does not cost the page its text."""

    def save(target: Path) -> None:
        try:
            target.write_bytes(b64decode(encoded + "=="))
        except ValueError:
            raise UnreadableFileError(DAMAGED) from None

    return Member(name, len(encoded) * 3 // 4, save, Membership.PICTURE)


def _may_hold_text(picture: etree._Element) -> bool:
    is_wide = _number(picture, "width", _NARROWEST_PICTURE, 9999) >= _NARROWEST_PICTURE
    return is_wide and not any(map(_is_unseen, (picture, *picture.iterancestors())))


def _apply_class_styles(root: etree._Element) -> None:
    """Hide what a plain rule of a style sheet hides, as in ".note { display: none }"."""
    sheets = _MEDIA_RULE.sub("", " ".join(it.text or "" for it in root.iter("style")))
    rules = (rule.partition("{") for rule in sheets.split("}"))
    selectors = (
        it.strip() for names, _, style in rules if _UNSEEN.search(style) for it in names.split(",")
    )
    hidden = {found[1] for it in selectors if (found := _CLASS.search(it))}
    for element in root.iterfind(".//*[@class]") if hidden else ():
        if not hidden.isdisjoint(element.get("class", "").split()):
            element.set("hidden", "")


class _HtmlReader:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.page_breaks: list[int] = []
        self.parts: list[str] = []
        self.all_bold = True
        self.heading = 0
        self.marker = ""
        self.lists: list[tuple[str | None, int]] = []  # each open list's type and count

    def read(self, element: etree._Element, bold: bool) -> None:
        tag, style = element.tag, element.get("style", "")
        if _is_unseen(element):
            return
        if tag == "hr" or _PAGE_BREAK.search(style):
            self.end_block()
            self.page_breaks.append(len(self.blocks))
        if tag == "table":
            self._read_table(element)
        elif tag == "pre":
            self._read_preformatted(element)
        elif tag == "br":
            self.parts.append("\n")
        elif tag in ("input", "select"):
            self._add(_field_value(element), bold)
        elif tag == "sup" and is_footnote_mark("".join(self.parts[-2:]), _all_text(element)):
            return
        else:
            self._read_children(
                element, bold or tag in ("b", "strong") or bool(_BOLD.search(style))
            )

    def _read_children(self, element: etree._Element, bold: bool) -> None:
        tag = element.tag
        if tag in _BLOCKS:
            self.end_block()
            self._enter(element)
        self._add(element.text, bold)
        for child in element:
            self.read(child, bold)
            self._add(child.tail, bold)
        if tag in _BLOCKS:
            self.end_block()
            self.heading = 0
        if tag in ("ol", "ul"):
            self.lists.pop()

    def _enter(self, element: etree._Element) -> None:
        tag = element.tag
        self.heading = _HEADINGS.get(tag, self.heading)
        if tag in ("ol", "ul"):
            styled = _LIST_STYLE.search(element.get("style", ""))
            form = _LIST_STYLES[styled[1].lower()] if styled else element.get("type", "1")
            start = _number(element, "start", 1, 9999)
            self.lists.append((form if tag == "ol" else None, start - 1))
        elif tag == "li" and self.lists:
            kind, count = self.lists[-1]
            count = _number(element, "value", count + 1, 9999)
            self.lists[-1] = kind, count
            self.marker = f"{counter_text(count, _LIST_TYPES.get(kind, ''))}. " if kind else "• "

    def _add(self, text: str | None, bold: bool) -> None:
        if text:
            self.parts.append(text.replace("\n", " "))
            self.all_bold = self.all_bold and (bold or text.isspace())

    def end_block(self) -> None:
        for text in broken_lines("".join(self.parts)):
            depth = len(self.lists) if self.marker else 0
            self.blocks.append(
                Block(self.marker + text, bold=self.all_bold, heading=self.heading, depth=depth)
            )
            self.marker = ""
        self.parts, self.all_bold = [], True

    def _read_preformatted(self, element: etree._Element) -> None:
        self.end_block()
        self.blocks += text_blocks(_all_text(element))

    def _read_table(self, table: etree._Element) -> None:
        self.end_block()
        rows: list[BlockRow] = []
        covered: dict[int, int] = {}  # column: the last row that a tall cell covers
        for line in self._table_rows(table):
            rows.append(self._read_row(line, len(rows), covered))
        self.end_block()
        self.blocks += table_blocks(rows)

    def _table_rows(self, parent: etree._Element) -> Iterator[etree._Element]:
        """Rows, however they are wrapped. What is in no row goes above the table, as it shows."""
        self._add(parent.text, bold=False)
        for child in parent:
            if child.tag == "table" or next(child.iter("tr"), None) is None:
                self.read(child, bold=False)
            elif not _is_unseen(child):
                yield from [child] if child.tag == "tr" else self._table_rows(child)
            self._add(child.tail, bold=False)

    def _read_row(self, line: etree._Element, number: int, covered: dict[int, int]) -> BlockRow:
        row: BlockRow = []

        def skip_covered() -> None:
            while covered.get(len(row), -1) >= number:
                row.append(BlockCell(merged=True))

        for element in line:
            skip_covered()
            reader = _HtmlReader()
            reader.read(element, bold=False)
            reader.end_block()
            covered[len(row)] = number + _number(element, "rowspan", 1, _WIDEST_SPAN) - 1
            row.append(BlockCell(reader.blocks))
            row += [BlockCell() for _ in range(_number(element, "colspan", 1, _WIDEST_SPAN) - 1)]
        skip_covered()
        return row


def _all_text(element: etree._Element) -> str:
    return "".join(map(str, element.itertext()))


def _field_value(field: etree._Element) -> str:
    if field.tag == "select":
        options = list(field.iter("option"))
        chosen = [it for it in options if it.get("selected") is not None] or options[:1]
        return ", ".join(map(_all_text, chosen))
    kind = field.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return UNTICKED if field.get("checked") is None else TICKED
    return field.get("value", "") if kind in ("text", "number", "date") else ""


def _is_unseen(element: etree._Element) -> bool:
    hidden = element.get("hidden") is not None or _UNSEEN.search(element.get("style", ""))
    return bool(hidden) or element.tag in _SKIPPED


def _number(element: etree._Element, attribute: str, default: int, most: int) -> int:
    value = element.get(attribute, "")
    return min(int(value[:9]), most) if value.isdecimal() else default
