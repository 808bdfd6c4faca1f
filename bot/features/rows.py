"""The register's rows, as a list and one at a time."""

from contextlib import suppress

from bot.features.replies import respond
from bot.task import Task
from bot.ui.blocks import (
    Block,
    button,
    danger,
    primary,
)
from bot.words.vocabulary import take_revision, with_revision
from reqcore.inputs.row_filters import parse_selection
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.register.lookup import find_row
from reqcore.render.rows import in_full, register
from reqcore.usecases import bids
from reqcore.usecases.desk import NotFoundError

QUOTES_SHOWN = 3
MAX_FILTERS = 200  # characters, which each page's buttons carry


def rows(task: Task, bid: str, text: str = "", page: int = 0) -> None:
    """`text` names a bid, or else the rows that are wanted and their order."""
    text, revision = take_revision(text[:MAX_FILTERS])
    with suppress(NotFoundError):
        bid, text = bids.find(task.desk, text or bid).id, ""
    analysis = bids.show(task.desk, bid, revision)

    def offers(ref: str) -> list[Block]:
        return [] if revision else [button("Open", "row", bid=analysis.bid.id, text=ref)]

    answer = register(analysis, parse_selection([text]))
    respond(task, answer, "rows", offers=offers, page=page, text=with_revision(text, revision))


def row(task: Task, bid: str, text: str) -> None:
    if not text:
        rows(task, bid)
        return
    analysis = bids.show(task.desk, bid)
    found = find_row(analysis.deliverables, text)
    answer = in_full(analysis, [found], QUOTES_SHOWN)
    respond(task, answer, "row", offers=lambda _: row_buttons(analysis, found, None), text=found.id)


def row_buttons(analysis: Analysis, row: Deliverable, at: int | None) -> list[Block | None]:
    if analysis.bid.locked:
        return []
    args = {"bid": analysis.bid.id, "ref": row.id, "at": at}
    return [
        None if row.confirmed else primary(button("Confirm", "confirm", **args)),
        danger(button("Reject", "reject", **args)),
        button("Edit", "edit_form", **args),
        button("Merge", "merge_form", **args) if analysis.deliverables[1:] else None,
        button("Split", "split_form", **args) if row.findings[1:] else None,
        *(_job_buttons(analysis.bid.id, row.id) if analysis.award and at is None else ()),
    ]


def _job_buttons(bid: str, ref: str) -> list[Block]:
    return [button(it.capitalize(), f"{it}_form", bid=bid, ref=ref) for it in ("assign", "done")]
