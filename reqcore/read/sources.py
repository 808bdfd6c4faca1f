"""The files that are given to be read, and what comes of them."""

from dataclasses import dataclass
from pathlib import Path

from reqcore.model.documents import Document


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # as users know it
    path: Path


@dataclass(frozen=True, slots=True)
class Failure:
    name: str
    reason: str  # the cause, then the way out

    def __str__(self) -> str:
        return " ".join(f"{self.name}: {self.reason}".split())


@dataclass(frozen=True, slots=True)
class Reading:
    documents: tuple[Document, ...]
    failures: tuple[Failure, ...] = ()
    # A name, and the name that its bytes came under first.
    duplicates: tuple[tuple[str, str], ...] = ()
    exports: tuple[str, ...] = ()  # the names of reqcost's own files, which are left out
