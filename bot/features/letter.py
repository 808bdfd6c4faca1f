"""The tender's qualifications and the requests to the client, each with its buttons."""

from collections.abc import Mapping

from bot.features.changes import unlocked
from bot.features.replies import PAGE, respond
from bot.features.summary import refresh_later
from bot.task import Task
from bot.ui.blocks import Block, button
from bot.ui.modals import ModalForm, text_input
from bot.ui.parts import source
from reqcore.model.bids import Purpose
from reqcore.render.letter import listing, points
from reqcore.usecases import bids, letter

# What a button says on one that is out, and on one that is in.
_SWITCHES = {Purpose.QUALIFICATION: ("Keep", "Strike"), Purpose.REQUEST: ("Choose", "Withdraw")}


def show(purpose: Purpose, task: Task, bid: str, page: int = 0) -> None:
    analysis = bids.show(task.desk, bid)
    placed = {point.id: (at, point) for at, point in enumerate(points(analysis, purpose))}

    def offers(ref: str) -> list[Block]:
        at, point = placed[ref]
        args = {"bid": analysis.bid.id, "purpose": purpose, "ref": point.key, "page": at // PAGE}
        switch = _SWITCHES[purpose][point.included]
        changes = [
            button(switch, "letter_decide", included=not point.included, **args),
            button("Reword", "letter_form", **args),
        ]
        return [] if analysis.bid.locked else changes

    respond(task, listing(analysis, purpose), f"{purpose}s", offers=offers, page=page)


def decide(task: Task, bid: str, purpose: str, ref: str, page: int, included: bool) -> None:
    letter.decide(task.desk, bid, Purpose(purpose), [ref], included)
    _show_again(task, bid, purpose, page)


def form(task: Task, bid: str, purpose: str, ref: str, page: int) -> None:
    analysis = unlocked(task, bid)
    words = letter.find_point(analysis, Purpose(purpose), ref).words[: letter.LONGEST_WORDING]
    hint = "Empty it to go back to the suggested words."
    blocks = [
        source(analysis),
        text_input("words", "Your words", words, hint, room=letter.LONGEST_WORDING),
    ]
    args = {"bid": bid, "purpose": purpose, "ref": ref, "page": page}
    task.show(ModalForm(f"Reword a {purpose}", "Save", "letter_submitted", blocks, args))


def submitted(
    task: Task, bid: str, purpose: str, ref: str, page: int, values: Mapping[str, str]
) -> None:
    if "words" in values:
        letter.reword(task.desk, bid, Purpose(purpose), ref, values["words"])
    _show_again(task, bid, purpose, page)


def _show_again(task: Task, bid: str, purpose: str, page: int) -> None:
    refresh_later(task, bid)
    show(Purpose(purpose), task, bid, page)
