"""What every handler that changes a bid does, before the change and after it."""

from collections.abc import Callable

from bot.features.summary import changed, refresh_later
from bot.task import Task
from bot.ui.blocks import Block
from reqcore.model.bids import Analysis
from reqcore.usecases import bids
from reqcore.usecases.desk import Outcome, refuse_locked


def unlocked(task: Task, bid: str) -> Analysis:
    """Refuses a locked bid before someone fills in a form for it."""
    analysis = bids.show(task.desk, bid)
    refuse_locked(analysis.bid)
    return analysis


def report(task: Task, outcome: Outcome, *more: Block) -> None:
    """Show the author what changed, with `more` buttons, and renew the thread's summary."""
    refresh_later(task, outcome.analysis.bid.id)
    task.reply(changed(outcome.analysis, outcome.revision, False, *more))


def changing(change: Callable[..., Outcome]) -> Callable[..., None]:
    """The handler of a command that only changes a bid. Its use case takes a desk."""
    return lambda task, **args: report(task, change(task.desk, **args))
