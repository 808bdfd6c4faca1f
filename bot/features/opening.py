"""Opens posted files, and tells a tender from a lone spreadsheet and from chatter."""

from bot.features import documents
from bot.features.spreadsheets import Files, open_sheet
from bot.features.uploads import (
    fetched,
    publish,
    receive,
    stay_silent,
)
from bot.slack.downloads import Posted
from bot.task import Task
from bot.ui.blocks import notice
from reqcore.model.errors import NoTenderError
from reqcore.usecases import uploads


def read_upload(
    task: Task, files: Files, text: str = "", into: str = "", insist: bool = False
) -> None:
    if "revision" not in task.notes:
        posted = [Posted(**file) for file in files]
        with fetched(task, posted) as (sources, failures):
            if sheet := uploads.lone_sheet(sources):
                if failures:
                    task.once("told", lambda: task.reply(notice("\n".join(map(str, failures)))))
                open_sheet(task, next(it for it in posted if it.name == sheet.name), sheet)
            elif failures or insist or not uploads.is_ignored(sources):
                try:
                    receive(task, sources, failures, into, text, insist)
                except (NoTenderError, uploads.WhichBidError) as doubt:
                    documents.ask(task, posted, text, doubt)
            else:
                stay_silent(task)
    if "revision" in task.notes:
        publish(task)
