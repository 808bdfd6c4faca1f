"""A channel's bids, and what can be done to one as a whole."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.features.changes import report
from bot.features.help import START
from bot.features.replies import respond
from bot.features.second_reader import ask_later
from bot.features.summary import changed, refresh_later
from bot.features.which_bid import MOST_BIDS
from bot.slack.posts import PostKind, forget
from bot.task import Task
from bot.ui.blocks import Block, Message, button, message, notice, section
from bot.ui.markup import joined, person, plain
from bot.ui.parts import confirmation, source
from bot.words.vocabulary import THIS
from reqcore.model.bids import Analysis, Bid, Revision
from reqcore.render import bids as content
from reqcore.render import phrases
from reqcore.store.posts import Post
from reqcore.text import listed, plural, shorten
from reqcore.usecases import bids, uploads
from reqcore.usecases.desk import NotFoundError, SeveralBidsError, refuse_locked, tidied
from reqcore.usecases.intake import MAX_NAME


def listing(task: Task, page: int = 0) -> None:
    if held := bids.listing(task.desk):
        respond(task, content.listing(held), "list", offers=_summary_button, page=page)
    else:
        task.reply(notice(f"This channel has no bids yet. {START}"))


def _summary_button(bid: str) -> list[Block]:
    return [button("Summary", "summary", bid=bid)]


def rename(task: Task, bid: str, text: str, sure: bool = False) -> None:
    """The words may begin with the old name, so where they have two readings it asks."""
    readings = [] if sure else _renamings(task, bid, text)
    if len(readings) < 2:
        target, name = readings[0] if readings else (bids.find(task.desk, bid), text)
        report(task, bids.rename(task.desk, target.id, name))
        return
    choices = (
        section(
            plain(f"{target.name} ({target.id}) becomes “{name}”"),
            beside=button("Rename", "rename", bid=target.id, text=name, sure=True),
        )
        for target, name in readings[:MOST_BIDS]
    )
    question = "Which do you mean? Nothing has changed yet."
    task.reply(message(question, section(plain(question)), *choices))


def _renamings(task: Task, bid: str, text: str) -> list[tuple[Bid, str]]:
    """Each bid that the words may rename, with its new name."""
    held, text = [it for it, _ in bids.listing(task.desk)], shorten(text, MAX_NAME * 2)
    plain_name = re.sub(rf"^(?:{THIS} )?(?:to|as) ", "", text, flags=re.IGNORECASE).strip('"')
    if task.request.args["bid"] or plain_name != text:
        return [(bids.find(task.desk, bid), plain_name)]
    words, named = text.split(), {}
    for at in range(1, len(words)):  # the longest old name wins
        old = tidied(" ".join(words[:at]))
        for it in held:
            if f" {old} " in f" {it.name.casefold()} " or old == it.id.casefold():
                named[it] = " ".join(words[at:])
    if len(named) == 1:
        [(target, rest)] = named.items()
        stated = re.fullmatch(r'(?:to|as) "?(.+?)"?', rest, re.IGNORECASE)
        if stated or rest.casefold().startswith(words[0].casefold()):
            return [(target, stated[1] if stated else rest)]
    try:
        unnamed = [bids.find(task.desk, bid)]
    except SeveralBidsError as several:
        unnamed = list(several.bids)
    others = [(it, rest) for it, rest in named.items() if unnamed != [it]]
    return [*others, *((it, text) for it in unnamed)]


def lock(task: Task, bid: str) -> None:
    outcome = bids.lock(task.desk, bid)
    locked = outcome.analysis.bid
    if locked.thread:
        ts = task.post("locked", locked.thread, _locked(outcome.analysis, outcome.revision))
        task.published(locked.id, PostKind.MESSAGE, ts)
    report(task, outcome)


def join(task: Task, bid: str, into: str) -> None:
    outcome = uploads.move(task.desk, bid, into)
    refresh_later(task, into)
    task.answer(into, changed(outcome.analysis, outcome.revision))
    ask_later(task, outcome.analysis.bid.id, outcome.revision.number)


def keep_apart(task: Task, bid: str) -> None:
    kept = bids.find(task.desk, bid)
    forget(task.desk, kept.id, PostKind.QUESTION)
    refresh_later(task, kept.id)
    task.reply(notice(f"{kept.name} stays a bid of its own ({phrases.revision(kept)})."))


def delete(task: Task, bid: str) -> None:
    found = bids.find(task.desk, bid)
    refuse_locked(found)
    task.reply(_confirm_deletion(found))


def erase(task: Task, bid: str) -> None:
    task.once("found", lambda: bids.find(task.desk, bid).id)
    try:
        with suppress(NotFoundError):  # an earlier run of this job deleted it
            bids.delete(task.desk, bid)
    finally:  # the bid is gone even if emptying the store's log then fails
        left = task.withdraw_if_gone(bid)
    task.reply(notice(f"Bid {bid} is deleted.{_remaining(left)}"))


def _remaining(left: Sequence[Post]) -> str:
    kinds = Counter("file" if post.role == PostKind.FILE else "message" for post in left)
    if not kinds:
        return ""
    what = listed([plural(kinds[kind], kind) for kind in sorted(kinds, reverse=True)])
    return (
        f" But {what} remain{'s' * (len(left) == 1)} in its thread, since Slack would not let me "
        "remove them. I try again every hour, and a Slack administrator can delete them."
    )


def keep(task: Task) -> None:
    task.reply(notice("Nothing was deleted."))


def _locked(analysis: Analysis, revision: Revision) -> Message:
    said = plain(f"locked this bid at {content.figures(revision.price)}.")
    return message(
        revision.summary, source(analysis), section(joined(person(revision.author), said))
    )


def _confirm_deletion(bid: Bid) -> Message:
    return confirmation(
        f"Delete {bid.name} ({phrases.revision(bid)})? Its files, text, corrections and figures "
        "leave my store for good, and I take my replies and exports out of its thread. "
        "The files that people posted stay in Slack.",
        button("Delete", "erase", bid=bid.id),
    )
