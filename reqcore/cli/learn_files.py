"""Where the `learn` commands put what they make."""

import codecs
from pathlib import Path

import click

from reqcore.cli.output import warn
from reqcore.model.errors import InvalidInputError
from reqcore.usecases.export import check_folder

NEW_FILE = click.Path(path_type=Path, dir_okay=False)

out_file_option = click.option(
    "--out", type=NEW_FILE, help="A .csv or .xlsx to write.  [default: CSV on standard output]"
)


def check_target(target: Path | None, *inputs: Path) -> None:
    """Refuse, before the long work, a file that cannot be written or that is an input."""
    if target:
        check_folder(target.parent, ())
        if target.resolve() in {path.resolve() for path in inputs}:
            raise InvalidInputError(f"{target} would be overwritten. Name another file.")


def deliver(target: Path | None, data: bytes) -> None:
    if target:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        warn(f"Wrote {target}")
    else:
        click.echo(data.removeprefix(codecs.BOM_UTF8), nl=False)
