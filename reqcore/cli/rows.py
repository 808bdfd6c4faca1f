"""`rows`: the register, or some rows in full."""

from collections.abc import Sequence

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk, revision_option
from reqcore.inputs.row_filters import ORDERS, STATES, parse_selection
from reqcore.register.lookup import find_row
from reqcore.render.rows import in_full, register
from reqcore.text import listed
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk


@click.command()
@click.argument("chosen", nargs=-1, metavar="[ROW]...")
@click.option(
    "--only",
    "--kind",
    "--type",
    "--frequency",
    "filters",
    multiple=True,
    metavar="WORDS",
    help=f"A kind, type, frequency or word of the name, or {listed(list(STATES), last='or')}.",
)
@click.option(
    "--sort",
    type=click.Choice(ORDERS, case_sensitive=False),
    default="cost",
    show_default=True,
    help="The order.",
)
@bid_option
@revision_option
@pass_desk
def rows(
    desk: Desk,
    chosen: Sequence[str],
    filters: Sequence[str],
    sort: str,
    bid: str,
    revision: int | None,
) -> None:
    """Print the register, or some rows with their fields and citations."""
    if chosen and filters:
        raise click.UsageError("Name rows or give filters, but not both.")
    analysis = bids.show(desk, bid, revision)
    found = [find_row(analysis.deliverables, ref) for ref in chosen]
    selection = parse_selection(filters, sort)
    output.answer(in_full(analysis, found) if found else register(analysis, selection))
