"""What the bot says when it is asked for help."""

from bot.commands import Routes
from bot.task import Task
from bot.ui.blocks import Listing, button, buttons, message, section
from bot.ui.markup import Markup, bullet, code, plain
from reqcore.usecases.award import awarded

START = "Post a contract in this channel, and I price its reporting duties in the thread."
EXAMPLES = (
    "P90",
    "why is it so high?",
    "does it need a daily report?",
    "set 18 months, rate 95 EUR",
    "what if we drop R3?",
)
WHERE = (
    "To name a bid, add “for” and its name, or bid=NAME. "
    "In a bid's thread, write @reqcost in place of /reqcost, and post an addendum to add it."
)


def show_help(task: Task, routes: Routes, full: bool = False) -> None:
    if full:
        lines, later = (_lines(routes, after_award) for after_award in (False, True))
        half = len(lines) // 2  # one section would not hold them
        parts = Listing("After /reqcost", lines[:half]), Listing("", lines[half:])
        won = Listing("After award", later if awarded(task.desk) else ())
        task.reply(message("The commands", *parts, won, section(plain(WHERE))))
        return
    examples = Listing("Then ask", [bullet(code(f"/reqcost {it}")) for it in EXAMPLES])
    more = buttons(button("All commands", "help", full=True))
    task.reply(message(START, section(plain(START)), examples, section(plain(WHERE)), more))


def _lines(routes: Routes, after_award: bool) -> list[Markup]:
    typed = (it for it in routes.values() if it.usage and it.after_award == after_award)
    return [bullet(code(it.usage), plain(it.help)) for it in typed]
