"""Commands about keeping bids, and the store that holds them."""

from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, pass_desk, pass_store
from reqcore.store.bids import count_by_channel
from reqcore.store.database import Store
from reqcore.text import plural
from reqcore.usecases import bids, keeping
from reqcore.usecases.desk import Desk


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
@click.option("--yes", is_flag=True, help="Do not ask first.")
@pass_desk
def delete(desk: Desk, bid: str, yes: bool) -> None:
    """Remove a bid's files, text and figures for good."""
    if not bid.strip():  # an unset shell variable must not mean the latest bid
        raise click.UsageError("Name the bid to delete.")
    found = bids.find(desk, bid)
    what = f"{found.name} ({found.id})"
    if not yes:
        locked = ", which is locked as submitted," * found.locked
        click.confirm(f"Delete {what}{locked} and all its revisions?", abort=True, err=True)
    bids.delete(desk, found.id)
    output.say(f"Deleted {what}.")


@click.command()
@pass_store
def channels(store: Store) -> None:
    """List the channels that have bids, as --channel takes them."""
    counts = count_by_channel(store).items()
    lines = ((f"{it.workspace}/{it.id}".lstrip("/"), count) for it, count in counts)
    output.table(("Channel", "Bids"), lines)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@pass_store
def backup(store: Store, file: Path) -> None:
    """Copy the store to a new file. The bot may keep running."""
    store.backup(file)
    output.warn(f"Wrote {file}")


@click.command()
@click.option(
    "--days",
    type=float,
    default=keeping.KEEP_DAYS,
    envvar="REQCOST_KEEP_DAYS",
    help=f"Keep files for this long.  [default: $REQCOST_KEEP_DAYS, else {keeping.KEEP_DAYS}]",
)
@pass_store
def expire(store: Store, days: float) -> None:
    """Remove the original files that are past their time. Their bids stay."""
    output.say(f"Removed {plural(keeping.expire_originals(store, days), 'original file')}.")
