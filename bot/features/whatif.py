"""What changes to the contract would save."""

from collections.abc import Sequence

from bot.task import Task
from bot.ui.blocks import Listing, Message, context, message, section
from bot.ui.markup import bold, code, fact, joined, plain
from bot.ui.parts import source
from reqcore.model.bids import Analysis
from reqcore.model.pricing import Concession, WhatIf
from reqcore.render import basis
from reqcore.render.changes import describe_what_if
from reqcore.render.formats import money
from reqcore.usecases import bids
from reqcore.usecases import whatif as whatifs

EXAMPLES = ("drop R3", "merge R3 into R5", "R3 monthly", "move R3 to clerk", "extend 3 months")


def whatif(task: Task, bid: str, text: str = "") -> None:
    analysis = bids.show(task.desk, bid)
    if text:
        task.reply(_saving(analysis, whatifs.what_if(task.desk, analysis.bid.id, text)))
    else:
        proposed = whatifs.concessions(task.desk, analysis.bid.id)
        task.reply(_concessions(analysis, proposed))


def _saving(analysis: Analysis, result: WhatIf) -> Message:
    description, answer, *details = describe_what_if(result)
    return message(
        answer,
        section(plain(description), bold(answer), *map(plain, details)),
        context(plain(f"The bid is unchanged. {basis.indicative(analysis.estimate)}")),
        source(analysis),
    )


def _concessions(analysis: Analysis, proposed: Sequence[Concession]) -> Message:
    currency = analysis.estimate.currency
    lines = [fact(money(c.saving, currency), f"{c.proposal} {c.reason}") for c in proposed]
    title = "Worth asking the client for, with the mean saving"
    examples = joined(*(code(f"/reqcost whatif {example}") for example in EXAMPLES), by=", ")
    return message(
        title,
        Listing(title, lines) if lines else section(plain("I have no concession to propose.")),
        context(plain("Try your own:"), examples),
        context(plain(caveat)) if (caveat := basis.indicative(analysis.estimate)) else None,
        source(analysis),
    )
