"""Commands about what a price rests on."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import Given, assumption_options, bid_option, pass_desk, yes_option
from reqcore.inputs.settings import SETTINGS, setting_values
from reqcore.model.pricing import Assumptions
from reqcore.render import build_up
from reqcore.text import plural
from reqcore.usecases import assumptions, bids
from reqcore.usecases.actuals import forget_actuals, import_actuals
from reqcore.usecases.analyze import source
from reqcore.usecases.desk import Desk

settings_argument = click.argument("words", nargs=-1, metavar="[SETTING VALUE]...")


@click.command("set")
@settings_argument
@assumption_options
@bid_option
@pass_desk
def set_assumptions(desk: Desk, words: Sequence[str], given: Given, bid: str) -> None:
    """Set the duration, rates and calendar, or with no arguments list them."""
    now = assumptions.current(desk, bid)
    if words:
        given = replace(given, lines=(*given.lines, " ".join(words)))
    if text := given.as_text(now):
        output.changed(assumptions.assume(desk, bid, text))
    else:
        _list_settings(now)


@click.command()
@settings_argument
@click.option("--from-bid", metavar="BID", help="Take this bid's rates, currency and calendar.")
@pass_desk
def defaults(desk: Desk, words: Sequence[str], from_bid: str | None) -> None:
    """Set or list the assumptions that new bids start from."""
    if from_bid is not None:
        assumptions.save_defaults(desk, from_bid)
    if words:
        assumptions.set_defaults(desk, " ".join(words))
    _list_settings(assumptions.defaults(desk))


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--forget", is_flag=True, help="First remove all that was imported before.")
@yes_option
@pass_desk
def actuals(desk: Desk, file: Path | None, forget: bool, yes: bool) -> None:
    """Import recorded minutes, in CSV or XLSX, as the team's history."""
    if forget:
        output.confirm("Remove all of this channel's recorded minutes?", yes)
    if file:
        imported = import_actuals(desk, source(file), replacing=forget)
        output.say(*imported.summary.splitlines())
    elif forget:
        output.say(f"Removed {plural(forget_actuals(desk), 'record')}.")
    else:
        raise click.UsageError("Give a file, or --forget.")


@click.command()
@bid_option
@pass_desk
def reprice(desk: Desk, bid: str) -> None:
    """Price a bid again with the team's norms and history as they are today."""
    output.changed(assumptions.reprice(desk, bid))


@click.command()
@bid_option
@pass_desk
def figure(desk: Desk, bid: str) -> None:
    """Show the steps from the base estimate to the bid figure."""
    output.answer(build_up.answer(bids.show(desk, bid)))


def _list_settings(assumptions: Assumptions) -> None:
    lines = (
        (key, value or "-", SETTINGS[key].help if key in SETTINGS else "")
        for key, value in setting_values(assumptions).items()
    )
    output.table(("Setting", "Value", ""), lines)
