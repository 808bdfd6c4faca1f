"""`rows`: the register, or some rows in full."""

from collections.abc import Sequence

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk
from reqcore.register.lookup import find_row
from reqcore.render.rows import in_full, register
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk


@click.command()
@click.argument("chosen", nargs=-1, metavar="[ROW]...")
@bid_option
@pass_desk
def rows(desk: Desk, chosen: Sequence[str], bid: str) -> None:
    """Print the register, or some rows with their fields and citations."""
    analysis = bids.show(desk, bid)
    found = [find_row(analysis.deliverables, ref) for ref in chosen]
    output.answer(in_full(analysis, found) if found else register(analysis))
