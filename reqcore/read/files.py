"""Reads the files of a tender into documents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from reqcore.model.documents import Document, UnreadPage
from reqcore.model.errors import UnreadableFileError
from reqcore.read.blocks import Block
from reqcore.read.english import NOT_ENGLISH, in_latin_script, is_foreign
from reqcore.read.inventory import Inventory, TenderFile
from reqcore.read.layout.page_flow import page_blocks
from reqcore.read.pages.geometry import Page
from reqcore.read.scratch import refuse_if_full, scratch_folder
from reqcore.read.segment.statements import segment
from reqcore.read.workers.dispatch import Progress, read_pages

_LEAST_ENGLISH = 0.2  # of a document; a bilingual one has about half
_FOREIGN = "it is not in English, so its duties cannot be found. Send an English translation."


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


def read_files(files: Sequence[Source], progress: Progress | None = None) -> Reading:
    """Read every file, and every file inside one. A file that fails costs none of the others.

    `progress` is called on this thread with the pages done and the pages in all; an exception
    from it ends the reading. Several threads may read at once, and take turns at the workers.
    """
    with scratch_folder() as folder:
        inventory = Inventory(folder)
        for source in files:
            inventory.add(source.name, source.path)
        outcomes = dict(_outcomes(inventory.entries, progress))
        unread = (isinstance(it, Failure) or it.unread_pages for it in outcomes.values())
        if inventory.failures or any(unread):
            refuse_if_full(folder)
    ordered = [
        outcomes[entry]
        for entry in inventory.entries
        if not entry.is_picture or isinstance(outcomes[entry], Document)
    ]
    failures = [Failure(*failure) for failure in inventory.failures]
    return Reading(
        tuple(outcome for outcome in ordered if isinstance(outcome, Document)),
        (*failures, *(outcome for outcome in ordered if isinstance(outcome, Failure))),
        tuple(inventory.duplicates),
    )


def read_file(path: Path) -> Document:
    """The first document in a file."""
    reading = read_files([Source(path.name, path)])
    if not reading.documents:
        raise UnreadableFileError(str(reading.failures[0]))
    return reading.documents[0]


def _outcomes(
    entries: list[TenderFile], progress: Progress | None
) -> Iterator[tuple[TenderFile, Document | Failure]]:
    with closing(read_pages([entry for entry in entries if entry.pages], progress)) as paged:
        for entry, pages in paged:
            yield entry, _paged_document(entry, pages)
    for entry in entries:
        if not entry.pages:
            yield entry, _document(entry, entry.blocks or [])


def _paged_document(entry: TenderFile, pages: list[Page]) -> Document | Failure:
    reasons = Counter(page.unread for page in pages if page.unread)
    read = sum(bool(page.items) for page in pages)
    if read < _LEAST_ENGLISH * (read + reasons[NOT_ENGLISH]):
        return Failure(entry.name, _FOREIGN)
    if reasons and not read:
        reason = reasons.most_common(1)[0][0]
        way_out = "Install it" if reason.endswith("not installed") else "Send a better copy"
        return Failure(entry.name, f"no page can be read: {reason}. {way_out}.")
    return _document(entry, page_blocks(pages), pages)


def _document(
    entry: TenderFile, blocks: list[Block], pages: Sequence[Page] = ()
) -> Document | Failure:
    english = [kept for block in blocks if (kept := _english(block))]
    size, whole = (sum(len(block.text) for block in part) for part in (english, blocks))
    sample = " ".join(block.text for block in english[:: len(english) // 200 + 1])
    if size < _LEAST_ENGLISH * whole or is_foreign(sample):
        return Failure(entry.name, _FOREIGN)
    if not (statements := segment(english)):
        return Failure(
            entry.name, "it is empty of text. If it holds scanned pictures, send it as a PDF."
        )
    return Document(
        entry.name,
        entry.hash,
        statements,
        entry.pages,
        tuple(page.number for page in pages if page.by_ocr and not page.unread),
        tuple(UnreadPage(page.number, page.unread) for page in pages if page.unread),
    )


def _english(block: Block) -> Block | None:
    if not is_foreign(block.text):
        return block
    text = in_latin_script(block.text)
    return replace(block, text=text) if text and not is_foreign(text) else None
