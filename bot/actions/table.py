"""Every action that a command, a button, a form or another job can ask for, by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.actions import assumptions, bids, changes, exports, learning, reading, review, uploads
from bot.requests import JobKind
from bot.task import Task
from bot.views import forms
from reqcore.usecases.bids import in_thread


@dataclass(frozen=True, slots=True)
class Action:
    run: Callable[..., None]  # takes the task, then the request's arguments by name
    kind: JobKind = JobKind.ANSWER
    opens_form: bool = False
    check: Callable[[Mapping[str, str]], dict[str, str]] = lambda _: {}  # a form's field errors
    guarded: bool = True  # refused in a channel that is shared with another organisation


ACTIONS = {
    # Files
    "take_upload": Action(uploads.take_upload, guarded=False),  # it guards all but screenshots
    "read_upload": Action(reading.read_upload, JobKind.READING),
    "take_sheet": Action(reading.take_sheet),
    "read_sheet": Action(reading.read_sheet, JobKind.READING),
    "export_menu": Action(exports.export_menu),
    "export": Action(exports.export),
    # The channel and its bids
    "help": Action(bids.show_help, guarded=False),
    "check_channel": Action(lambda task: None),  # the guard is all that it does
    "guess": Action(bids.guess),
    "list": Action(bids.listing),
    "summary": Action(bids.summary),
    "refresh": Action(changes.refresh),
    "percentile": Action(bids.percentile),
    "whatif": Action(bids.whatif),
    "compare": Action(bids.compare),
    "history": Action(bids.history),
    "undo": Action(bids.undo),
    "rename": Action(bids.rename),
    "lock": Action(bids.lock),
    "unlock": Action(bids.unlock),
    "reread": Action(bids.reread, JobKind.READING),
    "join": Action(bids.join),
    "keep_apart": Action(bids.keep_apart),
    "delete": Action(bids.delete),
    "erase": Action(bids.erase),
    "keep": Action(bids.keep),
    # Assumptions
    "set": Action(assumptions.assume),
    "set_form": Action(assumptions.form, opens_form=True),
    "set_submitted": Action(assumptions.submitted, check=assumptions.check),
    "defaults": Action(assumptions.defaults),
    "actuals": Action(assumptions.actuals),
    "reprice": Action(assumptions.reprice),
    # Review
    "review": Action(review.next_doubt),
    "rows": Action(review.rows),
    "row": Action(review.row),
    "confirm": Action(review.confirm),
    "reject": Action(review.reject),
    "edit_form": Action(review.row_form(forms.edit), opens_form=True),
    "edit_submitted": Action(review.edit, check=review.check_fields),
    "merge_form": Action(review.row_form(forms.merge), opens_form=True),
    "merge_submitted": Action(review.merge),
    "split_form": Action(review.row_form(forms.split), opens_form=True),
    "split_submitted": Action(review.split),
    "search": Action(review.search),
    "search_form": Action(review.search_form, opens_form=True),
    "search_submitted": Action(review.search_submitted),
    "add_form": Action(review.add_form, opens_form=True),
    "add_submitted": Action(review.add, check=review.check_fields),
    # Learning. What needs the classifier runs where it is already loaded.
    "learn": Action(learning.status),
    "learn_ask": Action(learning.ask, JobKind.READING),
    "learn_answer": Action(learning.answer, JobKind.READING),
    "learn_update": Action(learning.update, JobKind.READING),
    "learn_rollback": Action(learning.roll_back),
    "learn_export": Action(learning.export),
    "learn_forget": Action(learning.forget),
}


def perform(task: Task) -> None:
    action, args = ACTIONS[task.request.action], task.request.args
    if action.guarded:
        task.guard(task.job.created)
    # In a bid's thread, a command that names no bid means that one.
    if args.get("bid") == "" and (here := in_thread(task.desk, task.request.thread)):
        args = args | {"bid": here.id}
    action.run(task, **args)
