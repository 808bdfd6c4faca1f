"""The one way to a register: findings, addenda, added duties, merge, second reader, the log."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from reqcore.model.bids import BidDocument, Correction, InstructionState, Verb
from reqcore.model.documents import Place
from reqcore.model.duties import Check, Cited, Deliverable, Extraction, Finding, Gap, Risk
from reqcore.model.log import (
    Entry,
    Ledger,
    Span,
    corrections_of,
    documents_of,
    in_force,
    successors,
)
from reqcore.model.opinions import Opinion
from reqcore.model.submittals import SubmittalItem
from reqcore.register.addenda.apply import apply_instructions
from reqcore.register.anchors import SAME_NAME, Locator, anchor_of
from reqcore.register.checklist import checklist
from reqcore.register.corrections import Draft
from reqcore.register.duration import duration_of
from reqcore.register.gaps import missing_scope
from reqcore.register.ids import issue_ids
from reqcore.register.merge import merge
from reqcore.register.names import likeness
from reqcore.register.risks import amended, risks_of, undismissed, with_penalties
from reqcore.register.rulings import settle, standing_opinion, with_ruled

_BEFORE_THE_MERGE = (Verb.DISMISS, Verb.ACCEPT, Verb.DECLINE)
# Most corrections leave the findings as they were, and a review makes many in a row.
_merge = lru_cache(maxsize=2)(merge)


@dataclass(frozen=True, slots=True)
class Register:
    documents: tuple[BidDocument, ...]
    deliverables: tuple[Deliverable, ...]
    possible: tuple[Finding, ...]
    gaps: tuple[Gap, ...]
    months: Cited[float] | None
    rival_months: Cited[float] | None
    instructions: tuple[InstructionState, ...]
    unmatched: tuple[Correction, ...]
    ledger: Ledger
    checklist: tuple[Check, ...]
    submittals: tuple[SubmittalItem, ...]
    risks: tuple[Risk, ...]
    searched: tuple[str, ...]
    struck: tuple[Span, ...]  # by addenda
    opinion: Opinion | None = None  # the second reader's, where one counts
    opinion_revision: int = 0
    local: tuple[Deliverable, ...] = ()  # the rows as they would be without it


def rebuild(
    log: Sequence[Entry], extractions: Mapping[str, Extraction], ledger: Ledger
) -> Register:
    """`extractions` holds, by hash, those of the documents that count."""
    documents = documents_of(log)
    local = _rebuilt(log, documents, extractions, ledger)
    revision, opinion = standing_opinion(log, {it.hash for it in documents if not it.left_out})
    if not opinion:
        return local.register
    settled = _rebuilt(log, documents, extractions, ledger, (opinion, local.merged)).register
    return replace(
        settled, opinion=opinion, opinion_revision=revision, local=local.register.deliverables
    )


class _Rebuilt(NamedTuple):
    register: Register
    merged: Sequence[Deliverable]  # its rows before the corrections


def _rebuilt(
    log: Sequence[Entry],
    documents: tuple[BidDocument, ...],
    extractions: Mapping[str, Extraction],
    ledger: Ledger,
    second: tuple[Opinion, Sequence[Deliverable]] | None = None,
) -> _Rebuilt:
    """`second` is the second reader's opinion, with the local rows that it settles."""
    counting = sorted((it for it in documents if it.counts), key=lambda it: it.precedence)
    live = {it.hash: extractions[it.hash] for it in counting}
    corrections = corrections_of(log)
    found = [finding for it in live.values() for finding in it.findings]
    found += _added(log, found, live)
    if second:
        found = with_ruled(second[0], found, live)
    doubtful = [finding for it in live.values() for finding in it.possible]
    found, doubtful = _dismiss(corrections, found, doubtful, live)
    applied = apply_instructions(log, documents, _in_reading_order(found, live))
    live = {digest: applied.standing(extraction) for digest, extraction in live.items()}

    latest_first = [it for it in reversed(counting) if it.addendum]
    latest_first += [it for it in counting if not it.addendum]
    periods = tuple(period for it in latest_first for period in live[it.hash].periods)
    risks = [risk for it in live.values() for risk in it.risks or ()]
    risks = amended(undismissed(risks, corrections, live), applied)
    applied.findings = with_penalties(applied.findings, risks)
    if second:
        merged, dropped = settle(*second, applied, periods, log, list(live))
        doubtful += dropped
    else:
        merged = _merge(tuple(applied.findings), periods)
    present = (anchor_of(finding) for row in merged for finding in row.findings)
    locator = Locator(present, live, (*applied.heirs, *_copies(log)))
    arrivals = {
        it.hash: number for number, entry in in_force(log).items() for it in entry.documents
    }
    draft = Draft(merged, periods, locator, arrivals)
    unmatched = [
        correction
        for correction in corrections
        if correction.verb not in _BEFORE_THE_MERGE
        and not draft.apply(correction)
        and not _is_fulfilled(correction, live)
    ]

    ids, ledger = issue_ids(draft.rows, ledger, locator)
    rows = tuple(
        replace(row.edited(), id=ids[row], package=ids[row.parent] if row.parent else None)
        for row in draft.rows
    )
    months, rival_months = duration_of(documents, live)
    evidence = (*applied.findings, *doubtful, *(it for of in live.values() for it in of.evidence))
    standing = [it for it in evidence if applied.stands(it.citation)]
    answered = {type_id for entry in in_force(log).values() for type_id in entry.checked}
    register = Register(
        documents=documents,
        deliverables=rows,
        possible=tuple(it for it in doubtful if applied.stands(it.citation)),
        gaps=missing_scope(list(live.values()), rows) if live else (),
        months=months,
        rival_months=rival_months,
        instructions=tuple(applied.states),
        unmatched=tuple(unmatched),
        ledger=ledger,
        submittals=tuple(item for it in live.values() for item in it.submittals),
        risks=risks_of(rows, risks),
        searched=tuple(digest for digest, it in live.items() if it.risks is not None),
        checklist=checklist(rows, standing, answered) if live else (),
        struck=tuple(applied.struck),
    )
    return _Rebuilt(register, merged)


def _added(
    log: Sequence[Entry], found: Sequence[Finding], live: Mapping[str, Extraction]
) -> list[Finding]:
    """The duties that people have added or vouched for, where the classifier lacks them."""
    entries = in_force(log)
    wanted = [(it.finding, it.anchors[0].name) for it in corrections_of(log) if it.finding]
    for entry in entries.values():
        wanted += [(it.finding, it.finding.name) for it in entry.kept if it.revision in entries]
    names: dict[Place, list[str]] = {}
    for finding in found:
        names.setdefault(finding.citation.statement, []).append(finding.name)
    added = []
    for finding, beside_others in wanted:
        there = names.setdefault(finding.citation.statement, [])
        known = any(not beside_others or likeness(it, finding.name) >= SAME_NAME for it in there)
        if finding.citation.hash in live and not known:
            there.append(finding.name)
            added.append(finding)
    return added


def _dismiss(
    corrections: Sequence[Correction],
    found: Sequence[Finding],
    doubtful: Sequence[Finding],
    live: Mapping[str, Extraction],
) -> tuple[list[Finding], list[Finding]]:
    """Drop the statements that people have called no duty, and doubts that they have settled."""
    locator = Locator(map(anchor_of, (*found, *doubtful)), live)
    dismissed, settled = set(), {finding.citation.statement for finding in found}
    for correction in corrections:
        if correction.verb in (Verb.DISMISS, Verb.REJECT, Verb.ADD):
            places = {(it.hash, it.index) for it in map(locator.same, correction.anchors) if it}
            settled |= places
            if correction.verb is Verb.DISMISS:
                dismissed |= places
            elif correction.verb is Verb.ADD:
                dismissed -= places
    return (
        [finding for finding in found if finding.citation.statement not in dismissed],
        [finding for finding in doubtful if finding.citation.statement not in settled],
    )


def _is_fulfilled(correction: Correction, live: Mapping[str, Extraction]) -> bool:
    """A rejection has what it asked for if its document no longer yields the duty."""
    return correction.verb is Verb.REJECT and any(it.hash in live for it in correction.anchors)


def _copies(log: Sequence[Entry]) -> list[tuple[Span, Span]]:
    whole = 0, sys.maxsize
    return [(Span(old, *whole), Span(new, *whole)) for old, new in successors(log).items()]


def _in_reading_order(findings: Sequence[Finding], live: Mapping[str, Extraction]) -> list[Finding]:
    position = {digest: number for number, digest in enumerate(live)}
    return sorted(findings, key=lambda it: (position[it.citation.hash], it.citation.index))
