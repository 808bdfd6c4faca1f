"""Commands that correct a register."""

from collections.abc import Mapping, Sequence

import click

from reqcore.cli import output
from reqcore.cli.options import Command, bid_option, pass_desk
from reqcore.inputs.edits import HOURS, KEYS
from reqcore.usecases import corrections
from reqcore.usecases import undo as use
from reqcore.usecases.desk import Desk

refs_argument = click.argument("refs", nargs=-1, required=True, metavar="REF...")


def field_options(command: Command) -> Command:
    for key, field in reversed(KEYS.items()):
        about = "The same as --minutes, in hours." if key == HOURS else field.help
        command = click.option(f"--{key}", help=about)(command)
    return command


@click.command()
@refs_argument
@bid_option
@pass_desk
def confirm(desk: Desk, refs: Sequence[str], bid: str) -> None:
    """Confirm rows, possible findings or an addendum's instructions."""
    output.changed(corrections.confirm(desk, bid, *refs))


@click.command()
@refs_argument
@bid_option
@pass_desk
def reject(desk: Desk, refs: Sequence[str], bid: str) -> None:
    """Reject rows, single statements or an addendum's instructions."""
    output.changed(corrections.reject(desk, bid, *refs))


@click.command()
@click.argument("row")
@field_options
@bid_option
@pass_desk
def edit(desk: Desk, row: str, bid: str, **fields: str | None) -> None:
    """Change a row's fields. "none" empties one."""
    if not (values := _given(fields)):
        raise click.UsageError("Give a field to change, such as --frequency weekly.")
    output.changed(corrections.edit(desk, bid, row, values))


@click.command()
@click.argument("rows", nargs=-1, required=True, metavar="ROW ROW...")
@bid_option
@pass_desk
def merge(desk: Desk, rows: Sequence[str], bid: str) -> None:
    """Merge rows into the first."""
    output.changed(corrections.merge(desk, bid, rows))


@click.command()
@click.argument("row")
@click.argument("citations", nargs=-1, required=True, type=int, metavar="NUMBER...")
@click.option("--name", default="", help="The new row's name.")
@bid_option
@pass_desk
def split(desk: Desk, row: str, citations: Sequence[int], name: str, bid: str) -> None:
    """Move citations, as `rows ROW` numbers them, to a row of their own."""
    output.changed(corrections.split(desk, bid, row, citations, name))


@click.command()
@click.argument("ref", default="")
@field_options
@bid_option
@pass_desk
def add(desk: Desk, ref: str, bid: str, **fields: str | None) -> None:
    """Add a duty that was missed.

    REF comes from `search`. Without one, give --name and --frequency.
    """
    output.changed(corrections.add(desk, bid, ref, _given(fields)))


@click.command()
@click.argument("revision", type=int, required=False)
@bid_option
@pass_desk
def undo(desk: Desk, revision: int | None, bid: str) -> None:
    """Take back a revision, by default your latest. Later ones stay."""
    output.changed(use.undo(desk, bid, revision))


def _given(fields: Mapping[str, str | None]) -> dict[str, str]:
    return {name.replace("_", "-"): text for name, text in fields.items() if text is not None}
