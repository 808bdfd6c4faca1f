"""Starts the bot's processes, replaces any that die, and stops them all when told to."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait

from bot.requests import new_bells
from bot.runtime.connection import listen
from bot.runtime.liveness import sole_bot
from bot.runtime.logs import start_logging
from bot.runtime.workers import lanes, work
from bot.settings import Settings
from bot.slack.api import TryLaterError
from reqcore.model.errors import ReqcostError
from reqcore.store import jobs
from reqcore.store.database import Store

GRACE_SECONDS = 8  # Docker kills a container 10 seconds after SIGTERM
MAX_PAUSE_SECONDS = 30
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)

Service = Callable[[], None]

log = logging.getLogger(__name__)


def supervise(settings: Settings) -> bool:
    """Run until a signal comes (True), or until a setting proves wrong (False)."""
    start_logging()
    Store(settings.store).close()  # no connection may be open across a fork
    bells = new_bells()
    services: dict[str, Service] = {"listener": partial(listen, settings, bells)}
    services |= {lane.name: partial(work, lane, settings, bells) for lane in lanes(settings)}
    running: dict[str, multiprocessing.Process] = {}
    with sole_bot(settings.store):
        _release_jobs(settings, None)
        try:
            _interrupt_on_stop()
            _keep_running(services, running, settings)
            return False
        except KeyboardInterrupt:
            return True
        finally:
            _stop(running.values())


def _keep_running(
    services: dict[str, Service], running: dict[str, multiprocessing.Process], settings: Settings
) -> None:
    pause = 0.0
    while True:
        for name in [name for name in services if name not in running]:
            process = multiprocessing.Process(target=_serve, args=(services[name],), name=name)
            process.start()
            running[name] = process
            log.info("Started the %s process, pid %d", name, process.pid)
        started = time.monotonic()
        ended = wait([process.sentinel for process in running.values()])
        for process in [process for process in running.values() if process.sentinel in ended]:
            _reap(running.pop(process.name))
            if process.exitcode == os.EX_CONFIG:
                return
            log.warning("The %s process ended with %s. Restarting.", process.name, process.exitcode)
            _release_jobs(settings, process.name)
        ran_well = time.monotonic() - started > MAX_PAUSE_SECONDS
        pause = 0 if ran_well else min(2 * pause + 0.1, MAX_PAUSE_SECONDS)
        time.sleep(pause)


def _release_jobs(settings: Settings, crashed_worker: str | None) -> None:
    """Only a worker's own death counts against its job. A restart of the whole bot does not."""
    with Store(settings.store) as store:
        jobs.release(store, crashed_worker, crashed=crashed_worker is not None)


def _interrupt_on_stop() -> None:
    def interrupt(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: None)  # a second signal must not cut the stop short
        raise KeyboardInterrupt

    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, interrupt)


def _stop(processes: Iterable[multiprocessing.Process]) -> None:
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        _reap(process)
    log.info("Stopped. Unfinished jobs resume at the next start.")


def _reap(process: multiprocessing.Process) -> None:
    """End a process, and any of its own that share its group."""
    assert process.pid
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()


def _serve(service: Service) -> None:
    """The body of each child process."""
    try:
        os.setpgrp()
        _interrupt_on_stop()
        start_logging()
        threading.Thread(target=_die_with_parent, daemon=True).start()
        service()
    except KeyboardInterrupt:
        return
    except ReqcostError as error:
        log.error("%s", error)
        sys.exit(os.EX_CONFIG)
    except TryLaterError as error:
        log.warning("Slack cannot be reached: %s", error.cause)
    except Exception:
        log.exception("Unexpected error")
    sys.exit(1)


def _die_with_parent() -> None:
    """After a SIGKILL, no worker may live on to run a job beside the next bot's."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.killpg(0, signal.SIGKILL)
