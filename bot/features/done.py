"""What is due, and marking it as done."""

import re
from collections.abc import Callable, Mapping, Sequence

from bot.features.replies import respond
from bot.features.weekly import done_buttons
from bot.slack import people
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Block, button, buttons, context, notice, section
from bot.ui.markup import bold, person, plain
from bot.ui.modals import MAX_OPTIONS, ModalForm, choice, field_errors, text_input, tick
from bot.ui.parts import source
from reqcore.inputs.award import parse_horizon, parse_time_spent, split_row_and_time
from reqcore.model.award import Completion
from reqcore.model.errors import InvalidInputError
from reqcore.register.lookup import label
from reqcore.render import award as content
from reqcore.render import budget as budget_content
from reqcore.tracking.outstanding import still_open
from reqcore.usecases import done as use
from reqcore.usecases.done import AlreadyDoneError, Job, Which

ROWS_A_PAGE = 10
HINT = "The whole team's, for one submission and its parts, such as 45 or 1.5 h."
_DATED = re.compile(r"(?:^| )(?:--)?(due(?: on)?|through|up to|until) (.+)", re.I)
Marking = Callable[[], tuple[Job, list[Completion]]]


def due(task: Task, bid: str, text: str = "", page: int = 0) -> None:
    job, members = use.load_job(task.desk, bid), people.members(task.client, task.channel)
    days = parse_horizon(text, job.today)
    answer = content.due(job.timetable, job.done, job.today, days, members)
    every = button("Calendar", "calendar", bid=job.timetable.analysis.bid.id)
    offers, again = done_buttons(job), f"{days} days"
    respond(task, answer, "due", every, offers=offers, page=page, size=ROWS_A_PAGE, text=again)


def done(task: Task, bid: str, text: str) -> None:
    """Such as "R3 45", "R3 1.5 h due 5 April 2027", or "R3 45 instead" to correct a time."""
    text, correcting = re.subn(r" (?:instead|--correct)\b", "", text, flags=re.I)
    ref, time_spent, which = _said(text)
    if correcting and not time_spent:
        raise InvalidInputError("Give the right time, as in: done R3 45 instead.")
    mark = use.correct_time if correcting else use.mark_done
    _report(task, lambda: mark(task.desk, bid, ref, time_spent, which))


def undone(task: Task, bid: str, text: str, batch: str = "") -> None:
    ref, rest, which = _said(text)
    if rest or which.through:
        raise InvalidInputError("Name the row, and perhaps a date: undone R3 due 5 April 2027.")
    job, gone = use.mark_undone(task.desk, bid, ref, which, batch)
    task.reply(laid_out(budget_content.taken_back(job.timetable, gone)))


def _said(text: str) -> tuple[str, str, Which]:
    dated = _DATED.search(text)
    which = Which(dated[2], through="due" not in dated[1].lower()) if dated else Which()
    return *split_row_and_time(_DATED.sub("", text)), which


def form(task: Task, bid: str, ref: str, key: str = "") -> None:
    """`key` is that of the submission that the button stood beside."""
    job = use.load_job(task.desk, bid)
    duty, analysis = use.duty_of(job, ref), job.timetable.analysis
    waiting = still_open(duty, job.done)[:MAX_OPTIONS]
    own = duty.records(job.done)
    if earlier := next((it for it in own if it.key == key or (duty.dues and not waiting)), None):
        _already(task, AlreadyDoneError(earlier))
        return
    days = {it.key: content.when_due(it) for it in waiting}
    key = key if key in days else next(iter(days), "")
    blocks = [source(analysis), section(bold(label(duty.row))), _time_input()]
    if days:
        blocks.append(choice("key", "The one that is due", days, key, needed=True))
    if len(days) > 1:
        blocks.append(tick("through", "Earlier ones", "These are done too, in the same time each"))
    args = {"bid": analysis.bid.id, "ref": duty.row.id, "key": key}
    task.show(ModalForm("Done", "Done", "done_submitted", blocks, args))


def submitted(task: Task, bid: str, ref: str, key: str, values: Mapping[str, str]) -> None:
    which = Which(key=values.get("key", key), through=bool(values.get("through")))
    _report(task, lambda: use.mark_done(task.desk, bid, ref, values.get("time", ""), which))


def correction_form(task: Task, bid: str, ref: str, batch: str) -> None:
    args = {"bid": bid, "ref": ref, "batch": batch}
    blocks = [section(bold(ref)), _time_input(needed=True)]
    task.show(ModalForm("Correct the time", "Correct", "time_submitted", blocks, args))


def corrected(task: Task, bid: str, ref: str, batch: str, values: Mapping[str, str]) -> None:
    _report(
        task, lambda: use.correct_time(task.desk, bid, ref, values.get("time", ""), batch=batch)
    )


def check(values: Mapping[str, str]) -> dict[str, str]:
    return field_errors(values, lambda field: parse_time_spent(field.get("time", "")))


def _time_input(needed: bool = False) -> Block:
    return text_input("time", "Minutes spent", hint=HINT, needed=needed)


def _report(task: Task, mark: Marking) -> None:
    try:
        job, made = mark()
    except AlreadyDoneError as error:
        _already(task, error)
        return
    bid = job.timetable.analysis.bid.id
    answer = budget_content.recorded(job.timetable, job.done, made)
    task.reply(
        laid_out(
            answer, buttons(*_second_thoughts(bid, made), button("What is due", "due", bid=bid))
        )
    )


def _second_thoughts(bid: str, made: Sequence[Completion]) -> list[Block]:
    row, batch = made[0].row, made[0].batch
    timing = "Correct the time" if made[0].minutes else "Add the time"
    return [
        button(timing, "time_form", bid=bid, ref=row, batch=batch),
        button("Not done", "undone", bid=bid, text=row, batch=batch),
    ]


def _already(task: Task, error: AlreadyDoneError) -> None:
    by = context(plain("Marked by"), person(error.earlier.author))
    task.reply(notice(f"{error}\nFor what is still open, use /reqcost due.", by))
