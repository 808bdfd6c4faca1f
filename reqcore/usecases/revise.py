"""The one path by which a bid changes.

A revision is worked out with no lock held, and saved only if the bid has not moved meanwhile.
If it has, the change is planned again on top of the other, so two people both keep theirs.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from reqcore.model.bids import (
    ID_LETTERS,
    Analysis,
    Bid,
    Difference,
    Overruled,
    Price,
    Revision,
    price_of,
)
from reqcore.model.documents import Document
from reqcore.model.duties import Extraction
from reqcore.model.log import Entry, corrections_of, documents_of, in_force
from reqcore.model.pricing import Origin
from reqcore.render.basis import stated_months
from reqcore.store import bids, documents, learning, originals, posts
from reqcore.store.bids import Record
from reqcore.usecases.desk import Desk, Outcome, find, load, refuse_locked
from reqcore.usecases.evaluate import evaluate, with_award
from reqcore.usecases.job_changes import with_job_changes
from reqcore.usecases.reminders import today

MAX_SUMMARY = 200  # characters of a revision's summary that quotes what was typed
_MOST_OVERRULED = 5


@dataclass(frozen=True, slots=True)
class Step:
    """An entry, with what must be saved in the same transaction."""

    entry: Entry
    documents: Sequence[Document] = ()
    extractions: Sequence[Extraction] = ()
    scores: Sequence[learning.KeptScores] = ()
    originals: Sequence[int] = ()  # staged files


def revise(desk: Desk, bid: str, plan: Callable[[Record], Entry | Step]) -> Outcome:
    """Append the entry that `plan` makes from the bid as it stands."""
    while not (outcome := repeated(desk)):
        record = load(desk, bid)
        bid = record.analysis.bid.id
        planned = plan(record)
        step = planned if isinstance(planned, Step) else Step(planned)
        # A bid is won as it was submitted, so the award passes its lock and lifts it.
        if step.entry.locked is None and not (step.entry.award and step.entry.award.budget):
            refuse_locked(record.analysis.bid)
        if outcome := _attempt(desk, record.analysis.bid, record, step):
            break
    return outcome


def start(desk: Desk, step: Step, thread: str) -> Outcome | None:
    """Start a bid. None if another request has just given the thread one."""
    new_id = "B" + "".join(secrets.choice(ID_LETTERS) for _ in range(6))
    return _attempt(desk, Bid("", new_id, thread=thread), None, step) or repeated(desk)


def repeated(desk: Desk) -> Outcome | None:
    """What this request did when it ran before, with the bid as it stands now."""
    with desk.store.reading():
        made = bids.made_by(desk.store, desk.channel, desk.request)
        return Outcome(bids.load_analysis(desk.store, made[0]), made[1]) if made else None


def rebuilt(desk: Desk, bid: str, number: int) -> Analysis:
    """An earlier revision, from the log as it then stood."""
    with desk.store.reading():
        record = load(desk, bid)
        revision = bids.load_revisions(desk.store, record.analysis.bid.id)[number - 1]
    log = record.log[:number]
    then = replace(
        record.analysis.bid, name=_name(log), revision=number, locked=False, revised_at=revision.at
    )
    analysis, _ = evaluate(then, log, _extractions(desk, then, log, ()), record.ledger)
    price = price_of(analysis.estimate.cost, analysis.estimate.currency)
    return replace(analysis, bid=replace(analysis.bid, repriced=price != revision.price))


def _name(log: Sequence[Entry]) -> str:
    return [entry.name for entry in in_force(log).values() if entry.name][-1]


def _attempt(desk: Desk, bid: Bid, before: Record | None, step: Step) -> Outcome | None:
    record = _advance(desk, bid, before, step)
    revision = _revision(desk, before.analysis if before else None, record.analysis, step.entry)
    if before and before.analysis.estimate.method != record.analysis.estimate.method:
        revision = replace(revision, restated=_restated(desk, before))
    if before and step.entry.corrections:
        revision = replace(revision, overrules=_overruled(before, record.log[-1]))
    bid_rows = bids.EncodedRevision(record, revision, desk.request)
    document_rows = documents.EncodedDocuments(step.documents, step.extractions)
    with desk.store.writing():
        if not _is_unchanged(desk, bid, step):
            return None
        bids.save(desk.store, desk.channel, bid_rows)
        documents.save(desk.store, bid.id, document_rows)
        learning.save_scores(desk.store, bid.id, step.scores)
        originals.attach(desk.store, bid.id, step.originals)
        moved = {part: at for entry in in_force(record.log).values() for part, at in entry.moved}
        posts.mark_stale(desk.store, bids.hold(desk.store, bid.id, moved))
        if not desk.request:  # the bot's own jobs see to their posts
            posts.mark_stale(desk.store, [bid.id])
    return Outcome(record.analysis, revision)


def _is_unchanged(desk: Desk, bid: Bid, step: Step) -> bool:
    store, channel = desk.store, desk.channel
    read = (bid.id, bid.revision), *step.entry.moved
    return (
        all(bids.latest_revision(store, it) == revision for it, revision in read)
        and not bids.made_by(store, channel, desk.request)
        and not (bid.revision == 0 and bids.in_thread(store, channel, bid.thread))
    )


def _advance(desk: Desk, bid: Bid, before: Record | None, step: Step) -> Record:
    number = bid.revision + 1
    log = (*(before.log if before else ()), _signed(step.entry, desk.author, number))
    bid = replace(
        bid,
        name=_name(log),
        revision=number,
        locked=bool(step.entry.locked),
        revised_at=datetime.now(UTC).replace(microsecond=0),
    )
    if before and (step.entry.locked is not None or step.entry.name or _is_of_the_award(log)):
        # Not priced again: a newer catalogue must not move a figure that is being submitted.
        return Record(with_award(replace(before.analysis, bid=bid), log), log, before.ledger)
    extractions = _extractions(desk, bid, log, step.extractions)
    analysis, ledger = evaluate(bid, log, extractions, before.ledger if before else {})
    after = Record(analysis, log, ledger)
    return with_job_changes(before, after, today(desk)) if before and analysis.award else after


def _is_of_the_award(log: Sequence[Entry]) -> bool:
    entry = log[-1]
    while entry.undoes:
        entry = log[entry.undoes - 1]
    return entry.award is not None


def _restated(desk: Desk, record: Record) -> Price:
    """What today's release makes of a bid that an earlier one priced."""
    bid, log = record.analysis.bid, record.log
    estimate = evaluate(bid, log, _extractions(desk, bid, log, ()), record.ledger)[0].estimate
    return price_of(estimate.cost, estimate.currency)


def _overruled(before: Record, entry: Entry) -> tuple[Overruled, ...]:
    from reqcore.register.disagreements import overruled

    others = overruled(corrections_of(before.log), entry.corrections)
    return tuple(Overruled(it.revision, it.author, it.summary) for it in others[:_MOST_OVERRULED])


def _signed(entry: Entry, author: str, revision: int) -> Entry:
    signed = (
        replace(it, author=it.author or author, revision=revision) for it in entry.corrections
    )
    return replace(entry, corrections=tuple(signed))


def _extractions(
    desk: Desk, bid: Bid, log: Sequence[Entry], new: Sequence[Extraction]
) -> dict[str, Extraction]:
    fresh = {it.hash: it for it in new}
    stored = [it for it in documents_of(log) if it.counts and it.hash not in fresh]
    with desk.store.reading():
        if stored:
            find(desk, bid.id)  # it may have just been deleted
        return fresh | {it.hash: documents.load_extraction(desk.store, bid.id, it) for it in stored}


def _revision(desk: Desk, before: Analysis | None, after: Analysis, entry: Entry) -> Revision:
    from reqcore.register.diff import difference

    assert after.bid.revised_at
    unmatched = [it for it in after.unmatched if not before or it not in before.unmatched]
    return Revision(
        number=after.bid.revision,
        author=desk.author,
        at=after.bid.revised_at,
        summary=entry.summary,
        price=price_of(after.estimate.cost, after.estimate.currency),
        before=price_of(before.estimate.cost, before.estimate.currency) if before else None,
        difference=difference(before.deliverables, after.deliverables) if before else Difference(),
        undoes=entry.undoes,
        notes=(
            *entry.notes,
            *(f"No longer matches a duty: {it.summary}" for it in unmatched),
            *(_new_duration(before, after) if before else ()),
        ),
    )


def _new_duration(before: Analysis, after: Analysis) -> tuple[str, ...]:
    if not after.months or (before.months and before.months.value == after.months.value):
        return ()
    kept = ". Your own figure still counts" * (after.estimate.duration.origin is Origin.USER)
    return (f"The contract's duration is now {stated_months(after, after.months)}{kept}.",)
