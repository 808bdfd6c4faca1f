"""What changes to the contract would save, and making or proposing them."""

import json
from collections.abc import Mapping
from dataclasses import replace

from bot.features.changes import report, unlocked
from bot.features.replies import respond
from bot.task import Task
from bot.ui.blocks import Block, button, section
from bot.ui.markup import plain
from bot.ui.modals import ModalForm, text_input
from reqcore.model.bids import Analysis
from reqcore.render import whatif as content
from reqcore.text import listed
from reqcore.usecases import bids
from reqcore.usecases import whatif as whatifs

MAX_CARRIED = 1500  # characters of a what-if in a button, whose whole value may have 2,000


def whatif(task: Task, bid: str, text: str = "") -> None:
    analysis = bids.show(task.desk, bid)
    if not text:
        from reqcore.inputs.whatifs import EXAMPLES

        answer = content.concessions(analysis, analysis.estimate.concessions)
        own = f"Try your own, after /reqcost whatif: {listed(EXAMPLES, last='or')}."
        answer = replace(answer, notes=(own, *answer.notes))
        respond(task, answer, "whatif", offers=lambda it: [_offer(analysis, "Propose", it)])
        return
    result = whatifs.price_changes(analysis, text)
    is_for_the_client = all(change.is_for_the_client for change in result.changes)
    choices = ("Apply", "Propose") if is_for_the_client else ("Apply",)
    offers = (_offer(analysis, choice, text) for choice in choices)
    respond(task, content.saving(analysis, result), "whatif", *offers, text=text)


def _offer(analysis: Analysis, choice: str, text: str) -> Block | None:
    if analysis.bid.locked or len(json.dumps(text)) > MAX_CARRIED:
        return None
    action = {"Apply": "whatif_apply", "Propose": "propose_form"}[choice]
    return button(choice, action, bid=analysis.bid.id, text=text)


def apply(task: Task, bid: str, text: str) -> None:
    report(task, whatifs.apply(task.desk, bid, text))


def propose_form(task: Task, bid: str, text: str) -> None:
    words, reason = whatifs.suggested_words(unlocked(task, bid), text)
    blocks = [
        section(plain("The client's copy will hold these words, and no figure. The price stays.")),
        text_input("words", "Proposal", words, needed=True),
        text_input("reason", "Why the client should agree", reason),
    ]
    args = {"bid": bid, "text": text}
    task.show(ModalForm("Propose to the client", "Propose", "propose_submitted", blocks, args))


def propose(task: Task, bid: str, text: str, values: Mapping[str, str]) -> None:
    report(task, whatifs.propose(task.desk, bid, text, values.get("words"), values.get("reason")))


def proposals(task: Task, bid: str, page: int = 0) -> None:
    analysis = bids.show(task.desk, bid)

    def offers(ref: str) -> list[Block]:
        withdrawal = button("Withdraw", "withdraw_proposal", bid=analysis.bid.id, ref=ref)
        return [] if analysis.bid.locked else [withdrawal]

    respond(task, content.proposals(analysis), "proposals", offers=offers, page=page)


def withdraw(task: Task, bid: str, ref: str) -> None:
    report(task, whatifs.withdraw(task.desk, bid, ref))
