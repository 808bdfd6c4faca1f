"""Keeps the English of a page, and says so where it has none."""

from reqcore.model.documents import NOT_ENGLISH
from reqcore.read.contents import foreign_passages
from reqcore.read.english import in_latin_script, is_english, is_foreign
from reqcore.read.pages.geometry import Page, PageTable, TextLine

_LEAST_ENGLISH = 0.15  # of a page's text; less is a running header
_SHORTEST_PASSAGE = 30  # characters


def english_only(page: Page, text: str) -> Page:
    if is_foreign(text):
        texts = [line.text for item in page.items for line in _lines(item)]
        english = sum(
            len(line) for line in map(in_latin_script, texts) if is_english(line, by_default=False)
        )
        if english < _LEAST_ENGLISH * len(text):
            return page._replace(items=[], asides=(), unread=NOT_ENGLISH)
    if text.isascii():
        return page
    kept = [it for item in page.items if (it := _in_latin_script(item))]
    has_lost = _body_size(page, page.items) - _body_size(page, kept) > _SHORTEST_PASSAGE
    return page._replace(items=kept, unread_parts=page.unread_parts + foreign_passages(has_lost))


def _body_size(page: Page, items: list[TextLine | PageTable]) -> int:
    """A letterhead in two scripts is no loss."""
    return sum(
        len(it.text) for it in items if 0.1 * page.height < it.bottom and it.top < 0.9 * page.height
    )


def _lines(item: TextLine | PageTable) -> list[TextLine]:
    if isinstance(item, TextLine):
        return [item]
    return [line for row in item.rows for cell in row for line in cell or ()]


def _in_latin_script(item: TextLine | PageTable) -> TextLine | PageTable | None:
    if isinstance(item, TextLine):
        return next(iter(_latin_lines([item])), None)
    return item._replace(rows=[[cell and _latin_lines(cell) for cell in row] for row in item.rows])


def _latin_lines(lines: list[TextLine]) -> list[TextLine]:
    kept = ((line, in_latin_script(line.text)) for line in lines)
    return [line if text is line.text else line._replace(text=text) for line, text in kept if text]
