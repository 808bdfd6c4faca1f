"""The real bot under load, against the fake Slack on loopback."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import MANUAL, SCAN, excerpt
from benchmarks.measuring import Line, duration, seconds
from tests.bot.fake.people import Person, seen
from tests.bot.fake.server import FakeSlack
from tests.bot.rig import Bot

CONTRACTS, CONTRACT_PAGES, SCAN_PAGES, SHORT_PAGES = 20, 130, 300, range(9, 14)
COMMANDS, COMMANDS_A_SECOND = 200, 20
PATIENCE = 1800  # seconds


def newcomer(slack: FakeSlack) -> Person:
    return Person(slack, slack.new_channel())


def answered(person: Person, files: dict[str, bytes], thread: dict | None = None) -> dict:
    """Post files, and wait for the Word register. Returns the thread's first message."""
    before = len(person.files(thread)) if thread else 0
    upload = person.upload(files, thread)
    parent = thread or upload
    person.slack.wait(lambda: len(person.files(parent)) > before, PATIENCE)
    return parent


def under_load(data: Path, work: Path) -> Iterator[Line]:
    def pages(name: str, indexes: range) -> bytes:
        return excerpt(data / name, indexes, work / "part.pdf").read_bytes()

    long_scan, short = pages(SCAN, range(SCAN_PAGES)), pages(MANUAL, SHORT_PAGES)
    contracts = [pages(MANUAL, range(25 * n, 25 * n + CONTRACT_PAGES)) for n in range(CONTRACTS)]
    with FakeSlack() as slack, Bot(slack, work) as bot:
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

    median, p99 = statistics.median(acks), statistics.quantiles(acks, n=100)[-1]
    yield (
        f"Acknowledging {COMMANDS} commands, {COMMANDS_A_SECOND} a second, with {waiting} or more"
        f" contracts queued and a {SCAN_PAGES}-page scan running",
        f"Half within {duration(median)}, and 99% within {duration(p99)}",
    )
    state = progress.split(maxsplit=3)[-1] if progress.startswith("Reading") else "its end"
    yield (
        f"A {len(SHORT_PAGES)}-page contract under that load, from upload to Word file",
        f"{duration(wait)}, with the scan at {state}",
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
