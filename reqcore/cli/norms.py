"""The command for a firm's own figures."""

from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import pass_desk
from reqcore.render import norms as content
from reqcore.usecases import norms as use
from reqcore.usecases.analyze import source
from reqcore.usecases.desk import Desk

_ADVICE = (
    f"To change them, write a table with `reqcost norms --out {content.FILE_NAME}`, edit it, and"
    " give it back. `reqcost reprice` brings them into an existing bid."
)


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--from-bid", metavar="BID", help="Take the minutes and roles that you gave in it.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write them as a new XLSX or CSV file to edit, or into a folder.",
)
@pass_desk
def norms(desk: Desk, file: Path | None, from_bid: str | None, out: Path | None) -> None:
    """List or set the channel's own minutes, roles and cost code for each type."""
    if out and out.suffix.lower() not in (".xlsx", ".csv"):
        out /= content.FILE_NAME
    if out and out.exists():  # it may hold edits that were never given back
        raise click.UsageError(f"{out} exists. Name another file, or remove it.")
    before = use.current(desk)
    if file:
        use.import_norms(desk, source(file))
    if from_bid is not None:
        use.save_from_bid(desk, from_bid)
    held = use.current(desk)
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(content.table(held, out.name))
        output.warn(f"Wrote {out}")
    output.answer(content.listing(held, _ADVICE, before))
