"""Writing a bid's exports into a folder."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.read.files import Source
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
    """Each file appears whole or not at all, in place of any older one."""
    exports = export_all(analysis, names)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in exports.items():
        partial = folder / f".{name}.{os.getpid()}"
        try:
            partial.write_bytes(data)
            partial.replace(folder / name)
        finally:
            partial.unlink(missing_ok=True)
    return [folder / name for name in exports]
