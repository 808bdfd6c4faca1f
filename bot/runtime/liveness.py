"""What a running bot keeps beside its store: a lock, a heartbeat and a scratch folder."""

import fcntl
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reqcore.model.errors import ReqcostError

BEAT_SECONDS = 1
STALE_SECONDS = 15
LOCK_WAIT_SECONDS = 5  # the workers of a bot that was killed take a moment to follow it


class AlreadyRunningError(ReqcostError):
    """Two bots on one store would each take the other's running jobs for abandoned ones."""


def work_folder(store: Path) -> Path:
    return store.with_name(f"{store.name}.work")


@contextmanager
def sole_bot(store: Path) -> Iterator[None]:
    """Hold the lock, with a work folder that is empty at the start and gone at the end."""
    folder = work_folder(store)
    with store.with_name(f"{store.name}.lock").open("w") as lock:
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while not _take(lock.fileno()):
            if time.monotonic() > deadline:
                raise AlreadyRunningError(f"Another reqcost-bot is using {store}. Stop it first.")
            time.sleep(0.05)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def beat(store: Path, connected: bool) -> None:
    heartbeat = work_folder(store) / "heartbeat"
    if connected:
        heartbeat.touch()
    else:
        heartbeat.unlink(missing_ok=True)


def is_healthy(store: Path) -> bool:
    try:
        return time.time() - (work_folder(store) / "heartbeat").stat().st_mtime < STALE_SECONDS
    except OSError:
        return False
