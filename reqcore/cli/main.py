"""The command group: finding a command, and turning errors into one line each."""

import sqlite3
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from reqcore.model.errors import ReqcostError

# Each section of the help, with the modules that hold its commands. One is imported when needed.
SECTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "Price without storing": {"pricing": ("analyze", "price")},
    "Stored bids": {
        "sending": ("new", "update", "move", "reread"),
        "showing": ("list", "show", "percentile", "rows", "history", "export", "originals"),
        "keeping": ("rename", "lock", "unlock", "delete"),
    },
    "Review": {
        "reviewing": ("review", "search", "compare"),
        "correcting": ("confirm", "reject", "edit", "merge", "split", "add", "undo"),
    },
    "Assumptions and negotiation": {
        "assuming": ("set", "defaults", "actuals", "reprice", "whatif", "concessions")
    },
    "Administration": {"keeping": ("channels", "backup", "expire"), "learn": ("learn",)},
}


def _modules(section: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {name: module for module, names in section.items() for name in names}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in SECTIONS.values() for name in _modules(section)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for section in SECTIONS.values():
            if module := _modules(section).get(cmd_name):
                members = vars(import_module(f"reqcore.cli.{module}")).values()
                commands = (it for it in members if isinstance(it, click.Command))
                return next(it for it in commands if it.name == cmd_name)
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        from reqcore.usecases.percentiles import split_percentile

        word = args[0].lower()
        if word in self.list_commands(ctx) or ctx.resilient_parsing:
            return super().resolve_command(ctx, [word, *args[1:]])
        if word == "p" or split_percentile(word):
            return super().resolve_command(ctx, ["percentile", *args])
        near = get_close_matches(word, self.list_commands(ctx), n=1)
        hint = f" Did you mean {near[0]!r}?" if near else ""
        raise click.UsageError(f"No such command {args[0]!r}.{hint}", ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in _modules(section)}
            with formatter.section(title):
                formatter.write_dl(
                    [(name, it.get_short_help_str(80)) for name, it in commands.items() if it]
                )

    def invoke(self, ctx: click.Context) -> Any:
        from reqcore.cli.output import warn

        try:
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
