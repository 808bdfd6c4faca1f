"""A fitted classifier: applying it to a table, and its file, which runs no code on loading."""

import io
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from sklearn.pipeline import Pipeline

from reqcore.learn.compare.datasets import TEXT, Dataset
from reqcore.learn.compare.lineup import pipeline
from reqcore.learn.compare.recipes import Recipe, Vectors
from reqcore.learn.compare.trials import fitting
from reqcore.model.errors import InvalidInputError, UnreadableFileError
from reqcore.tables import read_table
from reqcore.tables.write import table_file

FORMAT = "reqcost classifier 1"
# What the line-up needs beyond skops' own list. A file that names anything else is not opened.
TRUSTED = [
    "reqcore.learn.compare.cnn.ConvolutionalNetwork",
    "reqcore.learn.compare.wrappers.ShippedModel",
    "reqcore.learn.compare.wrappers.Thinned",
    "reqcore.learn.compare.rule_learner.RuleLearner",
    "reqcore.learn.compare.text_features.AsWritten",
    "reqcore.learn.compare.text_features.Cleaner",
    "reqcore.learn.compare.text_features.Embedder",
    "reqcore.learn.compare.text_features.PhraseCounter",
    "scipy.sparse._csr.csr_matrix",
    "sklearn.feature_selection._univariate_selection.chi2",
    "sklearn.neural_network._stochastic_optimizers.AdamOptimizer",
    "sklearn.tree._tree.Tree",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBClassifier",
]
# A file names the module of each of its classes. These are the names that earlier releases wrote.
MOVED = {
    "reqcore.learn.cnn": "reqcore.learn.compare.cnn",
    "reqcore.learn.estimators": "reqcore.learn.compare.wrappers",
    "reqcore.learn.rules": "reqcore.learn.compare.rule_learner",
    "reqcore.learn.steps": "reqcore.learn.compare.text_features",
}

PREDICTED = "predicted"


@dataclass(frozen=True, slots=True)
class Classifier:
    pipeline: Pipeline
    classes: tuple[str, ...]
    column: str  # the header of the text that it learnt from
    encoder: str = ""  # names the shipped model, if it learnt from that model's embeddings

    def classify(self, texts: Sequence[str]) -> list[str]:
        """A class for each text; an empty text gets none."""
        filled = [text for text in texts if text]
        with fitting():
            predicted = iter(self.pipeline.predict(filled) if filled else ())
        return [self.classes[next(predicted)] if text else "" for text in texts]


def fit(recipe: Recipe, data: Dataset, column: str) -> Classifier:
    """Fits on every row."""
    with fitting():
        fitted = pipeline(recipe, len(data.texts)).fit(data.texts, data.labels)
    embedded = recipe.features.vectors == Vectors.EMBEDDINGS
    return Classifier(fitted, data.classes, column, _encoder_name() if embedded else "")


def dump(classifier: Classifier) -> bytes:
    import skops.io

    contents = {
        "format": FORMAT,
        "pipeline": classifier.pipeline,
        "classes": classifier.classes,
        "column": classifier.column,
        "encoder": classifier.encoder,
    }
    return bytes(skops.io.dumps(contents, compression=ZIP_DEFLATED))


def load(data: bytes, name: str) -> Classifier:
    import skops.io

    try:
        contents = dict(skops.io.loads(_migrated(data), trusted=TRUSTED))
        if contents.pop("format") != FORMAT:
            raise ValueError("another format")
        classifier = Classifier(**contents)
    except Exception as error:  # skops lets through whatever a damaged archive raises
        raise UnreadableFileError(
            f"{name} is not a classifier that this version saved, or it is damaged: "
            "make one with `reqcost learn compare --save`."
        ) from error
    if classifier.encoder and classifier.encoder != _encoder_name():
        raise UnreadableFileError(
            f"{name} learnt from the embeddings of {classifier.encoder}, which this version no "
            "longer has: make it again with `reqcost learn compare --save`."
        )
    return classifier


def _migrated(data: bytes) -> bytes:
    """The file with today's module names. They are checked against TRUSTED afterwards."""

    def rename(node: dict[str, Any]) -> dict[str, Any]:
        module = node.get("__module__")
        return node | {"__module__": MOVED[module]} if module in MOVED else node

    migrated = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(migrated, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            if name == "schema.json":
                part = json.dumps(json.loads(part, object_hook=rename)).encode()
            new.writestr(name, part)
    return migrated.getvalue()


def _encoder_name() -> str:
    from reqcore.extract.classifier import model_name

    return model_name()


@dataclass(frozen=True, slots=True)
class Classified:
    name: str
    data: bytes  # the table's rows, each with its predicted class in a last column
    counts: tuple[tuple[str, int], ...]  # rows by class, most first; "" for rows with no text

    @property
    def summary(self) -> str:
        parts = ", ".join(f"{rows:,} {label or 'with no text'}" for label, rows in self.counts)
        return f"Classified {sum(rows for _, rows in self.counts):,} rows: {parts}."


def classify_table(
    classifier: Classifier, data: bytes, name: str, headers: Sequence[str], into: str
) -> Classified:
    """The text is under the first of `headers` that the table has. `into` names the new file."""
    table = read_table(data, name, {TEXT: headers}, required=(TEXT,))
    if not table.rows:
        raise InvalidInputError(f"{name} has no rows below its header.")
    labels = classifier.classify([row.text(TEXT) for row in table.rows])
    header = PREDICTED
    while header in table.headers:
        header += " again"
    body = ((*row.values, label) for row, label in zip(table.rows, labels, strict=True))
    written = table_file([(*table.headers, header), *body], into)
    return Classified(into, written, tuple(Counter(labels).most_common()))
