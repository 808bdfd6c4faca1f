"""Teaching the classifier from what people have said in review."""

from collections.abc import Sequence

from bot.features.summary import refresh_later
from bot.task import Task
from bot.ui.blocks import Message, Part, button, buttons, message, notice, section
from bot.ui.markup import bold, plain
from bot.ui.parts import change, cited, confirmation, source, undo_button
from reqcore.model.bids import Analysis, Revision
from reqcore.usecases import bids, change_orders, corrections, learning, learning_questions
from reqcore.usecases.learning import Status
from reqcore.usecases.learning_questions import Question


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


def _questions(analysis: Analysis, asked: Sequence[Question], revision: Revision | None) -> Message:
    bid = analysis.bid.id
    title = (
        "Is this a duty to report, submit or notify?" if asked else "I have nothing left to ask."
    )
    cards: list[Part] = []
    for question in asked:
        state = "It is in the register now." if question.found else "It is not in the register."
        args = {"bid": bid, "ref": question.ref}
        cards += [
            section(plain(question.stem, 300), cited(question.citation, 700), plain(state)),
            buttons(
                button("Yes", "learn_answer", duty=True, **args),
                button("No", "learn_answer", duty=False, **args),
            ),
        ]
    return message(
        title,
        change(revision, 1) if revision else None,
        buttons(undo_button(bid, revision)) if revision else None,
        section(bold(title)),
        *cards,
        buttons(button("Back to review", "review", bid=bid), button("Classifier", "learn")),
        source(analysis),
    )
