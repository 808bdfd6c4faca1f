"""Each feature through the library and the command line, on three sizes of tender.

The library runs in this process, with its imports and its model loaded. The command line is
timed from process start. Each has a store of its own, and makes the same changes in it.
"""

import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import openpyxl

import reqcore
from benchmarks.analyze import REQCOST
from benchmarks.figure import Figure, seconds
from benchmarks.read import excerpt
from reqcore.model.bids import Channel
from reqcore.store.database import Store
from reqcore.usecases import assumptions, bids, corrections, registers, review, uploads, whatif
from reqcore.usecases.analyze import source, sources
from reqcore.usecases.compare import compare_list
from reqcore.usecases.desk import Desk
from reqcore.usecases.search import search_contract
from reqcore.workbook.layout import REGISTER_SHEET

USUAL = "corpus/dev/ca-penhold-public-services-building-rfp.pdf"
LETTER_PAGES = range(2, 4)  # of the example contract, whose duties begin there
EXAMPLE = Path(__file__).parent.parent / "examples" / "contract.pdf"
ADDENDUM = """ADDENDUM NO. 9

The Contractor shall submit a weekly vibration monitoring report to the Engineer.
"""
TEAM_LIST = "name\n" + "".join(
    f"{often} {subject} report\n"
    for often in ("Daily", "Weekly", "Monthly")
    for subject in ("progress", "safety", "quality", "cost", "labour", "waste", "dust", "traffic")
)


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    library: Callable[[], object]
    words: Sequence[str | Path]
    stored: bool = True


def run(shared: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        letter = excerpt(EXAMPLE, LETTER_PAGES, Path(folder, "letter.pdf"))
        yield from measure([[letter], [shared / USUAL], _tenfold(shared)])


def _tenfold(shared: Path) -> list[Path]:
    """Volumes with ten times the usual tender's pages between them."""
    from pypdfium2 import PdfDocument

    volumes, pages = [], 10 * len(PdfDocument(shared / USUAL))
    for path in sorted(shared.glob("corpus/*/*.pdf")):
        if pages > 0:
            volumes.append(path)
            pages -= len(PdfDocument(path))
    return volumes


def measure(tenders: Sequence[Sequence[Path]]) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        reqcore.export(reqcore.analyze(*tenders[0]), folder)  # loads the model and the libraries
    sizes, timings = zip(*map(_time_features, tenders), strict=True)
    yield Figure("Tenders, in the order of the times below", " / ".join(sizes))
    for name in timings[0]:
        library, command = (
            " / ".join(f"{it[name][side]:.2f}" for it in timings) for side in (0, 1)
        )
        yield Figure(name, f"library {library} s; command line {command} s")


def _time_features(files: Sequence[Path]) -> tuple[str, dict[str, tuple[float, float]]]:
    timings = {}
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "library.db")) as store:
        work, desk = Path(folder), Desk(store, Channel("", "local"), "benchmark")
        for feature in _features(desk, files, work):
            words = [REQCOST, *feature.words, *["--store", work / "command.db"] * feature.stored]
            command = partial(subprocess.run, words, check=True, capture_output=True)
            timings[feature.name] = seconds(feature.library), seconds(command)
            if feature.name == "Start a bid":
                analysis = bids.show(desk)
    pages = sum(it.pages or 0 for it in analysis.documents)
    return f"{pages:,} pages, {len(analysis.deliverables):,} rows", timings


def _features(desk: Desk, files: Sequence[Path], work: Path) -> Iterator[Feature]:
    """In the order of a bid's life. Each is run before the next is made."""
    out = work / "out"
    yield Feature(
        "Analyse and write the four files",
        lambda: reqcore.export(reqcore.analyze(*files), out),
        ["analyze", *files, "--out", out],
        stored=False,
    )
    yield Feature("Start a bid", lambda: uploads.receive(desk, sources(files)), ["new", *files])
    yield Feature("Summary", lambda: reqcore.summary(bids.show(desk)), ["show"])
    yield Feature("Percentile", lambda: bids.show(desk).estimate.cost.percentile(90), ["P90"])
    yield Feature("Set", lambda: assumptions.assume(desk, "", "months 20"), ["set", "months", "20"])
    yield from _reviewing(desk, work)
    yield from _negotiating(desk, work)
    yield Feature("Lock", lambda: bids.lock(desk, ""), ["lock"])
    name = bids.find(desk).name
    yield Feature("Delete", lambda: bids.delete(desk, name), ["delete", name, "--yes"])


def _reviewing(desk: Desk, work: Path) -> Iterator[Feature]:
    first, second = (row.id for row in bids.show(desk).deliverables[:2])
    yield Feature("Review", lambda: review.queue(desk, ""), ["review"])
    yield Feature("Search", lambda: search_contract(desk, "", "report"), ["search", "report"])
    yield Feature("Confirm", lambda: corrections.confirm(desk, "", first), ["confirm", first])
    yield Feature(
        "Merge", lambda: corrections.merge(desk, "", [first, second]), ["merge", first, second]
    )
    yield Feature("Undo", lambda: bids.undo(desk, ""), ["undo"])
    missed = next(hit.ref for hit in search_contract(desk, "", "the", 500) if not hit.row)
    yield Feature("Add a duty", lambda: corrections.add(desk, "", missed), ["add", missed])
    ours, addendum = work / "ours.csv", work / "addendum.txt"
    ours.write_text(TEAM_LIST)
    addendum.write_text(ADDENDUM)
    yield Feature("Compare", lambda: compare_list(desk, "", source(ours)), ["compare", ours])
    yield Feature(
        "Addendum", lambda: uploads.receive(desk, [source(addendum)], bid=""), ["update", addendum]
    )


def _negotiating(desk: Desk, work: Path) -> Iterator[Feature]:
    drop = f"drop {bids.show(desk).estimate.headline_rows[0].id}"
    yield Feature("What-if", lambda: whatif.what_if(desk, "", drop), ["whatif", drop])
    yield Feature("Concessions", lambda: whatif.concessions(desk, ""), ["concessions"])
    ours, theirs = work / "library", work / "command"
    yield Feature(
        "Export the four files",
        lambda: reqcore.export(bids.show(desk), ours),
        ["export", "--out", theirs],
    )
    books = [_edited(folder / "register.xlsx") for folder in (ours, theirs)]
    yield Feature(
        "Price a workbook", lambda: reqcore.price_register(books[0]), ["price", books[1]], False
    )
    yield Feature(
        "Send a workbook back",
        lambda: registers.apply_workbook(desk, source(books[0])),
        ["update", books[1]],
    )


def _edited(path: Path) -> Path:
    book = openpyxl.load_workbook(path)
    cells = (cell for line in book[REGISTER_SHEET].iter_rows() for cell in line)
    next(cell for cell in cells if cell.value == "Name").offset(row=1).value = "Renamed"
    book.save(path)
    return path
