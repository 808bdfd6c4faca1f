"""Commands that help a person check the register."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk
from reqcore.render import review as content
from reqcore.render.comparison import compared
from reqcore.usecases import bids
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
    """List what to check after the checklist, the most telling first."""
    queue = use.queue(desk, bid)
    answer = content.doubts(queue, 0, limit, quotes=1)
    cards = (*content.instructions(queue.analysis), *answer.items)
    how = "Answer with confirm, reject, edit or merge." * bool(cards)
    output.answer(replace(answer, items=cards, notes=(*answer.notes, how)))


@click.command()
@click.argument("words", nargs=-1, required=True)
@bid_option
@click.option("--limit", type=COUNT, default=20, show_default=True, help="How many to print.")
@pass_desk
def search(desk: Desk, words: Sequence[str], bid: str, limit: int) -> None:
    """Search the contract, for a duty that was missed."""
    analysis, text = bids.show(desk, bid), " ".join(words)
    output.answer(content.hits(analysis, text, search_contract(desk, analysis.bid.id, text, limit)))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@bid_option
@pass_desk
def compare(desk: Desk, file: Path, bid: str) -> None:
    """Compare the register with the team's own list, in CSV or XLSX."""
    analysis, theirs = bids.show(desk, bid), source(file)
    comparison = compare_list(desk, analysis.bid.id, theirs)
    output.answer(compared(analysis, theirs.name, comparison))
