"""The processes that run jobs."""

import itertools
import logging
import tempfile
import threading
import time
import uuid
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.features.guests import ask_about
from bot.requests import Bells, JobKind, Queue, Request
from bot.routes import perform
from bot.runtime.liveness import work_folder
from bot.settings import Settings
from bot.slack.access import PostingClosedError
from bot.slack.api import RefusedError, TryLaterError, web_client
from bot.task import Task
from reqcore.cpu import collect_garbage_seldom
from reqcore.model.errors import ReqcostError
from reqcore.store import jobs, posts
from reqcore.store.database import Store, StoreError
from reqcore.usecases.originals import expire_originals

POLL_SECONDS = 0.5
TICK_SECONDS = 30
EXPIRY_SECONDS = 3600
MAX_CRASHES = 3
MAX_BACKOFF_SECONDS = 300
GIVE_UP_SECONDS = 24 * 3600
LIGHT_BYTES = 4_000_000

BUG = "Something went wrong on my side. The bot's log says where. Nothing that was stored is lost."
CRASHED = (
    f"I was stopped {MAX_CRASHES} times in the middle of this, perhaps for lack of memory. "
    "Try fewer files at once, or ask an administrator for a larger machine."
)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Lane:
    name: str
    kind: JobKind
    threads: int = 1
    max_weight: int | None = None


LANES = (
    Lane("answers", JobKind.ANSWER, threads=4),
    Lane("reading", JobKind.READING),
    # Large files never enter this lane, so a short contract does not wait for a long scan.
    Lane("light reading", JobKind.READING, max_weight=LIGHT_BYTES),
)
# A slow endpoint must hold up neither answers nor uploads.
READER_LANE = Lane("second reader", JobKind.ASKING, threads=2)


def lanes(settings: Settings) -> tuple[Lane, ...]:
    return (*LANES, READER_LANE) if settings.reader else LANES


def work(lane: Lane, settings: Settings, bells: Bells) -> None:
    """Run jobs until interrupted, then finish those in hand."""
    collect_garbage_seldom()
    # Scratch files hold contract text. There, the next start removes any that a kill leaves.
    tempfile.tempdir = str(work_folder(settings.store).resolve())
    queue, stop = Queue(Store(settings.store), bells), threading.Event()
    with ThreadPoolExecutor(lane.threads) as pool:
        try:
            loops = [pool.submit(_loop, lane, queue, settings, stop) for _ in range(lane.threads)]
            for tick in itertools.count():
                if lane.kind is JobKind.ANSWER:
                    queue.put_reminders(datetime.now(UTC))
                    if tick % (EXPIRY_SECONDS // TICK_SECONDS) == 0:
                        _expire(queue.store, settings.keep_days)
                        _check_channels(queue)
                for ended in wait(loops, TICK_SECONDS, FIRST_EXCEPTION).done:
                    ended.result()
        finally:
            stop.set()


def _expire(store: Store, days: float) -> None:
    try:
        expire_originals(store, days)
    except StoreError as error:  # such as that a backup is running
        log.warning("Expiry will be tried again in an hour: %s", error)


def _check_channels(queue: Queue) -> None:
    """An event may have been missed, or Slack may have refused a withdrawal."""
    for channel in posts.channels(queue.store):
        queue.put(str(uuid.uuid4()), channel, Request("check_channel", ""), after="")


def _loop(lane: Lane, queue: Queue, settings: Settings, stop: threading.Event) -> None:
    client, lightest_first = web_client(settings), lane.max_weight is not None
    kinds = [lane.kind]
    if lane.kind is JobKind.ANSWER and not settings.reader:
        kinds.append(JobKind.ASKING)  # left from when there was one; they end at once
    while not stop.is_set():
        if job := jobs.claim(queue.store, lane.name, kinds, lane.max_weight, lightest_first):
            _run(Task(job, queue, settings, client))
        else:
            queue.put_refreshes()
            queue.bells[lane.kind].acquire(timeout=POLL_SECONDS)


def _run(task: Task) -> None:
    job, store, started = task.job, task.desk.store, time.monotonic()
    name = f"Job {job.id} ({task.request.action})"
    try:
        outcome = _attempt(task)
    except TryLaterError as error:
        if time.time() - job.created < GIVE_UP_SECONDS or job.attempts < 10:
            seconds = error.seconds or min(2 ** min(job.attempts, 16) / 4, MAX_BACKOFF_SECONDS)
            log.warning("%s waits %g s for Slack: %s", name, seconds, error.cause)
            jobs.postpone(store, job, seconds)
            return
        outcome = f"given up ({error.cause})"
    except RefusedError as error:
        outcome = f"could not be answered ({error})"
    except PostingClosedError:
        task.guard.park(job)
        log.info("%s waits for a word about guests", name)
        return
    task.queue.put_refreshes()
    jobs.finish(store, job)
    log.info("%s %s in %.2f s", name, outcome, time.monotonic() - started)


def _attempt(task: Task) -> str:
    """Do the job or tell its author why not. Returns a word for the log."""
    if task.job.crashes >= MAX_CRASHES:
        task.fail(CRASHED)
        return "abandoned"
    try:
        perform(task)
    except TryLaterError:
        raise
    except PostingClosedError as error:
        ask_about(task, error.guests)
        raise
    except ReqcostError as error:
        task.fail(str(error))
        return f"refused ({type(error).__name__})"
    except Exception:
        log.exception("Job %d failed", task.job.id)
        task.fail(BUG)
        return "failed"
    return "done"
