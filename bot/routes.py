"""Every action that a command, a button, a form or another job can ask for, by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.features import (
    assumptions,
    bids,
    corrections,
    export,
    help,
    history,
    learning,
    review,
    rows,
    search,
    spreadsheets,
    summary,
    uploads,
    whatif,
)
from bot.requests import JobKind
from bot.task import Task
from reqcore.usecases.bids import in_thread


@dataclass(frozen=True, slots=True)
class Route:
    run: Callable[..., None]  # takes the task, then the request's arguments by name
    kind: JobKind = JobKind.ANSWER
    opens_form: bool = False
    check: Callable[[Mapping[str, str]], dict[str, str]] = lambda _: {}  # a form's field errors
    guarded: bool = True  # refused in a channel that is shared with another organisation


ROUTES = {
    # Files
    "take_upload": Route(uploads.take_upload, guarded=False),  # it guards all but screenshots
    "read_upload": Route(spreadsheets.read_upload, JobKind.READING),
    "take_sheet": Route(spreadsheets.take_sheet),
    "read_sheet": Route(spreadsheets.read_sheet, JobKind.READING),
    "export_menu": Route(export.export_menu),
    "export": Route(export.export),
    # The channel and its bids
    "help": Route(help.show_help, guarded=False),
    "check_channel": Route(lambda task: None),  # the guard is all that it does
    "guess": Route(help.guess),
    "list": Route(bids.listing),
    "summary": Route(summary.summary),
    "refresh": Route(summary.refresh),
    "percentile": Route(summary.percentile),
    "whatif": Route(whatif.whatif),
    "compare": Route(spreadsheets.compare),
    "history": Route(history.history),
    "undo": Route(history.undo),
    "rename": Route(bids.rename),
    "lock": Route(bids.lock),
    "unlock": Route(bids.unlock),
    "reread": Route(bids.reread, JobKind.READING),
    "join": Route(bids.join),
    "keep_apart": Route(bids.keep_apart),
    "delete": Route(bids.delete),
    "erase": Route(bids.erase),
    "keep": Route(bids.keep),
    # Assumptions
    "set": Route(assumptions.assume),
    "set_form": Route(assumptions.form, opens_form=True),
    "set_submitted": Route(assumptions.submitted, check=assumptions.check),
    "defaults": Route(assumptions.defaults),
    "actuals": Route(assumptions.actuals),
    "reprice": Route(assumptions.reprice),
    # Review
    "review": Route(review.next_doubt),
    "rows": Route(rows.rows),
    "row": Route(rows.row),
    "confirm": Route(review.confirm),
    "reject": Route(review.reject),
    "edit_form": Route(corrections.row_form(corrections.edit_form), opens_form=True),
    "edit_submitted": Route(corrections.edit, check=corrections.check_fields),
    "merge_form": Route(corrections.row_form(corrections.merge_form), opens_form=True),
    "merge_submitted": Route(corrections.merge),
    "split_form": Route(corrections.row_form(corrections.split_form), opens_form=True),
    "split_submitted": Route(corrections.split),
    "search": Route(search.search),
    "search_form": Route(search.search_form, opens_form=True),
    "search_submitted": Route(search.search_submitted),
    "add_form": Route(corrections.add_form, opens_form=True),
    "add_submitted": Route(corrections.add, check=corrections.check_fields),
    # Learning. What needs the classifier runs where it is already loaded.
    "learn": Route(learning.status),
    "learn_ask": Route(learning.ask, JobKind.READING),
    "learn_answer": Route(learning.answer, JobKind.READING),
    "learn_update": Route(learning.update, JobKind.READING),
    "learn_rollback": Route(learning.roll_back),
    "learn_export": Route(learning.export),
    "learn_forget": Route(learning.forget),
}


def perform(task: Task) -> None:
    action, args = ROUTES[task.request.action], task.request.args
    if action.guarded:
        task.guard(task.job.created)
    # In a bid's thread, a command that names no bid means that one.
    if args.get("bid") == "" and (here := in_thread(task.desk, task.request.thread)):
        args = args | {"bid": here.id}
    action.run(task, **args)
