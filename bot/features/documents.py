"""Questions about posted files: whether they are a tender, whose, and which of them count."""

from collections.abc import Sequence

from bot.features.changes import report
from bot.features.second_reader import ask_later
from bot.slack.downloads import Posted
from bot.slack.posts import PostKind, remember
from bot.task import Task
from bot.ui.blocks import Block, button, buttons, notice
from reqcore.model.errors import NoTenderError
from reqcore.text import shorten
from reqcore.usecases import documents
from reqcore.usecases.uploads import WhichBidError

CHOICES = 8
LABEL = 40  # characters of a bid's name
WORDS = 300  # of what was posted with the files; a button holds 2,000 in all


def ask(
    task: Task, files: Sequence[Posted], text: str, doubt: NoTenderError | WhichBidError
) -> None:
    """Nothing is stored until someone answers, and then the files are fetched again."""
    ids = list(dict.fromkeys(file.id for file in files))
    for file in ids:
        remember(task.desk, "", PostKind.SHEET, file)

    def choice(label: str, **args: object) -> Block:
        return button(label, "take_files", files=ids, text=shorten(text, WORDS), **args)

    if isinstance(doubt, WhichBidError):
        named = (choice(shorten(it.name, LABEL), into=it.id) for it in doubt.choices[:CHOICES])
        offers = buttons(*named, choice("Start a new bid", insist=True))
    else:
        offers = buttons(choice("Price it anyway", insist=True))
    task.answer("", notice(str(doubt), offers))


def count(task: Task, bid: str, text: str) -> None:
    outcome = documents.count(task.desk, bid, text)
    report(task, outcome)
    ask_later(task, outcome.analysis.bid.id, outcome.revision.number)


def omit(task: Task, bid: str, text: str) -> None:
    report(task, documents.omit(task.desk, bid, text))
