"""A bid's answer: the summary, one percentile, and what a change did."""

from bot.features.news import announce
from bot.features.replies import respond
from bot.features.weekly import refresh_weekly
from bot.slack.posts import PostKind, recall
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import (
    Block,
    Listing,
    Message,
    Part,
    button,
    buttons,
    context,
    primary,
    section,
)
from bot.ui.markup import bold, person, plain
from bot.ui.parts import file_choices, instructions, undo_button
from bot.words.vocabulary import take_revision, with_revision
from reqcore.inputs.percentiles import split_percentiles
from reqcore.model.bids import Analysis, Bid, Revision
from reqcore.model.errors import InvalidInputError
from reqcore.render import changes
from reqcore.render import summary as content
from reqcore.render.readiness import Need, needs, readiness
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk

_STEPS = {"check": "Checklist", "set_form": "Set duration and rates", "review": "Review"}
_STEP_OF = {Need.CHECKLIST: "check"} | dict.fromkeys(
    (Need.ADDENDA, Need.OUTSIDE, Need.REVIEW), "review"
)


def summary(task: Task, bid: str = "") -> None:
    analysis = bids.show(task.desk, bid)
    respond(task, content.brief(analysis), "summary", *next_steps(analysis), _details(analysis))


def percentile(task: Task, bid: str, text: str) -> None:
    text, revision = take_revision(text)
    percents, named = split_percentiles(text or "P50 P80 P90")
    if not percents:
        raise InvalidInputError("Give a percentile, such as /reqcost P90.")
    analysis = bids.show(task.desk, bid if task.request.args["bid"] else named or bid, revision)
    why = None if revision else button("Why?", "why", bid=analysis.bid.id)
    asked = with_revision(" ".join(f"P{it:g}" for it in percents), revision)
    respond(task, content.percentiles(analysis, percents), "percentile", why, text=asked)


def ready(task: Task, bid: str) -> None:
    analysis = bids.show(task.desk, bid)
    respond(task, readiness(analysis), "ready", *next_steps(analysis))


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
        refresh_weekly(task, bid)
        announce(task, bid, holder.thread)
    else:
        task.withdraw_if_gone(bid)


def summary_of(desk: Desk, analysis: Analysis) -> Message:
    """The copy in the thread, which also asks whether the files belong to another bid."""
    bid = analysis.bid
    asked = recall(desk, bid.id, PostKind.QUESTION)
    sibling = next((other for other, _ in bids.listing(desk) if other.id in asked), None)
    return _summary(analysis, bids.history(desk, bid.id)[bid.revision - 1], sibling)


def _summary(analysis: Analysis, latest: Revision, sibling: Bid | None) -> Message:
    """`sibling` is a recent bid that these files may be another volume of."""
    return laid_out(
        content.brief(analysis),
        Listing("", [plain(note) for note in latest.notes]),
        file_choices(analysis, latest),
        buttons(*next_steps(analysis), _details(analysis)),
        *_belonging(analysis.bid, sibling),
        _last_change(latest),
    )


def changed(analysis: Analysis, revision: Revision, ask: bool = True, *more: Block) -> Message:
    """With `ask`, it also shows what addenda did that nobody has confirmed."""
    bid = analysis.bid
    return laid_out(
        changes.changed(analysis, revision),
        *instructions(analysis, 4 if ask else 0),
        file_choices(analysis, revision),
        buttons(
            *next_steps(analysis), *more, None if bid.locked else undo_button(bid.id, revision)
        ),
    )


def next_steps(analysis: Analysis) -> list[Block]:
    """The step that the bid needs first stands out."""
    bid, lacking = analysis.bid.id, needs(analysis)
    if analysis.award:
        return [*job_buttons(bid), button("Export", "export_menu", bid=bid)]
    steps = {} if analysis.bid.locked else dict(_STEPS)
    if Need.CHECKLIST not in lacking:
        steps.pop("check", None)
    first = _STEP_OF.get(lacking[0], "set_form") if lacking and steps else "export_menu"
    steps |= {"export_menu": "Export", "whatif": "What if"}
    made = {action: button(text, action, bid=bid) for action, text in steps.items()}
    return [primary(it) if action == first else it for action, it in made.items()]


def job_buttons(bid: str) -> list[Block]:
    steps = {"due": "What is due", "calendar": "Calendar", "budget": "Budget"}
    return [button(text, action, bid=bid) for action, text in steps.items()]


def _details(analysis: Analysis) -> Block:
    return button("Details", "details", bid=analysis.bid.id)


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
