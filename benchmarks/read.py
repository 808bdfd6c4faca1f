"""The speed of reading: text PDFs beside pdfplumber, scans beside OCRmyPDF, and 5,000 pages."""

import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pdfplumber
from PIL import Image, ImageFilter
from pypdfium2 import PdfDocument

from benchmarks.inputs import MANUAL, TENDERS, excerpt
from benchmarks.measuring import Line, beside, duration, megabytes, seconds, time_and_memory
from reqcore.cpu import usable_cpus
from reqcore.read.files import read_file
from reqcore.read.pages.pdf import read_text

PDFPLUMBER = "pdfplumber's `extract_text`"
TYPED_PAGES = range(10, 30)  # of each tender, past its cover and contents
SCAN_DPI = 300
SCANNED, SCANNED_PAGES = f"{TENDERS}/ufgs-technical-sections.pdf", 16
LARGE = (1250, 5000)
READ = "import sys, pathlib, reqcore.read.files as f; f.read_file(pathlib.Path(sys.argv[1]))"


def beside_peers(data: Path, work: Path) -> Iterator[Line]:
    yield _text(sorted((data / TENDERS).glob("*.pdf")), work)
    yield _scans(data / SCANNED, work)


def _text(pdfs: list[Path], work: Path) -> Line:
    """Both read copies that lack the pages that need OCR. Ours has its workers running."""
    ours = theirs = pages = 0
    for pdf in pdfs:
        document = PdfDocument(pdf)
        typed = [at for at in TYPED_PAGES if at < len(document) and read_text(document[at], at + 1)]
        if typed:
            copy = excerpt(pdf, typed, work / pdf.name)
            ours += seconds(partial(read_file, copy), repeats=2)
            theirs += seconds(partial(plumb, copy))
            pages += len(typed)
    return beside(
        f"{pages} typed pages of {len(pdfs)} PDFs to statements", ours, PDFPLUMBER, theirs
    )


def plumb(path: Path) -> None:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_text()
            page.close()


def _scans(pdf: Path, work: Path) -> Line:
    """Both from process start."""
    scan = scanned(excerpt(pdf, range(SCANNED_PAGES), work / "original.pdf"), work / "scan.pdf")
    what = f"{SCANNED_PAGES} pages scanned at {SCAN_DPI} dpi"
    ours = seconds(partial(subprocess.run, [sys.executable, "-c", READ, scan], check=True))
    if not shutil.which("ocrmypdf"):
        return what, duration(ours), "ocrmypdf is not installed", ""
    peer = ["ocrmypdf", f"-j{usable_cpus()}", "-O0"]
    command = [*peer, "-q", "--output-type", "pdf", scan, work / "peer.pdf"]
    theirs = seconds(partial(subprocess.run, command, check=True))
    return beside(what, ours, f"`{' '.join(peer)}`", theirs)


def scanned(pdf: Path, target: Path) -> Path:
    """As an office scanner leaves it: a little askew and blurred, in black and white."""
    chance = random.Random(0)
    for at, page in enumerate(PdfDocument(pdf)):
        image = page.render(SCAN_DPI / 72, grayscale=True).to_pil()
        image = image.rotate(chance.uniform(-0.7, 0.7), Image.Resampling.BILINEAR, fillcolor=255)
        image = image.filter(ImageFilter.BoxBlur(0.6)).point(lambda shade: 255 * (shade > 150), "1")
        image.save(target, resolution=SCAN_DPI, append=at > 0)
    return target


def growth(data: Path, work: Path) -> Iterator[Line]:
    for pages in LARGE:
        path = excerpt(data / MANUAL, range(pages), work / "large.pdf")
        taken, peak = time_and_memory([sys.executable, "-c", READ, path])
        yield f"Reading {pages:,} pages", f"{duration(taken)} and {megabytes(peak)}"
