"""Spreadsheets: the team's own list, recorded effort, a typed register, a workbook sent back."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from reqcore.model.bids import Bid
from reqcore.model.errors import InvalidInputError, ReqcostError
from reqcore.model.log import Entry
from reqcore.model.pricing import Assumptions
from reqcore.read.files import Source
from reqcore.register.compare import Comparison
from reqcore.register.compare import compare as compare_names
from reqcore.store import bids, channels, originals
from reqcore.store.bids import Record
from reqcore.tables import read_table
from reqcore.usecases import intake, settings, workbook
from reqcore.usecases.analyze import table_bytes, unread_columns
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk, NotFoundError, Outcome
from reqcore.usecases.revise import Step, repeated, revise, start

__all__ = [
    "Comparison",
    "Imported",
    "Sheet",
    "apply_workbook",
    "compare",
    "exported_from",
    "forget_actuals",
    "import_actuals",
    "start_from_register",
]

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


class Sheet(StrEnum):
    """What a lone spreadsheet may be."""

    TEAM_LIST = "team-list"
    ACTUALS = "actuals"
    REGISTER = "register"
    DELIVERABLES = "deliverables"

    @property
    def label(self) -> str:
        return {
            Sheet.TEAM_LIST: "Our list, to compare",
            Sheet.ACTUALS: "Recorded minutes",
            Sheet.REGISTER: "A register to price",
            Sheet.DELIVERABLES: "The client's deliverables list",
        }[self]


@dataclass(frozen=True, slots=True)
class Imported:
    records: int
    new: int  # the others were already in the channel's history
    reports: tuple[str, ...]


def compare(desk: Desk, bid: str, file: Source) -> Comparison:
    """What the team's own list and the register each lack."""
    register = show(desk, bid).deliverables
    table = read_table(table_bytes(file), file.name, {"name": _NAME_HEADERS}, required=("name",))
    names = (" ".join(row.text("name").split()) for row in table.rows)
    return compare_names([name for name in names if name], register)


def import_actuals(desk: Desk, file: Source, replacing: bool = False) -> Imported:
    """Add recorded minutes to the channel's history.

    A log that has grown is sent again whole, so records that are already held count once.
    """
    from reqcore.inputs.actuals import read_actuals

    sent = read_actuals(table_bytes(file), file.name)
    with desk.store.writing():
        held = () if replacing else channels.load_actuals(desk.store, desk.channel)
        new = list((Counter(sent) - Counter(held)).elements())
        channels.save_actuals(desk.store, desk.channel, (*held, *new))
    return Imported(len(sent), len(new), tuple(dict.fromkeys(it.name for it in sent)))


def forget_actuals(desk: Desk) -> int:
    """Empty the channel's history. Bids that were priced with it stay as they are."""
    with desk.store.writing():
        held = channels.load_actuals(desk.store, desk.channel)
        channels.save_actuals(desk.store, desk.channel, ())
    desk.store.scrub()
    return len(held)


def start_from_register(
    desk: Desk, file: Source, thread: str = "", name: str = "", settings_text: str = ""
) -> Outcome:
    """Start a bid from a register that people typed."""
    from reqcore.workbook.read import read_register

    if outcome := repeated(desk):
        return outcome
    typed = read_register(table_bytes(file), file.name)
    entry = Entry(
        summary=f"Started from {file.name}",
        corrections=workbook.additions(typed.deliverables, {}),
        defaults=None if typed.assumptions == Assumptions() else typed.assumptions,
        settings=(settings_text,) if settings_text else (),
        name=intake.tidy_name(name) or intake.bid_name(file.name),
        notes=unread_columns(file, typed.unread_columns),
    )
    while not outcome:  # a thread that has a bid keeps it
        free = "" if bids.in_thread(desk.store, desk.channel, thread) else thread
        outcome = start(desk, Step(settings.with_defaults(desk, entry)), free)
    originals.keep(desk.store, outcome.analysis.bid.id, file.name, file.path)
    return outcome


def exported_from(desk: Desk, file: Source) -> Bid | None:
    """The bid of this channel that a workbook was exported from."""
    from reqcore.workbook.read import exported_bid

    try:
        bid, _ = exported_bid(table_bytes(file), file.name) or ("", 0)
    except ReqcostError:  # whatever it is then taken for will say what is wrong with it
        return None
    return next((it for it, _ in bids.listing(desk.store, desk.channel) if it.id == bid), None)


def apply_workbook(desk: Desk, file: Source) -> Outcome:
    """Take in the cells that were edited, and only those, so that later corrections stay."""
    from reqcore.workbook.read import read_register

    typed = read_register(table_bytes(file), file.name)
    if typed.bid not in {it.id for it, _ in bids.listing(desk.store, desk.channel)}:
        raise NotFoundError(f"{file.name} is from no bid here. Price it as a typed register.")

    def plan(record: Record) -> Entry:
        entry = workbook.changes(record, typed, file.name)
        if not (entry.corrections or entry.settings):
            nothing = f"{file.name} holds no edit that the bid lacks. Nothing changed."
            raise InvalidInputError(" ".join((nothing, *entry.notes)))
        return entry

    return revise(desk, typed.bid, plan)
