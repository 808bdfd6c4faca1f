"""Pricing contracts, or a typed register, without storing anything."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from reqcore.model.bids import Analysis, Bid
from reqcore.model.documents import Document
from reqcore.model.duties import Extraction
from reqcore.model.errors import UnreadableFileError
from reqcore.model.log import Entry
from reqcore.model.pricing import Assumptions
from reqcore.read.sources import Source
from reqcore.render.marks import is_listing
from reqcore.second_reader.endpoint import Endpoint, ReaderError
from reqcore.text import listed
from reqcore.usecases import intake
from reqcore.usecases.evaluate import evaluate

if TYPE_CHECKING:
    from reqcore.second_reader.consultation import Consultation

MAX_TABLE_BYTES = 100 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Unstored:
    """Contracts that have been read and classified."""

    bid: Bid
    entry: Entry
    documents: Mapping[str, Document]  # by hash, as the next is
    extractions: Mapping[str, Extraction]
    notes: tuple[str, ...]

    def consultation(self) -> "Consultation":
        from reqcore.second_reader.consultation import Consultation

        return Consultation([self.entry], self.documents, self.extractions)


def analyze(
    contracts: Unstored,
    reader: Endpoint | None = None,
    meanwhile: Callable[[str, Analysis], None] = lambda *_: None,
) -> tuple[Analysis, tuple[str, ...]]:
    """The analysis, and its notes. `meanwhile` gets the reader's name and the local answer."""
    local, ledger = evaluate(contracts.bid, [contracts.entry], contracts.extractions, {})
    if not (reader and (asked := contracts.consultation()).excerpts):
        return local, contracts.notes
    meanwhile(reader.name, local)
    try:
        second = asked.entry(reader.name, asked.ask(reader))
    except ReaderError as error:
        return local, (*contracts.notes, reader.unheard(error))
    settled, _ = evaluate(contracts.bid, [contracts.entry, second], contracts.extractions, ledger)
    return settled, (*contracts.notes, *second.notes)


def read(
    files: Sequence[Source],
    assumptions: Assumptions,
    name: str = "",
    progress: intake.Progress | None = None,
    insist: bool = False,
) -> Unstored:
    """With `insist`, what is no tender counts too."""
    reading = intake.read(files, progress)
    extractions = intake.classify(reading.documents)
    left_out = {} if insist else intake.not_tenders(reading.documents)
    doubts: tuple[str, ...] = ()
    if len(left_out) == len(reading.documents):  # nothing else can have been meant
        doubts = tuple(f"{it.name} is priced, but {left_out[it.hash]}." for it in reading.documents)
        left_out = {}
    entry = intake.with_reading(intake.filing(reading.documents, extractions, left_out), reading)
    bid = Bid(intake.tidy_name(name) or intake.name_after(files, entry, reading.documents))
    return Unstored(
        bid,
        replace(entry, defaults=assumptions),
        {it.hash: it for it in reading.documents},
        {it.hash: it for it in extractions},
        (*entry.notes, *doubts),
    )


def price_register(
    file: Source, adjust: Callable[[Assumptions], Assumptions]
) -> tuple[Analysis, tuple[str, ...]]:
    """`adjust` changes the assumptions that the file holds, if it is an exported workbook."""
    from reqcore.price.estimate import price
    from reqcore.workbook.read import read_register

    typed = read_register(table_bytes(file), file.name)
    assumptions = adjust(typed.assumptions)
    estimate = price(typed.deliverables, assumptions)
    analysis = Analysis(Bid(intake.bid_name(file.name)), typed.deliverables, assumptions, estimate)
    return analysis, unread_columns(file, typed.unread_columns)


def source(path: Path, name: str = "") -> Source:
    # A name that is not UTF-8 could be neither stored nor printed.
    return Source(os.fsencode(name or path.name or path).decode(errors="replace"), path)


def sources(paths: Iterable[Path]) -> list[Source]:
    """A folder stands for the files in it, less the hidden ones and Word's lock files."""
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(source(path))
            continue
        for file in sorted(path.rglob("*")):
            inner = file.relative_to(path)
            if file.is_file() and not any(it.startswith((".", "~$")) for it in inner.parts):
                found.append(source(file, f"{path.resolve().name}/{inner.as_posix()}"))
    return found


def table_bytes(file: Source) -> bytes:
    try:
        if file.path.stat().st_size > MAX_TABLE_BYTES:
            raise UnreadableFileError(f"{file.name}: it is over 100 MB. Send the one sheet alone.")
        refuse_listing(file)
        return file.path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"{file.name}: {error.strerror}. Check the path.") from error


def refuse_listing(file: Source) -> None:
    """Taken for a register or for actuals, a calendar or a budget would give a wrong price."""
    if is_listing(file.path):
        raise UnreadableFileError(intake.export_left_out(file.name))


def unread_columns(file: Source, headers: Sequence[str]) -> tuple[str, ...]:
    return (f"{file.name}: these columns were not read: {listed(headers, 10)}.",) if headers else ()
