"""From files to the log entry that files them, for a stored bid or for none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from reqcore.model.bids import BidDocument, named_project
from reqcore.model.documents import Document, FailedFile
from reqcore.model.duties import Extraction
from reqcore.model.errors import UnreadableFileError
from reqcore.model.log import Entry, Instruction
from reqcore.read.sources import Reading, Source
from reqcore.render.marks import is_unedited_export, reads_as_export
from reqcore.store.learning import KeptScores
from reqcore.text import listed, shorten

if TYPE_CHECKING:
    from reqcore.extract.classifier.adaptation import Adaptation

Progress = Callable[[int, int], None]
MAX_NAME = 80


def read(
    files: Sequence[Source], progress: Progress | None = None, failed: Sequence[FailedFile] = ()
) -> Reading:
    """Read what can be read. It is an error only if that is nothing."""
    reading = _read_all_but_exports(files, progress)
    reading = _under_shortest_names(reading)
    reading = replace(reading, failures=(*failed, *reading.failures))
    if not reading.documents:
        causes = "\n".join((*map(str, reading.failures), *_left_out(reading)))
        raise UnreadableFileError(causes or "There is no document to read. Send a contract.")
    return reading


def _read_all_but_exports(files: Sequence[Source], progress: Progress | None) -> Reading:
    """Read as a contract, an export would put its prices among the client's quotations."""
    from reqcore.read.files import read_files

    known = [file for file in files if is_unedited_export(file.path)]
    reading = read_files([file for file in files if file not in known], progress)
    found = [it for it in reading.documents if reads_as_export(it.statements)]
    inside = tuple(f"{it.name}/" for it in found)

    def is_chart(name: str) -> bool:
        """An export's pictures are read as files of their own. An email's contracts must stay."""
        return name.startswith(inside) and name.lower().endswith((".png", ".jpg", ".jpeg"))

    return replace(
        reading,
        documents=tuple(it for it in reading.documents if not (it in found or is_chart(it.name))),
        failures=tuple(it for it in reading.failures if not is_chart(it.name)),
        exports=(*(it.name for it in known), *(it.name for it in found if not is_chart(it.name))),
    )


def _under_shortest_names(reading: Reading) -> Reading:
    """A file that came twice goes by one name whichever came first, since names order a bid."""
    names: dict[str, list[str]] = {}
    for name, first in reading.duplicates:
        names.setdefault(first, [first]).append(name)
    ranked = {first: sorted(it, key=lambda name: (len(name), name)) for first, it in names.items()}
    return replace(
        reading,
        documents=tuple(
            replace(it, name=ranked.get(it.name, [it.name])[0]) for it in reading.documents
        ),
        duplicates=tuple((name, best) for best, *rest in ranked.values() for name in rest),
    )


def _left_out(reading: Reading) -> Iterator[str]:
    return map(export_left_out, reading.exports)


def export_left_out(name: str) -> str:
    return (
        f"{name} is an export of reqcost, not a contract, and was left out."
        " Edits come back only in the workbook, sent alone."
    )


def classify(documents: Sequence[Document]) -> list[Extraction]:
    from reqcore.extract.extraction import extract

    return [extract(document) for document in documents]


def classify_to_store(
    document: Document, adaptation: "Adaptation | None"
) -> tuple[Extraction, KeptScores]:
    """With the scores, so that learning never has to read the document again."""
    from reqcore.extract.classifier import model_name, scoring
    from reqcore.extract.extraction import extract
    from reqcore.learn.scored import pack

    scores = scoring.score(document)
    kept = KeptScores(document.hash, model_name(), pack(scores))
    return extract(document, adaptation, scores), kept


def not_tenders(documents: Sequence[Document]) -> dict[str, str]:
    """By hash, why each document that is no part of a tender is taken for none."""
    from reqcore.extract.genre import other_kind
    from reqcore.register.addenda.titles import is_addendum

    kinds = {it.hash: other_kind(it) for it in documents if not is_addendum(it)}
    return {it: f"it reads as {kind}, and not as a contract" for it, kind in kinds.items() if kind}


def filing(
    documents: Sequence[Document],
    extractions: Sequence[Extraction],
    left_out: Mapping[str, str],
    earlier: Sequence[Document] = (),
    logged: Sequence[Instruction] = (),
) -> Entry:
    """The entry by which documents join the earlier ones: what they supersede and amend."""
    from reqcore.extract.cover import project_of
    from reqcore.register.addenda.copies import latest_copies, look_alikes
    from reqcore.register.addenda.targets import instructions_in
    from reqcore.register.addenda.titles import addendum_number, is_addendum

    new = [it for it in documents if it.hash not in left_out]
    copies = latest_copies(new, earlier)
    alike = look_alikes(*([it for it in some if it.hash not in copies] for some in (new, earlier)))
    names = {it.hash: it.name for it in (*earlier, *documents)}
    held = (
        BidDocument(
            it.name,
            it.hash,
            found.model,
            it.pages,
            it.ocr_pages,
            it.unread_pages,
            is_addendum(it),
            unread_parts=it.unread_parts,
            project=project_of(it),
            number=addendum_number(it),
            left_out=left_out.get(it.hash, ""),
            resembles=alike.get(it.hash, ""),
        )
        for it, found in zip(documents, extractions, strict=True)
    )
    return Entry(
        summary=f"Added {listed([it.name for it in documents], limit=5)}",
        documents=tuple(held),
        supersedes=tuple(copies.items()),
        instructions=tuple(instructions_in(new, earlier, copies, logged)),
        notes=(
            *(
                f"{names[new]} is a copy of {names[old]}, or a later one, and counts instead."
                for old, new in copies.items()
            ),
            *(f"{names[it]} was left out: {left_out[it]}." for it in names if it in left_out),
            *(
                f"{names[it]} shares much of its text with {other}. Both count; does it replace it?"
                for it, other in alike.items()
            ),
        ),
    )


def with_reading(entry: Entry, reading: Reading) -> Entry:
    """Account for the files that gave no document of their own."""
    twice = (f"{name} is the same file as {first}." for name, first in reading.duplicates)
    notes = (*entry.notes, *twice, *_left_out(reading))
    return replace(entry, failures=reading.failures, notes=notes)


def bid_name(file_name: str) -> str:
    return tidy_name(PurePosixPath(file_name).stem.replace("_", " ")) or "Bid"


def name_after(files: Sequence[Source], entry: Entry, documents: Sequence[Document]) -> str:
    """As the cover has it, or else after the file that holds the longest document."""
    out = {it.hash for it in entry.documents if it.left_out} | set(dict(entry.supersedes))
    longest = max(documents, key=lambda it: (it.hash not in out, len(it.statements), it.name)).name
    own = bid_name(next((it.name for it in files if longest.startswith(it.name)), longest))
    cover = tidy_name(named_project(it for it in entry.documents if it.hash not in out).name)
    return cover if cover and cover.casefold() != own.casefold() else own


def tidy_name(name: str) -> str:
    return shorten(name, MAX_NAME)
