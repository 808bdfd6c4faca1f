"""Worker processes that every reading in this process shares, each reading in its turn.

PDFium is not thread-safe, and can crash or hang on a page. A worker reports page by page, so a
fault costs the one page. Pools built on multiprocessing, such as Pebble, do not fit: they cannot
start inside a daemon process, which a Dask worker is; they import the user's main script again in
each worker; and they serve tasks in order, so a short contract would wait behind a long scan.
"""

import contextlib
import logging
import os
import pickle
import selectors
import signal
import subprocess
import sys
import threading
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, NamedTuple

from reqcore.cpu import usable_cpus
from reqcore.model.errors import UnreadableFileError
from reqcore.read.scratch import scratch_folder
from reqcore.read.workers import process

CRASHED, TIMED_OUT, FAILED = "it crashed the reader", "it took too long to read", "it is damaged"

_IDLE_SECONDS = 60
_MOST_WORKERS = 16
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class WorkerTask:
    generator: str  # as "module:function"
    arguments: tuple[Any, ...]
    seconds: float  # allowed for each result


class WorkerOutcome(NamedTuple):
    results: list[Any]
    fault: str = ""  # why the next result did not come


class _Worker:
    def __init__(self) -> None:
        paths = os.pathsep.join(path for path in sys.path if path)
        self._held = contextlib.ExitStack()
        scratch = str(self._held.enter_context(scratch_folder()))  # for Tesseract's images
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", process.__name__, scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": paths, "TMPDIR": scratch},
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._tasks, self._results = self._process.stdin, self._process.stdout
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._results, selectors.EVENT_READ)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, task: WorkerTask) -> WorkerOutcome:
        results: list[Any] = []
        try:
            self._tasks.write(pickle.dumps((task.generator, task.arguments)))
            self._tasks.flush()
            while (message := self._receive(task.seconds))[0] == process.RESULT:
                results.append(message[1])
        except (EOFError, OSError) as fault:
            self.stop()
            return WorkerOutcome(results, TIMED_OUT if isinstance(fault, TimeoutError) else CRASHED)
        kind, detail = message
        if kind == process.REFUSED:
            raise UnreadableFileError(detail)
        if kind == process.FAILED:
            log.info("%s failed: %s", task.generator, detail)
        return WorkerOutcome(results, FAILED if kind == process.FAILED else "")

    def _receive(self, seconds: float) -> Any:
        (size,) = process.LENGTH.unpack(self._read(process.LENGTH.size, seconds))
        return pickle.loads(self._read(size, seconds))

    def _read(self, size: int, seconds: float) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not self._selector.select(seconds):
                raise TimeoutError
            if not (part := os.read(self._results.fileno(), min(size - len(data), 2**20))):
                raise EOFError
            data += part
        return data

    def stop(self) -> None:
        if self._results.closed:
            return
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._held.close()
        self._selector.close()
        self._results.close()
        with contextlib.suppress(BrokenPipeError):
            self._tasks.close()


class Pool:
    """Starts a worker only when a task would otherwise wait, and ends one that is long idle."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._lanes: dict[object, deque[tuple[WorkerTask, Future[WorkerOutcome]]]] = {}
        self._changed = threading.Condition()
        self._threads = self._idle = self._waiting = 0

    def submit(self, lane: object, task: WorkerTask) -> Future[WorkerOutcome]:
        """Queue the task behind the others of its lane. Lanes take turns."""
        future: Future[WorkerOutcome] = Future()
        with self._changed:
            self._lanes.setdefault(lane, deque()).append((task, future))
            self._waiting += 1
            if self._waiting > self._idle and self._has_room():
                self._threads += 1
                self._idle += 1
                threading.Thread(target=self._serve, name="reqcost-reader", daemon=True).start()
            self._changed.notify()
        return future

    def _has_room(self) -> bool:
        """One worker always fits, and a short file is spared the cost of counting the CPUs."""
        return not self._threads or self._threads < min(usable_cpus(), self._most)

    def _take(self) -> tuple[WorkerTask, Future[WorkerOutcome]] | None:
        with self._changed:
            found = self._changed.wait_for(lambda: self._lanes, _IDLE_SECONDS)
            self._idle -= 1
            if not found:
                self._threads -= 1
                return None
            lane = next(iter(self._lanes))
            queue = self._lanes.pop(lane)
            self._waiting -= 1
            if len(queue) > 1:
                self._lanes[lane] = queue
            return queue.popleft()

    def _serve(self) -> None:
        worker = None
        while job := self._take():
            task, future = job
            outcome: WorkerOutcome | Exception | None = None
            if future.set_running_or_notify_cancel():
                try:
                    if worker and not worker.is_alive:
                        worker.stop()
                    worker = worker if worker and worker.is_alive else _Worker()
                    outcome = worker.run(task)
                except Exception as error:
                    outcome = error
            with self._changed:  # idle before the caller hears, so that its next task finds it
                self._idle += 1
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            elif outcome:
                future.set_result(outcome)
        if worker:
            worker.stop()


POOL = Pool(_MOST_WORKERS)
# A forked child has none of the threads that serve the pool.
os.register_at_fork(after_in_child=lambda: Pool.__init__(POOL, _MOST_WORKERS))
