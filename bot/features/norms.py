"""A channel's own effort, roles and cost code for each type."""

from dataclasses import replace

from bot.features.replies import respond
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import button, notice
from reqcore.model.errors import InvalidInputError
from reqcore.read.sources import Source
from reqcore.render import norms as content
from reqcore.usecases import norms as use

_ADVICE = (
    "To change them, edit the workbook and post it here, or take a bid's own figures with"
    " /reqcost norms save. /reqcost reprice brings them into an existing bid."
)


def norms(task: Task, bid: str = "", text: str = "", page: int = 0) -> None:
    word, _, named = text.partition(" ")
    before = use.current(task.desk)
    if word.lower() == "save":
        use.save_from_bid(task.desk, named or bid)
    elif text:
        raise InvalidInputError("Type /reqcost norms to see them, or /reqcost norms save.")
    answer = content.listing(use.current(task.desk), _ADVICE, before)
    respond(task, answer, "norms", button("Post the workbook", "norms_workbook"), page=page)


def workbook(task: Task) -> None:
    files = {content.FILE_NAME: content.table(use.current(task.desk))}
    task.attach("", task.request.thread, "Fill in your figures, and post it back.", lambda: files)
    task.reply(notice("I posted the workbook of norms."))


def take(task: Task, source: Source) -> None:
    before, advice = use.current(task.desk), "To see them, type /reqcost norms."
    answer = content.listing(use.import_norms(task.desk, source), advice, before)
    task.answer("", laid_out(replace(answer, items=())))
