"""Finds the distinct documents among a tender's files and the files inside them, within limits."""

import hashlib
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.blocks import Block
from reqcore.read.contents import Contents, Member, OpenFile
from reqcore.read.formats import (
    Format,
    check_size,
    format_of,
    is_leftover,
    is_plainly_not_a_contract,
)
from reqcore.read.readers import contents_of


@dataclass(eq=False, slots=True)
class TenderFile:
    """A file that is to become a document."""

    name: str
    path: Path
    hash: str
    form: Format
    blocks: list[Block] | None = None
    pages: int | None = None
    is_picture: bool = False  # it stands in another document, and need not have any text


class Inventory:
    def __init__(self, work: Path) -> None:
        self.entries: list[TenderFile] = []
        self.failures: list[tuple[str, str]] = []
        self.duplicates: list[tuple[str, str]] = []
        self._work = work
        self._names: dict[str, str] = {}  # by hash
        self._pages = self._members = self._unpacked = 0
        self._numbers = count()

    def add(self, name: str, path: Path, depth: int = 0, member: Member | None = None) -> None:
        try:
            if member:
                check_size(member.size)
                member.save(path)
            if member and member.is_picture:
                self._add_picture(name, path)
            else:
                self._add(name, path.absolute(), depth)
        except UnreadableFileError as error:
            self.failures.append((name, str(error)))
        except FileNotFoundError:
            self.failures.append((name, "there is no such file. Check its name."))
        except OSError as error:
            cause = (error.strerror or "it is damaged").lower()
            self.failures.append((name, f"it cannot be opened ({cause}). Check it and try again."))

    def _add(self, name: str, path: Path, depth: int) -> None:
        if path.is_dir():
            raise UnreadableFileError("it is a folder. Name the files in it, or send a ZIP of it.")
        form = format_of(path, name)
        digest = _hash(path)
        if digest in self._names:
            self.duplicates.append((name, self._names[digest]))
            return
        self._names[digest] = name
        with ExitStack() as held:
            contents = contents_of(OpenFile(name, path, self._work, held), form)
            members = [it for it in contents.members if not is_leftover(it.name)]
            self._admit(contents, members, depth)
            if contents.blocks is not None or contents.pages is not None:
                entry = TenderFile(name, path, digest, form, contents.blocks, contents.pages)
                self.entries.append(entry)
            for member in members:
                # Members are stored by number, so that no name in an archive can choose a place.
                copy = self._work / str(next(self._numbers))
                self.add(f"{name}/{member.name}", copy, depth + 1, member)

    def _add_picture(self, name: str, path: Path) -> None:
        if not is_plainly_not_a_contract(path) and self._pages < limits.MAX_PAGES:
            self.entries.append(TenderFile(name, path, _hash(path), Format.IMAGE, None, 1, True))
            self._pages += 1

    def _admit(self, contents: Contents, members: Sequence[Member], depth: int) -> None:
        """Refuse a file, before any of it is unpacked, if it would pass a limit."""
        pages, size = contents.pages or 0, sum(it.size for it in members)
        if self._pages + pages > limits.MAX_PAGES:
            raise UnreadableFileError(
                f"its {pages:,} pages would pass the limit of {limits.MAX_PAGES:,} for a bid. "
                "Leave out the drawings, or send it as another bid."
            )
        if depth >= limits.MAX_NESTING and not all(it.is_picture for it in members):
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


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
