"""`reader` and `shortlist`: the second reader, and what it is sent."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import FILE, bid_option, pass_desk
from reqcore.model.pricing import Assumptions
from reqcore.render import changes
from reqcore.second_reader.endpoint import Endpoint, ReaderError, configured
from reqcore.usecases import analyze
from reqcore.usecases import second_reader as use
from reqcore.usecases.desk import Desk, Outcome


@click.command()
@click.argument(
    "action", required=False, type=click.Choice(("on", "off", "ask"), case_sensitive=False)
)
@bid_option
@pass_desk
def reader(desk: Desk, action: str | None, bid: str) -> None:
    """Show the second reader, switch it on or off, or ask it about a bid."""
    if action == "ask":
        _show(use.consult(desk, configured(), bid))
        return
    if action:
        use.switch(desk, action == "on")
    output.say(use.SWITCHED_OFF if action == "off" else use.status(desk, configured()))


@click.command()
@click.argument("files", nargs=-1, type=FILE, metavar="[FILE...]")
@bid_option
@pass_desk
def shortlist(desk: Desk, files: Sequence[Path], bid: str) -> None:
    """Print the requests that the second reader would get, and send nothing."""
    if files and bid:
        raise click.UsageError("Give files or --bid, not both.")
    endpoint = configured()
    if files:
        with output.progress_bar() as progress:
            unstored = analyze.read(analyze.sources(files), Assumptions(), progress=progress)
        requests = use.requests(unstored.consultation(), endpoint)
    else:
        _, requests = use.requests_for(desk, endpoint, bid)
    output.say(*requests.text.splitlines())
    output.warn(requests.summary)


def follow_up(
    desk: Desk, endpoint: Endpoint | None, local: Outcome, quiet: bool = False
) -> Outcome:
    """The bid after the reader's turn, if it has one. A failure costs only a line."""
    bid = local.analysis.bid.id
    if not (endpoint and use.is_due(desk, endpoint, bid, local.revision.number)):
        return local
    output.asking(endpoint.name, local.analysis if quiet else None)
    try:
        outcome = use.consult(desk, endpoint, bid)
    except (ReaderError, use.NothingToAskError) as error:
        output.warn(error)
        return local
    if quiet:
        output.warn(*outcome.revision.notes)
    else:
        _show(outcome)
    return outcome


def _show(outcome: Outcome) -> None:
    answer = changes.changed(outcome.analysis, outcome.revision)
    hint = f"`undo {outcome.revision.number}` takes the second reading back."
    output.answer(replace(answer, notes=(*answer.notes, hint)))
