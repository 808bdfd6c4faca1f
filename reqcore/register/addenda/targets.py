"""Which documents the instructions in an upload are about."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from reqcore.model.bids import Effect
from reqcore.model.documents import Document
from reqcore.model.log import Instruction, Span
from reqcore.register.addenda.instructions import read_instructions
from reqcore.register.anchors import wording

_ATTACHED = re.compile(r"\b(?:attached|enclosed|herewith)\b", re.IGNORECASE)


def instructions_in(
    new: Sequence[Document],
    earlier: Sequence[Document],
    addenda: Collection[str],
    copies: Mapping[str, str],
) -> Iterator[Instruction]:
    """`copies` gives, by hash, the revised copy of each document that the upload supersedes."""
    contract = [it for it in (*earlier, *new) if it.hash not in addenda]
    standing = [it for it in contract if it.hash not in copies]
    issued = [it for it in earlier or new if it in contract and it.hash not in copies.values()]
    for document in sorted(new, key=_by_number):
        if document.hash in addenda:
            for instruction in _as_issued(document, issued, standing):
                yield (
                    replace(instruction, target=None)
                    if _strikes_attachment(instruction, new)
                    else instruction
                )
        elif earlier and document.hash not in copies.values():
            # A further volume may speak of its own clauses, or of a form that the bid lacks.
            instructions = read_instructions(document, standing)
            yield from (it for it in instructions if it.target and it.target.hash != document.hash)


def _as_issued(
    addendum: Document, issued: Sequence[Document], standing: Sequence[Document]
) -> Iterator[Instruction]:
    """An addendum speaks of the documents as issued, not of the new text that comes with it.

    So an instruction strikes nothing in a revised copy, unless the clause stands there unchanged.
    """
    documents = {it.hash: it for it in (*issued, *standing)}

    def words(span: Span | None) -> list[str]:
        held = documents[span.hash].statements[span.start : span.stop] if span else ()
        return [wording(it.text) for it in held]

    first = read_instructions(addendum, issued)
    second = first if issued == standing else read_instructions(addendum, standing)
    for then, now in zip(first, second, strict=True):
        yield now if not then.target or words(then.target) == words(now.target) else then


def _strikes_attachment(instruction: Instruction, new: Sequence[Document]) -> bool:
    """Whether "replace Exhibit C with the attached" has found the attachment itself."""
    target = instruction.target
    if not (
        target
        and instruction.effect is Effect.REPLACES
        and _ATTACHED.search(instruction.citation.quote)
    ):
        return False
    length = target.stop - target.start
    return any(it.hash == target.hash and 2 * length > len(it.statements) for it in new)


def _by_number(document: Document) -> list[str]:
    """Addendum 2 comes before Addendum 10, whichever was sent first."""
    return [part.zfill(9) for part in re.findall(r"\d+", PurePosixPath(document.name).stem)]
