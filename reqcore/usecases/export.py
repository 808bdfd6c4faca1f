"""Writing a bid's exports into a folder."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.read.files import Source
from reqcore.read.scratch import scratch_folder
from reqcore.render.exports import FILE_NAMES, export_all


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
    analysis: Analysis, folder: Path, names: Iterable[str] = FILE_NAMES
) -> list[Path]:
    """All are written before any takes an older one's place, so the folder never mixes the two."""
    exports = export_all(analysis, names)
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder) as scratch:
        for name, data in exports.items():
            (scratch / name).write_bytes(data)
        for name in exports:
            (folder / name).unlink(missing_ok=True)
        for name in exports:
            (scratch / name).replace(folder / name)
    return [folder / name for name in exports]
