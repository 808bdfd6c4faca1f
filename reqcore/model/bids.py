"""A bid: what people do to it, and what it comes to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from reqcore.model.award import Award
from reqcore.model.documents import Citation, FailedFile, UnreadPage, UnreadPart
from reqcore.model.duties import Check, Cited, Deliverable, Finding, Gap, Kind, Phase, Risk
from reqcore.model.effort import Range, Role
from reqcore.model.frequency import Frequency
from reqcore.model.opinions import Dissent
from reqcore.model.pricing import Assumptions, Distribution, Estimate, PricedRow, Proposal
from reqcore.model.submittals import SubmittalItem
from reqcore.text import natural_order

ID_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # of a bid's id; none reads like another


@dataclass(frozen=True, slots=True)
class Channel:
    """Where a bid was posted, and the only place where it can be seen."""

    workspace: str
    id: str


@dataclass(frozen=True, slots=True)
class Bid:
    """One tender at one revision. A bid that is not stored has no id, and revision 0."""

    name: str
    id: str = ""
    revision: int = 0
    locked: bool = False
    revised_at: datetime | None = None
    thread: str = ""  # the conversation that it began in
    repriced: bool = False  # an earlier revision, whose price this release does not reproduce
    awarded: bool = False


@dataclass(frozen=True, slots=True)
class Project:
    """What a cover calls the job. Either may be empty."""

    name: str = ""
    number: str = ""


@dataclass(frozen=True, slots=True)
class BidDocument:
    """A bid's record of one document, without its statements."""

    name: str
    hash: str
    model: str  # names the classifier that read it
    pages: int | None = None
    ocr_pages: tuple[int, ...] = ()
    unread_pages: tuple[UnreadPage, ...] = ()
    addendum: bool = False
    superseded_by: str = ""  # name of the revised copy that counts in its place
    unread_parts: tuple[UnreadPart, ...] = ()
    project: Project = Project()
    number: int = 0  # of an addendum, where its title or its name gives one
    left_out: str = ""  # why it is not priced, such as "it reads as a quotation"
    resembles: str = ""  # name of a document of which it may be a revised copy; both count

    @property
    def counts(self) -> bool:
        return not (self.superseded_by or self.left_out)

    @property
    def precedence(self) -> tuple[object, ...]:
        """Sorts a bid's documents whatever order they came in: the tender, then each addendum."""
        return self.addendum, self.number, natural_order(self.name), self.hash


def named_project(documents: Iterable[BidDocument]) -> Project:
    """As the longest document that names it has it, an addendum's word coming last."""
    covers = sorted(documents, key=lambda it: (it.addendum, -(it.pages or 0), it.precedence))
    return Project(
        next((it.project.name for it in covers if it.project.name), ""),
        next((it.project.number for it in covers if it.project.number), ""),
    )


class Effect(StrEnum):
    """What an addendum does to a clause."""

    DELETES = "deletes"
    REPLACES = "replaces"
    RETIMES = "changes the frequency in"
    REWORDS = "changes part of"  # left for a person to weigh


@dataclass(frozen=True, slots=True)
class InstructionState:
    """An addendum's instruction as it stands in the bid: what it touches, and its answer."""

    id: str  # such as "A1"
    citation: Citation  # the instruction
    clause: str  # such as "clause 4.3", "Section 01 33 00, clause 1.4" or "Exhibit A"
    effect: Effect
    document: str = ""  # where the clause is; empty if it was not found, or found more than once
    duties: tuple[Finding, ...] = ()  # those that the clause held
    accepted: bool | None = None  # None until a person answers

    @property
    def applied(self) -> bool:
        followed = bool(self.document) and self.effect is not Effect.REWORDS
        return followed and self.accepted is not False

    def __str__(self) -> str:
        what = f"{self.id}: {self.citation.document} {self.effect} {self.clause}"
        unapplied = "not applied; check it by hand" if self.accepted is None else "checked by hand"
        if not self.document:
            return f"{what}, which matches no single place in the bid: {unapplied}"
        names = ", ".join(dict.fromkeys(duty.name for duty in self.duties)) or "no duties"
        answers = {True: "confirmed", False: "declined", None: "applied; confirm or reject it"}
        state = unapplied if self.effect is Effect.REWORDS else answers[self.accepted]
        return f"{what} in {self.document} ({names}): {state}"


@dataclass(frozen=True, slots=True)
class Anchor:
    """Finds a duty again after the register is rebuilt.

    A row that a person made has an anchor of its own: no hash, and a random mark for a quote.
    """

    hash: str
    index: int
    quote: str
    name: str = ""  # tells apart the duties of one statement
    section: str = ""
    clause: str = ""


@dataclass(frozen=True, slots=True)
class Edit:
    """New values for the fields of a row that register/fields.py lists. None leaves one alone."""

    name: str | None = None
    kind: Kind | None = None
    frequency: Frequency | None = None
    condition: str | None = None
    phase: Phase | None = None
    applies: bool | None = None
    chance: float | None = None
    count: Range | None = None
    share: float | None = None
    roles: tuple[Role, ...] | None = None
    minutes: Range | None = None
    package: str | None = None  # as it was typed; in a log, a PACKAGE correction says it
    recipient: str | None = None
    deadline: str | None = None
    penalty: str | None = None
    type: str | None = None
    direct_cost: float | None = None
    note: str | None = None
    cleared: tuple[str, ...] = ()  # fields to empty; "package" takes the row out of its package
    confirms: bool = False


class Verb(StrEnum):
    CONFIRM = "confirm"
    REJECT = "reject"
    EDIT = "edit"
    MERGE = "merge"  # the other row joins this one
    PACKAGE = "package"  # this row is produced with the other
    SPLIT = "split"  # the anchored duties leave their row for a new one, the other
    ADD = "add"
    DISMISS = "dismiss"  # one statement is no duty, whether found or only possible
    ACCEPT = "accept"  # an addendum's instruction
    DECLINE = "decline"


@dataclass(frozen=True, slots=True)
class Correction:
    """One entry of a bid's append-only log."""

    verb: Verb
    summary: str  # such as "Renamed R3 Daily log to Daily report"
    anchors: tuple[Anchor, ...]
    other: tuple[Anchor, ...] = ()
    edit: Edit = Edit()
    finding: Finding | None = None  # a duty that was added from the contract
    row: Deliverable | None = None  # a duty that was typed in
    author: str = ""
    revision: int = 0  # the one that it made


class Purpose(StrEnum):
    QUALIFICATION = "qualification"  # of the price, in the tender letter
    REQUEST = "request"  # for a document or an answer, in the client's copy


@dataclass(frozen=True, slots=True)
class Wording:
    """What a person has decided about one qualification or request."""

    purpose: Purpose
    key: str  # stands for its subject
    included: bool
    words: str = ""  # in place of the suggested ones


@dataclass(frozen=True, slots=True)
class Analysis:
    """A priced register, and all that a reader needs in order to judge it."""

    bid: Bid
    deliverables: tuple[Deliverable, ...]
    assumptions: Assumptions
    estimate: Estimate
    documents: tuple[BidDocument, ...] = ()  # none for a register that people typed
    failures: tuple[FailedFile, ...] = ()
    possible: tuple[Finding, ...] = ()
    gaps: tuple[Gap, ...] = ()
    months: Cited[float] | None = None  # the duration that the contract states
    rival_months: Cited[float] | None = None  # another that it states, which does not count
    amendments: tuple[InstructionState, ...] = ()  # the manual fixes this name
    unmatched: tuple[Correction, ...] = ()  # their quotes are no longer in the register
    proposals: tuple[Proposal, ...] = ()
    wordings: tuple[Wording, ...] = ()  # of two for one subject, the later counts
    checklist: tuple[Check, ...] = ()  # empty without a contract
    submittals: tuple[SubmittalItem, ...] = ()  # those that sections list, less what addenda struck
    risks: tuple[Risk, ...] = ()  # gravest first
    searched: tuple[str, ...] = ()  # the hashes of the documents that were searched for them
    award: Award | None = None
    readers: tuple[str, ...] = ()  # the models whose second reading is in force
    dissents: tuple[Dissent, ...] = ()

    @property
    def project(self) -> Project:
        return named_project(it for it in self.documents if it.counts)

    @property
    def unsearched(self) -> list[str]:
        """The documents that an earlier release read, without looking for risks."""
        return [it.name for it in self.documents if it.counts and it.hash not in self.searched]

    def priced(self, row_id: str) -> PricedRow:
        return next(row for row in self.estimate.rows if row.id == row_id)

    @property
    def reviewed(self) -> float:
        """The confirmed rows' share of the headline cost."""
        confirmed = {row.id for row in self.deliverables if row.confirmed}
        rows = self.estimate.headline_rows
        total = sum(row.cost for row in rows)
        return sum(row.cost for row in rows if row.id in confirmed) / total if total else 0.0


@dataclass(frozen=True, slots=True)
class RowChange:
    id: str
    name: str
    changes: tuple[str, ...] = ()  # such as "frequency: monthly → weekly"


@dataclass(frozen=True, slots=True)
class Difference:
    """What one register has that another has not."""

    added: tuple[RowChange, ...] = ()
    removed: tuple[RowChange, ...] = ()
    changed: tuple[RowChange, ...] = ()


@dataclass(frozen=True, slots=True)
class Price:
    """The headline cost."""

    p50: float
    p80: float
    p90: float
    currency: str


def price_of(cost: Distribution, currency: str) -> Price:
    return Price(cost.percentile(50), cost.percentile(80), cost.percentile(90), currency)


@dataclass(frozen=True, slots=True)
class Overruled:
    """A colleague's correction that a revision contradicts."""

    revision: int
    author: str
    summary: str


@dataclass(frozen=True, slots=True)
class Revision:
    """One change to a bid: who made it, and what it did."""

    number: int
    author: str
    at: datetime
    summary: str
    price: Price
    before: Price | None = None  # None for the first revision
    difference: Difference = Difference()
    undoes: int | None = None  # the revision that it takes back
    notes: tuple[str, ...] = ()  # what the author should know, such as that a file came twice
    restated: Price | None = None  # `before` by this release, where an earlier one had priced it
    overrules: tuple[Overruled, ...] = ()
