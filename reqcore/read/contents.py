"""What a reader is given, and what it finds."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from reqcore.read.blocks import Block


@dataclass(frozen=True, slots=True)
class OpenFile:
    name: str
    path: Path
    work: Path  # a private folder, which is removed after the reading
    held: ExitStack  # what must stay open until the file's members are saved


@dataclass(frozen=True, slots=True)
class Member:
    """A file inside another. It is saved only once its size has been admitted."""

    name: str
    size: int
    save: Callable[[Path], object]
    is_picture: bool = False  # it stands in a document, and need not have any text


@dataclass(frozen=True, slots=True)
class Contents:
    """An archive has members alone. Any other file has blocks or pages, and may have members."""

    blocks: list[Block] | None = None
    pages: int | None = None  # which workers will read
    members: Sequence[Member] = ()
