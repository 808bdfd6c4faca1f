"""Retrains the shipped model: `python -m reqcore.learn.training CORPUS`."""

import logging
import shutil
import tempfile
from itertools import chain
from pathlib import Path

import click

from reqcore.extract.classifier import SHIPPED
from reqcore.learn.training import corpus, encoders, sanctions, train, validation
from reqcore.model.errors import ReqcostError


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(True, False, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=SHIPPED)
@click.option("--epochs", type=click.IntRange(1), default=encoders.EPOCHS, show_default=True)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the encoders here, and go on from those that are here already.",
)
def main(folders: tuple[Path, ...], out: Path, epochs: int, work: Path | None) -> None:
    """Train on the labelled documents in FOLDERS, and print held-out figures for the first.

    The model replaces the shipped one, unless --out names another folder.
    """
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("reqcore").setLevel(logging.INFO)
    try:
        measured, *others = map(corpus.load, folders)
        with tempfile.TemporaryDirectory() as scratch:
            work = work or Path(scratch)
            work.mkdir(parents=True, exist_ok=True)
            model, scored = train.train([*measured, *chain(*others)], epochs, work)
            sanctions.fit(folders, model)
            shutil.copytree(model, out, dirs_exist_ok=True)
    except ReqcostError as error:
        raise click.ClickException(str(error)) from error
    click.echo("\n".join(validation.report(scored[: len(measured)])))


if __name__ == "__main__":
    main()
