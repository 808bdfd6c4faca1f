"""Searching the contract for a duty that was missed."""

from bot.features.corrections import Values
from bot.features.replies import respond
from bot.task import Task
from bot.ui.blocks import Block, button
from bot.ui.modals import ModalForm, text_input
from bot.ui.parts import source
from reqcore.model.bids import Analysis
from reqcore.render.review import hits
from reqcore.usecases import bids
from reqcore.usecases.search import search_contract

MAX_HITS = 60


def search_form(task: Task, bid: str) -> None:
    task.show(_form(bids.show(task.desk, bid)))


def search_submitted(task: Task, bid: str, values: Values) -> None:
    search(task, bid, values.get("words", ""))


def search(task: Task, bid: str, text: str, page: int = 0) -> None:
    analysis, words = bids.show(task.desk, bid), text[:100]  # each button carries them
    bid = analysis.bid.id
    found = search_contract(task.desk, bid, words, MAX_HITS)
    rows = {hit.ref: hit.row for hit in found}

    def offers(ref: str) -> list[Block]:
        if row := rows[ref]:
            return [button(f"Open {row}", "row", bid=bid, text=row)]
        return [button("Add as a duty", "add_form", bid=bid, ref=ref)]

    respond(
        task,
        hits(analysis, words, found),
        "search",
        button("Search again", "search_form", bid=bid),
        button("Add a duty by hand", "add_form", bid=bid, ref=""),
        offers=offers,
        page=page,
        text=words,
    )


def _form(analysis: Analysis) -> ModalForm:
    words = text_input("words", "Words in the contract", hint="Such as: site diary", needed=True)
    blocks = [source(analysis), words]
    return ModalForm("Search", "Search", "search_submitted", blocks, {"bid": analysis.bid.id})
