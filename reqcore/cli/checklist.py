"""`check`: the checklist of usual reports, and its answers."""

import json
from collections.abc import Sequence
from dataclasses import replace

import click

from reqcore.cli import output
from reqcore.cli.options import bid_option, json_option, pass_desk
from reqcore.render import checklist as content
from reqcore.render import data
from reqcore.usecases import bids
from reqcore.usecases.checklist import Decision, answer, find_check
from reqcore.usecases.desk import Desk

HOW = (
    "`check REPORT` prints all its quotes; add --clause N, --frequency or --none to correct it."
    " `check --accept` accepts the rest."
)


@click.command()
@click.argument("words", nargs=-1, metavar="[REPORT]")
@click.option("--accept", is_flag=True, help="It is as shown. Without REPORT, all that are open.")
@click.option("--clause", default="", metavar="N", help="This quote, or ref, is what requires it.")
@click.option("--also", is_flag=True, help="With --clause: the rows that were found stay too.")
@click.option("--frequency", default="", help="How often it is due.")
@click.option("--none", is_flag=True, help="The contract requires no such report.")
@bid_option
@json_option
@pass_desk
def check(
    desk: Desk,
    words: Sequence[str],
    accept: bool,
    clause: str,
    also: bool,
    frequency: str,
    none: bool,
    bid: str,
    as_json: bool,
) -> None:
    """Show or answer the checklist of usual reports."""
    corrects = bool(clause or frequency or none)
    if corrects and not words:
        raise click.UsageError("Name the report, as in: check daily-report --none.")
    if accept + none + bool(clause or frequency) > 1 or (also and not clause):
        raise click.UsageError("Give --accept, or --none, or --clause and --frequency.")
    analysis = bids.show(desk, bid)
    chosen = [find_check(analysis, " ".join(words))] if words else analysis.checklist
    if accept or corrects:
        waiting = [it for it in chosen if words or not it.answered]
        decisions = [Decision(it.type, none, clause, also, frequency) for it in waiting]
        outcome = answer(desk, analysis.bid.id, decisions)
        if not as_json:
            output.changed(outcome)
            return
        analysis = outcome.analysis
        chosen = [it for it in analysis.checklist if it.type in {each.type for each in chosen}]
    if as_json:
        click.echo(json.dumps(data.checklist(analysis, chosen), indent=2))
    else:
        shown = content.checklist(analysis, chosen, in_full=bool(words))
        output.answer(replace(shown, notes=(*shown.notes, HOW * bool(chosen))))
