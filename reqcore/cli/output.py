"""Printing. Results go to standard output; progress and messages go to standard error."""

import codecs
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from reqcore.model.bids import Analysis
from reqcore.render import changes
from reqcore.render.answer import Answer, Card
from reqcore.render.summary import summarise
from reqcore.render.terminal import answer_text, summary_text
from reqcore.text import clean, printable
from reqcore.usecases.desk import Outcome
from reqcore.usecases.intake import Progress


def say(*lines: object, err: bool = False) -> None:
    """A contract's words must not reach the terminal as control codes."""
    for line in lines:
        click.echo(printable(str(line)), err=err)


def warn(*lines: object) -> None:
    say(*lines, err=True)


def confirm(question: str, yes: bool) -> None:
    """Ends the command unless the answer is yes, or `--yes` gave it."""
    if not yes:
        click.confirm(printable(question), abort=True, err=True)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [header, *([clean(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def summary(analysis: Analysis, as_json: bool) -> None:
    if as_json:
        from reqcore.render import data

        click.echo(json.dumps(data.as_json(analysis), indent=2))
    else:
        say(*summary_text(summarise(analysis)).splitlines())


def asking(reader: str, local: Analysis | None) -> None:
    """Said before the wait for the second reader, with the local answer if that is not printed."""
    if local:
        warn(f"Local reading: {summarise(local).headline}")
    warn(f"Asking the second reader ({reader})...")


def answer(content: Answer) -> None:
    say(*answer_text(content).splitlines())


def changed(outcome: Outcome, *waiting: Card) -> None:
    answer(replace(changes.changed(outcome.analysis, outcome.revision, None), items=waiting))


@contextmanager
def progress_bar(label: str = "Reading") -> Iterator[Progress]:
    """It shows only on a terminal, and only once the pages have been counted."""
    with ExitStack() as stack:
        bars: list[Any] = []  # click does not export the bar's type

        def advance(done: int, total: int) -> None:
            if not bars:
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(
                    length=total, label=label, show_pos=True, file=sys.stderr, hidden=hidden
                )
                bars.append(stack.enter_context(bar))
            bars[0].length = total
            bars[0].update(done - bars[0].pos)

        yield advance


def deliver(target: Path | None, data: bytes) -> None:
    if target:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        warn(f"Wrote {target}")
    else:
        click.echo(data.removeprefix(codecs.BOM_UTF8), nl=False)
