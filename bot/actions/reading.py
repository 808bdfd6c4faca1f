"""The jobs that open posted files: contracts, workbooks and other spreadsheets."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.actions.uploads import fetched, hand_over, keep, publish, receive, stay_silent
from bot.slack.downloads import Posted, describe
from bot.slack.posts import Role, recall, remember
from bot.task import Task
from bot.views import uploads as views
from bot.views.blocks import Part, context, notice
from bot.views.markup import plain
from reqcore.read.files import Source
from reqcore.usecases import bids, learning_orders, sheets, uploads
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.sheets import Sheet

LONG_COMPARISON = 15  # entries on one side; beyond it the message may not hold them all

Files = Sequence[Mapping[str, Any]]


def read_upload(task: Task, files: Files) -> None:
    if "revision" not in task.notes:
        posted = [Posted(**file) for file in files]
        with fetched(task, posted) as (sources, failures):
            if sheet := uploads.lone_sheet(sources):
                if failures:
                    task.once("told", lambda: task.reply(notice("\n".join(map(str, failures)))))
                _open_sheet(task, next(it for it in posted if it.name == sheet.name), sheet)
            elif failures or not uploads.is_ignored(sources):
                receive(task, sources, failures)
            else:
                stay_silent(task)
    if "revision" in task.notes:
        publish(task)


def _open_sheet(task: Task, file: Posted, source: Source) -> None:
    if sheets.exported_from(task.desk, source):
        keep(task, sheets.apply_workbook(task.desk, source))
    else:
        _ask(task, file, source)


def _ask(task: Task, file: Posted, source: Source) -> None:
    remember(task.desk, "", Role.SHEET, file.id)
    uses = views.sheet_buttons(file.id, {use: text for use, (text, _) in USES.items()})
    if learning_orders.recognises(task.desk, source):
        _classify(task, source, context(plain("If it is something else, say what:")), uses)
    else:
        task.answer("", notice(f"What is {file.name}?", uses))


def take_sheet(task: Task, file: str, use: str) -> None:
    """Someone has said what a spreadsheet is."""
    if file not in recall(task.desk, "", Role.SHEET):
        raise NotFoundError("That file was not posted in this channel. Post it again.")
    hand_over(task, "read_sheet", [describe(task.client, {"id": file})], quiet=False, use=use)


def read_sheet(task: Task, files: Files, use: str) -> None:
    if "revision" not in task.notes:
        with fetched(task, [Posted(**files[0])]) as ([source], _):
            USES[use][1](task, source)
    if "revision" in task.notes:
        publish(task)


def _compare(task: Task, source: Source) -> None:
    here = bids.in_thread(task.desk, task.request.thread)
    analysis = bids.show(task.desk, here.id if here else "")
    comparison = sheets.compare(task.desk, analysis.bid.id, source)
    task.answer(analysis.bid.id, views.compared(analysis, source.name, comparison))
    sides = views.differences(comparison)
    if any(lines[LONG_COMPARISON:] for lines in sides.values()):
        text = "\n\n".join("\n".join([f"{title}:", *lines]) for title, lines in sides.items())
        files = {"comparison.txt": text.encode()}
        task.attach(analysis.bid.id, task.request.thread, "Both lists in full.", lambda: files)


def _import_actuals(task: Task, source: Source) -> None:
    said = task.once("imported", lambda: views.imported(sheets.import_actuals(task.desk, source)))
    task.answer("", notice(said))


def _price_register(task: Task, source: Source) -> None:
    keep(task, sheets.start_from_register(task.desk, source, task.request.thread))


def _read_deliverables(task: Task, source: Source) -> None:
    receive(task, [source])


def _teach(task: Task, source: Source) -> None:
    said = task.once("taught", lambda: learning_orders.teach(task.desk, source).summary)
    task.answer("", notice(said))


def _classify(task: Task, source: Source, *footer: Part) -> None:
    result = learning_orders.classify(task.desk, source)
    task.answer("", notice(result.summary, *footer))
    caption = f"{source.name}, classified."
    task.attach("", task.request.thread, caption, lambda: {result.name: result.data})


USES: dict[str, tuple[str, Callable[[Task, Source], None]]] = {
    "compare": (Sheet.TEAM_LIST.label, _compare),
    "actuals": (Sheet.ACTUALS.label, _import_actuals),
    "register": (Sheet.REGISTER.label, _price_register),
    "deliverables": (Sheet.DELIVERABLES.label, _read_deliverables),
    "classify": ("Change orders to classify", _classify),
    "teach": ("Labelled change orders to learn from", _teach),
}
