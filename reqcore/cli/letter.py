"""`qualifications` and `requests`: what the tender says in words."""

from collections.abc import Sequence

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk
from reqcore.model.bids import Purpose
from reqcore.render.letter import listing
from reqcore.usecases import bids, letter
from reqcore.usecases.desk import Desk

Rewording = tuple[str, str] | None

reword_option = click.option(
    "--reword", nargs=2, metavar="ID WORDS", help="Put one in, in your own words."
)


@click.command()
@click.option("--strike", multiple=True, metavar="ID", help="Take one out, such as Q2.")
@click.option("--keep", multiple=True, metavar="ID", help="Put a struck one back.")
@reword_option
@bid_option
@pass_desk
def qualifications(
    desk: Desk, strike: Sequence[str], keep: Sequence[str], reword: Rewording, bid: str
) -> None:
    """List, strike or reword the bid's qualifications."""
    _settle(desk, bid, Purpose.QUALIFICATION, strike, keep, reword)


@click.command()
@click.option("--choose", multiple=True, metavar="ID", help="Put one in, such as C2.")
@click.option("--withdraw", multiple=True, metavar="ID", help="Take a chosen one out.")
@reword_option
@bid_option
@pass_desk
def requests(
    desk: Desk, choose: Sequence[str], withdraw: Sequence[str], reword: Rewording, bid: str
) -> None:
    """List, choose or reword the questions and requests for the client's copy."""
    _settle(desk, bid, Purpose.REQUEST, withdraw, choose, reword)


def _settle(
    desk: Desk, bid: str, purpose: Purpose, out: Sequence[str], put: Sequence[str], new: Rewording
) -> None:
    analysis = bids.show(desk, bid)
    for ref in (*out, *put, *(new or ())[:1]):  # so that a slip in one changes none
        letter.find_point(analysis, purpose, ref)
    for refs, included in ((out, False), (put, True)):
        if refs:
            analysis = letter.decide(desk, analysis.bid.id, purpose, refs, included).analysis
    if new:
        analysis = letter.reword(desk, analysis.bid.id, purpose, *new).analysis
    output.answer(listing(analysis, purpose))
