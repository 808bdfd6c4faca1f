"""What the bot says when it is asked for help, or does not understand."""

from bot import commands
from bot.commands import Routes
from bot.features.summary import percentile, summary
from bot.task import Task
from bot.ui.blocks import Listing, Message, button, buttons, message, section
from bot.ui.markup import bullet, code, joined, plain
from reqcore.inputs.percentiles import split_percentile
from reqcore.usecases import bids
from reqcore.usecases.desk import NotFoundError

START = "Post a contract in this channel, and I price its reporting duties in the thread."


def show_help(task: Task, routes: Routes) -> None:
    task.reply(_help(routes))


def guess(task: Task, routes: Routes, bid: str, text: str) -> None:
    """Words that are no command: a percentile, a bid's name, or a slip."""
    if split_percentile(text):
        return percentile(task, bid, text)
    nearest = commands.nearest(routes, text)
    try:
        summary(task, bids.find(task.desk, text).id)
    except NotFoundError:
        task.reply(_not_understood(text, nearest))


def _help(routes: Routes) -> Message:
    commands = [
        bullet(code(f"/reqcost {c.usage}"), plain(c.help)) for c in routes.values() if c.usage
    ]
    notes = (
        "A command acts on the channel's latest bid. For another, add bid=NAME or bid=ID.",
        "In a bid's thread, post an addendum to add it, or write @reqcost and a command.",
    )
    return message(
        START, section(plain(START)), Listing("Commands", commands), section(*map(plain, notes))
    )


def _not_understood(text: str, nearest: str | None) -> Message:
    lines = [plain(f"“{text}” is neither a command nor a bid in this channel.")]
    if nearest:
        lines.append(joined(plain("Did you mean"), code(f"/reqcost {nearest}"), plain("?")))
    return message(f"I do not know “{text}”", section(*lines), buttons(button("Help", "help")))
