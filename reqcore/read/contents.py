"""What a reader is given, and what it finds."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from reqcore.model.documents import NOT_ENGLISH, UnreadPart
from reqcore.read.blocks import Block


@dataclass(frozen=True, slots=True)
class OpenFile:
    name: str
    path: Path
    work: Path  # a private folder, which is removed after the reading
    held: ExitStack  # what must stay open until the file's members are saved


class Membership(Enum):
    """What a member is to its file. All but a FILE count as its parts if they cannot be read."""

    FILE = auto()
    PICTURE = auto()  # it need not have any text
    OBJECT = auto()


@dataclass(frozen=True, slots=True)
class Member:
    """A file inside another. It is saved only once its size has been admitted."""

    name: str
    size: int
    save: Callable[[Path], object]
    role: Membership = Membership.FILE


@dataclass(frozen=True, slots=True)
class Contents:
    """An archive has members alone. Any other file has blocks or pages, and may have members."""

    blocks: list[Block] | None = None
    pages: int | None = None  # which workers will read
    members: Sequence[Member] = ()
    unread: Sequence[UnreadPart] = ()


def member_of(name: str, data: bytes, role: Membership) -> Member:
    return Member(name, len(data), lambda target: target.write_bytes(data), role)


def unread(count: int, noun: str, reason: str) -> tuple[UnreadPart, ...]:
    return (UnreadPart(noun, count, reason),) if count else ()


def comments(count: int) -> tuple[UnreadPart, ...]:
    return unread(count, "comment", "no part of the text")


def linked_pictures(count: int) -> tuple[UnreadPart, ...]:
    return unread(count, "picture", "only a link to it is there")


def foreign_passages(count: int) -> tuple[UnreadPart, ...]:
    return unread(count, "passage", NOT_ENGLISH)
