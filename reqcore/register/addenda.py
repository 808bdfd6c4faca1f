"""Telling an addendum, and a revised copy of a document."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from reqcore.model.documents import Document
from reqcore.register.anchors import wording

_TITLE = r"addend(?:um|a)|amendment|corrigend(?:um|a)"
_TITLE_STATEMENTS = 6
_DISTINCT_LENGTH = 30  # shorter statements recur in unrelated documents
_COPY_OF_SAME_NAME = 0.5  # of the old copy's statements that the new one must keep
_COPY_OF_OTHER_NAME = 0.8
_SERIES = re.compile(
    rf"(?<![a-z])(lot|vol|volume|part|package|book|section|exhibit|appendix|{_TITLE})"
    r"[\W_]*(?:no[\W_]*)?0*(\d+|(?<![a-z])(?:[ivx]+|[a-z])(?![a-z]))"
)
_VERSION = re.compile(
    r"(?<![a-z])(?:(?:revision|rev|version|v|r|issue)[\W_]*(?:\d+|[a-z](?![a-z]))"
    r"|revised|conformed|amended|updated|reissued|final|draft|copy|new)|[\d\W_]+"
)


def is_addendum(document: Document) -> bool:
    titles = (it.text for it in document.statements[:_TITLE_STATEMENTS] if len(it.text) < 120)
    return bool(re.search(_TITLE, _stem(document.name))) or any(
        re.search(rf"^\W*(?:\w+ )?(?:{_TITLE})\b|\b(?:{_TITLE})\W+(?:no\W*)?\d", title.lower())
        for title in titles
    )


def revised_from(new: Document, earlier: Sequence[Document]) -> Document | None:
    """The earlier document of which this is a revised copy, if any."""
    text = _distinct_statements(new)
    best, most = None, 0.0
    for old in earlier:
        old_text = _distinct_statements(old)
        if not old_text or _are_siblings(old.name, new.name):
            continue
        shared = len(old_text & text)
        if _VERSION.sub("", _stem(old.name)) == _VERSION.sub("", _stem(new.name)):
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
    ours, theirs = (dict(_SERIES.findall(_stem(name))) for name in (first, second))
    return any(theirs.get(series, number) != number for series, number in ours.items())


def _stem(name: str) -> str:
    return PurePosixPath(name).stem.lower()
