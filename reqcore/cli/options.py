"""The options that several commands share."""

import functools
import getpass
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from reqcore.inputs.settings import Located, parse_settings
from reqcore.model.errors import ReqcostError
from reqcore.model.pricing import Assumptions
from reqcore.read.sources import Source
from reqcore.store.database import Store, default_path
from reqcore.usecases.analyze import source, table_bytes
from reqcore.usecases.desk import LOCAL, Desk, channel_named
from reqcore.usecases.originals import expire_originals, keep_days

Command = Callable[..., None]
# Not checked here: a file that cannot be read gets its own line, and the others are still read.
FILE = click.Path(path_type=Path, readable=False)
FOLDER = click.Path(path_type=Path, file_okay=False)
NEW_FILE = click.Path(path_type=Path, dir_okay=False)

bid_option = click.option(
    "--bid", default="", metavar="BID", help="Its id, or part of its name.  [default: the latest]"
)
revision_option = click.option(
    "--revision", type=click.IntRange(1, 10**9), metavar="N", help="An earlier revision."
)
anyway_option = click.option(
    "--anyway", is_flag=True, help="Price even a file that does not read as a contract."
)
local_option = click.option("--local", is_flag=True, help="Do not ask the second reader.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")
out_option = click.option("--out", type=FOLDER, help="Write the registers and the chart here.")
out_file_option = click.option(
    "--out", type=NEW_FILE, help="A .csv or .xlsx to write.  [default: CSV on standard output]"
)


def pass_store(command: Command) -> Command:
    """Open the store, and pass it as the first argument."""

    @click.option(
        "--store",
        type=click.Path(path_type=Path, dir_okay=False),
        help="The store's file.  [default: $REQCOST_STORE, else in your settings folder]",
    )
    @functools.wraps(command)
    def with_store(store: Path | None, **options: Any) -> None:
        with Store(store or default_path()) as opened:
            command(opened, **options)

    return with_store


def pass_desk(command: Command) -> Command:
    """Pass a Desk, for one channel of the store, as the first argument."""

    @pass_store
    @click.option(
        "--channel",
        envvar="REQCOST_CHANNEL",
        default=LOCAL,
        metavar="WORKSPACE/CHANNEL",
        help="A Slack channel, as `channels` lists it.  [default: $REQCOST_CHANNEL, else local]",
    )
    @click.option("--author", help="Recorded with each change.  [default: your login name]")
    @functools.wraps(command)
    def with_desk(store: Store, channel: str, author: str | None, **options: Any) -> None:
        command(Desk(store, channel_named(channel), author or _login()), **options)
        if store.db.conn.total_changes:
            _expire(store)

    return with_desk


def _expire(store: Store) -> None:
    """No bot looks after the local channels. Slack's are left to the bot and its own setting."""
    try:
        expire_originals(store, keep_days(), workspace="")
    except (ReqcostError, sqlite3.OperationalError) as error:  # the command itself has succeeded
        click.echo(f"Older original files were not expired: {error}", err=True)


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return LOCAL


@dataclass(frozen=True, slots=True)
class Given:
    """The assumptions on a command line. Options override the file."""

    file: Source | None
    options: Sequence[str]
    lines: Sequence[str]

    def over(self, base: Assumptions) -> Assumptions:
        return parse_settings(self._located(), base).over(base)

    def as_text(self, base: Assumptions) -> str:
        located = self._located()
        parse_settings(located, base)  # nonsense is refused before any contract is read
        return "\n".join(text for _, text in located)

    def _located(self) -> list[Located]:
        from reqcore.inputs.settings_file import read_settings

        in_file = read_settings(table_bytes(self.file), self.file.name) if self.file else []
        return [*in_file, *(("", text) for text in (*self.options, *self.lines))]


def assumption_options(command: Command) -> Command:
    """Gather the options about assumptions into the argument `given`."""

    @click.option("--months", metavar="N", help="The duration, or a range such as 18-24.")
    @click.option("--working-days", metavar="N", help="The duration in working days.")
    @click.option("--rate", metavar="R", help="The cost of an hour.")
    @click.option("--currency", metavar="CODE", help="Of the rates, such as EUR.")
    @click.option("--independent", is_flag=True, help="Use the model of Jafari et al.")
    @click.option("--assumptions", type=FILE, metavar="FILE", help="A file of settings.")
    @click.option("--set", "lines", multiple=True, metavar="SETTING", help='Such as "shifts 2".')
    @functools.wraps(command)
    def with_given(
        *args: Any, independent: bool, assumptions: Path | None, lines: Sequence[str], **rest: Any
    ) -> None:
        typed = {key: rest.pop(key) for key in ("currency", "months", "working_days", "rate")}
        if typed["months"] and typed["working_days"]:
            raise click.UsageError("Give --months or --working-days, not both.")
        options = [f"{key.replace('_', ' ')} {it}" for key, it in typed.items() if it is not None]
        options += ["independent yes"] * independent
        file = source(assumptions) if assumptions else None
        command(*args, given=Given(file, options, lines), **rest)

    return with_given
