"""The real bot against the fake Slack on loopback: acks under load, and each feature's time."""

import io
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from benchmarks.figure import Figure, seconds
from tests.bot.contracts import ADDENDUM
from tests.bot.fake.people import Person, seen
from tests.bot.fake.server import FakeSlack
from tests.bot.rig import Bot

CONTRACTS, SCAN_PAGES, COMMANDS = 20, 300, 200
COMMANDS_A_SECOND = 20
ACK_SECONDS = 0.3
PATIENCE = 1800
TENDER = "corpus/train/ufgs-division-01.pdf"
MANUAL = "samples/ufgs-manual-686-pages.pdf"

Pages = Iterable[tuple[Path, int]]


def run(shared: Path) -> Iterator[Figure]:
    yield from features(shared)
    yield from load(shared)


def pages_of(*paths: Path) -> list[tuple[Path, int]]:
    return [(path, page) for path in paths for page in range(len(pypdfium2.PdfDocument(path)))]


def bound(pages: Pages) -> bytes:
    book, stream = pypdfium2.PdfDocument.new(), io.BytesIO()
    runs: list[tuple[Path, list[int]]] = []
    for path, page in pages:
        if runs and runs[-1][0] == path and runs[-1][1][-1] < page:
            runs[-1][1].append(page)
        else:
            runs.append((path, [page]))
    for path, numbers in runs:
        book.import_pages(pypdfium2.PdfDocument(path), numbers)
    book.save(stream)
    return stream.getvalue()


def newcomer(slack: FakeSlack) -> Person:
    return Person(slack, slack.new_channel())


def answered(person: Person, files: dict[str, bytes], thread: dict | None = None) -> dict:
    """Post files, and wait for the Word register. Returns the thread's first message."""
    before = len(person.files(thread)) if thread else 0
    upload = person.upload(files, thread)
    parent = thread or upload
    person.slack.wait(lambda: len(person.files(parent)) > before, PATIENCE)
    return parent


def features(shared: Path) -> Iterator[Figure]:
    tender = pages_of(shared / TENDER)
    others = sorted(set((shared / "corpus").glob("*/*.pdf")) - {shared / TENDER})
    sizes = {
        "letter": tender[9:11],
        "tender": tender,
        "tenfold": pages_of(shared / MANUAL, *others)[: 10 * len(tender)],
    }
    with FakeSlack() as slack, TemporaryDirectory() as folder, Bot(slack, Path(folder)):
        _time_features(newcomer(slack), bound(sizes["letter"]))  # loads the model and libraries
        times = [_time_features(newcomer(slack), bound(pages)) for pages in sizes.values()]
    lengths = " / ".join(f"{len(pages):,}" for pages in sizes.values())
    for name in times[0]:
        measured = " / ".join(f"{each[name]:.2f}" for each in times)
        yield Figure(f"Slack, warm: {name} ({lengths} pages)", f"{measured} s")


def _time_features(person: Person, contract: bytes) -> dict[str, float]:
    """From a person's act to the answer that they see."""
    times: dict[str, float] = {}

    def timed(name: str, act: Callable[[], dict]) -> dict:
        start = time.perf_counter()
        answer = act()
        times[name] = time.perf_counter() - start
        assert "went wrong" not in seen(answer), name
        return answer

    def command(text: str) -> dict:
        return timed(f"/reqcost {text}", lambda: person.command(text))

    thread = timed("upload to Word file", lambda: answered(person, {"tender.pdf": contract}))
    for text in ("summary", "P90", "list", "rows", "search report", "set months 18 rate 90 USD"):
        command(text)
    card = command("review")
    timed("confirm a row, and show the next", lambda: person.click(card, "Confirm"))
    row = person.click(person.command("rows"), "Open")
    form = timed("open a form", lambda: person.click(row, "Edit"))
    timed("edit a row", lambda: person.submit(form, minutes="20/30/60"))
    for text in ("undo", "history", "whatif", "whatif extend 3 months"):
        command(text)
    for text in ("export docx", "export client", "export xlsx", "export charts"):
        command(text)
    timed("addendum to Word file", lambda: answered(person, {"addendum.txt": ADDENDUM}, thread))
    person.upload({"ours.csv": b"Report,Frequency\nDaily report,daily\n"}, thread)
    question = person.wait_for(thread, "What is ours.csv?")

    def compare() -> dict:
        person.start_click(question, "Our list, to compare")
        return person.wait_for(thread, "entries of ours.csv")

    timed("compare with a list", compare)
    timed("choose statements to ask", lambda: person.click(card, "Check uncertain statements"))
    command("lock")
    asked = person.command("delete")
    timed("delete", lambda: person.click(asked, "Delete"))
    return times


def load(shared: Path) -> Iterator[Figure]:
    scan, manual = pages_of(shared / "samples/scan-8-pages.pdf"), pages_of(shared / MANUAL)
    long_scan = bound((scan * SCAN_PAGES)[:SCAN_PAGES])
    contracts = [bound(manual[25 * n : 25 * n + 130]) for n in range(CONTRACTS)]
    short = bound(pages_of(shared / TENDER)[9:14])
    with FakeSlack() as slack, TemporaryDirectory() as folder, Bot(slack, Path(folder)) as bot:
        asker, scanner = newcomer(slack), newcomer(slack)
        answered(asker, {"priced.pdf": contracts[0]})
        scanning = scanner.upload({"scan.pdf": long_scan})
        scanner.wait_for(scanning, f"of {SCAN_PAGES} pages")
        for contract in contracts:
            newcomer(slack).upload({"contract.pdf": contract})

        acks = _ack_times(asker)
        waiting = sum(job.kind == "reading" for job in bot.pending()) - 1
        wait = seconds(lambda: answered(newcomer(slack), {"short.pdf": short}))
        progress = seen(scanner.thread(scanning)[0])
        slack.wait(lambda: len(asker.channel.whispers) == COMMANDS)

    p99 = statistics.quantiles(acks, n=100)[-1]
    yield Figure(
        f"Acks of {COMMANDS} commands, {COMMANDS_A_SECOND} a second, with {CONTRACTS} contracts"
        f" queued ({waiting} still waiting at the end) and a {SCAN_PAGES}-page scan running",
        f"{len(acks)} acknowledged and answered: median {1000 * statistics.median(acks):.0f} ms,"
        f" 99th percentile {1000 * p99:.0f} ms, longest {1000 * max(acks):.0f} ms",
        f"all, and 99% under {1000 * ACK_SECONDS:.0f} ms",
        p99 < ACK_SECONDS,
    )
    still_reading = progress.startswith("Reading")
    state = progress.split(maxsplit=3)[-1] if still_reading else "its end"
    yield Figure(
        "A 5-page contract under that load, from upload to Word file",
        f"{wait:.1f} s, with the scan at {state}",
        "before the scan ends",
        still_reading,
    )


def _ack_times(asker: Person) -> list[float]:
    people = [Person(asker.slack, asker.channel, f"U0TEAM{n}") for n in range(10)]
    texts, sent = ("P90", "", "review", "list", "P50"), []
    for n in range(COMMANDS):
        sent.append(people[n % len(people)].start_command(texts[n % len(texts)]))
        time.sleep(1 / COMMANDS_A_SECOND)
    for envelope in sent:
        asker.acknowledged(envelope)
    return [envelope.ack_seconds for envelope in sent]
