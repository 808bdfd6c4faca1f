from dataclasses import replace

from reqcore.extract.name_type import type_of
from reqcore.inputs.settings import apply_settings
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Deliverable, Finding, Kind, Terms
from reqcore.model.effort import Effort, Range
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Assumptions
from reqcore.price.estimate import price


def duty(id, name, frequency="monthly", *, minutes=None, quote=None, kind=Kind.REPORT, **fields):
    cited = Cited(LABELS[frequency], frequency)
    terms = {
        key: Cited(fields.pop(key), "words")
        for key in ("condition", "phase", "penalty")
        if key in fields
    }
    fields.setdefault("type", type_of(name, kind))
    row = Deliverable(
        id, name, kind, cited, terms=Terms(**terms), effort=Effort(minutes and Range(*minutes))
    )
    if quote:
        citation = Citation("contract.pdf", "0" * 64, 0, 1, "1.1", quote)
        row = replace(row, findings=(Finding(citation, kind, name, cited),))
    return replace(row, **fields)


def assume(text=""):
    return apply_settings(Assumptions(), text)


def priced(row, settings="months 12", others=()):
    return price([row, *others], assume(settings), runs=1000).rows[0]


REGISTER = (
    duty("R1", "Daily construction report", "daily"),
    duty("R2", "Monthly progress report", quote="Report on progress every month."),
    duty("R3", "Weekly status report", "weekly", confidence=0.7, type="progress-report"),
    duty("R4", "Schedule update"),
    duty("R5", "Schedule narrative", package="R4"),
    duty("R6", "Certified payroll", "weekly"),
    duty("R7", "Concrete test reports", "event"),
    duty("R8", "Daywork statement", "daily", condition="daywork"),
    duty("R9", "Progress photographs", "weekly"),
    duty(
        "R10",
        "Tenant liaison memo",
        "weekly",
        minutes=(20, 30, 70),
        confirmed=True,
        type="other-report",
    ),
    duty("R11", "Warranty repair report", "event"),
    duty("R12", "Application for payment"),
    duty("S1", "Shop drawings", "event", kind=Kind.SUBMITTAL),
    duty("N1", "Notice of delay", "event", kind=Kind.NOTICE),
)
