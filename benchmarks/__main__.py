"""Runs the benchmarks: `python -m benchmarks DATA [--only NAME]`."""

import importlib
import logging
from pathlib import Path

import click

BENCHMARKS = ("read", "price", "render", "analyze", "interfaces", "bot", "learn")
VERDICTS = {True: "met", False: "NOT MET", None: ""}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(BENCHMARKS), multiple=True)
def main(data: Path, only: tuple[str, ...]) -> None:
    """Print each figure beside its peer. DATA holds corpus/ and samples/."""
    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns on every page of some files
    click.echo("| what | measured | target | |\n| --- | --- | --- | --- |")
    for name in only or BENCHMARKS:
        for figure in importlib.import_module(f"benchmarks.{name}").run(data):
            cells = figure.name, figure.measured, figure.target, VERDICTS[figure.met]
            click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
