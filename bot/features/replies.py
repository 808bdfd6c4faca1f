"""Giving an answer to the person who asked, a page at a time, and posting it if they wish."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.slack.access import is_direct
from bot.slack.posts import PostKind
from bot.task import Task
from bot.ui.answers import Offers, laid_out, no_offers
from bot.ui.blocks import Block, button, buttons, context, notice
from bot.ui.markup import person, plain
from reqcore.model.bids import Analysis
from reqcore.render.answer import Answer
from reqcore.usecases import bids

PAGE = 12
PUBLIC = "public"  # an argument of any request that `respond` answers
MOST_REPEATED = 1000  # characters of arguments; a button holds 2,000 once they are escaped


def respond(
    task: Task,
    answer: Answer,
    action: str,
    *more: Block | None,
    offers: Offers = no_offers,
    page: int = 0,
    size: int = PAGE,
    **args: object,
) -> None:
    """`action` and `args` ask the same again, for another page or for all to see.

    `more` are further buttons.
    """
    if answer.byline:
        args["bid"] = answer.byline.bid
    total = len(answer.items)
    page = min(page, max(0, total - 1) // size)
    start, stop = page * size, min(total, (page + 1) * size)
    span = f" ({start + 1:,} to {stop:,} of {total:,})" if total > size else ""
    shown = replace(answer, headline=answer.headline + span, items=answer.items[start:stop])
    if answer.byline and task.request.args.get(PUBLIC):
        _post(task, answer.byline.bid, shown)
        return
    again = args | ({"page": page} if page else {}) | {PUBLIC: True}
    can_post = (
        answer.byline and not is_direct(task.channel) and len(json.dumps(again)) < MOST_REPEATED
    )
    below = buttons(
        button("Previous", action, page=page - 1, **args) if page else None,
        button("Next", action, page=page + 1, **args) if stop < total else None,
        *more,
        button("Post to channel", action, **again) if can_post else None,
    )
    task.reply(laid_out(shown, below, offers=offers))


def _post(task: Task, bid: str, answer: Answer) -> None:
    """In the thread where it was asked, if any, and without its buttons."""
    by = context(plain("Posted by"), person(task.request.user))
    ts = task.post("posted", task.request.thread, laid_out(answer, by))
    task.published(bid, PostKind.MESSAGE, ts)
    task.reply(notice("Posted."))


def answering(question: Callable[..., Answer]) -> Callable[..., None]:
    """The handler of a command that needs no buttons of its own. Its use case takes a desk."""

    def handle(task: Task, page: int = 0, **args: Any) -> None:
        respond(task, question(task.desk, **args), task.request.action, page=page, **args)

    return handle


def showing(content: Callable[[Analysis], Answer]) -> Callable[..., None]:
    """The same, for an answer that needs only the bid as it stands."""
    return answering(lambda desk, bid: content(bids.show(desk, bid)))
