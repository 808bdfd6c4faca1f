"""Opens archives and portfolios, and finds the distinct documents among a tender's files."""

import hashlib
import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.formats import (
    DAMAGED,
    LOCKED,
    Format,
    check_size,
    format_of,
    is_plainly_not_a_contract,
)
from reqcore.read.workers.pool import POOL, WorkerTask
from reqcore.text import natural_order

# What operating systems, Office and PDF printers leave behind.
_JUNK = re.compile(
    r"(?:^|/)(?:__MACOSX/|\._|~\$|\.~lock|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)|\.joboptions$",
    re.I,
)
_PICTURE = re.compile(r"word/media/[^/]+\.(?:png|jpe?g|tiff?)", re.I)
_BROKEN_MEMBER = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError)


@dataclass(frozen=True, slots=True)
class TenderFile:
    """A file that is to become a document."""

    name: str
    path: Path
    hash: str
    form: Format
    pages: int | None = None
    is_figure: bool = False  # a picture in a Word file, which need not have any text


class Inventory:
    def __init__(self, work: Path) -> None:
        self.entries: list[TenderFile] = []
        self.failures: list[tuple[str, str]] = []
        self.duplicates: list[tuple[str, str]] = []
        self.pages = 0
        self._work = work
        self._names: dict[str, str] = {}  # by hash
        self._members = self._unpacked = 0
        self._numbers = count()

    def add(
        self, name: str, path: Path, depth: int = 0, save: Callable[[Path], None] | None = None
    ) -> None:
        try:
            if save:
                save(path)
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
        form = format_of(path)
        digest = _hash(path)
        if digest in self._names:
            self.duplicates.append((name, self._names[digest]))
            return
        self._names[digest] = name
        if form is Format.ZIP:
            self._add_archive(name, path, depth)
        elif form in (Format.PDF, Format.IMAGE):
            self._add_paged(TenderFile(name, path, digest, form), depth)
        else:
            self.entries.append(TenderFile(name, path, digest, form))
        if form is Format.DOCX:
            with suppress(UnreadableFileError):  # reading its text says what is wrong with it
                self._add_pasted_scans(name, path)

    def _add_pasted_scans(self, name: str, path: Path) -> None:
        with zipfile.ZipFile(path) as package:
            pictures = [it for it in package.infolist() if _PICTURE.fullmatch(it.filename)]
            self._admit([member.file_size for member in pictures], 0)
            for member in sorted(pictures, key=lambda it: natural_order(it.filename)):
                _extract(package, member, copy := self._next_path())
                if not is_plainly_not_a_contract(copy) and self.pages < limits.MAX_PAGES:
                    inner = f"{name}/{member.filename.rpartition('/')[2]}"
                    self.entries.append(TenderFile(inner, copy, _hash(copy), Format.IMAGE, 1, True))
                    self.pages += 1

    def _add_paged(self, entry: TenderFile, depth: int) -> None:
        pages, attached = self._ask("survey", entry.path)
        if self.pages + pages > limits.MAX_PAGES:
            raise UnreadableFileError(
                f"its {pages:,} pages would pass the limit of {limits.MAX_PAGES:,} for a bid. "
                "Leave out the drawings, or send it as another bid."
            )
        files = [
            (at, name, size) for at, (name, size) in enumerate(attached) if not _JUNK.search(name)
        ]
        self._admit([size for _, _, size in files], depth)
        self.pages += pages
        self.entries.append(replace(entry, pages=pages))
        for at, name, _ in files:
            save = partial(self._ask, "save_attachment", entry.path, at)
            self.add(f"{entry.name}/{name}", self._next_path(), depth + 1, save)

    def _add_archive(self, name: str, path: Path, depth: int) -> None:
        with zipfile.ZipFile(path) as archive:
            named = [(member.filename.replace("\\", "/"), member) for member in archive.infolist()]
            files = [it for it in named if not it[0].endswith("/") and not _JUNK.search(it[0])]
            if not files:
                raise UnreadableFileError("the archive is empty. Download it again.")
            if all(member.flag_bits & 1 for _, member in files):
                raise UnreadableFileError(LOCKED)
            self._admit([member.file_size for _, member in files], depth)
            for inner, member in sorted(files, key=lambda it: natural_order(it[0])):
                save = partial(_extract, archive, member)
                self.add(f"{name}/{inner}", self._next_path(), depth + 1, save)

    def _admit(self, sizes: list[int], depth: int) -> None:
        """Refuse a container, before any of it is unpacked, if it would pass a limit."""
        if sizes and depth >= limits.MAX_NESTING:
            passed = f"archives nested {limits.MAX_NESTING} deep"
        elif self._members + len(sizes) > limits.MAX_MEMBERS:
            passed = f"{limits.MAX_MEMBERS:,} files"
        elif self._unpacked + sum(sizes) > limits.MAX_UNPACKED_BYTES:
            passed = f"{limits.size_in_words(limits.MAX_UNPACKED_BYTES)} unpacked"
        else:
            self._members += len(sizes)
            self._unpacked += sum(sizes)
            return
        raise UnreadableFileError(
            f"it passes the limit of {passed}. Send only the documents in it."
        )

    def _next_path(self) -> Path:
        """Members are stored by number, so that no name in an archive can choose a place."""
        return self._work / str(next(self._numbers))

    def _ask(self, question: str, *arguments: object) -> Any:
        task = WorkerTask(
            f"reqcore.read.workers.page_tasks:{question}", arguments, limits.PAGE_SECONDS
        )
        outcome = POOL.submit(self, task).result()
        if outcome.fault:
            raise UnreadableFileError(
                f"{outcome.fault}. Download it again, or print it to a new PDF."
            )
        return outcome.results[0]


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    if member.flag_bits & 1:
        raise UnreadableFileError(LOCKED)
    check_size(member.file_size)
    try:
        with archive.open(member) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)  # zipfile stops at the size that was admitted
    except NotImplementedError:
        raise UnreadableFileError(
            "its compression is not supported. Unpack it and send it."
        ) from None
    except _BROKEN_MEMBER:
        raise UnreadableFileError(DAMAGED) from None
