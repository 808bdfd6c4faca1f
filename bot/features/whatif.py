"""What changes to the contract would save."""

from dataclasses import replace

from bot.features.replies import respond
from bot.task import Task
from reqcore.render import whatif as content
from reqcore.text import listed
from reqcore.usecases import bids
from reqcore.usecases import whatif as whatifs

EXAMPLES = ("drop R3", "merge R3 into R5", "R3 monthly", "move R3 to clerk", "extend 3 months")


def whatif(task: Task, bid: str, text: str = "") -> None:
    analysis = bids.show(task.desk, bid)
    if text:
        answer = content.saving(analysis, whatifs.price_changes(analysis, text))
    else:
        answer = content.concessions(analysis, whatifs.concessions(task.desk, analysis.bid.id))
        own = f"Try your own, after /reqcost whatif: {listed(EXAMPLES, last='or')}."
        answer = replace(answer, notes=(own, *answer.notes))
    respond(task, answer, "whatif", text=text)
