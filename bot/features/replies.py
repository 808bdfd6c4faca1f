"""Giving an answer to the person who asked, a page at a time."""

from collections.abc import Callable
from dataclasses import replace

from bot.task import Task
from bot.ui.answers import Offers, laid_out, no_offers
from bot.ui.blocks import Block, button, buttons
from reqcore.render.answer import Answer

PAGE = 12


def respond(
    task: Task,
    answer: Answer,
    action: str,
    *more: Block | None,
    offers: Offers = no_offers,
    page: int = 0,
    **args: object,
) -> None:
    """`action` and `args` ask the same again, for another page. `more` are further buttons."""
    if answer.byline:
        args["bid"] = answer.byline.bid
    total = len(answer.items)
    page = min(page, max(0, total - 1) // PAGE)
    start, stop = page * PAGE, min(total, (page + 1) * PAGE)
    span = f" ({start + 1:,} to {stop:,} of {total:,})" if total > PAGE else ""
    shown = replace(answer, headline=answer.headline + span, items=answer.items[start:stop])
    below = buttons(
        button("Previous", action, page=page - 1, **args) if page else None,
        button("Next", action, page=page + 1, **args) if stop < total else None,
        *more,
    )
    task.reply(laid_out(shown, below, offers=offers))


def answering(question: Callable[..., Answer]) -> Callable[..., None]:
    """The handler of a command that needs no buttons of its own."""

    def handle(task: Task, page: int = 0, **args: str) -> None:
        respond(task, question(task.desk, **args), task.request.action, page=page, **args)  # type: ignore[arg-type]

    return handle
