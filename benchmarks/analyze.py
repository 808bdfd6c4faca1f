"""From process start to the Word file, beside pdfplumber merely extracting the text."""

import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure, seconds
from benchmarks.read import plumb, time_and_memory

REQCOST = str(Path(sysconfig.get_path("scripts"), "reqcost"))
MANUAL = "samples/ufgs-manual-686-pages.pdf"
TIMES_AS_FAST = 3
GIGABYTE = 10**9


def run(shared: Path) -> Iterator[Figure]:
    return measure(shared / MANUAL)


def measure(pdf: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as out:
        ours, peak = time_and_memory([REQCOST, "analyze", str(pdf), "--out", out])
        if not Path(out, "register.docx").stat().st_size:
            raise RuntimeError("The Word register is empty.")
    theirs = seconds(lambda: plumb(pdf))
    yield Figure(
        f"`reqcost analyze --out` on {pdf.name}, beside pdfplumber's `extract_text`",
        f"{ours:.1f} s against {theirs:.1f} s: {theirs / ours:.1f} times",
        f"{TIMES_AS_FAST} times",
        theirs / ours >= TIMES_AS_FAST,
    )
    yield Figure(
        "Its peak memory, all processes together",
        f"{peak / 10**6:,.0f} MB",
        "under 1 GB",
        peak < GIGABYTE,
    )
