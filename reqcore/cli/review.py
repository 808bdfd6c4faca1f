"""Commands that help a person check the register."""

from collections.abc import Sequence
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk
from reqcore.render.formats import money, percent
from reqcore.text import plural
from reqcore.usecases import review as use
from reqcore.usecases.analyze import source
from reqcore.usecases.compare import compare_list
from reqcore.usecases.desk import Desk
from reqcore.usecases.search import search_contract

COUNT = click.IntRange(min=1)


@click.command()
@bid_option
@click.option("--limit", type=COUNT, default=10, show_default=True, help="How many to print.")
@pass_desk
def review(desk: Desk, bid: str, limit: int) -> None:
    """List what to check, costliest doubt first."""
    queue = use.queue(desk, bid)
    analysis, currency = queue.analysis, queue.analysis.estimate.currency
    enough = " That is enough to bid on." * queue.enough
    output.say(output.heading(analysis))
    output.say(f"{percent(queue.reviewed)} of the cost has been reviewed.{enough}")
    for amendment in analysis.amendments:
        if amendment.accepted is None:
            output.say("", amendment)
            output.quote(amendment.citation)
    for correction in analysis.unmatched:
        output.say("", f"No longer matches a duty: {correction.summary} ({correction.author})")
    for doubt in queue.doubts[:limit]:
        often = f", {doubt.row.frequency.value}" if doubt.row else ""
        figures = f"{money(doubt.cost, currency)}, give or take {money(doubt.swing, currency)}"
        output.say("", f"{doubt.ref} {doubt.name}{often}: {figures}")
        output.say(*(f"    - {reason}" for reason in doubt.reasons))
        if doubt.citation:
            output.quote(doubt.citation)
    if len(queue.doubts) > limit:
        output.say("", f"{len(queue.doubts) - limit:,} more. Answer with confirm, reject or edit.")


@click.command()
@click.argument("words", nargs=-1, required=True)
@bid_option
@click.option("--limit", type=COUNT, default=20, show_default=True, help="How many to print.")
@pass_desk
def search(desk: Desk, words: Sequence[str], bid: str, limit: int) -> None:
    """Search the contract, for a duty that was missed."""
    hits = search_contract(desk, bid, " ".join(words), limit)
    for hit in hits:
        output.say(hit.ref + f"  in row {hit.row}" * bool(hit.row))
        output.quote(hit.citation)
    if not hits:
        output.warn("No statement has all those words.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@bid_option
@pass_desk
def compare(desk: Desk, file: Path, bid: str) -> None:
    """Compare the register with the team's own list, in CSV or XLSX."""
    comparison = compare_list(desk, bid, source(file))
    sections = {
        "Only in your list": comparison.only_theirs,
        "Only in the register": [f"{row.id} {row.name}" for row in comparison.only_ours],
        "In both": [f"{name} = {row.id} {row.name}" for name, row in comparison.matched],
    }
    for title, lines in sections.items():
        output.say(f"{title}: {plural(len(lines), 'row')}", *(f"  {line}" for line in lines))
