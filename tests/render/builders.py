"""A small bid that is really priced, and ways to read what is made from it."""

import io
import zipfile
from dataclasses import replace

import docx
from lxml import etree

from reqcore.extract.name_type import type_of
from reqcore.model.bids import Analysis, Bid, BidDocument
from reqcore.model.documents import Citation, UnreadPage
from reqcore.model.duties import Cited, Deliverable, Finding, Gap, GapKind, Kind, Terms
from reqcore.model.effort import Effort, Range, Role
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Assumptions, Rate
from reqcore.price.estimate import price

CONTRACT = BidDocument("contract.pdf", "c0", "test", 40, (7, 8, 9), (UnreadPage(12, "too faint"),))
CONFIRMED = Assumptions(
    months=Range(18, 18, 18), rate=83.25, rates=(Rate("scheduler", 117.5),), currency="EUR"
)


def citation(index, quote="Submit it.", document=CONTRACT):
    return Citation(document.name, document.hash, index, index % 40 + 1, f"3.{index}", quote)


def row(id, name, frequency="monthly", at=(1,), document=CONTRACT, **fields):
    kind = {"R": Kind.REPORT, "S": Kind.SUBMITTAL, "N": Kind.NOTICE}[id[0]]
    cited = [citation(index, f"Hand in the {name} ({index}).", document) for index in at]
    often = Cited(LABELS[frequency], frequency, cited[0]) if cited else Cited(LABELS[frequency])
    findings = tuple(Finding(each, kind, name, often) for each in cited)
    fields.setdefault("type", type_of(name, kind))
    return Deliverable(id, name, kind, often, findings, **fields)


DAYWORK = Terms(condition=Cited("daywork", "if daywork is ordered", citation(20)))
OWN_EFFORT = Effort(Range(311, 419, 577), (Role("scheduler", 3), Role("project manager")))
ROWS = (
    row("R1", "Daily construction report", "daily", (3, 30)),
    row("R2", "Monthly progress report", "monthly", (5,), confidence=0.8),
    row("R3", "Weekly progress report", "weekly", (4,)),
    row("R4", "Look-ahead schedule", "biweekly", (9,), effort=OWN_EFFORT),
    row("R5", "Daywork statement", "daily", (21,), terms=DAYWORK),
    row(
        "R6",
        "Progress photographs",
        "weekly",
        (14,),
        conflicts=(Cited(LABELS["monthly"], "each month", citation(35)),),
    ),
    row("S1", "Shop drawings", "once", (16,), group="03 30 00 Concrete"),
    row("N1", "Notice of delay", "event", (18,)),
)
GAPS = (Gap(GapKind.ABSENT, "Exhibit C", (citation(5),)), Gap(GapKind.CUSTOMARY, "Injury log"))


def analysis(rows=ROWS, assumptions=CONFIRMED, **fields):
    bid = Bid("Harbour wall", "B7K3FQ", 4)
    estimate = price(rows, assumptions, runs=4000)
    return replace(
        Analysis(bid, tuple(rows), assumptions, estimate, (CONTRACT,), gaps=GAPS), **fields
    )


def word(data):
    return docx.Document(io.BytesIO(data))


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def all_text(data):
    """Every piece of text in an Office file, its properties and footers included."""
    trees = (etree.fromstring(xml) for name, xml in parts(data).items() if name.endswith(".xml"))
    return "\n".join(text for tree in trees for text in tree.itertext() if text.strip())
