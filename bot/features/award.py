"""Awarding a bid, and its calendar and budget."""

from collections.abc import Mapping

from bot.features.changes import report
from bot.features.replies import respond
from bot.features.summary import job_buttons, percentile, refresh_later
from bot.slack import people
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import Block, button, buttons, section
from bot.ui.markup import plain
from bot.ui.modals import ModalForm, field_errors, text_input
from bot.ui.parts import source, undo_button
from reqcore.inputs.award import JOB_SETTINGS, job_values, parse_job_dates, split_job_settings
from reqcore.render import award as content
from reqcore.render import budget as budget_content
from reqcore.usecases import award as use
from reqcore.usecases import bids, reminders
from reqcore.usecases.desk import find_job
from reqcore.usecases.done import load_job

ROWS_A_PAGE = 6  # each has its deadline and clause below it
ABOUT = "This freezes the bid as the budget, and turns its deadlines into dates. It can be undone."
NEXT = "To correct these dates, use /reqcost award again. The budget stays."


def award(task: Task, bid: str, text: str) -> None:
    if text.lower().lstrip("-") == "withdraw":
        report(task, use.withdraw(task.desk, bid))
    else:
        submitted(task, bid, split_job_settings(text))


def form(task: Task, bid: str) -> None:
    analysis = bids.show(task.desk, bid)
    held = job_values(analysis)
    fields = [
        text_input(key, it.title, held.get(key, ""), it.help, needed=key == "start")
        for key, it in JOB_SETTINGS.items()
    ]
    title, about = ("Save", NEXT) if analysis.award else ("Award", ABOUT)
    blocks = [source(analysis), section(plain(about)), *fields]
    task.show(
        ModalForm("The job's dates", title, "award_submitted", blocks, {"bid": analysis.bid.id})
    )


def check(values: Mapping[str, str]) -> dict[str, str]:
    return field_errors(values, parse_job_dates)


def submitted(task: Task, bid: str, values: Mapping[str, str]) -> None:
    people.adopt_zone(task.client, task.desk)
    outcome = use.award(task.desk, bid, values)
    analysis, bid = outcome.analysis, outcome.analysis.bid.id
    refresh_later(task, bid)
    is_reminded = reminders.current(task.desk.store, task.desk.channel)
    offers = buttons(
        *job_buttons(bid),
        None if is_reminded else button("Post it weekly", "reminders", bid=bid, text="on"),
        undo_button(bid, outcome.revision),
    )
    task.reply(laid_out(content.awarded(analysis, outcome.revision.summary, NEXT), offers))


def calendar(task: Task, bid: str, page: int = 0, apart: bool = False) -> None:
    """`apart` shows the rows that have no date."""
    job, members = load_job(task.desk, bid), people.members(task.client, task.channel)
    timetable, bid = job.timetable, job.timetable.analysis.bid.id

    def offers(ref: str) -> list[Block]:
        return [button("Assign", "assign_form", bid=bid, ref=ref)]

    if apart:
        answer, other = content.undated(timetable, members), button("Dates", "calendar", bid=bid)
    else:
        answer = content.calendar(timetable, job.done, members)
        other = button("No date", "calendar", bid=bid, apart=True)
    more = (
        other if timetable.undated else None,
        button("Export", "export", bid=bid, text="calendar"),
    )
    respond(
        task, answer, "calendar", *more, offers=offers, page=page, size=ROWS_A_PAGE, apart=apart
    )


def budget(task: Task, bid: str, page: int = 0) -> None:
    found = find_job(task.desk, bid)
    if not found.awarded:  # while tendering, people ask for the price by this word
        percentile(task, found.id, "")
        return
    job = load_job(task.desk, found.id)
    export = button("Export", "export", bid=found.id, text="budget")
    respond(task, budget_content.report(job.timetable, job.done), "budget", export, page=page)
