"""A bid's append-only log. Its register and price are worked out from the entries in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from reqcore.model.award import Award, Awarding
from reqcore.model.bids import Anchor, BidDocument, Correction, Effect, Wording
from reqcore.model.documents import Citation, FailedFile, Place
from reqcore.model.duties import Finding, Occasion
from reqcore.model.frequency import Frequency
from reqcore.model.opinions import Opinion
from reqcore.model.pricing import Assumed, Assumptions, History, Norm, Proposal

# Every row id that a bid has issued, oldest first, with the duties that it last stood for.
Ledger = Mapping[str, tuple[Anchor, ...]]


@dataclass(frozen=True, slots=True)
class Span:
    """A run of statements in one document."""

    hash: str
    start: int
    stop: int

    def holds(self, place: Citation | Anchor) -> bool:
        return place.hash == self.hash and self.start <= place.index < self.stop


@dataclass(frozen=True, slots=True)
class Instruction:
    """What an addendum says of a clause, resolved once so that no rebuild needs the text."""

    citation: Citation
    clause: str
    effect: Effect
    text: Span  # from here to the addendum's next instruction
    target: Span | None = None
    old_frequency: Frequency | None = None
    old_words: str = ""
    new_frequency: Frequency | None = None
    new_words: str = ""
    occasion: Occasion | None = None  # that it retimes, such as the meeting that minutes follow

    @property
    def key(self) -> tuple[str, int, str]:
        """Stays the same when a document that comes later gives it a new target."""
        return *self.citation.statement, self.clause


@dataclass(frozen=True, slots=True)
class Kept:
    """A duty that a correction vouches for, carried into a new reading that lacks it."""

    revision: int  # of that correction
    finding: Finding


@dataclass(frozen=True, slots=True)
class Entry:
    """What one revision put into a bid."""

    summary: str
    documents: tuple[BidDocument, ...] = ()
    reread: tuple[BidDocument, ...] = ()  # earlier documents, as a newer model has read them
    failures: tuple[FailedFile, ...] = ()
    supersedes: tuple[tuple[str, str], ...] = ()  # hashes of an old copy and its revised one
    counted: tuple[tuple[str, bool], ...] = ()  # a person's say on whether a document counts
    instructions: tuple[Instruction, ...] = ()
    corrections: tuple[Correction, ...] = ()
    kept: tuple[Kept, ...] = ()
    checked: tuple[str, ...] = ()  # the types of the checklist that it answers
    defaults: Assumptions | None = None  # what the bid started from
    settings: Assumed | None = None
    history: tuple[History, ...] | None = None
    norms: tuple[Norm, ...] | None = None
    proposals: tuple[Proposal, ...] = ()
    withdrawn: tuple[str, ...] = ()  # the ids of earlier proposals
    wordings: tuple[Wording, ...] = ()
    name: str | None = None
    locked: bool | None = None
    moved: tuple[tuple[str, int], ...] = ()  # the id and revision of a bid that joins this one
    award: Awarding | None = None
    joined: tuple[tuple[str, date], ...] = ()  # rows that it brought into an awarded job, and when
    merged: tuple[tuple[str, str], ...] = ()  # that job's rows that it put into others
    undoes: int | None = None
    notes: tuple[str, ...] = ()
    local: bool = False  # its documents go to no second reader until someone asks
    opinion: Opinion | None = None  # the second reader's
    recited: tuple[tuple[Place, Citation], ...] = ()  # statements that it saw, in revised copies


def undone_by(undoes: Sequence[int | None]) -> set[int]:
    """The revisions taken back, given what each undoes. Undoing an undo brings one back."""
    undone: set[int] = set()
    for number in range(len(undoes), 0, -1):
        if number not in undone and (target := undoes[number - 1]):
            undone.add(target)
    return undone


def in_force(log: Sequence[Entry]) -> dict[int, Entry]:
    """The entries that are not undone, by revision."""
    undone = undone_by([entry.undoes for entry in log])
    return {number: entry for number, entry in enumerate(log, 1) if number not in undone}


def documents_of(log: Sequence[Entry]) -> tuple[BidDocument, ...]:
    """A bid's documents in the order of their coming, the superseded ones included."""
    documents: dict[str, BidDocument] = {}
    for entry in in_force(log).values():
        documents |= {it.hash: it for it in entry.documents}
        for again in entry.reread:
            if again.hash in documents:
                documents[again.hash] = replace(documents[again.hash], model=again.model)
        for digest, counts in entry.counted:
            if digest in documents:
                reason = "" if counts else "a person said so"
                documents[digest] = replace(documents[digest], left_out=reason)
    for old, new in successors(log).items():
        if old in documents and new in documents:
            documents[old] = replace(documents[old], superseded_by=documents[new].name)
    return tuple(documents.values())


def successors(log: Sequence[Entry]) -> dict[str, str]:
    """Each superseded document's latest copy."""
    latest: dict[str, str] = {}
    for entry in in_force(log).values():
        for old, new in entry.supersedes:
            latest = handed_on(latest, old, new)
        for digest, counts in entry.counted:
            # A person may count a superseded copy again, or leave out the one that superseded it.
            latest = {old: new for old, new in latest.items() if digest != (old if counts else new)}
    return latest


def handed_on(heirs: Mapping[str, str], old: str, new: str) -> dict[str, str]:
    """With `new` in the place of `old`, and of all whose place that had taken."""
    return {it: new if heir == old else heir for it, heir in heirs.items()} | {old: new}


def corrections_of(log: Sequence[Entry]) -> list[Correction]:
    return [correction for entry in in_force(log).values() for correction in entry.corrections]


def proposals_of(log: Sequence[Entry]) -> list[Proposal]:
    entries = in_force(log).values()
    withdrawn = {it for entry in entries for it in entry.withdrawn}
    return [it for entry in entries for it in entry.proposals if it.id not in withdrawn]


def instructions_of(log: Sequence[Entry]) -> list[Instruction]:
    return [instruction for entry in in_force(log).values() for instruction in entry.instructions]


def is_kept_local(log: Sequence[Entry]) -> bool:
    """Whether documents were kept from the second reader, and nobody has asked it since."""
    turns = [entry.local for entry in in_force(log).values() if entry.local or entry.opinion]
    return bool(turns) and turns[-1]


def award_of(log: Sequence[Entry]) -> Award | None:
    """The latest award, with the dates, owners and rows that came since."""
    award = None
    for number, entry in in_force(log).items():
        if entry.award and entry.award.budget and entry.award.dates:
            award = Award(number, entry.award.budget, entry.award.dates)
        elif award:
            award = _amended(award, entry)
    return award


def _amended(award: Award, entry: Entry) -> Award:
    given, settings = entry.award or Awarding(), entry.settings
    dates = replace(award.dates, **{name: getattr(given.dates, name) for name in given.fields})
    if settings and "start" in settings.fields and settings.values.start:
        dates = replace(dates, start=settings.values.start)
    owners = dict((*award.owners, *given.owners))
    owners = {heir: owners.get(old) for old, heir in entry.merged if old in owners} | owners
    return replace(
        award,
        dates=dates,
        owners=tuple((row, it) for row, it in owners.items() if it),
        joined=(*award.joined, *entry.joined),
        merged=(*award.merged, *entry.merged),
    )
