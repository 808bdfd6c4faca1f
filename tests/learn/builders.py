"""Small labelled tables, and a way to run the command on them."""

import csv
import json
from itertools import product
from pathlib import Path

from click.testing import CliRunner

from reqcore.cli.main import main
from reqcore.learn.compare.datasets import dataset
from reqcore.learn.compare.recipes import Example

CHANGE_ORDERS = Path(__file__).parents[2] / "examples" / "change-orders.csv"
PLACES = ["north", "south", "east", "west", "upper", "lower"]
THINGS = ["pier", "ramp", "deck", "wall", "yard"]
PATTERNS = {
    "work": "Pour concrete at the {} {}.",
    "duty": "The Contractor shall submit a weekly report on the {} {}.",
    "money": "Interest accrues on sums owed for the {} {}.",
}


def rows(classes=("work", "duty")):
    """Text, label and document, for classes that are easy to tell apart; the first is commonest."""
    return [
        (PATTERNS[label].format(place, thing), label, place)
        for place, thing in product(PLACES, THINGS)
        for label in classes
        if label == classes[0] or thing != THINGS[0]
    ]


def data(classes=("work", "duty"), documents=False):
    return dataset([Example(*row[: 2 + documents]) for row in rows(classes)])


def write_csv(path, body, header=("text", "label", "document")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *body])
    return path


def learn(*arguments):
    return CliRunner().invoke(main, ["learn", *map(str, arguments)], catch_exceptions=False)


def compared(*arguments):
    result = learn("compare", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)
