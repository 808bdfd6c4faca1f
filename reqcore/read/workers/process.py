"""A worker process. It runs generators by name and sends back each result as it comes.

Its one argument is its scratch folder.
"""

import contextlib
import os
import pickle
import pkgutil
import queue
import resource
import shutil
import signal
import struct
import sys
import threading
import traceback
from typing import Any, BinaryIO

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits

RESULT, DONE, REFUSED, FAILED = range(4)
LENGTH = struct.Struct("!Q")


def serve() -> None:
    # Whatever a library prints must not land among the results.
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with contextlib.suppress(ValueError):  # the limit is lower already, or macOS refuses it
        resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_WORKER_BYTES, limits.MAX_WORKER_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    tasks: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()
    while True:
        name, arguments = tasks.get()
        try:
            for result in pkgutil.resolve_name(name)(*arguments):
                _send(results, RESULT, result)
        except UnreadableFileError as refusal:
            _send(results, REFUSED, str(refusal))
        except Exception:
            _send(results, FAILED, traceback.format_exc())
        else:
            _send(results, DONE, None)


def _listen(tasks: "queue.SimpleQueue[Any]") -> None:
    """The pipe closes however the parent ends, and this process and its Tesseract end with it."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
        os.killpg(os.getpid(), signal.SIGKILL)


def _send(results: BinaryIO, kind: int, value: object) -> None:
    message = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
    results.write(LENGTH.pack(len(message)) + message)
    results.flush()


if __name__ == "__main__":
    serve()
