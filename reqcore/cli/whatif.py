"""Commands that price changes to the contract, and store nothing."""

from collections.abc import Sequence

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk
from reqcore.render import whatif as content
from reqcore.usecases import bids
from reqcore.usecases import whatif as use
from reqcore.usecases.desk import Desk


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="CHANGE...")
@bid_option
@pass_desk
def whatif(desk: Desk, words: Sequence[str], bid: str) -> None:
    """Price a change to the contract, and store nothing.

    CHANGE is "drop R3", "merge R3 into R5", "R3 monthly", "move R3 to clerk" or
    "extend 3 months". Join several with "and".
    """
    analysis = bids.show(desk, bid)
    output.answer(content.saving(analysis, use.price_changes(analysis, " ".join(words))))


@click.command()
@bid_option
@pass_desk
def concessions(desk: Desk, bid: str) -> None:
    """List the ten concessions that would save most."""
    analysis = bids.show(desk, bid)
    output.answer(content.concessions(analysis, use.concessions(desk, analysis.bid.id)))
