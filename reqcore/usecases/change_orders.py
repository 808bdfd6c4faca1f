"""A channel's classifier of change orders: taught from its own file, applied to new lists."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING

import msgspec

from reqcore.learn.compare.recipes import Choice, Columns, Example, Model, Recipe
from reqcore.model.errors import ReqcostError
from reqcore.read.sources import Source
from reqcore.store import learning
from reqcore.tables import read_table
from reqcore.tables.grids import is_workbook
from reqcore.tables.headers import header_key
from reqcore.text import listed
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.desk import Desk, NotFoundError

if TYPE_CHECKING:
    from reqcore.learn.compare.fitted import Classified

TEXT_HEADERS = (
    "description",
    "change order description",
    "description of change",
    "change description",
    "reason for change",
    "narrative",
    "remarks",
    "explanation",
    "text",
)
LABEL_HEADERS = ("label", "category", "class", "classification", "utility related", "UR", "type")
# The network needs PyTorch, and the shipped model knows only duties.
MODELS = tuple(model for model in Model if model not in (Model.CNN, Model.SHIPPED))


@dataclass(frozen=True, slots=True)
class LabelledOrders:
    """Kept in place of a fitted model, which a later scikit-learn might not open."""

    recipe: Recipe
    examples: tuple[Example, ...]
    columns: Columns


@dataclass(frozen=True, slots=True)
class Taught:
    recipe: Recipe
    rows: int
    classes: tuple[str, ...]
    f1: float
    notes: tuple[str, ...]

    @property
    def summary(self) -> str:
        learnt = (
            f"Learnt {listed(self.classes, 10)} from {self.rows:,} rows. "
            f"The best model was {self.recipe.model}, with F1 {100 * self.f1:.0f} in the "
            "cross-validation that chose it; expect somewhat less on new lists."
        )
        return " ".join((learnt, *self.notes))


def teach(desk: Desk, file: Source, text: str = "", label: str = "") -> Taught:
    """Replace the channel's classifier with the model that does best on this labelled table."""
    from reqcore.learn.compare.datasets import dataset, read_examples
    from reqcore.learn.compare.ranking import best_by_cross_validation

    headers = (text,) if text else TEXT_HEADERS, (label,) if label else LABEL_HEADERS
    examples = read_examples(table_bytes(file), file.name, *headers)
    data = dataset(examples.rows)
    recipe, f1 = best_by_cross_validation(data, Choice(MODELS))
    lesson = LabelledOrders(recipe, examples.rows, examples.columns)
    learning.save_lesson(desk.store, desk.channel, msgspec.json.encode(lesson))
    return Taught(recipe, len(data.texts), data.classes, f1, examples.notes)


def classify(desk: Desk, file: Source, text: str = "", into: str = "") -> "Classified":
    """The table with a class on each row, in its own format unless `into` names a file."""
    stored = learning.load_lesson(desk.store, desk.channel)
    if stored is None:
        raise NotFoundError(
            "This channel has no change-order classifier yet. Teach it first, from a table of "
            'past change orders with the columns "description" and "label".'
        )
    from reqcore.learn.compare.datasets import dataset
    from reqcore.learn.compare.fitted import classify_table, fit

    lesson, data = msgspec.json.decode(stored, type=LabelledOrders), table_bytes(file)
    classifier = fit(lesson.recipe, dataset(lesson.examples), lesson.columns.text)
    headers = (text,) if text else (lesson.columns.text, *TEXT_HEADERS)
    into = into or f"{PurePath(file.name).stem}-classified.{'xlsx' if is_workbook(data) else 'csv'}"
    return classify_table(classifier, data, file.name, headers, into)


def recognises(desk: Desk, file: Source) -> bool:
    """Whether this is plainly a list to classify: like the taught file, and without its labels."""
    stored = learning.load_lesson(desk.store, desk.channel)
    if stored is None:
        return False
    lesson = msgspec.json.decode(stored, type=LabelledOrders)
    columns = {"text": (lesson.columns.text, *TEXT_HEADERS), "label": (lesson.columns.label,)}
    try:
        table = read_table(table_bytes(file), file.name, columns, required=("text",))
    except ReqcostError:
        return False
    if table.rows and all(row.text("label") for row in table.rows):
        return False
    ignored = {"", header_key(lesson.columns.label)}
    taught, found = ({*map(header_key, it.headers)} - ignored for it in (lesson.columns, table))
    # Many tables have a description, so the other columns or a name must agree too.
    named = any("changeorder" in key for key in (header_key(file.name), *found))
    return named or len(taught & found) > len(taught | found) / 2


def forget(desk: Desk) -> None:
    learning.remove_lesson(desk.store, desk.channel)
    desk.store.scrub()
