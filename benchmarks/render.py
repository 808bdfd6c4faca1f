"""Exports: the Word file beside a plain peer, and how the time grows with the findings."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import docx

from benchmarks.measuring import Line, beside, duration, seconds
from reqcore.extract.name_type import type_of
from reqcore.model.bids import Analysis, Bid, BidDocument
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Deliverable, Finding, Kind
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Assumptions
from reqcore.price.estimate import price
from reqcore.register.risks import risks_of
from reqcore.render.exports import export

WORD = "register.docx"
SIZES = (50, 1250, 5000)
FINDINGS_PER_ROW = 3
NAMES = ("Daily report", "Progress report", "Test report", "Shop drawings", "Schedule update")
QUOTE = (
    "The Contractor shall prepare this document in the form that the Engineer approves, and shall"
    " submit it within seven days after the end of the period that it covers."
)


def beside_peer(data: Path, work: Path) -> Iterator[Line]:
    bid = _bid(SIZES[-1])
    ours, theirs = seconds(partial(export, bid, WORD), 3), seconds(partial(_plain_tables, bid))
    yield beside(f"`{WORD}` with {SIZES[-1]:,} findings", ours, "python-docx's `add_row`", theirs)


def growth(data: Path, work: Path) -> Iterator[Line]:
    bids, sizes = list(map(_bid, SIZES)), " / ".join(f"{it:,}" for it in SIZES)
    for name in (WORD, "register.xlsx"):
        times = (duration(seconds(partial(export, bid, name), 3)) for bid in bids)
        yield f"`{name}` with {sizes} findings", " / ".join(times)


def _bid(findings: int) -> Analysis:
    rows = tuple(
        _row(first, min(first + FINDINGS_PER_ROW, findings))
        for first in range(0, findings, FINDINGS_PER_ROW)
    )
    document = BidDocument("manual.pdf", "0", "benchmark", findings // 5 + 1)
    priced = Analysis(Bid("Manual"), rows, Assumptions(), price(rows, runs=2000), (document,))
    return replace(priced, risks=risks_of(rows, ()), searched=(document.hash,))


def _row(first: int, end: int) -> Deliverable:
    number = first // FINDINGS_PER_ROW + 1
    kind, name = list(Kind)[number % len(Kind)], f"{NAMES[number % len(NAMES)]} {number}"
    often = Cited(list(LABELS.values())[number % len(LABELS)])
    citations = (
        Citation("manual.pdf", "0", at, at // 5 + 1, "1.2", QUOTE) for at in range(first, end)
    )
    findings = tuple(Finding(citation, kind, name, often) for citation in citations)
    return Deliverable(
        f"{kind[0].upper()}{number}", name, kind, often, findings, type=type_of(name, kind)
    )


def _plain_tables(analysis: Analysis) -> None:
    """The register and the citations alone, unstyled and without charts."""
    document = docx.Document()
    register, citations = document.add_table(0, 9), document.add_table(0, 2)
    for row in analysis.deliverables:
        for cell in register.add_row().cells:
            cell.text = row.name
        for finding in row.findings:
            where, quote = citations.add_row().cells
            where.text, quote.text = finding.citation.clause, finding.citation.quote
    document.save(io.BytesIO())
