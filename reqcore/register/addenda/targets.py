"""Which documents of a bid instruct, and which they are about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reqcore.model.bids import Effect
from reqcore.model.documents import Document, Statement
from reqcore.model.log import Instruction, Span
from reqcore.register.addenda.instructions import read_instructions
from reqcore.register.addenda.reissues import Sections
from reqcore.register.addenda.titles import addendum_number, is_addendum, supplementary_part
from reqcore.register.anchors import wording
from reqcore.text import natural_order

_ATTACHED = re.compile(r"\b(?:attached|enclosed|herewith)\b", re.IGNORECASE)
_LETTER = 60  # statements at most


def instructions_in(
    new: Sequence[Document],
    earlier: Sequence[Document],
    copies: Mapping[str, str],
    logged: Sequence[Instruction] = (),
) -> Iterator[Instruction]:
    """What the new documents instruct, and what the earlier ones instruct of the new.

    `copies` gives, by hash, the copy that counts in place of each document that gives way now.
    """
    bid, came = _TargetFinder(new, earlier, copies), {it.hash for it in new}
    known = {it.key: it.target for it in logged}
    for document in bid.standing:
        for instruction in bid.instructions_of(document):
            target, before = instruction.target, known.get(instruction.key)
            if document.hash in came or (
                target and target.hash in came and bid.may_move(before, target)
            ):
                yield instruction


class _TargetFinder:
    def __init__(
        self, new: Sequence[Document], earlier: Sequence[Document], copies: Mapping[str, str]
    ) -> None:
        every = sorted((*earlier, *new), key=_precedence)
        before, revised = {it.hash for it in earlier}, set(copies.values())
        self._by_hash = {it.hash: it for it in every}
        self._copies = copies
        self._addenda = {it.hash for it in every if is_addendum(it)}
        self.standing = [it for it in every if it.hash not in copies]
        # As first issued: the copies that give way now, and none that comes to take their place.
        self._issued = [
            it
            for it in every
            if it.hash in before or not (it.hash in revised or (before and it.hash in copies))
        ]
        self._attached = [it for it in new if it.hash not in self._addenda]
        self._sections = Sections(self.standing)

    def instructions_of(self, document: Document) -> list[Instruction]:
        is_issued_later = document.hash in self._addenda
        worded = list(self._as_issued(document) if is_issued_later else self._amending(document))
        return [*worded, *self._sections.reissued_in(document, worded)]

    def may_move(self, before: Span | None, now: Span) -> bool:
        """Whether an instruction that has found its clause once is now about a new document's."""
        if before and before.hash in self._copies:
            return self._words(before) == self._words(now)
        return not before or now.hash in self._addenda

    def _as_issued(self, addendum: Document) -> Iterator[Instruction]:
        """An addendum speaks of the documents as issued, not of the new text that comes with it.

        So it strikes nothing in a revised copy, unless the clause stands there unchanged.
        """

        def read(documents: Sequence[Document]) -> list[Instruction]:
            contract = [it for it in documents if it.hash not in self._addenda]
            addenda = [it for it in self.standing if it.hash in self._addenda]
            return read_instructions(addendum, contract, addenda)

        first = {it.key: it for it in read(self._issued)} if self._copies else {}
        for now in read(self.standing):
            then = first.get(now.key, now)
            is_unchanged = not then.target or self._words(then.target) == self._words(now.target)
            meant = now if is_unchanged else then
            yield replace(meant, target=None) if self._strikes_attachment(meant) else meant

    def _amending(self, document: Document) -> Iterator[Instruction]:
        """Supplementary conditions, or a letter. Either may speak of a form that the bid lacks."""
        part = supplementary_part(document)
        statements = document.statements
        if not part and (len(statements) > _LETTER or any(it.section for it in statements)):
            return
        indexes = part or range(len(document.statements))
        others = [it for it in self.standing if it.hash not in self._addenda and it is not document]
        rest = _blanked(document, part) if part else document
        for it in read_instructions(document, [*others, rest], only=indexes):
            if it.target and (part or it.target.hash != document.hash):
                yield it

    def _words(self, span: Span | None) -> list[str]:
        held = self._by_hash[span.hash].statements[span.start : span.stop] if span else ()
        return [wording(it.text) for it in held]

    def _strikes_attachment(self, instruction: Instruction) -> bool:
        """Whether "replace Exhibit C with the attached" has found the attachment itself."""
        target, quote = instruction.target, instruction.citation.quote
        if not (target and instruction.effect is Effect.REPLACES and _ATTACHED.search(quote)):
            return False
        length = target.stop - target.start
        return any(
            it.hash == target.hash and 2 * length > len(it.statements) for it in self._attached
        )


def _blanked(document: Document, indexes: set[int]) -> Document:
    """Supplementary conditions repeat the numbers of the clauses that they amend."""
    kept = (Statement("") if at in indexes else it for at, it in enumerate(document.statements))
    return replace(document, statements=tuple(kept))


def _precedence(document: Document) -> tuple[object, ...]:
    return is_addendum(document), addendum_number(document), natural_order(document.name)
