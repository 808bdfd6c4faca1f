"""Checking the register against the team's own list."""

from reqcore.model.review import ListComparison
from reqcore.read.files import Source
from reqcore.register.compare import compare as compare_names
from reqcore.tables import read_table
from reqcore.usecases.analyze import table_bytes
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk

_NAME_HEADERS = (
    "deliverable",
    "deliverable name",
    "report",
    "report name",
    "title",
    "document",
    "document title",
    "submittal",
    "requirement",
    "description",
    "deliverables",
    "reports",
    "item",
)


def compare_list(desk: Desk, bid: str, file: Source) -> ListComparison:
    """What the team's own list and the register each lack."""
    register = show(desk, bid).deliverables
    table = read_table(table_bytes(file), file.name, {"name": _NAME_HEADERS}, required=("name",))
    names = (" ".join(row.text("name").split()) for row in table.rows)
    return compare_names([name for name in names if name], register)
