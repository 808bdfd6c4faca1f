"""What follows every change to a bid."""

from bot.slack import messages
from bot.slack.posts import Role, recall
from bot.task import Task
from bot.views import review as review_views
from bot.views import summary as views
from bot.views.blocks import Message
from reqcore.model.bids import Analysis
from reqcore.usecases import bids, review
from reqcore.usecases.desk import Desk, Outcome, refuse_locked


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
        task.reply(views.changed(outcome.analysis, outcome.revision, ask=False))
    else:
        task.reply(review_views.review_card(review.queue(task.desk, bid), at, outcome.revision))


def refresh_later(task: Task, bid: str) -> None:
    # One bid's refreshes run in turn, so a slow one cannot put back an older price.
    task.follow("refresh", after=bid, bid=bid)


def refresh(task: Task, bid: str) -> None:
    """Bring the summary in the bid's thread up to date."""
    for ts in recall(task.desk, bid, Role.SUMMARY):
        summary = summarise(task.desk, bids.show(task.desk, bid))
        messages.update(task.client, task.channel, ts, summary)
        task.published(bid, Role.SUMMARY, ts)


def summarise(desk: Desk, analysis: Analysis, public: bool = True) -> Message:
    """Only the copy in the thread asks whether the files belong to another bid."""
    bid = analysis.bid
    asked = recall(desk, bid.id, Role.QUESTION) if public else []
    sibling = next((other for other, _ in bids.listing(desk) if other.id in asked), None)
    return views.summary(analysis, bids.history(desk, bid.id)[bid.revision - 1], sibling)
