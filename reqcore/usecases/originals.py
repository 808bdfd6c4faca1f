"""The original files: getting them back, and letting them expire."""

import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePosixPath

from reqcore.model.errors import InvalidInputError
from reqcore.store import originals
from reqcore.store.database import Store
from reqcore.usecases.desk import Desk, NotFoundError, find

KEEP_DAYS = 30
_DAY_SECONDS = 24 * 3600


def expire_originals(store: Store, days: float = KEEP_DAYS) -> int:
    """Remove the files sent more than `days` ago, in every channel. Their bids stay."""
    if not days >= 0:
        raise InvalidInputError(f"{days:g} is no number of days. Give 0 or more.")
    removed = originals.remove_before(store, time.time() - days * _DAY_SECONDS)
    store.scrub()
    return removed


def save_originals(desk: Desk, bid: str, folder: Path) -> list[Path]:
    found = find(desk, bid)
    stored = originals.listed(desk.store, found.id)
    if not stored:
        raise NotFoundError(f"The original files of {found.name} are no longer kept.")
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for original in stored:
        paths.append(next(it for it in _names(folder, original.name) if not it.exists()))
        with paths[-1].open("xb") as file:
            file.writelines(originals.pieces(desk.store, original))
    return paths


def _names(folder: Path, name: str) -> Iterator[Path]:
    """Paths inside the folder, whatever the sender called the file."""
    plain = PurePosixPath(PurePosixPath(name.replace("\\", "/")).name.lstrip(".") or "file")
    yield folder / plain
    yield from (folder / f"{plain.stem} ({number}){plain.suffix}" for number in count(2))
