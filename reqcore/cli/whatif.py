"""Commands that price changes to the contract, and make or propose them."""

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
@click.option("--apply", is_flag=True, help="Make the change in the bid.")
@click.option("--propose", is_flag=True, help="Put it in the client's copy; the price stays.")
@click.option("--as", "wording", metavar="TEXT", help="The proposal in your words.")
@click.option("--reason", metavar="TEXT", help="Why the client should agree.")
@bid_option
@pass_desk
def whatif(
    desk: Desk,
    words: Sequence[str],
    apply: bool,
    propose: bool,
    wording: str | None,
    reason: str | None,
    bid: str,
) -> None:
    """Price a change, and perhaps apply or propose it.

    CHANGE is "drop R3", "merge R3 into R5", "R3 monthly", "R3 45 minutes", "move R3 to clerk",
    "add daily report", "rate 95" or "extend 3 months". Join several with "and".
    """
    text = " ".join(words)
    if apply and propose:
        raise click.UsageError("Give --apply or --propose, not both.")
    if (wording or reason) and not propose:
        raise click.UsageError("--as and --reason go with --propose.")
    if apply:
        output.changed(use.apply(desk, bid, text))
    elif propose:
        output.changed(use.propose(desk, bid, text, wording, reason))
    else:
        analysis = bids.show(desk, bid)
        output.answer(content.saving(analysis, use.price_changes(analysis, text)))


@click.command()
@bid_option
@pass_desk
def concessions(desk: Desk, bid: str) -> None:
    """List the ten concessions that would save most."""
    analysis = bids.show(desk, bid)
    output.answer(content.concessions(analysis, analysis.estimate.concessions))


@click.command()
@click.option("--withdraw", metavar="ID", multiple=True, help="Take one out, such as P1.")
@bid_option
@pass_desk
def proposals(desk: Desk, withdraw: Sequence[str], bid: str) -> None:
    """List what the client's copy proposes."""
    if withdraw:
        output.changed(use.withdraw(desk, bid, " ".join(withdraw)))
    else:
        output.answer(content.proposals(bids.show(desk, bid)))
