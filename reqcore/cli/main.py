"""The command group: finding a command, and turning errors into one line each."""

import signal
import sqlite3
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from itertools import chain
from typing import Any

import click

from reqcore.cpu import collect_garbage_seldom
from reqcore.model.errors import ReqcostError

# Each section of the help, with the modules whose commands it lists.
SECTIONS = {
    "Price without storing": ("analyze",),
    "Stored bids": ("uploads", "bids", "rows", "export"),
    "Review": ("checklist", "review", "corrections", "second_reader"),
    "Assumptions and negotiation": ("assumptions", "norms", "whatif", "letter"),
    "After award": ("award",),
    "Administration": ("store", "learning"),
}


def _commands(*sections: Sequence[str]) -> Iterator[click.Command]:
    """A module is imported only when the search for a command reaches it."""
    for module in chain(*sections):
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
        return [str(it.name) for it in _commands(*SECTIONS.values())]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return next((it for it in _commands(*SECTIONS.values()) if it.name == cmd_name), None)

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
