"""What the classifier has learnt in a channel, and what it would like to ask."""

from collections.abc import Sequence

from bot.views.blocks import Message, Part, button, buttons, message, notice, section
from bot.views.markup import bold, plain
from bot.views.parts import change, cited, source, undo_button
from reqcore.model.bids import Analysis, Revision
from reqcore.usecases.learning import Status
from reqcore.usecases.learning_questions import Question


def status(state: Status, news: str = "") -> Message:
    return notice(
        f"{news}\n{state.summary}".strip(),
        buttons(
            button("Check uncertain statements", "learn_ask"),
            button("Learn from review", "learn_update") if state.examples else None,
            button("Roll back", "learn_rollback") if state.version else None,
            button("Export the examples", "learn_export") if state.examples else None,
        ),
    )


def questions(analysis: Analysis, asked: Sequence[Question], revision: Revision | None) -> Message:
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
