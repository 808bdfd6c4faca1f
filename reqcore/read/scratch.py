"""Folders for work in progress. They hold contracts, so not even a kill may leave one for good."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reqcore.model.errors import ReqcostError

_PREFIX = ".reqcost-work-"
_LEAST_FREE_BYTES = 32 * 2**20  # LibreOffice and Tesseract delete what they wrote when they fail


class DiskFullError(ReqcostError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"The disk that holds {folder} is full, so the files cannot be read. "
            "Free some space, or set TMPDIR to a folder on another disk."
        )


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder, locked while in use. Those that killed processes left are removed first."""
    parent = parent or Path(tempfile.gettempdir())
    for left in parent.glob(f"{_PREFIX}*"):
        # An empty one may be so new that its owner has not yet locked it.
        with suppress(OSError), _opened(left) as handle:
            if any(left.iterdir()):
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(left)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
    with _opened(folder) as handle:
        try:
            with suppress(OSError):  # a network share has no such locks, and is never swept
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def refuse_if_full(folder: Path) -> None:
    """For after a failure: a program that runs out of room does not say so."""
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise DiskFullError(folder.parent)


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        yield handle
    finally:
        os.close(handle)
