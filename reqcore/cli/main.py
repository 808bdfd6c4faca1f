"""The command group: finding a command, and turning errors into one line each."""

import signal
import sqlite3
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from reqcore.cpu import collect_garbage_seldom
from reqcore.model.errors import ReqcostError

# Each section of the help, with its modules and their commands. Only the one that runs is imported.
SECTIONS = {
    "Price without storing": {"analyze": "analyze price"},
    "Stored bids": {
        "uploads": "new update count omit move reread",
        "bids": "list show percentile history rename lock unlock delete",
        "rows": "rows",
        "export": "export originals",
    },
    "Review": {
        "checklist": "check",
        "review": "review search compare",
        "corrections": "confirm reject edit merge split add undo",
        "second_reader": "reader shortlist",
    },
    "Assumptions and negotiation": {
        "assumptions": "set defaults actuals reprice figure",
        "norms": "norms",
        "whatif": "whatif concessions proposals",
        "letter": "qualifications requests",
    },
    "After award": {"award": "award calendar due assign done undone budget reminders"},
    "Administration": {"store": "channels backup expire", "learning": "learn"},
}
_MODULE_OF = {
    name: module
    for section in SECTIONS.values()
    for module, names in section.items()
    for name in names.split()
}


def _commands(modules: Iterable[str]) -> Iterator[click.Command]:
    for module in modules:
        members = vars(import_module(f"reqcore.cli.{module}")).values()
        commands = [it for it in members if isinstance(it, click.Command)]
        yield from [it for it in commands if isinstance(it, click.Group)] or commands


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """End as on Ctrl-C, so that no unpacked contract or half-written file is left behind."""
    # One that is ignored, as under nohup, stays so.
    ending = [
        it for it in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(it) == signal.SIG_DFL
    ]
    if threading.current_thread() is not threading.main_thread():
        ending = []
    for number in ending:
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    try:
        yield
    finally:
        for number in ending:
            signal.signal(number, signal.SIG_DFL)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        return next(it for it in _commands([_MODULE_OF[cmd_name]]) if it.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        from reqcore.inputs.percentiles import split_percentile

        word = args[0].lower()
        if not ctx.resilient_parsing and (word == "p" or split_percentile(word)):
            return super().resolve_command(ctx, ["percentile", *args])
        if self.get_command(ctx, word) or ctx.resilient_parsing:
            return super().resolve_command(ctx, [word, *args[1:]])
        near = get_close_matches(word, self.list_commands(ctx), n=1)
        hint = f" Did you mean {near[0]!r}?" if near else ""
        raise click.UsageError(f"No such command {args[0]!r}.{hint}", ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(str(it.name), it.get_short_help_str(80)) for it in _commands(section)]
                )

    def invoke(self, ctx: click.Context) -> Any:
        from reqcore.cli.output import warn

        collect_garbage_seldom()
        try:
            with _unwinding_on_signals():
                return super().invoke(ctx)
        except ReqcostError as error:
            warn(*str(error).splitlines())
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # click ends quietly, as `| head` expects
                raise
            warn(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        except UnicodeEncodeError as error:
            text = ascii(error.object[error.start : error.end])
            warn(f"{text} cannot be written as {error.encoding}. Set the terminal to UTF-8.")
        except sqlite3.OperationalError as error:
            warn(f"The store cannot be used ({error}). Check its disk and its permissions.")
        raise click.exceptions.Exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="reqcost", prog_name="reqcost")
def main() -> None:
    """Find the reporting duties in a construction contract, and price them."""
