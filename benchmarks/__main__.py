"""Prints the manual's tables of timings: `python -m benchmarks DATA TABLE...`."""

import compileall
import logging
import os
import pkgutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click

PLAIN = ("What", "Measured")
# Each table's header, and the functions that give its lines from DATA and a scratch folder.
TABLES = {
    "peers": (
        ("What", "reqcost", "Peer", "Ratio"),
        ("analyze:beside_peer", "read:beside_peers", "price:beside_peer", "render:beside_peer"),
    ),
    "size": (PLAIN, ("read:growth", "price:growth", "render:growth")),
    "features": (("Feature", "Library", "Command line", "Slack"), ("features:each_feature",)),
    "load": (PLAIN, ("bot:under_load",)),
    "reading": (PLAIN, ("reading:accuracy",)),
    "learn": (PLAIN, ("learn:timings",)),
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("tables", nargs=-1, required=True, type=click.Choice(list(TABLES)))
def main(data: Path, tables: tuple[str, ...]) -> None:
    """Print TABLES as Markdown. DATA holds corpus/ and samples/."""
    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns on every page of some files
    for name in [it for it in os.environ if it.startswith("REQCOST_")]:
        del os.environ[name]  # the store, cluster or second reader of whoever runs this
    for package in ("reqcore", "bot"):  # as an installer leaves them
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    for header, parts in map(TABLES.__getitem__, tables):
        _print(header)
        _print(("---",) * len(header))
        for part in parts:
            with TemporaryDirectory() as work:
                for line in pkgutil.resolve_name(f"benchmarks.{part}")(data, Path(work)):
                    _print(line)
        click.echo()


def _print(cells: tuple[str, ...]) -> None:
    click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
