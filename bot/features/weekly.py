"""The weekly message: what is due and overdue on each awarded bid."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime

from bot.slack import messages, people
from bot.slack.access import PostingClosedError
from bot.slack.api import RefusedError
from bot.slack.posts import PostKind, forget_one, recall, remember
from bot.task import Task
from bot.ui.answers import Offers, laid_out
from bot.ui.blocks import Block, Message, button, buttons, notice
from reqcore.render import award as content
from reqcore.tracking.outstanding import still_open
from reqcore.tracking.timetable import NotAwardedError
from reqcore.usecases import award
from reqcore.usecases import reminders as use
from reqcore.usecases.done import Job, load_job

MOST_ROWS = 20


def reminders(task: Task, bid: str, text: str) -> None:
    desk = task.desk
    if text:
        people.adopt_zone(task.client, desk)
        task.once("set", lambda: use.set_reminder(desk, text))
    held = use.current(desk.store, desk.channel)
    answer = content.reminder(held, use.zone_of(desk.store, desk.channel))
    idle = (
        "Nothing is posted until a bid here is awarded." if held and not award.awarded(desk) else ""
    )
    other = "For another time: /reqcost reminders friday 9:00 America/Chicago." if held else ""
    label, words = ("Turn it off", "off") if held else ("Turn it on", "on")
    switch = buttons(button(label, "reminders", bid=bid, text=words))
    task.reply(laid_out(replace(answer, notes=(idle, other)), switch))


def post_weekly(task: Task) -> None:
    desk = task.desk
    for bid in award.awarded(desk) if use.current(desk.store, desk.channel) else ():
        job = load_job(desk, bid.id)
        if not job.is_running:
            continue
        ts = task.post(f"weekly/{bid.id}", "", _message(task, job, job.today))
        for older in set(recall(desk, bid.id, PostKind.WEEKLY)) - {ts}:
            remember(desk, bid.id, PostKind.MESSAGE, older)
            forget_one(desk, bid.id, PostKind.WEEKLY, older)
        task.published(bid.id, PostKind.WEEKLY, ts)


def refresh_weekly(task: Task, bid: str) -> None:
    """The latest message drops what has been done, and follows a change of dates or owners."""
    for ts in recall(task.desk, bid, PostKind.WEEKLY):
        zone = use.zone_of(task.desk.store, task.desk.channel)
        try:
            posted = datetime.fromtimestamp(float(ts), zone).date()
            newer = _message(task, load_job(task.desk, bid), posted)
        except NotAwardedError:
            newer = notice("The award was undone, so nothing is due.")
        # Where it cannot be changed, its buttons still say what is already done.
        with suppress(RefusedError, PostingClosedError):
            task.guard.check_readers()
            messages.update(task.client, task.channel, ts, newer)
            task.published(bid, PostKind.WEEKLY, ts)


def done_buttons(job: Job) -> Offers:
    def offers(ref: str) -> list[Block]:
        oldest = still_open(job.timetable.duty(ref), job.done)[0]
        return [
            button("Done", "done_form", bid=job.timetable.analysis.bid.id, ref=ref, key=oldest.key)
        ]

    return offers


def _message(task: Task, job: Job, day: date) -> Message:
    """As many rows as Slack takes, and a count of the others."""
    members, bid = people.members(task.client, task.channel), job.timetable.analysis.bid.id
    answer = content.due(job.timetable, job.done, day, members=members)
    below = buttons(
        button("All that is due", "due", bid=bid), button("Calendar", "calendar", bid=bid)
    )
    frame = len(laid_out(replace(answer, items=(), notes=("…",)), below).blocks)
    for shown in range(min(MOST_ROWS, len(answer.items)), -1, -1):
        hidden = len(answer.items) - shown
        notes = (f"… and {hidden:,} more rows." if hidden else "", *answer.notes)
        part = replace(answer, items=answer.items[:shown], notes=notes)
        made = laid_out(part, below, offers=done_buttons(job))
        if len(made.blocks) == frame + shown - (not any(notes)):
            break
    return made
