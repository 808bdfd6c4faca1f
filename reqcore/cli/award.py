"""Commands for a bid that is won."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

import click

from reqcore.cli import output
from reqcore.cli.options import Command, bid_option, json_option, pass_desk
from reqcore.inputs.award import JOB_SETTINGS, MOST_AHEAD, split_row_and_time
from reqcore.inputs.days import parse_exact_day
from reqcore.model.errors import InvalidInputError
from reqcore.render import award as content
from reqcore.render import budget as budget_content
from reqcore.render.answer import Answer, byline
from reqcore.tracking.outstanding import WEEK
from reqcore.usecases import award as use
from reqcore.usecases import bids
from reqcore.usecases import done as marking
from reqcore.usecases import reminders as reminding
from reqcore.usecases.desk import Desk

_NEXT = (
    "`reqcost calendar` lists the dates, and `reqcost export calendar.ics calendar.xlsx --out DIR`"
    " writes them. `reqcost award` corrects the job's dates, and the budget stays."
)
_WITHDRAWN = "If its calendar was imported, export and import it again to cancel the events."
due_option = click.option("--due", default="", metavar="DATE", help="The one that was due then.")


def _job_options(command: Command) -> Command:
    for key, setting in reversed(list(JOB_SETTINGS.items())):
        metavar = {"week": "DAYS", "holidays": "LIST"}.get(key, "DATE")
        option: Callable[[Command], Command] = click.option(
            f"--{key}", metavar=metavar, help=setting.help
        )
        command = option(command)
    return command


@click.command()
@_job_options
@click.option("--withdraw", is_flag=True, help="Take back an award that was a mistake.")
@bid_option
@pass_desk
def award(desk: Desk, bid: str, withdraw: bool, **options: str | None) -> None:
    """Freeze a won bid as the budget and date its duties, or correct the job's dates."""
    typed = {key: text for key, text in options.items() if text is not None}
    if withdraw and typed:
        raise click.UsageError("Give --withdraw or dates, but not both.")
    if withdraw:
        outcome = use.withdraw(desk, bid)
        summary = outcome.revision.summary
        output.answer(Answer(byline(outcome.analysis), summary, notes=(_WITHDRAWN,)))
    elif not typed and bids.find(desk, bid).awarded:
        output.answer(content.awarded(bids.show(desk, bid), "Awarded", _NEXT))
    else:
        outcome = use.award(desk, bid, typed)
        output.answer(content.awarded(outcome.analysis, outcome.revision.summary, _NEXT))


@click.command()
@json_option
@bid_option
@pass_desk
def calendar(desk: Desk, bid: str, as_json: bool) -> None:
    """List each row's next date, owner and clause, and then the rows with no date."""
    job = marking.load_job(desk, bid)
    if as_json:
        from reqcore.render.award_data import calendar_json

        click.echo(json.dumps(calendar_json(job.timetable, job.done), indent=2))
        return
    output.answer(content.calendar(job.timetable, job.done))
    if job.timetable.undated:
        output.say("")
        output.answer(replace(content.undated(job.timetable), byline=None))


@click.command()
@click.option(
    "--days",
    type=click.IntRange(1, MOST_AHEAD),
    default=WEEK,
    show_default=True,
    help="To look ahead.",
)
@click.option("--on", metavar="DATE", help="As it would stand on that day.  [default: today]")
@bid_option
@pass_desk
def due(desk: Desk, days: int, on: str | None, bid: str) -> None:
    """List what is overdue, and what is due this week."""
    job = marking.load_job(desk, bid)
    output.answer(
        content.due(job.timetable, job.done, parse_exact_day(on or "today", job.today), days)
    )


@click.command()
@click.argument("rows", nargs=-1, required=True, metavar="ROW...")
@click.argument("person")
@bid_option
@pass_desk
def assign(desk: Desk, rows: Sequence[str], person: str, bid: str) -> None:
    """Give rows to a person, or to "nobody"."""
    outcome = use.assign(desk, bid, rows, use.owner_named(person))
    output.answer(Answer(byline(outcome.analysis), outcome.revision.summary))


@click.command()
@click.argument("row")
@click.argument("words", nargs=-1, metavar="[TIME]")
@due_option
@click.option("--through", default="", metavar="DATE", help="All that are open up to that day.")
@click.option("--correct", is_flag=True, help="Replace the time that was recorded last, or --due.")
@bid_option
@pass_desk
def done(
    desk: Desk, row: str, words: Sequence[str], due: str, through: str, correct: bool, bid: str
) -> None:
    """Mark a row's oldest open submission as done, with its minutes or hours."""
    if through and (due or correct):
        raise click.UsageError("--through goes with neither --due nor --correct.")
    spent = " ".join(words)
    if spent[:1].isalpha():  # a name of several words, without quotation marks
        row, spent = split_row_and_time(f"{row} {spent}")
    if correct and not spent:
        raise InvalidInputError("Give the right time, as in: done R3 45 --correct.")
    which = marking.Which(due or through, through=bool(through))
    mark = marking.correct_time if correct else marking.mark_done
    job, made = mark(desk, bid, row, spent, which)
    output.answer(budget_content.recorded(job.timetable, job.done, made))


@click.command()
@click.argument("row")
@due_option
@bid_option
@pass_desk
def undone(desk: Desk, row: str, due: str, bid: str) -> None:
    """Take back what was last marked as done on a row, and its minutes."""
    job, gone = marking.mark_undone(desk, bid, row, marking.Which(due))
    output.answer(budget_content.taken_back(job.timetable, gone))


@click.command()
@json_option
@bid_option
@pass_desk
def budget(desk: Desk, bid: str, as_json: bool) -> None:
    """Show each row's budget, what is spent, and the forecast."""
    job = marking.load_job(desk, bid)
    if as_json:
        from reqcore.render.award_data import budget_json

        click.echo(json.dumps(budget_json(job.timetable, job.done), indent=2))
    else:
        output.answer(budget_content.report(job.timetable, job.done))


@click.command()
@click.argument("words", nargs=-1, metavar="[off | DAY TIME ZONE]")
@pass_desk
def reminders(desk: Desk, words: Sequence[str]) -> None:
    """Show or set when the bot posts a Slack channel's weekly message."""
    if words and not desk.channel.workspace:
        raise InvalidInputError("It is posted in Slack. Give --channel, or use `reqcost due`.")
    if words:
        reminding.set_reminder(desk, " ".join(words))
    where = desk.store, desk.channel
    output.answer(content.reminder(reminding.current(*where), reminding.zone_of(*where)))
