"""Whatever is typed besides a bare command. A guess is offered as a button, and changes nothing."""

from dataclasses import replace

from bot import commands
from bot.commands import Routes
from bot.dispatch import dispatch
from bot.features.help import EXAMPLES
from bot.features.which_bid import MOST_CARRIED
from bot.requests import JobKind
from bot.task import Task
from bot.ui.answers import about
from bot.ui.blocks import Message, button, buttons, message, primary, section
from bot.ui.markup import code, joined, plain
from bot.words.meaning import understand
from reqcore.render.answer import byline
from reqcore.text import listed, shorten
from reqcore.usecases import bids
from reqcore.usecases.desk import find_job


def respond_to(task: Task, routes: Routes, bid: str, text: str) -> None:
    named = task.request.args["bid"]  # where it is empty, `bid` may be the thread's
    known = [] if named else [it for it, _ in bids.listing(task.desk)]
    meaning = understand(routes, text, known)
    if meaning is None or (meaning.guessed and len(meaning.command) > MOST_CARRIED):
        task.reply(_not_understood(text))
        return
    bid = named or meaning.bid or bid
    action, args = commands.request_for(routes, meaning.command, named or meaning.bid)
    if not meaning.guessed and routes[action].kind is JobKind.ANSWER:
        task.request = replace(task.request, action=action, args=args)
        dispatch(task, routes)
        return
    heading = None
    if routes[action].changes:  # the button says which bid it will change
        found = (find_job if routes[action].after_award else bids.find)(task.desk, bid)
        analysis = bids.show(task.desk, found.id)
        heading, args = about(byline(analysis)), args | {"bid": analysis.bid.id}
    question = joined(
        plain("Did you mean"), joined(code(f"/reqcost {meaning.command}"), plain("?"), by="")
    )
    offer = buttons(primary(button("Yes", action, **args)), button("Help", "help"))
    task.reply(message(f"Did you mean {meaning.command}?", heading, section(question), offer))


def _not_understood(text: str) -> Message:
    said = f"I did not understand “{shorten(text, 100)}”."
    tries = plain(f"Try {listed([f'“{it}”' for it in EXAMPLES], last='or')}.")
    return message(said, section(plain(said), tries), buttons(button("Help", "help")))
