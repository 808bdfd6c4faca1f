"""The original files: getting them back, and letting them expire."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path, PurePosixPath

from reqcore.model.errors import InvalidInputError
from reqcore.read.scratch import scratch_folder
from reqcore.store import bids, originals
from reqcore.store.database import Store
from reqcore.usecases.desk import Desk, NotFoundError, find

KEEP_DAYS = 30
_DAY_SECONDS = 24 * 3600


def keep_days(environment: Mapping[str, str] = os.environ) -> float:
    text = environment.get("REQCOST_KEEP_DAYS", "").strip() or str(KEEP_DAYS)
    if not re.fullmatch(r"\d+(\.\d+)?", text):
        raise InvalidInputError("REQCOST_KEEP_DAYS should be a number of days, such as 30.")
    return float(text)


def expire_originals(store: Store, days: float = KEEP_DAYS, workspace: str | None = None) -> int:
    """Remove the files sent more than `days` ago, in one workspace or in all. Their bids stay."""
    if not days >= 0:
        raise InvalidInputError(f"{days:g} is no number of days. Give 0 or more.")
    removed = originals.remove_before(store, time.time() - days * _DAY_SECONDS, workspace)
    if removed or workspace is None:  # a full round also ends a scrub that a backup held up
        store.scrub()
    return removed


def save_originals(desk: Desk, bid: str, folder: Path) -> list[Path]:
    """Write all of them or none, and over nothing."""
    found = find(desk, bid)
    stored = originals.listed(desk.store, *bids.with_moved(desk.store, found.id))
    if not stored:
        raise NotFoundError(f"The original files of {found.name} are no longer kept.")
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    with scratch_folder(folder) as scratch:
        for original in stored:
            with (scratch / str(original.id)).open("wb") as file:
                file.writelines(originals.pieces(desk.store, original))
        for original in stored:
            free = next(it for it in _names(folder, original.name) if not os.path.lexists(it))
            paths.append((scratch / str(original.id)).rename(free))
    return paths


def _names(folder: Path, name: str) -> Iterator[Path]:
    """Paths inside the folder, whatever the sender called the file."""
    plain = PurePosixPath(PurePosixPath(name.replace("\\", "/")).name.lstrip(".") or "file")
    yield folder / plain
    yield from (folder / f"{plain.stem} ({number}){plain.suffix}" for number in count(2))
