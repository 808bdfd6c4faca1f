"""Commands that look at a stored bid, and change nothing."""

from collections.abc import Sequence
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import FOLDER, bid_option, json_option, pass_desk
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.render.exports import CHART_NAMES, FILE_NAMES
from reqcore.render.formats import hours, money, three_point
from reqcore.usecases import bids, files, keeping
from reqcore.usecases.desk import Desk
from reqcore.usecases.edits import as_typed
from reqcore.usecases.percentiles import split_percentile
from reqcore.usecases.references import find_row
from reqcore.usecases.wording import describe_revision

revision_option = click.option(
    "--revision", type=click.IntRange(1, 10**9), metavar="N", help="An earlier, locked revision."
)
folder_option = click.option("--out", type=FOLDER, required=True, help="The folder to write to.")


@click.command("list")
@pass_desk
def list_bids(desk: Desk) -> None:
    """List the bids, latest first."""
    listed = [
        (
            bid.id,
            f"{bid.revision}" + " locked" * bid.locked,
            f"{bid.revised_at:%Y-%m-%d}",
            money(price.p50, price.currency),
            money(price.p90, price.currency),
            bid.name,
        )
        for bid, price in bids.listing(desk)
    ]
    output.table(("Bid", "Revision", "Changed", "P50", "P90", "Name"), listed)


@click.command()
@bid_option
@revision_option
@json_option
@pass_desk
def show(desk: Desk, bid: str, revision: int | None, as_json: bool) -> None:
    """Print a bid's summary."""
    output.summary(bids.show(desk, bid, revision), as_json)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="PERCENTILE [BID]")
@bid_option
@revision_option
@pass_desk
def percentile(desk: Desk, words: Sequence[str], bid: str, revision: int | None) -> None:
    """Print the cost and hours at any percentile. `reqcost P90` does the same."""
    from reqcore.render.basis import indicative
    from reqcore.render.summary import percentile_fact

    if not (parsed := split_percentile(" ".join(words))):
        raise click.UsageError("Give a percentile, such as P90 or 97.5.")
    analysis = bids.show(desk, bid or parsed[1], revision)
    output.say(output.heading(analysis), "  ".join(percentile_fact(analysis, parsed[0])))
    output.say(*filter(None, [indicative(analysis.estimate)]))


@click.command()
@click.argument("chosen", nargs=-1, metavar="[ROW]...")
@bid_option
@pass_desk
def rows(desk: Desk, chosen: Sequence[str], bid: str) -> None:
    """Print the register, or some rows with their fields and citations."""
    analysis = bids.show(desk, bid)
    found = [find_row(analysis, ref) for ref in chosen]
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


@click.command()
@bid_option
@click.option("--details", is_flag=True, help="Also print what each revision did.")
@pass_desk
def history(desk: Desk, bid: str, details: bool) -> None:
    """List a bid's revisions, with who made each."""
    for it in bids.history(desk, bid):
        output.say(f"{it.number:>3}  {it.at:%Y-%m-%d %H:%M} UTC  {it.author}  {it.summary}")
        if details:
            output.say(*(f"       {line}" for line in describe_revision(it, limit=None)))


@click.command()
@click.argument(
    "names",
    nargs=-1,
    type=click.Choice(dict.fromkeys(FILE_NAMES + CHART_NAMES)),
    metavar="[NAME]...",
)
@bid_option
@revision_option
@folder_option
@pass_desk
def export(desk: Desk, names: Sequence[str], bid: str, revision: int | None, out: Path) -> None:
    """Write the Word registers, the workbook and the chart.

    NAME is register.docx, register-client.docx, register.xlsx, cost.png (these four by default),
    deliverables.png, roles.png or tornado.png.
    """
    written = files.write_exports(bids.show(desk, bid, revision), out, names or FILE_NAMES)
    output.warn(*(f"Wrote {path}" for path in written))


@click.command()
@bid_option
@folder_option
@pass_desk
def originals(desk: Desk, bid: str, out: Path) -> None:
    """Write the files as they were sent, unless they have expired."""
    output.warn(*(f"Wrote {path}" for path in keeping.save_originals(desk, bid, out)))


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
