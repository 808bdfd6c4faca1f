"""Who changed a bid, and taking a change back."""

import re
from collections.abc import Sequence

from bot.features.bids import figures
from bot.features.review import report
from bot.task import Task
from bot.ui.blocks import Block, Message, message, section
from bot.ui.markup import bold, joined, person, plain
from bot.ui.parts import paged, source, undo_button
from reqcore.model.bids import Analysis, Revision
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import undone_by
from reqcore.usecases import bids


def history(task: Task, bid: str, page: int = 0) -> None:
    analysis = bids.show(task.desk, bid)
    task.reply(_history(analysis, bids.history(task.desk, analysis.bid.id), page))


def undo(task: Task, bid: str, text: str, at: int | None = None) -> None:
    number = re.fullmatch(r"(?:rev(?:ision)?\.? *)?(\d{1,9})", text.lower())
    if text and not number:
        raise InvalidInputError("Give a revision's number, as /reqcost history shows it.")
    report(task, bids.undo(task.desk, bid, int(number[1]) if number else None), at)


def _history(analysis: Analysis, revisions: Sequence[Revision], page: int) -> Message:
    bid, undone = analysis.bid, undone_by([revision.undoes for revision in revisions])

    def show(revision: Revision) -> Block:
        when = f"· {revision.at.day} {revision.at:%b %Y, %H:%M %Z} · {figures(revision.price)}"
        settled = bid.locked or revision.number in undone
        return section(
            joined(bold(f"{revision.number}."), plain(revision.summary, 250)),
            joined(person(revision.author), plain(when)),
            beside=None if settled else undo_button(bid.id, revision),
        )

    pages = paged("Changes, latest first", revisions[::-1], show, "history", page, bid=bid.id)
    return message(f"The history of {bid.name}", *pages, source(analysis))
