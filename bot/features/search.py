"""Searching the contract for a duty that was missed."""

from collections.abc import Sequence

from bot.features.corrections import Values
from bot.task import Task
from bot.ui.blocks import Block, Message, button, buttons, message, section
from bot.ui.modals import Form, text_input
from bot.ui.parts import cited, paged, source
from reqcore.model.bids import Analysis
from reqcore.usecases import bids
from reqcore.usecases.search import Hit, search_contract

MAX_HITS = 60


def search_form(task: Task, bid: str) -> None:
    task.show(_form(bids.show(task.desk, bid)))


def search_submitted(task: Task, bid: str, values: Values) -> None:
    search(task, bid, values.get("words", ""))


def search(task: Task, bid: str, text: str, page: int = 0) -> None:
    analysis, words = bids.show(task.desk, bid), text[:100]  # each button carries them
    found = search_contract(task.desk, analysis.bid.id, words, MAX_HITS)
    task.reply(_hits(analysis, words, found, page))


def _form(analysis: Analysis) -> Form:
    words = text_input("words", "Words in the contract", hint="Such as: site diary", needed=True)
    blocks = [words, source(analysis)]
    return Form("Search", "Search", "search_submitted", blocks, {"bid": analysis.bid.id})


def _hits(analysis: Analysis, words: str, found: Sequence[Hit], page: int) -> Message:
    bid = analysis.bid.id

    def show(hit: Hit) -> Block:
        add = button("Add as a duty", "add_form", bid=bid, ref=hit.ref)
        known = button(f"In {hit.row}", "row", bid=bid, text=hit.row)
        return section(cited(hit.citation, 350), beside=known if hit.row else add)

    title = f"Statements with “{words}”" if found else f"No statement has “{words}”"
    return message(
        title,
        *paged(title, found, show, "search", page, bid=bid, text=words),
        buttons(
            button("Search again", "search_form", bid=bid),
            button("Add a duty by hand", "add_form", bid=bid, ref=""),
        ),
        source(analysis),
    )
