"""Exports: how the Word file's time grows with the findings, and each file beside a plain peer."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import docx

from benchmarks.figure import Figure, seconds
from reqcore.extract.name_type import type_of
from reqcore.model.bids import Analysis, Bid, BidDocument
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Deliverable, Finding, Kind
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Assumptions
from reqcore.price.estimate import price
from reqcore.render.exports import FILE_NAMES, export

SIZES = (50, 1250, 2500, 5000)
FINDINGS_PER_ROW = 3
# Linear growth makes the later findings cost what the earlier ones did; quadratic, three times it.
MAX_GROWTH = 1.5
NAMES = ("Daily report", "Progress report", "Test report", "Shop drawings", "Schedule update")
QUOTE = (
    "The Contractor shall prepare this document in the form that the Engineer approves, and shall"
    " submit it within seven days after the end of the period that it covers."
)


def run(shared: Path) -> Iterator[Figure]:
    bids = {size: _bid(size) for size in SIZES}
    export(bids[SIZES[0]], FILE_NAMES[0])  # so that no timing includes the imports
    times = {size: seconds(partial(export, bid, FILE_NAMES[0]), 5) for size, bid in bids.items()}
    least, middle, most = SIZES[0], SIZES[-2], SIZES[-1]
    earlier = (times[middle] - times[least]) / (middle - least)
    later = (times[most] - times[middle]) / (most - middle)
    growth = later / earlier
    each = ", ".join(f"{time:.2f} s for {size:,}" for size, time in times.items())
    yield Figure(
        "register.docx, by findings",
        f"{each}: a finding in the second half costs {growth:.2f} times one in the first",
        f"linear (at most {MAX_GROWTH})",
        growth <= MAX_GROWTH,
    )
    plain = seconds(partial(_plain_tables, bids[most]))
    yield Figure(
        f"register.docx of {most:,} findings, against python-docx's `add_row` for the same rows",
        f"{times[most]:.2f} s against {plain:.2f} s: {plain / times[most]:.1f} times",
        "2 times",
        plain >= 2 * times[most],
    )
    for name in FILE_NAMES[1:]:
        time = seconds(partial(export, bids[most], name), 3)
        yield Figure(f"{name} of {most:,} findings", f"{time:.2f} s")


def _bid(findings: int) -> Analysis:
    rows = tuple(
        _row(first, min(first + FINDINGS_PER_ROW, findings))
        for first in range(0, findings, FINDINGS_PER_ROW)
    )
    document = BidDocument("manual.pdf", "0", "benchmark", findings // 5 + 1)
    return Analysis(Bid("Manual"), rows, Assumptions(), price(rows, runs=2000), (document,))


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
