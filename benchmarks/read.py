"""Reading: hard files, text PDFs beside pdfplumber, scans beside OCRmyPDF, and 5,000 pages."""

import json
import random
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from statistics import median

import pdfplumber
import psutil
from PIL import Image, ImageFilter
from pypdfium2 import PdfDocument

from benchmarks.figure import Figure, seconds
from reqcore.read.files import read_file
from reqcore.read.pages.pdf import read_text

REQCOST = Path(sys.executable).with_name("reqcost")
SCAN_DPI = 300
SCANNED_PAGES = 16
SCANNED_COPIES = (
    "corpus/train/ufgs-technical-sections.pdf",
    "corpus/dev/us-usace-fort-belvoir-booster-pump-pws.pdf",
)
READ = "import sys, pathlib, reqcore.read.files as f; f.read_file(pathlib.Path(sys.argv[1]))"


def run(shared: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        yield hard_files(shared)
        yield text_speed(sorted(shared.glob("corpus/*/*.pdf")), work)
        yield from scan_speed_and_words(shared / SCANNED_COPIES[0], work)
        for name in SCANNED_COPIES:
            yield scanned_copy(shared, shared / name, work)
        yield from large_file(shared / "samples/ufgs-manual-686-pages.pdf", work)


def hard_files(shared: Path) -> Figure:
    analyze = f"{shlex.quote(str(REQCOST))} analyze {{}} --json"
    command = [sys.executable, shared / "check_reading.py", shared / "reading-cases"]
    done = subprocess.run([*command, "--run", analyze], capture_output=True, text=True)
    verdict = "; ".join(reversed(done.stdout.splitlines()))
    return Figure("Files that break readers", verdict, "all", done.returncode == 0)


def text_speed(pdfs: Sequence[Path], work: Path) -> Figure:
    """Both read a copy that lacks the pages that need OCR. Ours has its workers running."""
    ratios, ours, theirs = [], [], []
    for pdf in pdfs:
        typed = [at for at, page in enumerate(PdfDocument(pdf)) if read_text(page, at + 1)]
        copy = excerpt(pdf, typed, work / pdf.name)
        ours.append(len(typed) / seconds(partial(read_file, copy), repeats=3))
        theirs.append(len(typed) / seconds(partial(plumb, copy)))
        ratios.append(ours[-1] / theirs[-1])
    measured = (
        f"{median(ours):.0f} pages a second against {median(theirs):.1f}: "
        f"{median(ratios):.0f} times (the least of {len(pdfs)} files {min(ratios):.0f})"
    )
    name = "Text PDFs to statements, beside pdfplumber's extract_text (median)"
    return Figure(name, measured, "15 times", median(ratios) >= 15)


def plumb(path: Path) -> None:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_text()
            page.close()


def scan_speed_and_words(pdf: Path, work: Path) -> Iterator[Figure]:
    original = excerpt(pdf, range(SCANNED_PAGES), work / "original.pdf")
    scan = _scanned(original, work / "scan.pdf")
    start = time.perf_counter()
    seen = _words(scan)
    ours = time.perf_counter() - start
    name = f"Scans at {SCAN_DPI} dpi, beside ocrmypdf -j2 -O0"
    if shutil.which("ocrmypdf"):
        peer = ["ocrmypdf", "-q", "-j2", "-O0", "--output-type", "pdf", scan, work / "peer.pdf"]
        theirs = seconds(partial(subprocess.run, peer, check=True))
        rates = f"{SCANNED_PAGES / ours:.2f} pages a second against {SCANNED_PAGES / theirs:.2f}"
        yield Figure(name, f"{rates}: {theirs / ours:.1f} times", "2 times", theirs >= 2 * ours)
    else:
        yield Figure(name, f"{SCANNED_PAGES / ours:.2f} pages a second; ocrmypdf is not installed")
    true = _words(original)
    matches = SequenceMatcher(None, true, seen, autojunk=False).get_matching_blocks()
    right = 100 * sum(match.size for match in matches) / len(true)
    yield Figure(
        "Words right in those scans", f"{right:.2f}% of {len(true):,}", "99.5%", right >= 99.5
    )


def _words(path: Path) -> list[str]:
    return re.findall(r"[^\W_]+", " ".join(it.text for it in read_file(path).statements))


def scanned_copy(shared: Path, pdf: Path, work: Path) -> Figure:
    score = runpy.run_path(str(shared / "score.py"))
    gold = score["read_gold"](pdf.with_suffix(".gold.jsonl"))

    def f1(path: Path) -> float:
        done = subprocess.run([REQCOST, "analyze", path, "--json"], capture_output=True, check=True)
        return score["figures"](score["compare"](gold, json.loads(done.stdout))[0])["f1"]

    typed, scanned = f1(pdf), f1(_scanned(pdf, work / "copy.pdf"))
    measured = f"{scanned} against {typed}: {typed - scanned:.1f} points lost"
    return Figure(f"F1 of a scanned copy of {pdf.name}", measured, "2 points", typed - scanned <= 2)


def large_file(pdf: Path, work: Path) -> Iterator[Figure]:
    count = len(PdfDocument(pdf))
    runs = {}
    for pages in (1250, 5000):
        path = excerpt(pdf, [at % count for at in range(pages)], work / "large.pdf")
        runs[pages] = time_and_memory([sys.executable, "-c", READ, str(path)])
    (short, _), (long, peak) = runs.values()
    name = "Memory for 5,000 pages, all processes"
    yield Figure(name, f"{peak / 2**20:.0f} MB", "under 1 GB", peak < 2**30)
    measured = f"{long:.1f} s against {short:.1f} s: {long / short:.1f} times"
    yield Figure(
        "Time for 5,000 pages, beside 1,250", measured, "linear: 4 times", long < 4.6 * short
    )


def time_and_memory(command: list[str]) -> tuple[float, int]:
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak


def excerpt(pdf: Path, indexes: Sequence[int], target: Path) -> Path:
    part = PdfDocument.new()
    part.import_pages(PdfDocument(pdf), list(indexes))
    part.save(target)
    return target


def _scanned(pdf: Path, target: Path) -> Path:
    """As an office scanner leaves it: a little askew and blurred, in black and white."""
    chance = random.Random(0)
    for at, page in enumerate(PdfDocument(pdf)):
        image = page.render(SCAN_DPI / 72, grayscale=True).to_pil()
        image = image.rotate(chance.uniform(-0.7, 0.7), Image.Resampling.BILINEAR, fillcolor=255)
        image = image.filter(ImageFilter.BoxBlur(0.6)).point(lambda shade: 255 * (shade > 150), "1")
        image.save(target, resolution=SCAN_DPI, append=at > 0)
    return target
