"""Labelled text: reading it from a person's table, and splitting it for a fair test."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reqcore.learn.compare.recipes import Columns, Example
from reqcore.model.errors import InvalidInputError
from reqcore.tables import read_table
from reqcore.tables.notation import tidy
from reqcore.text import quoted

# A table's keys also match headers, and a column "text" must not stand in for a misspelt one.
TEXT, LABEL, DOCUMENT = "the chosen text", "the chosen label", "the chosen document"
TEST_FOLDS = 5
FEWEST_ROWS = 10
FEWEST_IN_A_CLASS = 3
MOST_CLASSES = 100
# A workbook's TRUE, a typed "yes" and a 1 are one class, where every label is of this sort.
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "1.0"), "yes"),
    **dict.fromkeys(("no", "n", "false", "0", "0.0"), "no"),
}

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]  # rows to train on, and rows to test on


@dataclass(frozen=True, slots=True)
class Examples:
    rows: tuple[Example, ...]
    columns: Columns
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Dataset:
    texts: tuple[str, ...]
    labels: Rows  # places in `classes`
    classes: tuple[str, ...]  # the commonest first; of two, the second is the one sought
    documents: tuple[str, ...]  # all empty where no column names them

    @property
    def sought(self) -> str:
        """The class that precision and recall are for; empty where there are more than two."""
        return self.classes[1] if len(self.classes) == 2 else ""


def read_examples(
    data: bytes, name: str, text: Sequence[str], label: Sequence[str], document: str | None = None
) -> Examples:
    """`text` and `label` are the headers to look for, best first."""
    headers = {TEXT: text, LABEL: label} | ({} if document is None else {DOCUMENT: [document]})
    table = read_table(data, name, headers, required=headers)
    usable = [row for row in table.rows if row.text(TEXT) and row.text(LABEL)]
    if not usable:
        raise InvalidInputError(f"{name} has no row with both a text and a label.")
    for row in usable:
        if DOCUMENT in headers and not row.text(DOCUMENT):
            raise row.error(DOCUMENT, "the document is not named; fill it in on every row.")
    unusable = len(table.rows) - len(usable)
    note = f"{name}: left out {unusable:,} of {len(table.rows):,} rows with no text or no label."
    return Examples(
        tuple(Example(*map(row.text, (TEXT, LABEL, DOCUMENT))) for row in usable),
        Columns(table.headers, *(table.headers[table.columns[key]] for key in (TEXT, LABEL))),
        (note,) if unusable else (),
    )


def dataset(examples: Sequence[Example], positive: str = "") -> Dataset:
    """Checks that there is enough to learn from, and numbers the classes."""
    spellings = Counter(example.label for example in examples)
    keys = {label: _key(label) for label in spellings}
    sought = _key(positive)
    if set(keys.values()) <= YES_OR_NO.keys():
        keys = {label: YES_OR_NO[key] for label, key in keys.items()}
        sought = YES_OR_NO.get(sought or "yes", sought)
    # A class is shown in its commonest spelling.
    names = {keys[label]: label for label, _ in reversed(spellings.most_common())}
    sizes = Counter(keys[example.label] for example in examples)
    _check_sizes(sizes, names)
    if sought and (len(sizes) > 2 or sought not in sizes):
        raise InvalidInputError(
            f"The positive class must be one of exactly two, but {quoted(positive)} was named "
            f"and the classes are {', '.join(map(quoted, sorted(names.values())))}."
        )
    order = sorted(sizes, key=lambda key: (key == sought, -sizes[key], key))
    return Dataset(
        tuple(example.text for example in examples),
        np.array([order.index(keys[example.label]) for example in examples]),
        tuple(names[key] for key in order),
        tuple(example.document for example in examples),
    )


def _key(label: str) -> str:
    return tidy(label).casefold().rstrip(".") or label


def _check_sizes(sizes: Counter[str], names: dict[str, str]) -> None:
    rarest, size = sizes.most_common()[-1]
    if len(sizes) == 1:
        raise InvalidInputError(
            f"There is only one class: every row is labelled {quoted(names[rarest])}. "
            "Add rows of another class."
        )
    if sizes.total() < FEWEST_ROWS:
        raise InvalidInputError(
            f"Too few rows: {sizes.total()} are labelled, and at least {FEWEST_ROWS} are needed."
        )
    if len(sizes) > min(MOST_CLASSES, sizes.total() / 2):
        raise InvalidInputError(
            f"Too many classes: {len(sizes):,} different labels in {sizes.total():,} rows. "
            "Check that the label column is the right one."
        )
    if size < FEWEST_IN_A_CLASS:
        raise InvalidInputError(
            f"Too few rows are labelled {quoted(names[rarest])}: {size}, and each class needs "
            f"{FEWEST_IN_A_CLASS}. Add more, or correct the label if it is a slip."
        )


def splits(data: Dataset, rows: Rows, count: int, seed: int = 0) -> list[Split]:
    """Up to `count` folds of `rows`, by document if they are named, with every class in training.

    Folds whose test rows have the most classes come first.
    """
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    labels = data.labels[rows]
    documents = np.unique(np.array(data.documents)[rows], return_inverse=True)[1]
    by_document = any(data.documents)
    groups = int(documents.max()) + 1 if by_document else count
    count = min(count, int(np.bincount(labels).max()), groups)
    if count < 2:
        return []
    folds = (StratifiedGroupKFold if by_document else StratifiedKFold)(
        count, shuffle=True, random_state=seed
    )
    with warnings.catch_warnings(
        action="ignore"
    ):  # of a class with fewer rows than there are folds
        cut = list(folds.split(rows, labels, documents if by_document else None))
    fair = [
        (rows[train], rows[test])
        for train, test in cut
        if len(set(labels[train])) == len(data.classes) and len(set(labels[test])) > 1
    ]
    return sorted(fair, key=lambda split: -len(set(data.labels[split[1]])))


def hold_out(data: Dataset, seed: int = 0) -> Split:
    """About a fifth of the rows to test on."""
    if found := splits(data, np.arange(len(data.texts)), TEST_FOLDS, seed):
        return found[0]
    raise InvalidInputError(
        f"Too few documents to hold any out: of the {len(set(data.documents))} named, none can be "
        "tested on while the rest still teach every class. Add documents, or split at random."
    )


def with_test_file(
    train: Sequence[Example], test: Sequence[Example], positive: str = ""
) -> tuple[Dataset, Split]:
    """One data set, split where the second file begins."""
    alone = dataset(train, positive)
    taught = set(map(_key, alone.classes))
    if taught <= YES_OR_NO.keys():
        taught = set(YES_OR_NO)
    if unknown := next((row.label for row in test if _key(row.label) not in taught), None):
        raise InvalidInputError(
            f"The test file has a label, {quoted(unknown)}, that no training row has."
        )
    rows = np.arange(len(train) + len(test))
    return dataset([*train, *test], alone.sought), (rows[: len(train)], rows[len(train) :])
