"""From a bid's log to its register and price."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from reqcore.model.bids import Analysis, Bid
from reqcore.model.documents import FailedFile
from reqcore.model.duties import Extraction
from reqcore.model.log import Entry, Ledger, award_of, in_force, proposals_of
from reqcore.model.opinions import Dissent
from reqcore.model.pricing import Assumptions

if TYPE_CHECKING:
    from reqcore.register.rebuild import Register


def evaluate(
    bid: Bid, log: Sequence[Entry], extractions: Mapping[str, Extraction], ledger: Ledger
) -> tuple[Analysis, Ledger]:
    from reqcore.price.concessions import priced_proposals
    from reqcore.price.estimate import price
    from reqcore.register.rebuild import rebuild

    register = rebuild(log, extractions, ledger)
    assumptions = replace(assumptions_of(log), stated_months=register.months)
    analysis = Analysis(
        bid=bid,
        deliverables=register.deliverables,
        assumptions=assumptions,
        estimate=price(register.deliverables, assumptions),
        documents=register.documents,
        failures=_failures(log),
        possible=register.possible,
        gaps=register.gaps,
        wordings=tuple(it for entry in in_force(log).values() for it in entry.wordings),
        months=register.months,
        rival_months=register.rival_months,
        amendments=register.instructions,
        unmatched=register.unmatched,
        proposals=priced_proposals(proposals_of(log), register.deliverables, assumptions),
        checklist=register.checklist,
        submittals=register.submittals,
        readers=register.opinion.readers if register.opinion else (),
        dissents=_dissents(register, assumptions),
        risks=register.risks,
        searched=register.searched,
    )
    return with_award(analysis, log), register.ledger


def with_award(analysis: Analysis, log: Sequence[Entry]) -> Analysis:
    award = award_of(log)
    return replace(analysis, bid=replace(analysis.bid, awarded=award is not None), award=award)


def _dissents(register: "Register", assumptions: Assumptions) -> tuple[Dissent, ...]:
    if not register.opinion:
        return ()
    from reqcore.price.dissent import dissents

    return dissents(register.local, register.deliverables, assumptions)


def assumptions_of(log: Sequence[Entry]) -> Assumptions:
    assumptions = Assumptions()
    for entry in in_force(log).values():
        assumptions = entry.defaults or assumptions
        if entry.settings:
            assumptions = entry.settings.over(assumptions)
        if entry.history is not None:
            assumptions = replace(assumptions, history=entry.history)
        if entry.norms is not None:
            assumptions = replace(assumptions, norms=entry.norms)
    return assumptions


def _failures(log: Sequence[Entry]) -> tuple[FailedFile, ...]:
    """The files that could not be read, less those that have since been sent again and read."""
    failures: list[FailedFile] = []
    for entry in in_force(log).values():
        for document in entry.documents:
            meant = [it for it in failures if _is_same_path(it.name, document.name)]
            if len({it.name for it in meant}) == 1:
                failures.remove(meant[0])
        sent_again = {it.name for it in entry.failures} | {it.name for it in entry.documents}
        failures = [*(it for it in failures if it.name not in sent_again), *entry.failures]
    return tuple(failures)


def _is_same_path(failed: str, read: str) -> bool:
    """A file may come back alone or in a new archive, but Lot 2's is not Lot 1's."""
    ours, theirs = (re.sub(r"(?i).*\.(?:zip|eml|msg)/", "", it).split("/") for it in (failed, read))
    return all(a == b for a, b in zip(reversed(ours), reversed(theirs), strict=False))
