"""Reads pages on a Dask cluster that shares no disk with this machine."""

import asyncio
import importlib
import logging
import time
import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reqcore.hosts import is_loopback
from reqcore.model.errors import InvalidInputError
from reqcore.read import limits
from reqcore.read.workers.pool import POOL, WorkerOutcome, WorkerTask

_EXCERPT = "reqcore.read.workers.page_tasks:excerpt"
_ENCRYPTED = ("tls", "wss")
_CONNECT_SECONDS = 10
_MOST_IN_FLIGHT = 128

log = logging.getLogger(__name__)


class Cluster:
    """Takes the same page tasks as the pool. A task that the cluster loses is run here."""

    def __init__(self, address: str) -> None:
        self._client = _connect(address)
        # Two tasks for each of its threads keep it busy, and bound the excerpts held in memory.
        threads = sum(self._client.nthreads().values())
        self._senders = ThreadPoolExecutor(min(2 * threads, _MOST_IN_FLIGHT) or 1)

    def submit(self, lane: object, task: WorkerTask) -> Future[WorkerOutcome]:
        return self._senders.submit(self._run, lane, task)

    def close(self) -> None:
        self._senders.shutdown(wait=False, cancel_futures=True)
        self._client.close()

    def _run(self, lane: object, task: WorkerTask) -> WorkerOutcome:
        path, numbers = task.arguments
        excerpt = POOL.submit(
            lane, WorkerTask(_EXCERPT, (path, numbers), limits.PAGE_SECONDS)
        ).result()
        if not excerpt.fault and excerpt.results[0]:
            try:
                return self._run_there(replace(task, arguments=(excerpt.results[0], numbers)))
            except Exception as error:
                log.warning("The cluster did not read some pages (%r). Reading them here.", error)
        return POOL.submit(lane, task).result()

    def _run_there(self, task: WorkerTask) -> WorkerOutcome:
        deadline = time.monotonic() + 2 * task.seconds * len(task.arguments[1])
        future = self._client.submit(run_on_worker, task, key=f"pages-{uuid.uuid4().hex}")
        try:
            while self._is_staffed() and time.monotonic() < deadline:
                with suppress(TimeoutError):
                    outcome: WorkerOutcome = future.result(timeout=2)
                    return outcome
            raise TimeoutError("no worker answered")
        finally:
            future.release()

    def _is_staffed(self) -> bool:
        return self._client.status == "running" and bool(self._client.nthreads())


def run_on_worker(task: WorkerTask) -> WorkerOutcome:
    """Dask's workers are threaded, which PDFium cannot bear, so each has a pool of its own."""
    return POOL.submit(None, task).result()


def _connect(address: str) -> Any:
    try:
        dask = importlib.import_module("distributed")
    except ImportError:
        raise InvalidInputError(
            "REQCOST_CLUSTER is set, but Dask is not installed. "
            "Run pip install '.[cluster]' in reqcost's folder, or unset it."
        ) from None

    async def knock() -> None:
        security = dask.Security().get_connection_args("client")
        await (await dask.comm.connect(address, _CONNECT_SECONDS, **security)).close()

    try:
        scheme, place = dask.comm.parse_address(address)
        if scheme not in _ENCRYPTED and not is_loopback(dask.comm.parse_host_port(place, 0)[0]):
            raise InvalidInputError(
                f"REQCOST_CLUSTER names {address}, to which contracts would travel unencrypted. "
                "Give a tls:// address, or one on this machine."
            )
        # A Client that fails on a bad setting hangs when it is collected, so try the address
        # first, on a thread that has no event loop of the caller's.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, knock()).result()
        return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        cause = str(error).partition("\n")[0]
        raise InvalidInputError(
            f"No Dask scheduler answers at {address} ({cause}). "
            "Correct REQCOST_CLUSTER or Dask's TLS settings, or unset it."
        ) from error
