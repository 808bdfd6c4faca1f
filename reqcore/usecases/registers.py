"""Registers that people send: one that they typed, or an exported workbook that they edited."""

from reqcore.inputs.settings import apply_settings
from reqcore.model.bids import Bid
from reqcore.model.errors import InvalidInputError, ReqcostError
from reqcore.model.log import Entry
from reqcore.model.pricing import Assumptions
from reqcore.read.sources import Source
from reqcore.store import bids, originals
from reqcore.store.bids import Record
from reqcore.text import plural
from reqcore.usecases import assumptions, intake
from reqcore.usecases.analyze import table_bytes, unread_columns
from reqcore.usecases.desk import Desk, NotFoundError, Outcome
from reqcore.usecases.revise import Step, repeated, revise, start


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
        corrections=typed.corrections,
        defaults=None if typed.assumptions == Assumptions() else typed.assumptions,
        name=intake.tidy_name(name) or intake.bid_name(file.name),
        notes=unread_columns(file, typed.unread_columns),
    )
    with originals.staged(desk.store, desk.request, [(file.name, file.path)]) as staged:
        while not outcome:  # a thread that has a bid keeps it
            free = "" if bids.in_thread(desk.store, desk.channel, thread) else thread
            step = Step(assumptions.with_defaults(desk, entry, settings_text), originals=staged)
            outcome = start(desk, step, free)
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
    from reqcore.workbook.corrections import corrections_to
    from reqcore.workbook.read import read_register

    typed = read_register(table_bytes(file), file.name)
    if typed.bid not in {it.id for it, _ in bids.listing(desk.store, desk.channel)}:
        raise NotFoundError(f"{file.name} is from no bid here. Price it as a typed register.")

    def plan(record: Record) -> Entry:
        now = record.analysis
        made, notes = corrections_to(now.deliverables, record.ledger, typed.exported, typed.edits)
        text = "\n".join(typed.settings)
        changed = typed.settings if apply_settings(now.assumptions, text) != now.assumptions else ()
        if not (made or changed):
            nothing = f"{file.name} holds no edit that the bid lacks. Nothing changed."
            raise InvalidInputError(" ".join((nothing, *notes)))
        count = plural(len(made) + len(changed), "edit")
        summary = f"Applied {count} from {file.name} (exported at revision {typed.revision})"
        entry = Entry(summary, corrections=tuple(made), notes=tuple(notes))
        return assumptions.with_settings(entry, text if changed else "", now.assumptions)

    return revise(desk, typed.bid, plan)
