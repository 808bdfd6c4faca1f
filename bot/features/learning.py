"""Teaching the classifier from what people have said in review."""

from collections.abc import Sequence

from bot.features.summary import refresh_later
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Block, Message, button, buttons, notice
from bot.ui.parts import confirmation, last_change
from reqcore.model.bids import Analysis, Revision
from reqcore.model.review import Hit
from reqcore.render.review import questions
from reqcore.usecases import bids, change_orders, corrections, learning, learning_questions
from reqcore.usecases.learning import Status


def status(task: Task) -> None:
    task.reply(_status(learning.status(task.desk)))


def update(task: Task) -> None:
    news = task.once("updated", lambda: learning.update(task.desk).summary)
    task.reply(_status(learning.status(task.desk), news))


def roll_back(task: Task) -> None:
    task.reply(_status(learning.roll_back(task.desk), "Rolled back."))


def export(task: Task) -> None:
    files = {learning.EXAMPLES_FILE: learning.export_examples(task.desk)}
    task.attach("", task.request.thread, "The examples from this channel's reviews.", lambda: files)
    task.reply(notice("I have posted the examples."))


def forget(task: Task, sure: bool = False) -> None:
    if not sure:
        question = "Delete this channel's labelled change orders and their classifier, for good?"
        task.reply(confirmation(question, button("Delete", "learn_forget", sure=True)))
        return
    change_orders.forget(task.desk)
    task.reply(notice("This channel's change-order classifier, and its rows, are deleted."))


def ask(task: Task, bid: str = "", revision: Revision | None = None) -> None:
    analysis = bids.show(task.desk, bid)
    asked = learning_questions.ask(task.desk, analysis.bid.id, limit=3)
    task.reply(_questions(analysis, asked, revision))


def answer(task: Task, bid: str, ref: str, duty: bool) -> None:
    outcome = (corrections.confirm if duty else corrections.reject)(task.desk, bid, ref)
    refresh_later(task, bid)
    ask(task, bid, outcome.revision)


def _status(state: Status, news: str = "") -> Message:
    return notice(
        f"{news}\n{state.summary}".strip(),
        buttons(
            button("Check uncertain statements", "learn_ask"),
            button("Learn from review", "learn_update") if state.examples else None,
            button("Roll back", "learn_rollback") if state.version else None,
            button("Export the examples", "learn_export") if state.examples else None,
        ),
    )


def _questions(analysis: Analysis, asked: Sequence[Hit], revision: Revision | None) -> Message:
    bid = analysis.bid.id

    def offers(ref: str) -> list[Block]:
        answers = {"Yes": True, "No": False}.items()
        return [button(text, "learn_answer", bid=bid, ref=ref, duty=it) for text, it in answers]

    return laid_out(
        questions(analysis, asked),
        buttons(button("Back to review", "review", bid=bid), button("Classifier", "learn")),
        before=last_change(bid, revision),
        offers=offers,
    )
