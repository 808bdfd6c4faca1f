"""App Home: the live bids and running jobs of the channels that a person is now a member of."""

from collections.abc import Sequence, Sized
from contextlib import suppress
from dataclasses import replace

from bot.slack import access
from bot.slack.api import RefusedError, call
from bot.task import Task
from bot.ui.blocks import Block, context, header, section
from bot.ui.markup import Markup, bold, channel_name, joined, link, plain
from reqcore.model.bids import Bid, Channel, Price
from reqcore.render.award import due
from reqcore.render.bids import figures
from reqcore.render.formatting import percent
from reqcore.render.readiness import needs
from reqcore.store.channels import load_mark, save_mark
from reqcore.text import dotted
from reqcore.tracking.timetable import NotAwardedError
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk, NotFoundError, is_live
from reqcore.usecases.done import load_job

MOST_BIDS = 25
EMPTY = (
    "None of your channels has a live bid. Post a contract in a channel that I am in or, "
    "to try one in private, under Messages."
)


def home(task: Task, direct: str = "") -> None:
    """Without the person's direct message, this renews a Home that they have opened before."""
    store, workspace, user = task.desk.store, task.job.channel, task.request.user
    known = load_mark(store, workspace, f"home/{user}")
    if direct and direct != known:
        save_mark(store, workspace, f"home/{user}", direct)
    if not (direct or known):
        return
    held = [(desk, *it) for desk in _desks(task, direct or known) for it in bids.listing(desk)]
    held.sort(key=lambda it: str(it[1].revised_at), reverse=True)
    live = [(desk, it, price) for desk, it, price in held if _is_open(it)]
    blocks = [header("Live bids")]
    for desk, bid, price in live[:MOST_BIDS]:
        with suppress(NotFoundError):  # it has just been deleted
            blocks.append(_entry(task, desk, bid, _standing(desk, bid, price)))
    if not live:
        blocks.append(section(plain(EMPTY)))
    blocks += _more(live)
    if won := [(desk, bid) for desk, bid, _ in held if bid.awarded]:
        blocks += _jobs(task, won)
    call(task.client.views_publish, user_id=user, view={"type": "home", "blocks": blocks})


def _desks(task: Task, direct: str) -> list[Desk]:
    """One for each place in which this person could ask for a figure, and be given it."""
    user = task.request.user

    def desk(channel: str) -> Desk:
        return replace(task.desk, channel=Channel(task.job.channel.workspace, channel))

    guest = access.standing(task.client, task.desk, user) is not access.Standing.MEMBER
    return [desk(direct)] + [
        desk(info["id"])
        for info in access.channels_of(task.client, user)
        if not access.has_outsiders(info) or task.settings.allows_sharing(info["id"])
        if not guest or access.leave_of(desk(info["id"]), user)
    ]


def _is_open(bid: Bid) -> bool:
    return is_live(bid) and not (bid.locked or bid.awarded)


def _standing(desk: Desk, bid: Bid, price: Price) -> str:
    analysis = bids.show(desk, bid.id)
    ready = "not ready" if needs(analysis) else "ready"
    state = "indicative" if analysis.estimate.indicative else ready
    return dotted(figures(price), f"{percent(analysis.reviewed)} reviewed", state)


def _jobs(task: Task, won: Sequence[tuple[Desk, Bid]]) -> list[Block]:
    """Those that are not over. A job may go for months without a revision."""
    entries = []
    for desk, bid in won[:MOST_BIDS]:
        with suppress(NotFoundError, NotAwardedError):
            job = load_job(desk, bid.id)
            if job.today < job.timetable.start or job.is_running:
                week = due(job.timetable, job.done, job.today).headline
                entries.append(_entry(task, desk, bid, week))
    return [header("Awarded jobs"), *entries, *_more(won)] if entries else []


def _more(listed: Sized) -> list[Block]:
    more = len(listed) - MOST_BIDS
    advice = plain(f"{more:,} more. /reqcost list shows all of a channel's.")
    return [context(advice)] if more > 0 else []


def _entry(task: Task, desk: Desk, bid: Bid, state: str) -> Block:
    channel = desk.channel.id
    where = plain("Our direct message") if access.is_direct(channel) else channel_name(channel)
    places = joined(where, _thread_link(task, channel, bid), by=" · ")
    return section(bold(bid.name), plain(state), places)


def _thread_link(task: Task, channel: str, bid: Bid) -> Markup:
    if bid.thread:
        with suppress(RefusedError):  # its first message has been deleted
            found = call(task.client.chat_getPermalink, channel=channel, message_ts=bid.thread)
            return link(found["permalink"], "Open the thread")
    return Markup("")
