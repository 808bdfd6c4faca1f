"""Classifies each row of a person's table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from reqcore.learn.datasets import TEXT
from reqcore.learn.fitted import Classifier
from reqcore.learn.writing import table_file
from reqcore.model.errors import InvalidInputError
from reqcore.tables import read_table

PREDICTED = "predicted"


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
