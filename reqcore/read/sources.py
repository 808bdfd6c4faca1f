"""The files that are given to be read, and what comes of them."""

from dataclasses import dataclass
from pathlib import Path

from reqcore.model.documents import Document, FailedFile


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # as users know it
    path: Path


@dataclass(frozen=True, slots=True)
class Reading:
    documents: tuple[Document, ...]
    failures: tuple[FailedFile, ...] = ()
    # A name, and the name that its bytes came under first.
    duplicates: tuple[tuple[str, str], ...] = ()
    exports: tuple[str, ...] = ()  # the names of reqcost's own files, which are left out
