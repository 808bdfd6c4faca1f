"""Posts a bid's registers and charts in its thread."""

from collections.abc import Sequence

from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Message, button, buttons
from bot.words.vocabulary import take_revision, with_revision
from reqcore.model.award import Tracked
from reqcore.model.bids import Analysis
from reqcore.render.answer import Answer, byline
from reqcore.render.exports import (
    ALL_NAMES,
    BUDGET,
    CALENDAR,
    CALENDAR_SHEET,
    CHART_NAMES,
    FILE_NAMES,
    NOTICES,
    SUBMITTAL_LOG,
    export_all,
)
from reqcore.usecases import bids
from reqcore.usecases.export import for_export

FORMATS = {
    "docx": ("register.docx",),
    "pdf": ("register.docx",),
    "client": ("register-client.docx",),
    "xlsx": ("register.xlsx",),
    "submittals": (SUBMITTAL_LOG,),
    "notices": (NOTICES,),
    "charts": CHART_NAMES,
    "calendar": (CALENDAR, CALENDAR_SHEET),
    "budget": (BUDGET,),
    "all": FILE_NAMES,
} | {name: (name,) for name in ALL_NAMES}


def export_menu(task: Task, bid: str) -> None:
    task.reply(_menu(bids.show(task.desk, bid), "What shall I post in the thread?"))


def export(task: Task, bid: str = "", text: str = "") -> None:
    """`text` holds formats, perhaps a revision, and perhaps the bid's name."""
    text, number = take_revision(text)
    words = text.lower().replace(",", " ").split()
    named, names = " ".join(word for word in words if word not in FORMATS), _names(words)
    analysis, tracked = for_export(task.desk, named or bid, names, number)
    attach(task, analysis, names, analysis.bid.thread, tracked)
    instead = "I make no PDF: open the Word file and save it as one. " * ("pdf" in words)
    task.reply(_menu(analysis, f"{instead}Posted in the bid's thread. Anything else?", number))


def _names(words: Sequence[str]) -> list[str]:
    # "client docx" is the client's copy alone: the internal one holds the price.
    skipped = {"docx", "pdf", "register.docx"} if "client" in words else set()
    if {"submittals", "notices", "calendar", "budget"} & {*words}:
        skipped.add("xlsx")  # nor is "notices xlsx" two files
    names = (name for word in words if word not in skipped for name in FORMATS.get(word, ()))
    return list(dict.fromkeys(names)) or ["register.docx"]


def attach(
    task: Task,
    analysis: Analysis,
    names: Sequence[str],
    thread: str,
    tracked: Tracked | None = None,
) -> None:
    bid = analysis.bid

    def make() -> dict[str, bytes]:
        files = export_all(analysis, names, tracked)
        return {f"{bid.id}-rev{bid.revision}-{name}": data for name, data in files.items()}

    caption = byline(analysis).source
    task.attach(bid.id, thread, caption, make)


def _menu(analysis: Analysis, text: str, revision: int | None = None) -> Message:
    choices = {
        "Word register": "docx",
        "Word, for the client": "client",
        "Excel workbook": "xlsx",
        "Submittal log": "submittals",
        "Notices and penalties": "notices",
        "Charts": "charts",
    }
    if analysis.award and revision is None:
        choices |= {"Calendar": "calendar", "Budget against actual": "budget"}
    bid = analysis.bid.id
    menu = (
        button(name, "export", bid=bid, text=with_revision(word, revision))
        for name, word in choices.items()
    )
    return laid_out(Answer(byline(analysis), text), buttons(*menu))
