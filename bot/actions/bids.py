"""Asking about a bid, and what can be done to it as a whole."""

import re
from contextlib import suppress

from bot import commands
from bot.actions import changes
from bot.slack.posts import Role, forget, withdraw
from bot.task import Task
from bot.views import bids as views
from bot.views import summary as summary_views
from bot.views import whatif as whatif_views
from bot.views.blocks import notice
from reqcore.model.errors import InvalidInputError
from reqcore.render import phrases
from reqcore.usecases import bids, uploads
from reqcore.usecases import whatif as whatifs
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.percentiles import split_percentile


def show_help(task: Task) -> None:
    task.reply(views.help_text())


def summary(task: Task, bid: str = "") -> None:
    task.reply(changes.summarise(task.desk, bids.show(task.desk, bid), public=False))


def percentile(task: Task, bid: str, text: str) -> None:
    asked = split_percentile(text)
    if asked is None:
        raise InvalidInputError("Give a percentile, such as /reqcost P90.")
    analysis = bids.show(task.desk, asked[1] or bid)
    if analysis.estimate.headline_rows:
        task.reply(summary_views.percentile(analysis, asked[0]))
    else:
        summary(task, analysis.bid.id)  # it says why there is no price


def guess(task: Task, bid: str, text: str) -> None:
    """Words that are no command: a percentile, a bid's name, or a slip."""
    if split_percentile(text):
        return percentile(task, bid, text)
    nearest = commands.nearest(text)
    try:
        summary(task, bids.find(task.desk, text).id)
    except NotFoundError:
        task.reply(views.not_understood(text, nearest))


def listing(task: Task, page: int = 0) -> None:
    task.reply(views.listing(bids.listing(task.desk), page))


def history(task: Task, bid: str, page: int = 0) -> None:
    analysis = bids.show(task.desk, bid)
    task.reply(views.history(analysis, bids.history(task.desk, analysis.bid.id), page))


def whatif(task: Task, bid: str, text: str = "") -> None:
    analysis = bids.show(task.desk, bid)
    if text:
        task.reply(whatif_views.saving(analysis, whatifs.what_if(task.desk, analysis.bid.id, text)))
    else:
        proposed = whatifs.concessions(task.desk, analysis.bid.id)
        task.reply(whatif_views.concessions(analysis, proposed))


def compare(task: Task) -> None:
    task.reply(
        notice(
            "Post your own list, as XLSX or CSV, in the bid's thread. "
            "I ask what it is, and then show what each side lacks."
        )
    )


def undo(task: Task, bid: str, text: str, at: int | None = None) -> None:
    number = re.fullmatch(r"(?:rev(?:ision)?\.? *)?(\d{1,9})", text.lower())
    if text and not number:
        raise InvalidInputError("Give a revision's number, as /reqcost history shows it.")
    changes.report(task, bids.undo(task.desk, bid, int(number[1]) if number else None), at)


def rename(task: Task, bid: str, text: str) -> None:
    changes.report(task, bids.rename(task.desk, bid, text))


def lock(task: Task, bid: str) -> None:
    outcome = bids.lock(task.desk, bid)
    locked = outcome.analysis.bid
    if locked.thread:
        ts = task.post("locked", locked.thread, views.locked(outcome.analysis, outcome.revision))
        task.published(locked.id, Role.MESSAGE, ts)
    changes.report(task, outcome)


def unlock(task: Task, bid: str) -> None:
    changes.report(task, bids.unlock(task.desk, bid))


def reread(task: Task, bid: str) -> None:
    changes.report(task, uploads.reread(task.desk, bid))


def join(task: Task, bid: str, into: str) -> None:
    outcome = uploads.move(task.desk, bid, into)
    target = outcome.analysis.bid
    moved = f"These files are now part of {target.name} ({phrases.revision(target)})."
    withdraw(task.client, task.desk, bid, moved)
    changes.refresh_later(task, into)
    task.answer(into, summary_views.changed(outcome.analysis, outcome.revision))


def keep_apart(task: Task, bid: str) -> None:
    kept = bids.find(task.desk, bid)
    forget(task.desk, kept.id, Role.QUESTION)
    changes.refresh_later(task, kept.id)
    task.reply(notice(f"{kept.name} stays a bid of its own ({phrases.revision(kept)})."))


def delete(task: Task, bid: str) -> None:
    task.reply(views.confirm_deletion(bids.find(task.desk, bid)))


def erase(task: Task, bid: str) -> None:
    task.once("found", lambda: bids.find(task.desk, bid).id)
    try:
        with suppress(NotFoundError):  # an earlier run of this job deleted it
            bids.delete(task.desk, bid)
    finally:  # the bid is gone even if emptying the store's log then fails
        task.withdraw_if_deleted(bid)
    task.reply(notice(f"Bid {bid} is deleted."))


def keep(task: Task) -> None:
    task.reply(notice("Nothing was deleted."))
