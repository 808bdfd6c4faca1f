"""Who changed a bid, and taking a change back."""

from bot.features.replies import respond
from bot.features.review import reviewed
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Block, button, buttons
from bot.ui.parts import undo_button
from bot.words.vocabulary import take_revision
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import undone_by
from reqcore.render import bids as content
from reqcore.render.summary import details
from reqcore.usecases import bids
from reqcore.usecases import undo as use


def history(task: Task, bid: str, page: int = 0) -> None:
    analysis = bids.show(task.desk, bid)
    revisions = bids.history(task.desk, analysis.bid.id)
    undone = undone_by([revision.undoes for revision in revisions])

    def offers(number: str) -> list[Block | None]:
        settled = analysis.bid.locked or int(number) in undone
        return [] if settled else [undo_button(analysis.bid.id, revisions[int(number) - 1])]

    respond(task, content.history(analysis, revisions), "history", offers=offers, page=page)


def revision(task: Task, bid: str, text: str) -> None:
    analysis = bids.show(task.desk, bid, _number(text))
    then = analysis.bid
    export = button("Export this revision", "export", bid=then.id, text=f"all rev {then.revision}")
    task.reply(laid_out(details(analysis), buttons(export)))


def undo(task: Task, bid: str, text: str, at: int | None = None) -> None:
    reviewed(task, use.undo(task.desk, bid, _number(text)), at)


def _number(text: str) -> int | None:
    rest, number = take_revision(f"rev {text}" if text.isdigit() else text)
    if rest:
        raise InvalidInputError("Give a revision's number, as /reqcost history shows it.")
    return number
