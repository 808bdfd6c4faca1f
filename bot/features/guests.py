"""Asking a full member whether a channel's guests may see its figures."""

from collections.abc import Sequence
from contextlib import suppress

from bot.slack import access
from bot.slack.access import Leave, PostingClosedError
from bot.slack.api import RefusedError
from bot.task import Task
from bot.ui.blocks import Message, Part, button, buttons, message, notice, section
from bot.ui.markup import joined, person, plain

MOST_SHOWN = 15
STATES = {
    Leave.NONE: "is a guest, and nobody has said that they may see figures.",
    Leave.SEE: "is a guest who may see figures.",
    Leave.EDIT: "is a guest who may see figures and change bids.",
}
CHOICES = {
    Leave.SEE: "Let them see",
    Leave.EDIT: "Let them see and edit",
    Leave.NONE: "Hide figures",
}


def show_guests(task: Task) -> None:
    if here := access.guests(task.client, task.desk):
        task.reply(_question(task, here))
    else:
        task.reply(notice("This channel has no guests."))


def ask_about(task: Task, guests: Sequence[str]) -> None:
    """Ask whoever's request is held up, if that is a full member."""
    user = task.request.user
    if user and access.standing(task.client, task.desk, user) is access.Standing.MEMBER:
        with suppress(RefusedError):  # such as that it was Slackbot, posting an email
            task.once(f"asked/{','.join(guests)}", lambda: task.reply(_question(task, guests)))


def decide(task: Task, guest: str, leave: str) -> None:
    access.give_leave(task.desk, guest, Leave(leave))
    with suppress(PostingClosedError):
        task.guard.check_readers()
    show_guests(task)


def _question(task: Task, guests: Sequence[str]) -> Message:
    given = {guest: access.leave_of(task.desk, guest) for guest in guests}
    parts: list[Part] = []
    for guest in sorted(given, key=lambda it: bool(given[it]))[:MOST_SHOWN]:
        others = [leave for leave in CHOICES if leave is not given[guest]]
        parts += [
            section(joined(person(guest), plain(STATES[given[guest]]))),
            buttons(*(button(CHOICES[it], "decide_guest", guest=guest, leave=it) for it in others)),
        ]
    lead = (
        "I post figures in this channel."
        if all(given.values())
        else "A guest may be the client, so what I would post here waits until each is allowed "
        "or has left."
    )
    return message(lead, section(plain(lead)), *parts)
