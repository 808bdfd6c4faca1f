"""A fitted classifier, and its file: skops' format, which runs no code on loading."""

from collections.abc import Sequence
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED

from sklearn.pipeline import Pipeline

from reqcore.learn.datasets import Dataset
from reqcore.learn.lineup import pipeline
from reqcore.learn.recipes import Recipe, Vectors
from reqcore.learn.trials import fitting
from reqcore.model.errors import UnreadableFileError

FORMAT = "reqcost classifier 1"
# What the line-up needs beyond skops' own list. A file that names anything else is not opened.
TRUSTED = [
    "reqcore.learn.cnn.ConvolutionalNetwork",
    "reqcore.learn.estimators.ShippedModel",
    "reqcore.learn.estimators.Thinned",
    "reqcore.learn.rules.RuleLearner",
    "reqcore.learn.steps.AsWritten",
    "reqcore.learn.steps.Cleaner",
    "reqcore.learn.steps.Embedder",
    "reqcore.learn.steps.PhraseCounter",
    "scipy.sparse._csr.csr_matrix",
    "sklearn.feature_selection._univariate_selection.chi2",
    "sklearn.neural_network._stochastic_optimizers.AdamOptimizer",
    "sklearn.tree._tree.Tree",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBClassifier",
]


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
        contents = dict(skops.io.loads(data, trusted=TRUSTED))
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


def _encoder_name() -> str:
    from reqcore.extract.classifier import model_name

    return model_name()
