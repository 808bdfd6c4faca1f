"""Finds the distinct documents among a tender's files and the files inside them, within limits."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from reqcore.model.documents import FailedFile, UnreadPart
from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.blocks import Block
from reqcore.read.contents import Contents, Member, Membership, OpenFile
from reqcore.read.formats import (
    Format,
    check_size,
    format_of,
    is_leftover,
    picture_size,
)
from reqcore.read.readers import contents_of

_SMALLEST_CLAUSE = (300, 14)  # pixels; a smaller picture is an icon or a logo


@dataclass(eq=False, slots=True)
class TenderFile:
    """A file that is to become a document."""

    name: str
    path: Path
    hash: str
    form: Format
    blocks: list[Block] | None = None
    pages: int | None = None
    role: Membership = Membership.FILE
    parent: "TenderFile | None" = None  # the document that it is inside
    unread: list[UnreadPart] = field(default_factory=list)


class Inventory:
    def __init__(self, work: Path) -> None:
        self.entries: list[TenderFile] = []
        self.failures: list[FailedFile] = []
        self.duplicates: list[tuple[str, str]] = []
        self._work = work
        self._names: dict[str, str] = {}  # by hash
        self._pages = self._members = self._unpacked = 0
        self._numbers = count()

    def add(self, name: str, path: Path) -> None:
        if reason := _failure_of(lambda: self._add(name, path.absolute(), 0)):
            self.failures.append(FailedFile(name, reason))

    def _add(
        self,
        name: str,
        path: Path,
        depth: int,
        role: Membership = Membership.FILE,
        parent: TenderFile | None = None,
    ) -> None:
        if path.is_dir():
            raise UnreadableFileError("it is a folder. Name the files in it, or send a ZIP of it.")
        if role is Membership.PICTURE and _is_tiny(path):
            return
        form = format_of(path, name)
        digest = _hash(path)
        if digest in self._names:
            self.duplicates += [(name, self._names[digest])] if role is Membership.FILE else []
            return
        self._names[digest] = name
        with ExitStack() as held:
            contents = contents_of(OpenFile(name, path, self._work, held), form)
            members = [it for it in contents.members if not is_leftover(it.name)]
            self._admit(contents, members, depth)
            entry = TenderFile(
                name, path, digest, form, contents.blocks, contents.pages, role, parent
            )
            entry.unread += contents.unread
            if contents.blocks is not None or contents.pages is not None:
                self.entries.append(entry)
            for member in members:
                self._add_member(entry, member, depth + 1)

    def _add_member(self, parent: TenderFile, member: Member, depth: int) -> None:
        # Members are stored by number, so that no name in an archive can choose a place.
        name, copy = f"{parent.name}/{member.name}", self._work / str(next(self._numbers))

        def add() -> None:
            check_size(member.size)
            member.save(copy)
            self._add(name, copy, depth, member.role, parent)

        if (reason := _failure_of(add)) and member.role is Membership.FILE:
            self.failures.append(FailedFile(name, reason))
        elif reason:
            parent.unread.append(unread_member(member.role, reason))

    def _admit(self, contents: Contents, members: Sequence[Member], depth: int) -> None:
        """Refuse a file, before any of it is unpacked, if it would pass a limit."""
        pages, size = contents.pages or 0, sum(it.size for it in members)
        if self._pages + pages > limits.MAX_PAGES:
            raise UnreadableFileError(
                f"its {pages:,} pages would pass the limit of {limits.MAX_PAGES:,} for a bid. "
                "Leave out the drawings, or send it as another bid."
            )
        if depth >= limits.MAX_NESTING and any(it.role is not Membership.PICTURE for it in members):
            passed = f"archives nested {limits.MAX_NESTING} deep"
        elif self._members + len(members) > limits.MAX_MEMBERS:
            passed = f"{limits.MAX_MEMBERS:,} files"
        elif self._unpacked + size > limits.MAX_UNPACKED_BYTES:
            passed = f"{limits.size_in_words(limits.MAX_UNPACKED_BYTES)} unpacked"
        else:
            self._pages += pages
            self._members += len(members)
            self._unpacked += size
            return
        raise UnreadableFileError(
            f"it passes the limit of {passed}. Send only the documents in it."
        )


def unread_member(role: Membership, reason: str) -> UnreadPart:
    """A picture or an object is one of its document's parts, so the way out is left off."""
    return UnreadPart(role.name.lower(), 1, reason.partition(". ")[0].rstrip("."))


def _failure_of(step: Callable[[], None]) -> str:
    try:
        step()
    except UnreadableFileError as error:
        return str(error)
    except FileNotFoundError:
        return "there is no such file. Check its name."
    except OSError as error:
        cause = (error.strerror or "it is damaged").lower()
        return f"it cannot be opened ({cause}). Check it and try again."
    return ""


def _is_tiny(path: Path) -> bool:
    size = picture_size(path)
    return size is not None and (size[0] < _SMALLEST_CLAUSE[0] or size[1] < _SMALLEST_CLAUSE[1])


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
