"""Telling an addendum, and a revised copy of a document."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from reqcore.language.clauses import EXHIBIT_WORD
from reqcore.model.documents import Document
from reqcore.register.anchors import wording

_TITLE = r"addend(?:um|a)|amendment|corrigend(?:um|a)"
_TITLE_STATEMENTS = 6
_DISTINCT_LENGTH = 30  # shorter statements recur in unrelated documents
_COPY_OF_SAME_NAME = 0.5  # of the old copy's statements that the new one must keep
_COPY_OF_OTHER_NAME = 0.8
_SERIES = re.compile(
    rf"(?<![a-z])(lot|vol|volume|part|package|book|section|{EXHIBIT_WORD}|{_TITLE})"
    r"[\W_]*(?:no[\W_]*)?0*(\d+|(?<![a-z])(?:[ivx]+|[a-z])(?![a-z]))"
)
_VERSION = re.compile(
    r"(?<![a-z])(?:(?:revision|rev|version|v|r|issue)[\W_]*(?:\d+|[a-z](?![a-z]))"
    r"|revised|conformed|amended|updated|reissued|final|draft|copy|new)|[\d\W_]+"
)
_CONFORMED = re.compile(
    rf"(?<![a-z])(?:conformed|incorporat|incl|consolidat)[a-z]*[\W_]+(?:[a-z]+[\W_]+){{0,2}}"
    rf"(?:{_TITLE})"
)
_MARK = re.compile(
    r"(?<![a-z])(?:(?:revision|rev|version|v|r|issue)[\W_]*(?P<number>\d+(?:\.\d+)*)"
    r"|(?:revision|rev|version|issue)[\W_]*(?P<letter>[a-z])(?![a-z]))"
)
_DATE = re.compile(r"(?<!\d)(20\d\d)[-_. ]?([01]\d)[-_. ]?([0-3]\d)(?!\d)")
_LATER = re.compile(r"(?<![a-z])(?:revised|conformed|amended|updated|reissued|final)")


def is_addendum(document: Document) -> bool:
    """A contract that is "conformed to Addendum 2" is none."""
    opening = (it.text for it in document.statements[:_TITLE_STATEMENTS] if len(it.text) < 120)
    name, *titles = (_CONFORMED.sub("", it.lower()) for it in (_stem(document.name), *opening))
    return bool(re.search(_TITLE, name)) or any(
        re.search(rf"^\W*(?:\w+ )?(?:{_TITLE})\b|\b(?:{_TITLE})\W+(?:no\W*)?\d", title)
        for title in titles
    )


def latest_copies(new: Sequence[Document], earlier: Sequence[Document]) -> dict[str, str]:
    """By hash, each document that a new one supersedes, with the copy that counts in its place.

    Files that come together have no order but the one that their names give.
    """
    standing = list(earlier)
    latest: dict[str, str] = {}
    for document in sorted(new, key=lambda it: _version(it.name)):
        older = [it for it in standing if it in earlier or _precedes(it.name, document.name)]
        if old := revised_from(document, older):
            standing.remove(old)
            latest = {
                it: document.hash if heir == old.hash else heir for it, heir in latest.items()
            }
            latest[old.hash] = document.hash
        standing.append(document)
    return latest


def revised_from(new: Document, earlier: Sequence[Document]) -> Document | None:
    """The earlier document of which this is a revised copy, if any."""
    text = _distinct_statements(new)
    best, most = None, 0.0
    for old in earlier:
        old_text = _distinct_statements(old)
        if not old_text or _are_siblings(old.name, new.name):
            continue
        shared = len(old_text & text)
        if _unmarked(old.name) == _unmarked(new.name):
            kept, needed = shared / len(old_text), _COPY_OF_SAME_NAME
        else:
            kept, needed = shared / max(len(old_text), len(text)), _COPY_OF_OTHER_NAME
        if kept >= needed and kept > most:
            best, most = old, kept
    return best


def _distinct_statements(document: Document) -> set[str]:
    return {wording(it.text) for it in document.statements if len(it.text) >= _DISTINCT_LENGTH}


def _are_siblings(first: str, second: str) -> bool:
    """Lot 1 and Lot 2 may share nearly all their text, and both still count."""
    ours, theirs = _series(first), _series(second)
    return any(theirs.get(series, number) != number for series, number in ours.items())


def _series(name: str) -> dict[str, str]:
    folders = _SERIES.findall(str(PurePosixPath(name.lower()).parent))
    lots = [it for it in folders if it[0] in ("lot", "package")]  # others may hold revised copies
    return dict(lots + _SERIES.findall(_stem(name)))


def _precedes(first: str, second: str) -> bool:
    return _unmarked(first) == _unmarked(second) and _version(first) < _version(second)


def _unmarked(name: str) -> str:
    return _VERSION.sub("", _stem(name))


def _version(name: str) -> tuple[object, ...]:
    """Sorts names by their revision marks. As on drawings, lettered issues precede numbered."""
    stem = _stem(name)
    mark, date = _MARK.search(stem), _DATE.search(stem)
    return (
        "draft" not in stem,
        [int(part) for part in mark["number"].split(".")] if mark and mark["number"] else [],
        mark["letter"] or "" if mark else "",
        date.groups() if date else (),
        bool(_LATER.search(stem)),
    )


def _stem(name: str) -> str:
    return PurePosixPath(name).stem.lower()
