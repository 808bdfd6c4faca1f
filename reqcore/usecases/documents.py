"""A person's say on which of a bid's files count."""

from reqcore.model.bids import Analysis, BidDocument
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry, instructions_of
from reqcore.store import documents
from reqcore.store.bids import Record
from reqcore.text import listed, quoted
from reqcore.usecases.desk import Desk, Outcome, live_documents
from reqcore.usecases.kept_findings import kept_in_copies, recited
from reqcore.usecases.revise import revise


def count(desk: Desk, bid: str, file: str) -> Outcome:
    """Price a file that was left out, or superseded."""
    from reqcore.register.addenda.targets import instructions_in

    def entry(record: Record) -> Entry:
        held = _find(record.analysis, file)
        if held.counts:
            raise InvalidInputError(f"{held.name} counts already.")
        text = documents.load_document(desk.store, record.analysis.bid.id, held.hash)
        earlier, logged = live_documents(desk, record), instructions_of(record.log)
        return Entry(
            f"Counted {held.name}",
            counted=((held.hash, True),),
            instructions=tuple(instructions_in([text], earlier, {}, logged)),
        )

    return revise(desk, bid, entry)


def omit(desk: Desk, bid: str, file: str) -> Outcome:
    """Leave a file out. Where another resembles it, that one takes over its corrections."""
    from reqcore.register.addenda.targets import instructions_in

    def entry(record: Record) -> Entry:
        held = _find(record.analysis, file)
        if not held.counts:
            raise InvalidInputError(f"{held.name} is left out already.")
        others = [it for it in record.analysis.documents if it.counts and it is not held]
        alike = (it for it in others if it.resembles == held.name or held.resembles == it.name)
        if not (heir := next(alike, None)):
            return Entry(f"Left out {held.name}", counted=((held.hash, False),))
        live, copies = live_documents(desk, record), {held.hash: heir.hash}
        new, earlier = (
            [it for it in live if (it.hash == heir.hash) is own] for own in (True, False)
        )
        return Entry(
            f"Replaced {held.name} with {heir.name}",
            supersedes=tuple(copies.items()),
            instructions=tuple(instructions_in(new, earlier, copies, instructions_of(record.log))),
            kept=kept_in_copies(record, copies, new),
            recited=recited(record.log, copies, live),
        )

    return revise(desk, bid, entry)


def _find(analysis: Analysis, file: str) -> BidDocument:
    """By its hash or its name, or else by a part of its name that no other has."""
    wanted = file.strip().casefold()
    exact = [it for it in analysis.documents if wanted in (it.hash, it.name.casefold())]
    found = exact or [it for it in analysis.documents if wanted and wanted in it.name.casefold()]
    if len({it.name for it in found}) != 1:
        names = listed([it.name for it in found or analysis.documents], 10)
        raise InvalidInputError(f"{quoted(file)} is not one file of this bid. Choose from {names}.")
    return found[-1]
