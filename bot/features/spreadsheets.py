"""Asks what a posted spreadsheet is, and puts it to that use."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.features import norms
from bot.features.uploads import (
    asked_about,
    fetched,
    hand_over,
    keep,
    publish,
    receive,
)
from bot.slack.downloads import Posted
from bot.slack.posts import PostKind, remember
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Part, button, buttons, context, notice
from bot.ui.markup import plain
from reqcore.read.sources import Source
from reqcore.render.comparison import compared
from reqcore.render.terminal import answer_text
from reqcore.usecases import bids, change_orders, registers
from reqcore.usecases.actuals import import_actuals
from reqcore.usecases.compare import compare_list

COMPARE = "compare"
LONG_COMPARISON = 15  # entries on one side; beyond it the message may not hold them all
Files = Sequence[Mapping[str, Any]]


def open_sheet(task: Task, file: Posted, source: Source) -> None:
    if registers.exported_from(task.desk, source):
        keep(task, registers.apply_workbook(task.desk, source))
    else:
        _ask(task, file, source)


def _ask(task: Task, file: Posted, source: Source) -> None:
    remember(task.desk, "", PostKind.SHEET, file.id)
    given = {"file": file.id, "bid": ""}  # with `bid`, the bot can ask which one is meant
    uses = buttons(*(button(it[0], "take_sheet", use=use, **given) for use, it in USES.items()))
    if change_orders.recognises(task.desk, source):
        _classify(task, source, context(plain("If it is something else, say what:")), uses)
    else:
        task.answer("", notice(f"What is {file.name}?", uses))


def take_sheet(task: Task, file: str, use: str, bid: str = "") -> None:
    """Someone has said what a spreadsheet is. Only a list to compare is about a bid."""
    posted = asked_about(task, [file])
    if use == COMPARE:
        here = bids.in_thread(task.desk, task.request.thread)
        bid = (here or bids.find(task.desk, bid)).id
    hand_over(task, "read_sheet", posted, quiet=False, use=use, into=bid)


def read_sheet(task: Task, files: Files, use: str, into: str = "") -> None:
    if "revision" not in task.notes:
        with fetched(task, [Posted(**files[0])]) as ([source], _):
            USES[use][1](task, source)
    if "revision" in task.notes:
        publish(task)


def _compare(task: Task, source: Source) -> None:
    analysis = bids.show(task.desk, task.request.args.get("into", ""))
    bid = analysis.bid.id
    comparison = compare_list(task.desk, bid, source)
    answer = compared(analysis, source.name, comparison)
    search = button("Search for a missed duty", "search_form", bid=bid)
    task.answer(bid, laid_out(answer, buttons(search if comparison.only_theirs else None)))
    if any(side.facts[LONG_COMPARISON:] for side in answer.sections):
        files = {"comparison.txt": answer_text(answer).encode()}
        task.attach(bid, task.request.thread, "Both lists in full.", lambda: files)


def _import_actuals(task: Task, source: Source) -> None:
    said = task.once("imported", lambda: import_actuals(task.desk, source).summary)
    task.answer("", notice(said))


def _price_register(task: Task, source: Source) -> None:
    keep(task, registers.start_from_register(task.desk, source, task.request.thread))


def _read_deliverables(task: Task, source: Source) -> None:
    receive(task, [source], insist=True)


def _teach(task: Task, source: Source) -> None:
    said = task.once("taught", lambda: change_orders.teach(task.desk, source).summary)
    task.answer("", notice(said))


def _classify(task: Task, source: Source, *footer: Part) -> None:
    result = change_orders.classify(task.desk, source)
    task.answer("", notice(result.summary, *footer))
    caption = f"{source.name}, classified."
    task.attach("", task.request.thread, caption, lambda: {result.name: result.data})


USES: dict[str, tuple[str, Callable[[Task, Source], None]]] = {
    COMPARE: ("Our list, to compare", _compare),
    "actuals": ("Recorded minutes", _import_actuals),
    "norms": ("Our norms", norms.take),
    "register": ("A register to price", _price_register),
    "deliverables": ("The client's deliverables list", _read_deliverables),
    "classify": ("Change orders to classify", _classify),
    "teach": ("Labelled change orders to learn from", _teach),
}


def compare(task: Task) -> None:
    task.reply(
        notice(
            "Post your own list, as XLSX or CSV, in the bid's thread. "
            "I ask what it is, and then show what each side lacks."
        )
    )
