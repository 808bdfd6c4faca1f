"""Commands about the store, for its administrator."""

from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import pass_store
from reqcore.store.bids import count_by_channel
from reqcore.store.database import Store
from reqcore.text import plural
from reqcore.usecases.originals import KEEP_DAYS, expire_originals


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
    default=KEEP_DAYS,
    envvar="REQCOST_KEEP_DAYS",
    help=f"Keep files for this long.  [default: $REQCOST_KEEP_DAYS, else {KEEP_DAYS}]",
)
@pass_store
def expire(store: Store, days: float) -> None:
    """Remove the original files that are past their time. Their bids stay."""
    output.say(f"Removed {plural(expire_originals(store, days), 'original file')}.")
