"""Sections that are issued again under their old numbers, with no word that they replace them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from reqcore.model.bids import Effect
from reqcore.model.documents import Document, Statement, cite
from reqcore.model.log import Instruction, Span
from reqcore.register.addenda.clauses import section_in, section_key
from reqcore.register.addenda.copies import KEEPS, are_other_sites, distinct, version
from reqcore.register.addenda.titles import is_addendum


class Sections:
    """Where each section of a bid stands."""

    def __init__(self, documents: Sequence[Document]) -> None:
        """`documents` are in order of precedence."""
        self._holders: dict[str, list[tuple[Document, Span]]] = {}
        self._place = {it.hash: at for at, it in enumerate(documents)}
        self._addenda = {it.hash for it in documents if is_addendum(it)}
        self._own = {it.hash: _sections(it) for it in documents}
        for document in documents:
            for key, span in self._own[document.hash].items():
                self._holders.setdefault(key, []).append((document, span))

    def reissued_in(self, new: Document, worded: Sequence[Instruction]) -> Iterator[Instruction]:
        """A section's title may only head some `worded` instructions, and is then no reissue."""
        for key, span in self._own[new.hash].items():
            if any(span.holds(it.citation) for it in worded):
                continue
            olds = [
                (old, place)
                for old, place in self._holders[key]
                if self._follows(new, old)
                and self._is_rewritten(key, _text(new, span), _text(old, place), new)
            ]
            if olds and not any(olds[-1][1] == it.target for it in worded):
                name = (
                    key
                    if not key.isdigit()
                    else section_in(f"Section {new.statements[span.start].section}")
                )
                yield Instruction(cite(new, span.start), name, Effect.REPLACES, span, olds[-1][1])

    def _follows(self, new: Document, old: Document) -> bool:
        """An addendum follows all before it, and a section's own file follows the manual."""
        if new is old or are_other_sites(new.name, old.name):
            return False
        if new.hash in self._addenda or old.hash in self._addenda:
            return self._place[new.hash] > self._place[old.hash]
        is_manual = len(self._own[old.hash]) > 1
        ours, theirs = version(new.name), version(old.name)
        return len(self._own[new.hash]) == 1 and (ours > theirs or (ours == theirs and is_manual))

    def _is_rewritten(
        self, key: str, new: Sequence[Statement], old: Sequence[Statement], document: Document
    ) -> bool:
        """Any document may have an "Attachment 1", but a section's number means one thing."""
        ours, theirs = distinct(new), distinct(old)
        is_marked = document.hash in self._addenda or version(document.name) > version("")
        kept = ours if key.isdigit() and is_marked and _has_parts(new) else ours & theirs
        return len(kept) >= KEEPS * len(theirs) > 0


def _sections(document: Document) -> dict[str, Span]:
    """The longest run under each number, since a table of contents may make a short one."""
    runs = []
    indexes = range(len(document.statements))
    for key, run in groupby(indexes, lambda at: section_key(document.statements[at].section)):
        first, *rest = run
        runs.append((key, Span(document.hash, first, first + 1 + len(rest))))
    return {key: span for key, span in sorted(runs, key=lambda it: it[1].stop - it[1].start) if key}


def _text(document: Document, span: Span) -> Sequence[Statement]:
    return document.statements[span.start : span.stop]


def _has_parts(statements: Sequence[Statement]) -> bool:
    """Whether it starts from the beginning, as a list of changes would not."""
    return next((it.clause for it in statements if it.clause), "") in ("1", "1.1", "1.01")
