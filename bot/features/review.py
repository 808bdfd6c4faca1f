"""Reviewing a bid, one doubt at a time. `at` is the place in a review that is under way."""

import re

from bot.features.changes import report
from bot.features.rows import QUOTES_SHOWN, row, row_buttons
from bot.features.summary import refresh_later
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Block, Message, button, buttons, danger, primary
from bot.ui.parts import instructions, last_change, undo_button
from bot.words.fields import split_fields
from bot.words.vocabulary import REF
from reqcore.model.bids import Analysis, Revision
from reqcore.model.review import Concern, Doubt, Review
from reqcore.render import review as content
from reqcore.render.answer import Answer, Line, byline
from reqcore.render.readiness import Need, needs
from reqcore.usecases import bids, corrections, review
from reqcore.usecases.desk import Outcome, refuse_locked


def next_doubt(task: Task, bid: str, at: int = 0) -> None:
    queue = review.queue(task.desk, bid)
    refuse_locked(queue.analysis.bid)
    task.reply(_review_card(queue, at))


def confirm(task: Task, bid: str, ref: str = "", at: int | None = None, text: str = "") -> None:
    """A button gives `ref`, and a command `text`."""
    bid = bids.find(task.desk, bid).id
    if ref and (removal := bids.removal_of(task.desk, bid, ref)):
        task.reply(_removed(bids.show(task.desk, bid), ref, removal, at))
    else:
        reviewed(task, corrections.confirm(task.desk, bid, *refs_in(ref or text)), at)


def reject(task: Task, bid: str, ref: str = "", at: int | None = None, text: str = "") -> None:
    reviewed(task, corrections.reject(task.desk, bid, *refs_in(ref or text)), at)


def merge(task: Task, bid: str, text: str) -> None:
    report(task, corrections.merge(task.desk, bid, text.split()))


def edit(task: Task, bid: str, text: str) -> None:
    """A row without fields is shown, with its Edit button."""
    analysis = bids.show(task.desk, bid)
    ref, values = split_fields(text, (it.name for it in analysis.deliverables))
    if values:
        report(task, corrections.edit(task.desk, analysis.bid.id, ref, values))
    else:
        row(task, analysis.bid.id, text)


def refs_in(text: str) -> list[str]:
    """Several ids, or one name."""
    words = text.split()
    return words if all(re.fullmatch(REF, word.lower()) for word in words) else [text]


def _removed(analysis: Analysis, ref: str, removal: Revision, at: int | None) -> Message:
    bid = analysis.bid.id
    cause = Line(f"Revision {removal.number}:", removal.summary, (), removal.author)
    answer = Answer(byline(analysis), f"{ref} has left the register.", items=(cause,))
    on = button("Go on", "review", bid=bid, at=at or 0)
    return laid_out(answer, buttons(undo_button(bid, removal, at=at), on))


def reviewed(task: Task, outcome: Outcome, at: int | None) -> None:
    """Show the author what changed and, during a review, the doubt that is next."""
    if at is None:
        report(task, outcome)
        return
    bid = outcome.analysis.bid.id
    refresh_later(task, bid)
    task.reply(_review_card(review.queue(task.desk, bid), at, outcome.revision))


def _review_card(queue: Review, at: int, revision: Revision | None = None) -> Message:
    """The doubt at a place in the queue, under the change that was just made."""
    analysis, bid = queue.analysis, queue.analysis.bid.id
    at = at if at < len(queue.doubts) else 0
    return laid_out(
        content.doubts(queue, at, 1, QUOTES_SHOWN),
        buttons(
            button("Checklist", "check", bid=bid) if Need.CHECKLIST in needs(analysis) else None,
            button("Skip", "review", bid=bid, at=at + 1) if queue.doubts[1:] else None,
            button("Search for a missed duty", "search_form", bid=bid),
            button("Check uncertain statements", "learn_ask", bid=bid),
        ),
        before=[*last_change(bid, revision, at=at), *instructions(analysis, 2, at=at)],
        offers=lambda _: _answers(analysis, queue.doubts[at], at),
    )


def _answers(analysis: Analysis, doubt: Doubt, at: int) -> list[Block | None]:
    """The likeliest answer comes first, and takes one press."""
    args = {"bid": analysis.bid.id, "ref": doubt.ref, "at": at}
    if doubt.row is None:
        return [
            primary(button("Confirm", "confirm", **args)),
            danger(button("Reject", "reject", **args)),
        ]
    first = None
    if doubt.twin:
        joining = args | {"ref": doubt.twin.id, "values": {"rows": doubt.ref}}
        first = button(f"Merge into {doubt.twin.id}", "merge_submitted", **joining)
    elif doubt.concern is Concern.OUTSIDE:
        values = {"applies": "yes"}
        if doubt.row.kind not in analysis.assumptions.headline:
            values["kind"] = analysis.assumptions.headline[0]
        first = button("Put in the price", "edit_submitted", values=values, **args)
    return [first, *row_buttons(analysis, doubt.row, at)]
