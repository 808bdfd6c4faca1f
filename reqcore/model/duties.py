"""What extraction and merging give: findings, and the register's rows."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Generic, TypeVar

from reqcore.model.documents import Citation
from reqcore.model.effort import Effort
from reqcore.model.frequency import Frequency
from reqcore.model.submittals import SubmittalItem

T = TypeVar("T")

ANY_CONTINGENCY = "a contingency"  # a condition that has no name of its own
DETAIL = 0.4  # from this chance on, a finding is taken to add to a duty stated elsewhere


class Kind(StrEnum):
    REPORT = "report"
    SUBMITTAL = "submittal"
    NOTICE = "notice"

    @property
    def letter(self) -> str:
        """That the id of a row starts with."""
        return self[0].upper()


class Phase(StrEnum):
    """The part of the job in which a duty runs."""

    JOB = "job"  # all of it. A row without a phase has its type's
    DESIGN = "design"
    MOBILISATION = "mobilisation"
    ACTIVITY = "activity"  # while one trade works, such as pile driving; the cited words say which
    COMMISSIONING = "commissioning"
    CLOSEOUT = "closeout"
    WARRANTY = "warranty"


class Occasion(StrEnum):
    """A recurring event that duties are tied to, as in "with each application for payment"."""

    PAYMENT = "payment"
    MEETING = "meeting"
    PROGRESS_REPORT = "progress report"
    SCHEDULE_UPDATE = "schedule update"
    PAYROLL = "payroll"


@dataclass(frozen=True, slots=True)
class Cited(Generic[T]):
    """A value, and the contract's words for it. A value that a person gave has no citation."""

    value: T
    words: str = ""
    citation: Citation | None = None


@dataclass(frozen=True, slots=True)
class Terms:
    """What a contract says about a duty besides how often it is due."""

    condition: Cited[str] | None = None  # "daywork", "claim", "suspension", "termination", ...
    phase: Cited[Phase] | None = None
    recipient: Cited[str] | None = None
    deadline: Cited[str] | None = None
    penalty: Cited[str] | None = None
    contents: tuple[Cited[str], ...] = ()


Chances = tuple[tuple[str, float], ...]  # the likeliest choices, each with its chance


@dataclass(frozen=True, slots=True)
class Belief:
    """What the classifier made of a finding, for the decisions that span a whole row."""

    types: Chances
    frequencies: Chances = ()  # by label
    phases: Chances = ()
    conditional: float = 0.0
    part: float = 0.0  # that it is handed in with something else
    required: float = 1.0  # that it is one of its statement's duties, and not a mere mention
    stated: float = 0.0  # that the words of its frequency are its own
    optional: float = 0.0
    behind: float = 0.0  # how much better its document's best evidence for the type is
    commercial: float = 1.0  # that its document has terms of payment, as a safety manual has not
    bare: bool = False  # it is a bare entry in a list or a table


@dataclass(frozen=True, slots=True)
class Finding:
    """One duty in one statement. A statement that requires two things gives two findings."""

    citation: Citation
    kind: Kind
    name: str
    frequency: Cited[Frequency]  # without words where the statement gives none
    confidence: float = 1.0
    terms: Terms = Terms()
    occasion: Cited[Occasion] | None = None
    topic: str = ""  # the nearest heading
    meaning: bytes = b""  # an 8-bit vector, close to that of any other name for the same thing
    vague: bool = False  # it says no more than "the report", so its name is its heading's
    detail: float = 0.0  # the chance that it only adds to a duty that is stated elsewhere
    type: str = ""  # an id in the catalogue
    listed: str = ""  # its class, if its section lists it as an item; two such never share a row
    belief: Belief | None = None  # None if a person added it, or a classifier without types


@dataclass(frozen=True, slots=True)
class Period:
    """How often a document says that an occasion comes round."""

    occasion: Occasion
    frequency: Cited[Frequency]


@dataclass(frozen=True, slots=True)
class StatedTime:
    """A length of time, or a date, that may be what the whole job is allowed."""

    citation: Citation
    words: str
    chance: float
    months: float | None = None  # None for a date, which needs the day that the job starts
    ends: date | None = None
    replaces: float | None = None  # the months that it says it takes the place of


class Loss(StrEnum):
    """What missing a duty costs the contractor, gravest first."""

    CLAIM = "time bar"
    PAYMENT = "payment held"
    CHARGE = "charge"
    DEFAULT = "default"
    COMPLETION = "completion held"
    OTHER = "penalty"


@dataclass(frozen=True, slots=True)
class Risk:
    """A notice, or any duty for which the contract says what is lost by missing it."""

    duty: Citation | None = None
    name: str = ""
    trigger: Cited[str] | None = None
    deadline: Cited[str] | None = None
    loss: Cited[Loss] | None = None
    chance: float = 1.0  # that the loss is one for missing a duty
    row: str = ""  # the id of the row that it bears on
    amended: tuple[Citation, ...] = ()  # instructions that change a part of its clauses

    @property
    def is_sure(self) -> bool:
        return self.chance >= 0.5

    @property
    def citations(self) -> tuple[Citation, ...]:
        """The duty's first, and the sanction's last."""
        terms = (it.citation for it in (self.trigger, self.deadline) if it)
        last = self.loss.citation if self.loss else None
        cited = dict.fromkeys(
            it for it in (self.duty, *terms) if it != last and it not in self.amended
        )
        return tuple(filter(None, (*cited, last)))


@dataclass(frozen=True, slots=True)
class Extraction:
    """All that the later stages need from one document."""

    hash: str
    model: str  # names the classifier that read it
    findings: tuple[Finding, ...]
    possible: tuple[Finding, ...] = ()  # just under the threshold, kept for review
    periods: tuple[Period, ...] = ()
    times: tuple[StatedTime, ...] = ()
    start: Cited[date] | None = None  # the day that work starts, or else that of the agreement
    references: tuple[Cited[str], ...] = ()  # exhibits and standards that its duties refer to
    parts: tuple[str, ...] = ()  # exhibits and sections that it contains
    redactions: tuple[Citation, ...] = ()  # duties and exhibits with text withheld
    # The best statements of each usual type. Their confidence is the chance that they require it.
    evidence: tuple[Finding, ...] = ()
    submittals: tuple[SubmittalItem, ...] = ()
    risks: tuple[Risk, ...] | None = None  # None from a release that did not look for them


@dataclass(frozen=True, slots=True)
class Rival:
    """A period that the contract may mean in place of the one that a row shows."""

    frequency: Frequency
    chance: float


@dataclass(frozen=True, slots=True)
class Deliverable:
    """One row of the register."""

    id: str
    name: str
    kind: Kind
    frequency: Cited[Frequency]  # without words or citation where it is assumed
    findings: tuple[Finding, ...] = ()
    confidence: float = 1.0
    conflicts: tuple[Cited[Frequency], ...] = ()  # rarer frequencies that other clauses give
    ambiguous: bool = False  # the frequency's words have two readings, as "bi-monthly" has
    terms: Terms = Terms()
    group: str = ""  # its specification section
    package: str | None = None  # id of the row that it is produced with
    # What people have set; pricing fills in the rest.
    effort: Effort = field(default_factory=Effort)
    applies: bool | None = None  # switched in or out by a person; None follows the condition
    confirmed: bool = False
    type: str = ""  # an id in the catalogue
    rivals: tuple[Rival, ...] = ()  # other periods that it may have; the frequency has the rest
    note: str = ""  # the team's own, and never for the client


MAX_QUOTES = 5  # of a check


@dataclass(frozen=True, slots=True)
class Check:
    """What a bid holds of one usual report."""

    type: str
    rows: tuple[str, ...] = ()  # their ids, likeliest first
    quotes: tuple[Finding, ...] = ()  # likeliest first, whether or not they made a row
    answered: bool = False


class GapKind(StrEnum):
    ABSENT = "absent"  # an exhibit or section that duties refer to
    STANDARD = "standard"  # an outside standard that duties refer to
    REDACTED = "redacted"
    CUSTOMARY = "customary"  # a usual report that was not found


@dataclass(frozen=True, slots=True)
class Gap:
    """Scope that may be missing from the register."""

    kind: GapKind
    name: str
    citations: tuple[Citation, ...] = ()
