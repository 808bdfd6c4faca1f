"""Retrains the shipped model: `python -m reqcore.learn.training CORPUS`."""

import logging
import shutil
import tempfile
from pathlib import Path

import click

from reqcore.extract.classifier import SHIPPED
from reqcore.learn.training import corpus, train, validation
from reqcore.model.errors import ReqcostError


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=SHIPPED)
@click.option("--epochs", type=click.IntRange(1), default=train.EPOCHS, show_default=True)
def main(folder: Path, out: Path, epochs: int) -> None:
    """Train on FOLDER, where each document has a NAME.gold.jsonl, and print held-out figures.

    The model replaces the shipped one, unless --out names another folder.
    """
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("reqcore").setLevel(logging.INFO)
    try:
        labelled = corpus.load(folder)
        with tempfile.TemporaryDirectory() as work:
            scores = train.train(labelled, epochs, Path(work))
            shutil.copytree(Path(work, train.WHOLE), out, dirs_exist_ok=True)
    except ReqcostError as error:
        raise click.ClickException(str(error)) from error
    click.echo("\n".join(validation.report(labelled, scores)))


if __name__ == "__main__":
    main()
