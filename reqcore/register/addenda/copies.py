"""Telling a second copy of a document, and a revised one."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import PurePosixPath

from reqcore.language.clauses import ADDENDUM, ADDENDUM_NUMBER, EXHIBIT_WORD
from reqcore.model.documents import Document, Statement
from reqcore.model.log import handed_on
from reqcore.register.anchors import wording

_DISTINCT_LENGTH = 30  # shorter statements recur in unrelated documents
KEEPS = 0.5  # of the old copy's statements, that a revised one must keep
_KEEPS_IF_RENAMED = 0.8
_SAME_IN_OTHER_FORMAT = 0.97  # readers differ a little over headers, lists and tables
_RUN = 5  # words
_MARKED = r"[\W_]*(?:no[\W_]*)?0*(\d+|(?<![a-z])(?:[ivx]+|[a-z])(?![a-z]))"
_SERIES = re.compile(
    rf"(?<![a-z])(lot|vol|volume|part|package|book|section|{EXHIBIT_WORD}|{ADDENDUM}){_MARKED}"
)
# Other folders may hold revised copies.
_SITES = re.compile(rf"(?<![a-z])(lot|package|phase|stage|site|building){_MARKED}")
_MARK = re.compile(
    r"(?<![a-z])(?:(?:revision|rev|version|v|r|issue)[\W_]*(?P<number>\d+(?:\.\d+)*)"
    r"|(?:revision|rev|version|issue)[\W_]*(?P<letter>[a-z])(?![a-z]))"
)
_DATE = re.compile(r"(?<!\d)(20\d\d)[-_. ]?([01]\d)[-_. ]?([0-3]\d)(?!\d)")
_LATER = re.compile(r"(?<![a-z])(?:revised|conformed|amended|updated|reissued|final)")
# A bare number is no mark: "Phase 2" does not revise "Phase 1".
_VERSION = re.compile(
    rf"{_MARK.pattern}|{_DATE.pattern}|{_LATER.pattern}|(?<![a-z])(?:draft|copy(?: of)?|new)"
    r"|\(\d+\)|\d\d?[-_.]\d\d?[-_.]20\d\d|[\W_]"
)


class _File:
    """A document, with what it is compared by."""

    def __init__(self, document: Document) -> None:
        self.document, self.name, self.hash = document, document.name, document.hash
        self.unmarked, self.version = _VERSION.sub("", _stem(self.name)), version(self.name)
        self.series = _series(self.name)

    @cached_property
    def distinct(self) -> set[str]:
        return distinct(self.document.statements)

    @cached_property
    def text(self) -> str:
        return "".join(wording(it.clause + it.text) for it in self.document.statements)

    @cached_property
    def runs(self) -> set[int]:
        words = re.findall(r"\w+", " ".join(it.text for it in self.document.statements).casefold())
        return {hash(tuple(words[at : at + _RUN])) for at in range(len(words))}


def latest_copies(new: Sequence[Document], earlier: Sequence[Document]) -> dict[str, str]:
    """By hash, each document that gives way to another, with the copy that counts in its place.

    Files that come together have no order but the one that their names give.
    """
    before = {it.hash for it in earlier}
    standing = list(map(_File, earlier))
    latest: dict[str, str] = {}
    for file in sorted(map(_File, new), key=_preference):
        others = [it for it in standing if not _differ(it.series, file.series)]
        same = (it for it in others if _is_same(it, file) or _revises(it, file))
        if keeper := next(same, None):
            latest[file.hash] = keeper.hash
            continue
        for old in (it for it in others if _revises(file, it, came_later=it.hash in before)):
            standing.remove(old)
            latest = handed_on(latest, old.hash, file.hash)
        standing.append(file)
    return latest


def look_alikes(new: Sequence[Document], earlier: Sequence[Document]) -> dict[str, str]:
    """By hash, the name of what each new document may revise, or may only resemble."""
    files, found = list(map(_File, earlier)), {}
    for file in sorted(map(_File, new), key=_preference):
        others = (it for it in files if not _differ(it.series, file.series))
        if alike := next((it for it in others if _shared(it, file) >= KEEPS), None):
            found[file.hash] = alike.name
        files.append(file)
    return found


def distinct(statements: Iterable[Statement]) -> set[str]:
    return {wording(it.text) for it in statements if len(it.text) >= _DISTINCT_LENGTH}


def are_other_sites(first: str, second: str) -> bool:
    """Lot 1 and Lot 2 may share nearly all their text, and both still count."""
    return _differ(*(dict(_SITES.findall(it.lower())) for it in (first, second)))


def version(name: str) -> tuple[object, ...]:
    """Sorts names by their revision marks. As on drawings, lettered issues precede numbered."""
    stem = _stem(name)
    mark, date = _MARK.search(stem), _DATE.search(stem)
    enclosed = re.search(ADDENDUM_NUMBER, _folder(name))
    return (
        "draft" not in stem,
        [int(part) for part in mark["number"].split(".")] if mark and mark["number"] else [],
        mark["letter"] or "" if mark else "",
        date.groups() if date else (),
        bool(_LATER.search(stem)),
        int(enclosed[1]) if enclosed else 0,
    )


def _preference(file: _File) -> tuple[object, ...]:
    """Old issues come first. Of two copies the first counts: one with pages to cite, not a scan."""
    document = file.document
    lost = len(document.unread_pages), len(document.ocr_pages)
    return file.version, lost, not document.pages, len(file.name), file.name, file.hash


def _is_same(kept: _File, file: _File) -> bool:
    """Word for word; or as nearly as two formats of one document are, where the names agree."""
    if len(file.document.unread_pages) < len(kept.document.unread_pages):
        return False
    if kept.text == file.text:
        return True
    formats = {PurePosixPath(it.name).suffix.lower() for it in (kept, file)}
    if len(formats) == 1 or (kept.unmarked, kept.version) != (file.unmarked, file.version):
        return False
    most = max(len(kept.runs), len(file.runs))
    return len(kept.runs & file.runs) >= _SAME_IN_OTHER_FORMAT * most


def _revises(new: _File, old: _File, came_later: bool = False) -> bool:
    is_marked = new.version > old.version
    if new.unmarked == old.unmarked:
        keeps = len(old.distinct & new.distinct) >= KEEPS * len(old.distinct) > 0
        return keeps and (is_marked or came_later)
    numbers = [re.findall(r"\d+", it.unmarked) for it in (new, old)]
    is_series = all(numbers) and numbers[0] != numbers[1]
    return came_later and is_marked and not is_series and _shared(old, new) >= _KEEPS_IF_RENAMED


def _shared(first: _File, second: _File) -> float:
    most = max(len(first.distinct), len(second.distinct), 1)
    return len(first.distinct & second.distinct) / most


def _differ(ours: dict[str, str], theirs: dict[str, str]) -> bool:
    return any(theirs.get(series, number) != number for series, number in ours.items())


def _series(name: str) -> dict[str, str]:
    return dict(_SITES.findall(_folder(name)) + _SERIES.findall(_stem(name)))


def _folder(name: str) -> str:
    return str(PurePosixPath(name.lower()).parent)


def _stem(name: str) -> str:
    return PurePosixPath(name).stem.lower()
