"""A bid's answer: the summary, one percentile, and what a change did."""

from bot.features.replies import respond
from bot.slack.posts import Role, recall
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import (
    Block,
    Listing,
    Message,
    Part,
    button,
    buttons,
    columns,
    context,
    header,
    message,
    primary,
    section,
)
from bot.ui.markup import bold, fact, joined, person, plain
from bot.ui.parts import instructions, undo_button
from reqcore.inputs.percentiles import split_percentile
from reqcore.model.bids import Analysis, Bid, Revision
from reqcore.model.errors import InvalidInputError
from reqcore.render import basis, changes
from reqcore.render.summary import percentile as percentile_answer
from reqcore.render.summary import summarise
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk


def summary(task: Task, bid: str = "") -> None:
    task.reply(summary_of(task.desk, bids.show(task.desk, bid), public=False))


def percentile(task: Task, bid: str, text: str) -> None:
    asked = split_percentile(text)
    if asked is None:
        raise InvalidInputError("Give a percentile, such as /reqcost P90.")
    answer = percentile_answer(bids.show(task.desk, asked[1] or bid), asked[0])
    respond(task, answer, "percentile", text=f"{asked[0]:g}")


def refresh_later(task: Task, bid: str) -> None:
    # One bid's refreshes run in turn, so a slow one cannot put back an older price.
    task.follow("refresh", after=bid, bid=bid)


def refresh(task: Task, bid: str) -> None:
    """Bring the summary in the bid's thread up to date."""
    holder = bids.holder(task.desk, bid)
    if holder and holder.id == bid:
        task.update_summary(
            bid, holder.thread, lambda: summary_of(task.desk, bids.show(task.desk, bid))
        )
    else:
        task.withdraw_if_gone(bid)


def summary_of(desk: Desk, analysis: Analysis, public: bool = True) -> Message:
    """Only the copy in the thread asks whether the files belong to another bid."""
    bid = analysis.bid
    asked = recall(desk, bid.id, Role.QUESTION) if public else []
    sibling = next((other for other, _ in bids.listing(desk) if other.id in asked), None)
    return _summary(analysis, bids.history(desk, bid.id)[bid.revision - 1], sibling)


def _summary(analysis: Analysis, latest: Revision, sibling: Bid | None = None) -> Message:
    """`sibling` is a recent bid that these files may be another volume of."""
    content, bid = summarise(analysis), analysis.bid
    figures = [joined(bold(label), plain(text), by="\n") for label, text in content.figures]
    return message(
        f"{content.byline.name}: {content.headline}",
        header(content.byline.name),
        section(bold(content.headline)),
        columns(*figures) if figures else None,
        _caveat(analysis),
        *_belonging(bid, sibling),
        *(Listing(part.title, [fact(*each) for each in part.facts]) for part in content.sections),
        Listing("", [plain(note) for note in latest.notes]),
        _next_steps(analysis),
        context(plain(content.byline.source)),
        _last_change(latest),
    )


def changed(analysis: Analysis, revision: Revision, ask: bool = True) -> Message:
    """With `ask`, it also shows what addenda did that nobody has confirmed."""
    bid = analysis.bid
    return laid_out(
        changes.changed(analysis, revision),
        *instructions(analysis, 4 if ask else 0),
        _next_steps(analysis, None if bid.locked else undo_button(bid.id, revision)),
    )


def _next_steps(analysis: Analysis, undo: Block | None = None) -> Block | None:
    bid, indicative = analysis.bid.id, analysis.estimate.indicative
    assume = button("Set duration and rates", "set_form", bid=bid)
    review = button("Review", "review", bid=bid)
    changes = [primary(assume), review] if indicative else [assume, primary(review)]
    return buttons(
        *([] if analysis.bid.locked else changes),
        button("Export", "export_menu", bid=bid),
        button("What if", "whatif", bid=bid),
        undo,
    )


def _caveat(analysis: Analysis) -> Block | None:
    text = basis.indicative(analysis.estimate)
    return section(plain(f"⚠ {text}")) if text and analysis.estimate.headline_rows else None


def _last_change(revision: Revision) -> Block | None:
    if revision.before is None:
        return None
    return context(
        plain("Last change, by"), person(revision.author), plain(f"· {revision.summary}")
    )


def _belonging(bid: Bid, sibling: Bid | None) -> list[Part]:
    if sibling is None or bid.locked:
        return []
    question = f"Do these files belong to {sibling.name} (bid {sibling.id})?"
    return [
        section(bold(question)),
        buttons(
            button("Yes, add them to it", "join", bid=bid.id, into=sibling.id),
            button("No, it is a new bid", "keep_apart", bid=bid.id),
        ),
    ]
