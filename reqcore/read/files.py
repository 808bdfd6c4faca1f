"""Reads the files of a tender into documents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from reqcore.model.documents import NOT_ENGLISH, Document, FailedFile, UnreadPage, UnreadPart
from reqcore.model.errors import UnreadableFileError
from reqcore.read.blocks import Block
from reqcore.read.contents import Membership, foreign_passages
from reqcore.read.english import in_latin_script, is_foreign
from reqcore.read.inventory import Inventory, TenderFile, unread_member
from reqcore.read.layout.page_flow import page_blocks
from reqcore.read.pages.geometry import Page
from reqcore.read.scratch import refuse_if_full, scratch_folder
from reqcore.read.segment.sections import is_contents_line
from reqcore.read.segment.statements import segment
from reqcore.read.sources import Reading, Source
from reqcore.read.workers.dispatch import Progress, read_pages

_LEAST_ENGLISH = 0.2  # of a document; a bilingual one has about half
_FOREIGN = "it is not in English, so its duties cannot be found. Send an English translation."
_EMPTY = "it is empty of text. Check that it is the right file."
_NO_PAGE = "no page can be read: "
_SHORTEST_CAPTION = 30  # characters; a picture with fewer is a logo or a label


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
        unread = (isinstance(it, FailedFile) or it.unread_pages for it in outcomes.values())
        if inventory.failures or any(unread):
            refuse_if_full(folder)
    ordered = _accounted(inventory.entries, outcomes)
    return Reading(
        tuple(outcome for outcome in ordered if isinstance(outcome, Document)),
        (*inventory.failures, *(it for it in ordered if isinstance(it, FailedFile))),
        tuple(inventory.duplicates),
    )


def read_file(path: Path) -> Document:
    """The first document in a file."""
    reading = read_files([Source(path.name, path)])
    if not reading.documents:
        raise UnreadableFileError(str(reading.failures[0]))
    return reading.documents[0]


def _accounted(
    entries: list[TenderFile], outcomes: dict[TenderFile, Document | FailedFile]
) -> list[Document | FailedFile]:
    """In order, with each picture or object that gave no document counted under its own."""
    kept: dict[TenderFile, Document | FailedFile] = {}
    inner: dict[TenderFile, TenderFile] = {}  # the first document inside each file
    for entry in reversed(entries):
        outcome = outcomes[entry]
        is_empty = isinstance(outcome, FailedFile) and outcome.reason == _EMPTY
        if is_empty and entry in inner:  # it only holds others
            inner[entry].unread += entry.unread
        elif is_empty and entry.unread:
            part = entry.unread[0]
            reason = f"it has no text, and its {part.noun}s are unread: {part.reason}."
            kept[entry] = FailedFile(entry.name, f"{reason} Send it as a PDF.")
        elif isinstance(outcome, Document) or entry.role is Membership.FILE:
            kept[entry] = outcome
        elif entry.parent and not is_empty:
            reason = outcome.reason.removeprefix(_NO_PAGE)
            entry.parent.unread.append(unread_member(entry.role, reason))
        if entry.parent and (isinstance(outcome, Document) or entry in inner):
            inner[entry.parent] = inner.get(entry, entry)
    return [
        replace(it, unread_parts=_summed([*it.unread_parts, *entry.unread]))
        if isinstance(it, Document)
        else it
        for entry, it in reversed(kept.items())
    ]


def _summed(parts: list[UnreadPart]) -> tuple[UnreadPart, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    for part in parts:
        counts[part.noun, part.reason] += part.count
    return tuple(UnreadPart(noun, count, reason) for (noun, reason), count in counts.items())


def _outcomes(
    entries: list[TenderFile], progress: Progress | None
) -> Iterator[tuple[TenderFile, Document | FailedFile]]:
    with closing(read_pages([entry for entry in entries if entry.pages], progress)) as paged:
        for entry, pages in paged:
            yield entry, _paged_document(entry, pages)
    for entry in entries:
        if not entry.pages:
            yield entry, _document(entry, entry.blocks or [])


def _paged_document(entry: TenderFile, pages: list[Page]) -> Document | FailedFile:
    reasons = Counter(page.unread for page in pages if page.unread)
    read = sum(bool(page.items) for page in pages)
    if read < _LEAST_ENGLISH * (read + reasons[NOT_ENGLISH]):
        return FailedFile(entry.name, _FOREIGN)
    if reasons and not read:
        reason = reasons.most_common(1)[0][0]
        way_out = "Install it" if reason.endswith("not installed") else "Send a better copy"
        return FailedFile(entry.name, f"{_NO_PAGE}{reason}. {way_out}.")
    return _document(entry, page_blocks(pages), pages)


def _document(
    entry: TenderFile, blocks: list[Block], pages: Sequence[Page] = ()
) -> Document | FailedFile:
    english = [kept for block in blocks if (kept := _english(block))]
    size, whole = (sum(len(block.text) for block in part) for part in (english, blocks))
    sample = " ".join(block.text for block in english[:: len(english) // 200 + 1])
    if size < _LEAST_ENGLISH * whole or is_foreign(sample):
        return FailedFile(entry.name, _FOREIGN)
    statements = segment(english)
    if not statements or (entry.role is Membership.PICTURE and size < _SHORTEST_CAPTION):
        return FailedFile(entry.name, _EMPTY)
    lost = (
        sum(len(it.text) > _SHORTEST_CAPTION and not _english(it) for it in blocks)
        if size < whole
        else 0
    )
    return Document(
        entry.name,
        entry.hash,
        statements,
        entry.pages,
        tuple(page.number for page in pages if page.by_ocr and not page.unread),
        tuple(UnreadPage(page.number, page.unread) for page in pages if page.unread),
        (*foreign_passages(lost), *(part for page in pages for part in page.unread_parts)),
        contents=tuple(block.text for block in english if is_contents_line(block.text)),
    )


def _english(block: Block) -> Block | None:
    if not is_foreign(block.text):
        return block
    text = in_latin_script(block.text)
    return replace(block, text=text) if text and not is_foreign(text) else None
