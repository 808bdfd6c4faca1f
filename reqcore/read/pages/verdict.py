"""Keeps the English of a page, and says so where it has none."""

from reqcore.read.language import NOT_ENGLISH, is_english, is_foreign, is_foreign_script
from reqcore.read.pages.lines import Line, Page, Table

_LEAST_ENGLISH = 0.15  # of a page's text; less is a running header


def english_only(page: Page, text: str) -> Page:
    if is_foreign(text):
        texts = [line.text for item in page.items for line in _lines(item)]
        english = sum(len(line) for line in texts if is_english(line, by_default=False))
        if english < _LEAST_ENGLISH * len(text):
            return page._replace(items=[], unread=NOT_ENGLISH)
    if text.isascii():
        return page
    return page._replace(items=[kept for item in page.items if (kept := _in_latin_script(item))])


def _lines(item: Line | Table) -> list[Line]:
    if isinstance(item, Line):
        return [item]
    return [line for row in item.rows for cell in row for line in cell or ()]


def _in_latin_script(item: Line | Table) -> Line | Table | None:
    if isinstance(item, Line):
        return None if is_foreign_script(item.text) else item
    rows = [
        [cell and [line for line in cell if not is_foreign_script(line.text)] for cell in row]
        for row in item.rows
    ]
    return item._replace(rows=rows)
