"""From files to the log entry that files them, for a stored bid or for none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from reqcore.model.bids import BidDocument, FailedFile
from reqcore.model.documents import Document
from reqcore.model.duties import Extraction
from reqcore.model.errors import UnreadableFileError
from reqcore.model.log import Entry
from reqcore.read.files import Failure, Reading, Source, read_files
from reqcore.render.marks import is_unedited_export, reads_as_export
from reqcore.text import listed, shorten

if TYPE_CHECKING:
    from reqcore.extract.classifier.adaptation import Adaptation

Progress = Callable[[int, int], None]
MAX_NAME = 80


def read(
    files: Sequence[Source], progress: Progress | None = None, failed: Sequence[Failure] = ()
) -> Reading:
    """Read what can be read. It is an error only if that is nothing."""
    reading = _read_all_but_exports(files, progress)
    reading = replace(reading, failures=(*failed, *reading.failures))
    if not reading.documents:
        causes = "\n".join((*map(str, reading.failures), *_left_out(reading)))
        raise UnreadableFileError(causes or "There is no document to read. Send a contract.")
    return reading


def _read_all_but_exports(files: Sequence[Source], progress: Progress | None) -> Reading:
    """Read as a contract, an export would put its prices among the client's quotations."""
    known = [file for file in files if is_unedited_export(file.path)]
    reading = read_files([file for file in files if file not in known], progress)
    found = [it for it in reading.documents if reads_as_export(it.statements)]
    documents = tuple(it for it in reading.documents if it not in found)
    names = (*(it.name for it in known), *(it.name for it in found))
    return replace(reading, documents=documents, exports=names)


def _left_out(reading: Reading) -> Iterator[str]:
    for name in reading.exports:
        yield (
            f"{name} is an export of reqcost, not a contract, and was left out."
            " Edits come back only in the workbook, sent alone."
        )


def classify(
    documents: Sequence[Document], adaptation: "Adaptation | None" = None
) -> list[Extraction]:
    from reqcore.extract.extraction import extract

    return [extract(document, adaptation) for document in documents]


def filing(
    documents: Sequence[Document],
    extractions: Sequence[Extraction],
    earlier: Sequence[Document] = (),
) -> Entry:
    """The entry by which documents join the earlier ones: what they supersede and amend."""
    from reqcore.register.addenda.copies import is_addendum, latest_copies
    from reqcore.register.addenda.targets import instructions_in

    copies = latest_copies(documents, earlier)
    names = {it.hash: it.name for it in (*earlier, *documents)}
    addenda = {it.hash for it in (*earlier, *documents) if is_addendum(it)}
    return Entry(
        summary=f"Added {listed([it.name for it in documents], limit=5)}",
        documents=tuple(
            BidDocument(
                it.name,
                it.hash,
                found.model,
                it.pages,
                it.ocr_pages,
                it.unread_pages,
                it.hash in addenda,
                unread_parts=it.unread_parts,
            )
            for it, found in zip(documents, extractions, strict=True)
        ),
        supersedes=tuple(copies.items()),
        instructions=tuple(instructions_in(documents, earlier, addenda, copies)),
        notes=tuple(
            f"{names[new]} is a revised copy of {names[old]}, and counts instead."
            for old, new in copies.items()
        ),
    )


def with_reading(entry: Entry, reading: Reading) -> Entry:
    """Account for the files that gave no document of their own."""
    twice = (f"{name} is the same file as {first}." for name, first in reading.duplicates)
    failures = tuple(FailedFile(it.name, it.reason) for it in reading.failures)
    return replace(entry, failures=failures, notes=(*entry.notes, *twice, *_left_out(reading)))


def bid_name(file_name: str) -> str:
    return tidy_name(PurePosixPath(file_name).stem.replace("_", " ")) or "Bid"


def name_after(files: Sequence[Source], reading: Reading) -> str:
    """A bid is named after the file that holds its longest document."""
    longest = max(reading.documents, key=lambda it: len(it.statements)).name
    return bid_name(next((it.name for it in files if longest.startswith(it.name)), longest))


def tidy_name(name: str) -> str:
    return shorten(name, MAX_NAME)
