"""`rows`: the register, or some rows in full."""

from collections.abc import Sequence

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.register.fields import as_typed
from reqcore.register.lookup import find_row
from reqcore.render.formats import hours, money, three_point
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
    output.say(output.heading(analysis))
    for row in found:
        _row(analysis, row)
    if not found:
        estimate = analysis.estimate
        counted = {row.id for row in estimate.headline_rows}
        lines = (
            (
                row.id,
                row.frequency,
                hours(row.hours),
                money(row.cost, estimate.currency),
                "yes" if row.id in counted else "no",
                row.name,
            )
            for row in estimate.rows
        )
        output.table(("Row", "Frequency", "Mean hours", "Mean cost", "In price", "Name"), lines)


def _row(analysis: Analysis, row: Deliverable) -> None:
    priced = analysis.estimate.rows[analysis.deliverables.index(row)]
    output.say("", f"{row.id} {row.name}" + " (confirmed)" * row.confirmed)
    output.say(*(f"  {key}: {it}" for key, it in as_typed(row).items() if it and key != "name"))
    output.say(
        f"  priced at {three_point(priced.count)} times {three_point(priced.minutes)} minutes: "
        f"{hours(priced.hours)}, {money(priced.cost, analysis.estimate.currency)} on average",
        f"  basis: {priced.basis}",
    )
    for number, finding in enumerate(row.findings, 1):
        output.quote(finding.citation, f"  {number}. ")
