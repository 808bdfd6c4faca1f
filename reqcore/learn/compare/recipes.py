"""Names for the ways to build a classifier. No library is imported to speak of one."""

from dataclasses import dataclass
from enum import StrEnum

LONGEST_NGRAM = 4

Settings = tuple[tuple[str, int | float], ...]


class Model(StrEnum):
    """Of two that score alike the earlier wins: one that weighs every word is the safer."""

    LOGISTIC_REGRESSION = "logistic-regression"
    SVM = "svm"
    NAIVE_BAYES = "naive-bayes"
    MLP = "mlp"
    RANDOM_FOREST = "random-forest"
    XGBOOST = "xgboost"
    KNN = "knn"
    DECISION_TREE = "decision-tree"
    RULES = "rules"
    CNN = "cnn"
    SHIPPED = "shipped"


class Vectors(StrEnum):
    """What a model is given for each text."""

    COUNTS = "counts"
    TFIDF = "tfidf"
    EMBEDDINGS = "embeddings"
    SEQUENCE = "word sequence"
    TEXT = "text"


class Roots(StrEnum):
    """What each word is reduced to."""

    NONE = "none"
    STEMS = "stems"
    LEMMAS = "lemmas"


@dataclass(frozen=True, slots=True)
class Preprocessing:
    lower: bool = True
    drop_punctuation: bool = True
    drop_stop_words: bool = False
    roots: Roots = Roots.NONE

    def __str__(self) -> str:
        # Lower case without punctuation is the usual start, so only departures are named.
        departures = (
            ("case kept", not self.lower),
            ("punctuation kept", not self.drop_punctuation),
            ("no stop words", self.drop_stop_words),
            (self.roots, self.roots != Roots.NONE),
        )
        return ", ".join(name for name, applies in departures if applies)


@dataclass(frozen=True, slots=True)
class Features:
    vectors: Vectors
    ngrams: tuple[int, int] | None = None  # shortest and longest, where phrases are counted
    preprocessing: Preprocessing | None = None  # None where the text is read as written

    def __str__(self) -> str:
        lengths = "-".join(map(str, dict.fromkeys(self.ngrams or ())))
        parts = self.vectors, lengths and f"{lengths}-grams", str(self.preprocessing or "")
        return ", ".join(filter(None, parts))


@dataclass(frozen=True, slots=True)
class Recipe:
    """All that is needed, besides examples, to fit the same classifier again."""

    model: Model
    features: Features
    settings: Settings = ()  # hyperparameters that depart from the model's defaults

    def __str__(self) -> str:
        return f"{self.model} ({self.features})"


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    label: str
    document: str = ""


@dataclass(frozen=True, slots=True)
class Columns:
    """A labelled table's headers, as its file spells them."""

    headers: tuple[str, ...]
    text: str
    label: str


@dataclass(frozen=True, slots=True)
class Choice:
    """What to compare. An axis left open takes its default, or every value in the full grid."""

    models: tuple[Model, ...] = ()
    vectors: tuple[Vectors, ...] = ()
    ngrams: tuple[tuple[int, int], ...] = ()
    preprocessing: Preprocessing | None = None
    full: bool = False
    tune: bool = False
