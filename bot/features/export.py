"""Posts a bid's registers and charts in its thread."""

import re
from collections.abc import Sequence

from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Message, button, buttons
from reqcore.model.award import Tracked
from reqcore.model.bids import Analysis
from reqcore.render import phrases
from reqcore.render.answer import Answer, byline
from reqcore.render.exports import (
    BUDGET,
    CALENDAR,
    CALENDAR_SHEET,
    FILE_NAMES,
    NOTICES,
    SUBMITTAL_LOG,
    export_all,
)
from reqcore.usecases import bids

FORMATS = {
    ("docx", "word", "internal", "pdf"): ("register.docx",),
    ("client",): ("register-client.docx",),
    ("xlsx", "excel", "workbook"): ("register.xlsx",),
    ("submittals", "submittal", "log", "submittal-log", SUBMITTAL_LOG): (SUBMITTAL_LOG,),
    ("notices", "notice", "penalties", "risks", NOTICES): (NOTICES,),
    ("charts", "chart", "png"): ("cost.png", "deliverables.png", "roles.png", "tornado.png"),
    ("calendar", "ics", CALENDAR, CALENDAR_SHEET): (CALENDAR, CALENDAR_SHEET),
    ("budget", BUDGET): (BUDGET,),
    ("all",): FILE_NAMES,
}
_FILES_OF = {word: names for words, names in FORMATS.items() for word in words}
_REVISION = re.compile(r"\brev(?:ision)?\.?[ =]*(\d{1,9})\b", re.IGNORECASE)


def export_menu(task: Task, bid: str) -> None:
    task.reply(_menu(bids.show(task.desk, bid), "What shall I post in the thread?"))


def export(task: Task, bid: str = "", text: str = "") -> None:
    """`text` holds formats, perhaps a revision, and perhaps the bid's name."""
    revision = _REVISION.search(text)
    words = _REVISION.sub("", text).lower().replace(",", " ").split()
    named = " ".join(word for word in words if word not in _FILES_OF)
    names, number = _names(words), int(revision[1]) if revision else None
    analysis, tracked = bids.for_export(task.desk, named or bid, names, number)
    attach(task, analysis, names, analysis.bid.thread, tracked)
    instead = "I make no PDF: open the Word file and save it as one. " * ("pdf" in words)
    task.reply(_menu(analysis, f"{instead}Posted in the bid's thread. Anything else?"))


def _names(words: Sequence[str]) -> list[str]:
    # "client docx" is the client's copy alone: the internal one holds the price.
    skipped = {"docx", "word", "pdf"} if "client" in words else set()
    sheets = {_FILES_OF[it] for it in ("log", "notices", "calendar", "budget")}
    if sheets.intersection(map(_FILES_OF.get, words)):  # nor is "submittal log xlsx" two files
        skipped |= {"xlsx", "excel", "workbook"}
    names = (name for word in words if word not in skipped for name in _FILES_OF.get(word, ()))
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

    caption = " · ".join(filter(None, (phrases.revision(bid), phrases.file_names(analysis))))
    task.attach(bid.id, thread, caption, make)


def _menu(analysis: Analysis, text: str) -> Message:
    choices = {
        "Word register": "docx",
        "Word, for the client": "client",
        "Excel workbook": "xlsx",
        "Submittal log": "submittals",
        "Notices and penalties": "notices",
        "Charts": "charts",
    }
    if analysis.award:
        choices |= {"Calendar": "calendar", "Budget against actual": "budget"}
    bid = analysis.bid.id
    menu = (button(name, "export", bid=bid, text=word) for name, word in choices.items())
    return laid_out(Answer(byline(analysis), text), buttons(*menu))
