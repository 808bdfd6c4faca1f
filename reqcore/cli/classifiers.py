"""`learn compare` and `learn apply`: classifiers of anyone's labelled text."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reqcore.cli.options import FILE, FOLDER, NEW_FILE, json_option, out_file_option
from reqcore.cli.output import deliver, progress_bar, warn
from reqcore.learn.compare.recipes import (
    LONGEST_NGRAM,
    Choice,
    Model,
    Preprocessing,
    Roots,
    Vectors,
)
from reqcore.usecases import classifiers as use
from reqcore.usecases.analyze import source
from reqcore.usecases.export_folder import check_target

if TYPE_CHECKING:
    from reqcore.learn.compare.datasets import Examples

PICTURE = "confusion.png"
FEATURES = Vectors.COUNTS, Vectors.TFIDF, Vectors.EMBEDDINGS


def _ngrams(_: object, __: object, typed: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    ranges = []
    for text in typed:
        match = re.fullmatch(rf"([1-{LONGEST_NGRAM}])(?:-([1-{LONGEST_NGRAM}]))?", text.strip())
        if not match or match[1] > (match[2] or match[1]):
            raise click.BadParameter(
                f"give a length from 1 to {LONGEST_NGRAM}, or a range like 1-2."
            )
        ranges.append((int(match[1]), int(match[2] or match[1])))
    return tuple(ranges)


def _one_of(values: Any) -> click.Choice[str]:
    return click.Choice([str(value) for value in values], case_sensitive=False)


@click.command()
@click.argument("data", type=FILE)
@click.option("--text", default="text", metavar="COLUMN", show_default=True, help="What to read.")
@click.option("--label", default="label", metavar="COLUMN", show_default=True, help="Its class.")
@click.option("--document", metavar="COLUMN", help="Hold out whole documents, named here.")
@click.option("--test", type=FILE, help="Test on this file, and train on all of DATA.")
@click.option("--positive", default="", metavar="CLASS", help="Of two classes, the one sought.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="For another split.")
@click.option("--full", is_flag=True, help="Tune, and run the whole grid.")
@click.option("--tune", is_flag=True, help="Search each model's settings by cross-validation.")
@click.option("--model", "models", type=_one_of(Model), multiple=True, help="Only these models.")
@click.option("--features", type=_one_of(FEATURES), multiple=True, help="Only these features.")
@click.option("--ngrams", multiple=True, callback=_ngrams, metavar="N[-M]", help="Phrase lengths.")
@click.option("--lower/--keep-case", default=None, help="[default: lower]")
@click.option("--drop-punctuation/--keep-punctuation", default=None, help="[default: drop]")
@click.option("--drop-stop-words/--keep-stop-words", default=None, help="[default: keep]")
@click.option("--roots", type=_one_of(Roots), help="What words are reduced to.  [default: stems]")
@click.option("--save", type=NEW_FILE, help="Fit the best on every row, and save it here.")
@click.option("--out", type=FOLDER, help=f"Write the best one's {PICTURE} here.")
@json_option
def compare(
    data: Path, test: Path | None, save: Path | None, out: Path | None, **options: Any
) -> None:
    """Rank the line-up of models on a CSV or XLSX of labelled text."""
    for target in filter(None, (save, out and out / PICTURE)):
        check_target(target, *filter(None, (data, test)))
    examples = _read(data, options)
    held_out = _read(test, options) if test else None

    from reqcore.learn.compare import report

    with progress_bar("Fitting") as progress:
        dataset, comparison = use.compare_models(
            examples, held_out, _choice(options), options["positive"], options["seed"], progress
        )
    warn(*comparison.notes)
    if options["as_json"]:
        click.echo(json.dumps(report.as_json(comparison), indent=2))
    else:
        click.echo(report.as_text(comparison))
    best = comparison.results[0]
    if out:
        deliver(out / PICTURE, report.confusion_picture(best, dataset.classes))
    if save:
        warn(f"Fitting {best.recipe} on all of {data.name}.")
        deliver(save, use.saved_classifier(best.recipe, examples, dataset.sought))


def _read(path: Path, options: dict[str, Any]) -> "Examples":
    examples = use.read_labelled(
        source(path), options["text"], options["label"], options["document"]
    )
    warn(*examples.notes)
    return examples


def _choice(options: dict[str, Any]) -> Choice:
    switches = ("lower", "drop_punctuation", "drop_stop_words")
    given = {key: options[key] for key in switches if options[key] is not None}
    roots = Roots(options["roots"] or Roots.STEMS)
    return Choice(
        tuple(map(Model, options["models"])),
        tuple(map(Vectors, options["features"])),
        options["ngrams"],
        Preprocessing(**given, roots=roots) if given or options["roots"] else None,
        options["full"],
        options["tune"],
    )


@click.command()
@click.argument("classifier", type=FILE)
@click.argument("table", type=FILE)
@click.option("--text", metavar="COLUMN", help="[default: the column that it learnt from]")
@out_file_option
def apply(classifier: Path, table: Path, text: str | None, out: Path | None) -> None:
    """Classify each row of a CSV or XLSX with a saved classifier."""
    check_target(out, classifier, table)
    into = out.name if out else "classified.csv"
    classified = use.apply_saved(source(classifier), source(table), text, into)
    warn(classified.summary)
    deliver(out, classified.data)
