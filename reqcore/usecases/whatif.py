"""What a change would save, and making it or proposing it to the client."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from reqcore.model.bids import Analysis, Correction, Verb
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.model.pricing import Change, Proposal, WhatIf
from reqcore.register.anchors import new_mark
from reqcore.store.bids import Record
from reqcore.text import clean, listed, quoted, shorten
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk, NotFoundError, Outcome
from reqcore.usecases.revise import MAX_SUMMARY, revise

if TYPE_CHECKING:
    from reqcore.price.whatif import Scenario

MOST_WORDS = 1000  # characters of a proposal, or of its reason


def what_if(desk: Desk, bid: str, text: str) -> WhatIf:
    """Price changes such as "drop R3; R7 monthly" on the bid's own draws. Nothing is stored."""
    return price_changes(show(desk, bid), text)


def price_changes(analysis: Analysis, text: str) -> WhatIf:
    from reqcore.price import whatif

    return whatif.what_if(analysis.deliverables, analysis.assumptions, _changes(analysis, text))


def apply(desk: Desk, bid: str, text: str) -> Outcome:
    """Make the changes, as one revision."""

    def plan(record: Record) -> Entry:
        scenario, words = _scenario(record.analysis, _changes(record.analysis, text))
        summary, anchors = shorten(f"Applied: {words}", MAX_SUMMARY), record.ledger
        made = (
            *(Correction(Verb.ADD, summary, (new_mark(),), row=it) for it in scenario.added),
            *(Correction(Verb.EDIT, summary, anchors[row], edit=it) for row, it in scenario.edits),
            *(
                Correction(Verb.PACKAGE, summary, anchors[a], anchors[b])
                for a, b in scenario.packages
            ),
        )
        if not (made or scenario.settings):
            raise InvalidInputError("The bid is already priced that way. Nothing changed.")
        return Entry(summary, corrections=made, settings=scenario.settings)

    return revise(desk, bid, plan)


def suggested_words(analysis: Analysis, text: str) -> tuple[str, str]:
    """A proposal's wording and its reason, for a person to keep or change."""
    changes = _changes(analysis, text)
    if not all(change.is_for_the_client for change in changes):
        raise InvalidInputError(
            "Only dropping, merging or retiming a row can be proposed to the client. "
            "The rest is your own to decide: apply it."
        )
    reasons = (it.reason for it in analysis.estimate.concessions if (it.change,) == changes)
    return _scenario(analysis, changes)[1], next(reasons, "")


def propose(
    desk: Desk, bid: str, text: str, words: str | None = None, reason: str | None = None
) -> Outcome:
    """Put changes into the client's copy, in these words or the suggested ones. The price stays."""
    if max(len(words or ""), len(reason or "")) > MOST_WORDS:
        raise InvalidInputError(f"Keep a proposal, and its reason, to {MOST_WORDS:,} characters.")

    def plan(record: Record) -> Entry:
        analysis = record.analysis
        changes = _changes(analysis, text)
        described, usual = suggested_words(analysis, text)
        said = clean(words or "") or described
        # An id is never used twice, and the same changes in new words replace the old.
        number = 1 + sum(len(entry.proposals) for entry in record.log)
        proposal = Proposal(f"P{number}", changes, said, usual if reason is None else clean(reason))
        return Entry(
            shorten(f"Proposed {proposal.id}: {said}", MAX_SUMMARY),
            proposals=(proposal,),
            withdrawn=tuple(it.id for it in analysis.proposals if it.changes == changes),
        )

    return revise(desk, bid, plan)


def withdraw(desk: Desk, bid: str, refs: str) -> Outcome:
    """Take proposals, such as "P1 P3", out of the client's copy."""
    ids = tuple(dict.fromkeys(re.findall(r"[^\s,]+", refs.upper())))

    def plan(record: Record) -> Entry:
        held = [it.id for it in record.analysis.proposals]
        for ref in ids or ("",):
            if ref not in held:
                known = f"There are {listed(held, 10)}." if held else "The bid has none."
                raise NotFoundError(f"There is no proposal {quoted(ref)}. {known}")
        return Entry(f"Withdrew {listed(ids)}", withdrawn=ids)

    return revise(desk, bid, plan)


def _changes(analysis: Analysis, text: str) -> tuple[Change, ...]:
    from reqcore.inputs.whatifs import parse_changes

    return parse_changes(text, analysis.deliverables, analysis.assumptions)


def _scenario(analysis: Analysis, changes: Sequence[Change]) -> tuple["Scenario", str]:
    """The changes once they are checked, and their description."""
    from reqcore.price.whatif import checked_scenario, describe
    from reqcore.price.work import Workload

    job = Workload(analysis.deliverables, analysis.assumptions)
    return checked_scenario(job, changes), describe(changes, job.rows)
