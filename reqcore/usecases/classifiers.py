"""Comparing classifiers on anyone's labelled text, saving the best, and applying a saved one."""

from typing import TYPE_CHECKING

from reqcore.learn.compare.recipes import Choice, Recipe
from reqcore.read.sources import Source
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.intake import Progress

if TYPE_CHECKING:  # scikit-learn is loaded only once the files have been read
    from reqcore.learn.compare.datasets import Dataset, Examples
    from reqcore.learn.compare.fitted import Classified
    from reqcore.learn.compare.ranking import Comparison


def read_labelled(file: Source, text: str, label: str, document: str | None) -> "Examples":
    """The arguments name the table's columns."""
    from reqcore.learn.compare.datasets import read_examples

    return read_examples(table_bytes(file), file.name, [text], [label], document)


def compare_models(
    examples: "Examples",
    held_out: "Examples | None",
    choice: Choice,
    positive: str,
    seed: int,
    progress: Progress,
) -> tuple["Dataset", "Comparison"]:
    """Test on `held_out`, or else on a part of the examples."""
    from reqcore.learn.compare import datasets, ranking

    if held_out:
        dataset, split = datasets.with_test_file(examples.rows, held_out.rows, positive)
    else:
        dataset = datasets.dataset(examples.rows, positive)
        split = datasets.hold_out(dataset, seed)
    return dataset, ranking.compare(dataset, split, choice, progress)


def saved_classifier(recipe: Recipe, examples: "Examples", positive: str) -> bytes:
    """The file of a model that is fitted on every example."""
    from reqcore.learn.compare import datasets, fitted

    training = datasets.dataset(examples.rows, positive)
    return fitted.dump(fitted.fit(recipe, training, examples.columns.text))


def apply_saved(classifier: Source, table: Source, text: str | None, into: str) -> "Classified":
    from reqcore.learn.compare.fitted import classify_table, load

    loaded = load(table_bytes(classifier), classifier.name)
    return classify_table(loaded, table_bytes(table), table.name, [text or loaded.column], into)
