"""From process start to the Word file, beside pdfplumber merely extracting the text."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import MANUAL, page_count
from benchmarks.measuring import REQCOST, Line, beside, megabytes, seconds, time_and_memory
from benchmarks.read import PDFPLUMBER, plumb


def beside_peer(data: Path, work: Path) -> Iterator[Line]:
    pdf = data / MANUAL
    ours, peak = time_and_memory([REQCOST, "analyze", pdf, "--out", work])
    assert (work / "register.docx").stat().st_size
    what = f"A {page_count(pdf)}-page specification, from process start to all four files"
    yield beside(f"{what}, in {megabytes(peak)}", ours, PDFPLUMBER, seconds(lambda: plumb(pdf)))
