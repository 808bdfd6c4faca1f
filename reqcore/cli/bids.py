"""Commands about a stored bid as a whole."""

from collections.abc import Sequence

import click

from reqcore.cli import output
from reqcore.cli.options import (
    bid_option,
    json_option,
    pass_desk,
    revision_option,
    yes_option,
)
from reqcore.inputs.percentiles import split_percentiles
from reqcore.render import bids as content
from reqcore.render import summary
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk, refuse_locked, tidied


@click.command("list")
@pass_desk
def list_bids(desk: Desk) -> None:
    """List the bids, latest first."""
    output.answer(content.listing(bids.listing(desk)))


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
    percents, named = split_percentiles(" ".join(words))
    if not percents:
        raise click.UsageError("Give a percentile, such as P90 or 97.5.")
    output.answer(summary.percentiles(bids.show(desk, bid or named, revision), percents))


@click.command()
@bid_option
@click.option("--details", is_flag=True, help="Also print what each revision did.")
@pass_desk
def history(desk: Desk, bid: str, details: bool) -> None:
    """List a bid's revisions, with who made each."""
    analysis = bids.show(desk, bid)
    output.answer(content.history(analysis, bids.history(desk, analysis.bid.id), details))


@click.command()
@click.argument("name")
@bid_option
@pass_desk
def rename(desk: Desk, name: str, bid: str) -> None:
    """Give a bid another name."""
    output.changed(bids.rename(desk, bid, name))


@click.command()
@bid_option
@pass_desk
def lock(desk: Desk, bid: str) -> None:
    """Keep a bid as submitted, and refuse changes to it."""
    output.changed(bids.lock(desk, bid))


@click.command()
@bid_option
@pass_desk
def unlock(desk: Desk, bid: str) -> None:
    """Allow changes again. The locked revision is still kept."""
    output.changed(bids.unlock(desk, bid))


@click.command()
@click.argument("bid")
@yes_option
@pass_desk
def delete(desk: Desk, bid: str, yes: bool) -> None:
    """Remove a bid's files, text and figures for good."""
    if not tidied(bid):  # an unset shell variable must not mean the latest bid
        raise click.UsageError("Name the bid to delete.")
    found = bids.find(desk, bid)
    what = f"{found.name} ({found.id})"
    refuse_locked(found)
    output.confirm(f"Delete {what} and all its revisions?", yes)
    bids.delete(desk, found.id)
    output.say(f"Deleted {what}.")
