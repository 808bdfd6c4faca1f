"""`learn`: what a channel of the store has taught the classifiers."""

from dataclasses import replace
from pathlib import Path

import click

from reqcore.cli import classifiers
from reqcore.cli.options import FILE, bid_option, out_file_option, pass_desk, yes_option
from reqcore.cli.output import answer, confirm, deliver, say, warn
from reqcore.render.review import questions
from reqcore.usecases import bids, change_orders, learning, learning_questions
from reqcore.usecases.analyze import source
from reqcore.usecases.desk import Desk
from reqcore.usecases.export_folder import check_target

text_option = click.option("--text", default="", metavar="COLUMN", help="The descriptions.")


@click.group(commands=[classifiers.compare, classifiers.apply])
def learn() -> None:
    """Compare text classifiers, learn from review, and sort change orders."""


@learn.command()
@pass_desk
def status(desk: Desk) -> None:
    """Say what the channel has learnt from review."""
    say(learning.status(desk).summary)


@learn.command()
@bid_option
@click.option("--limit", type=click.IntRange(1), default=5, show_default=True, help="How many.")
@pass_desk
def ask(desk: Desk, bid: str, limit: int) -> None:
    """List the statements that are most worth an answer."""
    analysis = bids.show(desk, bid)
    asked = learning_questions.ask(desk, analysis.bid.id, limit)
    how = "Answer with `confirm REF` or `reject REF`." * bool(asked)
    answer(replace(questions(analysis, asked), notes=(how,)))


@learn.command()
@pass_desk
def update(desk: Desk) -> None:
    """Adapt the classifier to the channel's examples."""
    outcome = learning.update(desk)
    say(outcome.summary)
    if not outcome.adopted:
        raise SystemExit(1)


@learn.command()
@pass_desk
def rollback(desk: Desk) -> None:
    """Go back to the classifier before the last update."""
    say(learning.roll_back(desk).summary)


@learn.command()
@out_file_option
@pass_desk
def export(desk: Desk, out: Path | None) -> None:
    """Write the channel's examples: text, document, page, label."""
    check_target(out, desk.store.path)
    deliver(out, learning.export_examples(desk, out.name if out else learning.EXAMPLES_FILE))


@learn.command()
@click.argument("table", type=FILE)
@text_option
@click.option("--label", default="", metavar="COLUMN", help="Their classes.")
@pass_desk
def teach(desk: Desk, table: Path, text: str, label: str) -> None:
    """Teach the channel to sort change orders, from a labelled list."""
    say(change_orders.teach(desk, source(table), text, label).summary)


@learn.command()
@click.argument("table", type=FILE)
@text_option
@out_file_option
@pass_desk
def classify(desk: Desk, table: Path, text: str, out: Path | None) -> None:
    """Sort a list of change orders as the channel was taught to."""
    check_target(out, table, desk.store.path)
    into = out.name if out else "classified.csv"
    classified = change_orders.classify(desk, source(table), text, into)
    warn(classified.summary)
    deliver(out, classified.data)


@learn.command()
@yes_option
@pass_desk
def forget(desk: Desk, yes: bool) -> None:
    """Delete the channel's labelled change orders and their classifier."""
    confirm("Delete this channel's labelled change orders and their classifier?", yes)
    change_orders.forget(desk)
    say("The channel has no change-order classifier now.")
