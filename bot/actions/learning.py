"""Teaching the classifier from what people have said in review."""

from bot.actions import changes
from bot.task import Task
from bot.views import learning as views
from bot.views.blocks import notice
from reqcore.model.bids import Revision
from reqcore.usecases import bids, corrections, learning, learning_orders, learning_questions


def status(task: Task) -> None:
    task.reply(views.status(learning.status(task.desk)))


def update(task: Task) -> None:
    news = task.once("updated", lambda: learning.update(task.desk).summary)
    task.reply(views.status(learning.status(task.desk), news))


def roll_back(task: Task) -> None:
    task.reply(views.status(learning.roll_back(task.desk), "Rolled back."))


def export(task: Task) -> None:
    files = {learning.EXAMPLES_FILE: learning.export_examples(task.desk)}
    task.attach("", task.request.thread, "The examples from this channel's reviews.", lambda: files)
    task.reply(notice("I have posted the examples."))


def forget(task: Task) -> None:
    learning_orders.forget(task.desk)
    task.reply(notice("This channel's change-order classifier, and its rows, are deleted."))


def ask(task: Task, bid: str = "", revision: Revision | None = None) -> None:
    analysis = bids.show(task.desk, bid)
    asked = learning_questions.ask(task.desk, analysis.bid.id, limit=3)
    task.reply(views.questions(analysis, asked, revision))


def answer(task: Task, bid: str, ref: str, duty: bool) -> None:
    outcome = (corrections.confirm if duty else corrections.reject)(task.desk, bid, ref)
    changes.refresh_later(task, bid)
    ask(task, bid, outcome.revision)
