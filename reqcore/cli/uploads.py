"""Commands that bring files into a stored bid."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import (
    FILE,
    Given,
    anyway_option,
    assumption_options,
    bid_option,
    json_option,
    local_option,
    pass_desk,
)
from reqcore.cli.second_reader import follow_up
from reqcore.model.errors import InvalidInputError, NoTenderError
from reqcore.read.sources import Source
from reqcore.render.changes import files_in_doubt
from reqcore.render.review import instructions
from reqcore.second_reader.endpoint import configured
from reqcore.usecases import assumptions, bids, documents, registers, uploads
from reqcore.usecases.analyze import sources
from reqcore.usecases.desk import Desk, Outcome

files_argument = click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
deliverables_option = click.option(
    "--deliverables", is_flag=True, help="A lone spreadsheet is the client's deliverables list."
)


@click.command()
@files_argument
@click.option("--name", default="", help="The bid's name.  [default: the cover's]")
@click.option("--register", is_flag=True, help="FILE is a typed register, not a contract.")
@deliverables_option
@anyway_option
@local_option
@assumption_options
@json_option
@pass_desk
def new(
    desk: Desk,
    files: Sequence[Path],
    name: str,
    register: bool,
    deliverables: bool,
    anyway: bool,
    local: bool,
    given: Given,
    as_json: bool,
) -> None:
    """Start a stored bid from contracts, or from a typed register."""
    reader = None if local else configured()
    sent, text = sources(files), given.as_text(assumptions.defaults(desk))
    if register and len(sent) != 1:
        raise click.UsageError("--register takes one file.")
    if register:
        outcome = registers.start_from_register(desk, sent[0], name=name, settings_text=text)
    elif not deliverables and (sheet := uploads.lone_sheet(sent)):
        raise InvalidInputError(f"{sheet.name} is a spreadsheet. Add --register or --deliverables.")
    else:
        with output.progress_bar() as progress:
            try:
                outcome = uploads.receive(
                    desk,
                    sent,
                    name=name,
                    progress=progress,
                    settings_text=text,
                    insist=anyway,
                    local=local,
                )
            except NoTenderError as error:
                raise NoTenderError(f"{error} Add --anyway to price it.") from error
    output.warn(*outcome.revision.notes)
    if as_json:  # there is only one object, so it waits for the second reader
        output.summary(follow_up(desk, reader, outcome, quiet=True).analysis, as_json)
    else:
        output.summary(outcome.analysis, as_json)
        follow_up(desk, reader, outcome)
    _advise(outcome)
    _report_failures(outcome, sent)


@click.command()
@files_argument
@bid_option
@deliverables_option
@anyway_option
@local_option
@pass_desk
def update(
    desk: Desk, files: Sequence[Path], bid: str, deliverables: bool, anyway: bool, local: bool
) -> None:
    """Add an addendum, a volume or a revised copy, or send back the workbook."""
    sent, reader = sources(files), None if local else configured()
    if not deliverables and (sheet := uploads.lone_sheet(sent)):
        output.changed(_apply_workbook(desk, sheet, bid))
        return
    with output.progress_bar() as progress:
        outcome = uploads.receive(
            desk, sent, bid=bid, progress=progress, insist=anyway, local=local
        )
    output.changed(outcome, *instructions(outcome.analysis))
    follow_up(desk, reader, outcome)
    _advise(outcome)
    _report_failures(outcome, sent)


@click.command()
@click.argument("file")
@bid_option
@pass_desk
def count(desk: Desk, file: str, bid: str) -> None:
    """Price a file of the bid that was left out, or superseded."""
    reader = configured()
    outcome = documents.count(desk, bid, file)
    output.changed(outcome)
    follow_up(desk, reader, outcome)


@click.command()
@click.argument("file")
@bid_option
@pass_desk
def omit(desk: Desk, file: str, bid: str) -> None:
    """Leave a file out of the bid, such as one that a later file replaces."""
    output.changed(documents.omit(desk, bid, file))


@click.command()
@click.argument("source", metavar="BID")
@click.option("--into", required=True, metavar="BID", help="The bid that remains.")
@pass_desk
def move(desk: Desk, source: str, into: str) -> None:
    """Move one bid's documents and corrections into another."""
    reader = configured()
    outcome = uploads.move(desk, source, into)
    output.changed(outcome)
    follow_up(desk, reader, outcome)


@click.command()
@bid_option
@pass_desk
def reread(desk: Desk, bid: str) -> None:
    """Classify a bid again with today's model. Corrections stay."""
    output.changed(uploads.reread(desk, bid))


def _apply_workbook(desk: Desk, sheet: Source, bid: str) -> Outcome:
    origin = registers.exported_from(desk, sheet)
    if origin is None:
        raise InvalidInputError(
            f"{sheet.name} is a spreadsheet, and from no bid here. "
            "Add --deliverables, or use `compare`, `actuals` or `new --register`."
        )
    if bid and origin != bids.find(desk, bid):
        raise InvalidInputError(f"{sheet.name} is another bid's workbook. Leave out --bid.")
    return registers.apply_workbook(desk, sheet)


def _advise(outcome: Outcome) -> None:
    for it in files_in_doubt(outcome.analysis, outcome.revision):
        if it.left_out:
            output.warn(f"To price it: reqcost count {shlex.quote(it.name)}")
        else:
            output.warn(f"If it does: reqcost omit {shlex.quote(it.resembles)}")


def _report_failures(outcome: Outcome, sent: Sequence[Source]) -> None:
    folders = tuple(f"{file.name}/" for file in sent)  # an archive's members are named below it
    if failures := [it for it in outcome.analysis.failures if f"{it.name}/".startswith(folders)]:
        output.warn(*failures)
        raise SystemExit(1)
