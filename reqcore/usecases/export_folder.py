"""Writing a bid's exports into a folder."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path

import msgspec

from reqcore.model.award import Tracked
from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.read.scratch import scratch_folder
from reqcore.read.sources import Source
from reqcore.render.exports import CHART_NAMES, FILE_NAMES, export_all
from reqcore.render.marks import is_unedited_export

MANY_ROWS = 300  # from here on, a worker saves more time than it takes to start
_WITH_CHARTS = ("register.docx", *CHART_NAMES)
_WORKER_SECONDS = 300


def check_folder(folder: Path, inputs: Sequence[Source]) -> None:
    """Refuse, before the long work, a folder that cannot be written or that holds the input."""
    existing = next(it for it in (folder.absolute(), *folder.absolute().parents) if it.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)):
        raise InvalidInputError(f"{folder} cannot be written. Name another folder.")
    targets = {(folder / name).resolve() for name in FILE_NAMES}
    for file in inputs:
        if file.path.resolve() in targets:
            raise InvalidInputError(f"{file.name} would be overwritten. Name another folder.")


def write_exports(
    analysis: Analysis,
    folder: Path,
    names: Iterable[str] = FILE_NAMES,
    tracked: Tracked | None = None,
) -> list[Path]:
    """All are written before any takes an older one's place, so the folder never mixes the two."""
    exports = _rendered(analysis, list(names), tracked)
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder) as scratch:
        for name, data in exports.items():
            (scratch / name).write_bytes(data)
        paths = {name: _free_path(folder / name) for name in exports}
        for path in paths.values():
            path.unlink(missing_ok=True)
        for name, path in paths.items():
            (scratch / name).replace(path)
    return list(paths.values())


def _rendered(analysis: Analysis, names: list[str], tracked: Tracked | None) -> dict[str, bytes]:
    """A worker makes a large bid's other files while this process draws the charts."""
    own = [it for it in names if it in _WITH_CHARTS]
    others = [it for it in names if it not in own]
    if not (own and others and len(analysis.deliverables) >= MANY_ROWS):
        return export_all(analysis, names, tracked)
    from reqcore.read.workers.pool import POOL, WorkerTask

    arguments = msgspec.json.encode(analysis), others, tracked
    made = POOL.submit(None, WorkerTask(f"{__name__}:_in_worker", arguments, _WORKER_SECONDS))
    exports = export_all(analysis, own, tracked)
    # Whatever failed there fails again here, where its error can be told.
    [theirs] = made.result().results or [export_all(analysis, others, tracked)]
    return {name: (exports | theirs)[name] for name in names}


def _in_worker(
    analysis: bytes, names: list[str], tracked: Tracked | None
) -> Iterator[dict[str, bytes]]:
    yield export_all(msgspec.json.decode(analysis, type=Analysis), names, tracked)


def _free_path(wanted: Path) -> Path:
    """Only an export that nobody has edited gives way. Beside any other file comes "name-2"."""
    paths = chain([wanted], (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2)))
    return next(path for path in paths if not path.exists() or is_unedited_export(path))


def describe_written(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        wanted = re.sub(r"-\d+(?=\.)", "", path.name)
        spared = f", since {wanted} may hold someone's edits" if wanted != path.name else ""
        yield f"Wrote {path}{spared}"


def check_target(target: Path | None, *inputs: Path) -> None:
    """Refuse, before the long work, a file that cannot be written or that is an input."""
    if target:
        check_folder(target.parent, ())
        if target.resolve() in {path.resolve() for path in inputs}:
            raise InvalidInputError(f"{target} would be overwritten. Name another file.")
