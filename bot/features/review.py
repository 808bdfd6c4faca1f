"""Reviewing a bid, one doubt at a time. `at` is the place in a review that is under way."""

from bot.features.rows import row_buttons, row_parts
from bot.features.summary import changed, refresh_later
from bot.task import Task
from bot.ui.blocks import Listing, Message, Part, button, buttons, danger, message, primary, section
from bot.ui.markup import bold, bullet, plain
from bot.ui.parts import amendments, change, cited, source, undo_button
from reqcore.model.bids import Analysis, Revision
from reqcore.render.formats import money, percent
from reqcore.text import capitalised
from reqcore.usecases import bids, corrections, review
from reqcore.usecases.desk import Outcome, refuse_locked
from reqcore.usecases.review import Doubt, Review


def next_doubt(task: Task, bid: str, at: int = 0) -> None:
    queue = review.queue(task.desk, bid)
    refuse_locked(queue.analysis.bid)
    task.reply(_review_card(queue, at))


def confirm(task: Task, bid: str, ref: str, at: int | None = None) -> None:
    report(task, corrections.confirm(task.desk, bid, ref), at)


def reject(task: Task, bid: str, ref: str, at: int | None = None) -> None:
    report(task, corrections.reject(task.desk, bid, ref), at)


def unlocked(task: Task, bid: str) -> Analysis:
    """Refuses a locked bid before someone fills in a form for it."""
    analysis = bids.show(task.desk, bid)
    refuse_locked(analysis.bid)
    return analysis


def report(task: Task, outcome: Outcome, at: int | None = None) -> None:
    """Show the author what changed and, during a review, the doubt that is next."""
    bid = outcome.analysis.bid.id
    refresh_later(task, bid)
    if at is None:
        task.reply(changed(outcome.analysis, outcome.revision, ask=False))
    else:
        task.reply(_review_card(review.queue(task.desk, bid), at, outcome.revision))


def _review_card(review: Review, at: int, revision: Revision | None = None) -> Message:
    """The doubt at a place in the queue, under the change that was just made."""
    analysis, bid = review.analysis, review.analysis.bid.id
    at = at if at < len(review.doubts) else 0
    card = _doubt(analysis, review.doubts[at], at) if review.doubts else []
    return message(
        f"Review: {percent(review.reviewed)} of the cost is reviewed",
        change(revision, 1) if revision else None,
        buttons(undo_button(bid, revision, at=at)) if revision else None,
        *amendments(analysis, 2, at=at),
        section(bold(_standing(review, at))),
        *card,
        buttons(
            button("Skip", "review", bid=bid, at=at + 1) if review.doubts[1:] else None,
            button("Search for a missed duty", "search_form", bid=bid),
            button("Check uncertain statements", "learn_ask", bid=bid),
        ),
        source(analysis),
    )


def _standing(review: Review, at: int) -> str:
    done = f"{percent(review.reviewed)} of the cost is reviewed"
    if not review.doubts:
        return f"{done}, and nothing is left in doubt."
    enough = ", which is past 80%: what is left moves the price little" if review.enough else ""
    return f"{done}{enough}. Doubt {at + 1:,} of {len(review.doubts):,}:"


def _doubt(analysis: Analysis, doubt: Doubt, at: int) -> list[Part]:
    swing = f"It can move the price by {money(doubt.swing, analysis.estimate.currency)}"
    reasons = Listing("", [bullet(plain(capitalised(it))) for it in (*doubt.reasons, swing)])
    if doubt.row:
        return [*row_parts(analysis, doubt.row), reasons, row_buttons(analysis, doubt.row, at)]
    args = {"bid": analysis.bid.id, "ref": doubt.ref, "at": at}
    return [
        section(bold(doubt.name), *([cited(doubt.citation)] if doubt.citation else [])),
        reasons,
        buttons(
            primary(button("Confirm", "confirm", **args)),
            danger(button("Reject", "reject", **args)),
        ),
    ]
