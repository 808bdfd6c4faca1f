"""The files that benchmarks are timed on."""

from collections.abc import Iterable
from pathlib import Path

from pypdfium2 import PdfDocument

MANUAL = "samples/ufgs-manual-686-pages.pdf"
SCAN = "samples/scan-8-pages.pdf"
TENDERS = "corpus/train"
USUAL = f"{TENDERS}/ca-penhold-public-services-building-rfp.pdf"
EXAMPLE = Path(__file__).parents[1] / "examples" / "contract.pdf"
LETTER_PAGES = range(2, 4)  # of the example contract, whose duties begin there


def page_count(*pdfs: Path) -> int:
    return sum(len(PdfDocument(it)) for it in pdfs)


def excerpt(pdf: Path, indexes: Iterable[int], target: Path) -> Path:
    """An index past the last page starts again from the first."""
    whole, part = PdfDocument(pdf), PdfDocument.new()
    part.import_pages(whole, [at % len(whole) for at in indexes])
    part.save(target)
    return target


def tenfold(data: Path) -> list[Path]:
    """Volumes with ten times the usual tender's pages between them."""
    volumes, wanted = list[Path](), 10 * page_count(data / USUAL)
    for path in sorted((data / TENDERS).glob("*.pdf")):
        if page_count(*volumes, path) <= 1.05 * wanted:
            volumes.append(path)
    return volumes
