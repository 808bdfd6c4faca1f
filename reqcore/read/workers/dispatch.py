"""Hands pages out to workers, and accounts for every one."""

import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.contents import Membership
from reqcore.read.formats import Format
from reqcore.read.inventory import TenderFile
from reqcore.read.pages.geometry import Page
from reqcore.read.workers.pool import FAILED, POOL, WorkerOutcome, WorkerTask

Progress = Callable[[int, int], None]

_BATCH = 12  # text pages in a task: a few hundredths of a second


class _Workers(Protocol):
    def submit(self, lane: object, task: WorkerTask) -> Future[WorkerOutcome]: ...


class _Batch(NamedTuple):
    entry: TenderFile
    numbers: Sequence[int]
    by_ocr: bool


def read_pages(
    entries: Sequence[TenderFile], progress: Progress | None
) -> Generator[tuple[TenderFile, list[Page]], None, None]:
    """Each file with all its pages in order, as soon as it has them."""
    with ExitStack() as stack:
        workers: _Workers = POOL
        if entries and (address := os.environ.get("REQCOST_CLUSTER", "").strip()):
            from reqcore.read.workers.cluster import Cluster

            workers = cluster = Cluster(address)
            stack.callback(cluster.close)
        jobs = _Batches(workers)
        stack.callback(jobs.cancel)
        pages: dict[TenderFile, list[Page]] = {entry: [] for entry in entries}
        done, total = 0, sum(entry.pages or 0 for entry in entries)
        for entry in entries:
            jobs.start(entry)
        while done < total:
            if progress:
                progress(done, total)
            entry, finished = jobs.next_finished()
            done += len(finished)
            pages[entry] += finished
            if len(pages[entry]) == entry.pages:
                yield entry, sorted(pages.pop(entry), key=lambda page: page.number)
        if progress and total:
            progress(total, total)


class _Batches:
    def __init__(self, workers: _Workers) -> None:
        self._workers = workers
        self._open: dict[Future[WorkerOutcome], _Batch] = {}
        self._finished: SimpleQueue[Future[WorkerOutcome]] = SimpleQueue()

    def start(self, entry: TenderFile) -> None:
        numbers = range(1, (entry.pages or 0) + 1)
        by_ocr = entry.form is Format.IMAGE
        size = 1 if by_ocr else _BATCH
        for at in range(0, len(numbers), size):
            self._submit(_Batch(entry, numbers[at : at + size], by_ocr))

    def next_finished(self) -> tuple[TenderFile, list[Page]]:
        """Wait for a job. Pages of it that need OCR, or that it never reached, go out again."""
        future = self._finished.get()
        job = self._open.pop(future)
        try:
            results, fault = future.result()
        except UnreadableFileError:  # the file has changed since it was surveyed
            results, fault = [], FAILED
        pages = [page for page in results if page]
        for number, page in zip(job.numbers, results, strict=False):
            if page is None:
                self._submit(_Batch(job.entry, [number], by_ocr=True))
        if rest := job.numbers[len(results) :]:
            pages.append(Page(rest[0], [], unread=fault))
            if rest[1:]:
                self._submit(job._replace(numbers=rest[1:]))
        return job.entry, pages

    def cancel(self) -> None:
        for future in self._open:
            future.cancel()

    def _submit(self, job: _Batch) -> None:
        name, seconds = (
            ("read_scan", limits.OCR_SECONDS) if job.by_ocr else ("read_text", limits.PAGE_SECONDS)
        )
        name = "read_picture" if job.entry.role is Membership.PICTURE and job.by_ocr else name
        task = WorkerTask(
            f"reqcore.read.workers.page_tasks:{name}", (job.entry.path, job.numbers), seconds
        )
        future = self._workers.submit(self, task)
        self._open[future] = job
        future.add_done_callback(self._finished.put)
