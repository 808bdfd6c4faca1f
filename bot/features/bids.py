"""A channel's bids, and what can be done to one as a whole."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.features.help import START
from bot.features.replies import respond
from bot.features.review import report
from bot.features.summary import changed, refresh_later
from bot.slack.posts import Role, forget
from bot.task import Task
from bot.ui.blocks import Block, Message, button, message, notice, section
from bot.ui.markup import joined, person, plain
from bot.ui.parts import confirmation, source
from reqcore.model.bids import Analysis, Bid, Revision
from reqcore.render import bids as content
from reqcore.render import phrases
from reqcore.store.posts import Post
from reqcore.text import listed, plural
from reqcore.usecases import bids, uploads
from reqcore.usecases.desk import NotFoundError, refuse_locked


def listing(task: Task, page: int = 0) -> None:
    if held := bids.listing(task.desk):
        respond(task, content.listing(held), "list", offers=_summary_button, page=page)
    else:
        task.reply(notice(f"This channel has no bids yet. {START}"))


def _summary_button(bid: str) -> list[Block]:
    return [button("Summary", "summary", bid=bid)]


def rename(task: Task, bid: str, text: str) -> None:
    report(task, bids.rename(task.desk, bid, text))


def lock(task: Task, bid: str) -> None:
    outcome = bids.lock(task.desk, bid)
    locked = outcome.analysis.bid
    if locked.thread:
        ts = task.post("locked", locked.thread, _locked(outcome.analysis, outcome.revision))
        task.published(locked.id, Role.MESSAGE, ts)
    report(task, outcome)


def unlock(task: Task, bid: str) -> None:
    report(task, bids.unlock(task.desk, bid))


def reread(task: Task, bid: str) -> None:
    report(task, uploads.reread(task.desk, bid))


def join(task: Task, bid: str, into: str) -> None:
    outcome = uploads.move(task.desk, bid, into)
    refresh_later(task, into)
    task.answer(into, changed(outcome.analysis, outcome.revision))


def keep_apart(task: Task, bid: str) -> None:
    kept = bids.find(task.desk, bid)
    forget(task.desk, kept.id, Role.QUESTION)
    refresh_later(task, kept.id)
    task.reply(notice(f"{kept.name} stays a bid of its own ({phrases.revision(kept)})."))


def delete(task: Task, bid: str) -> None:
    found = bids.find(task.desk, bid)
    refuse_locked(found)
    task.reply(_confirm_deletion(found))


def erase(task: Task, bid: str) -> None:
    task.once("found", lambda: bids.find(task.desk, bid).id)
    try:
        with suppress(NotFoundError):  # an earlier run of this job deleted it
            bids.delete(task.desk, bid)
    finally:  # the bid is gone even if emptying the store's log then fails
        left = task.withdraw_if_gone(bid)
    task.reply(notice(f"Bid {bid} is deleted.{_remaining(left)}"))


def _remaining(left: Sequence[Post]) -> str:
    kinds = Counter("file" if post.role == Role.FILE else "message" for post in left)
    if not kinds:
        return ""
    what = listed([plural(kinds[kind], kind) for kind in sorted(kinds, reverse=True)])
    return (
        f" But {what} remain{'s' * (len(left) == 1)} in its thread, since Slack would not let me "
        "remove them. I try again every hour, and a Slack administrator can delete them."
    )


def keep(task: Task) -> None:
    task.reply(notice("Nothing was deleted."))


def _locked(analysis: Analysis, revision: Revision) -> Message:
    said = plain(f"locked this bid at {content.figures(revision.price)}.")
    return message(
        revision.summary, source(analysis), section(joined(person(revision.author), said))
    )


def _confirm_deletion(bid: Bid) -> Message:
    return confirmation(
        f"Delete {bid.name} ({phrases.revision(bid)})? Its files, text, corrections and figures "
        "leave my store for good, and I take my replies and exports out of its thread. "
        "The files that people posted stay in Slack.",
        button("Delete", "erase", bid=bid.id),
    )
