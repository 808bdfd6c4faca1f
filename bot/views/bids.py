"""A channel's bids, their history, and what can be done with one."""

from collections.abc import Sequence

from bot.commands import COMMANDS
from bot.views.blocks import (
    Block,
    Listing,
    Message,
    button,
    buttons,
    danger,
    message,
    notice,
    section,
)
from bot.views.markup import bold, bullet, code, joined, person, plain
from bot.views.parts import paged, source, undo_button
from reqcore.model.bids import Analysis, Bid, Price, Revision
from reqcore.model.log import undone_by
from reqcore.render import phrases
from reqcore.render.formats import money

START = "Post a contract in this channel, and I price its reporting duties in the thread."


def help_text() -> Message:
    commands = [bullet(code(f"/reqcost {c.usage}"), plain(c.help)) for c in COMMANDS.values()]
    notes = (
        "A command acts on the channel's latest bid. For another, add bid=NAME or bid=ID.",
        "In a bid's thread, post an addendum to add it, or write @reqcost and a command.",
    )
    return message(
        START, section(plain(START)), Listing("Commands", commands), section(*map(plain, notes))
    )


def not_understood(text: str, nearest: str | None) -> Message:
    lines = [plain(f"“{text}” is neither a command nor a bid in this channel.")]
    if nearest:
        lines.append(joined(plain("Did you mean"), code(f"/reqcost {nearest}"), plain("?")))
    return message(f"I do not know “{text}”", section(*lines), buttons(button("Help", "help")))


def listing(bids: Sequence[tuple[Bid, Price]], page: int) -> Message:
    def show(pair: tuple[Bid, Price]) -> Block:
        bid, price = pair
        about = plain(f"{phrases.revision(bid)} · {_figures(price)}")
        return section(bold(bid.name), about, beside=button("Summary", "summary", bid=bid.id))

    if not bids:
        return notice(f"This channel has no bids yet. {START}")
    return message("This channel's bids", *paged("Bids, latest first", bids, show, "list", page))


def history(analysis: Analysis, revisions: Sequence[Revision], page: int) -> Message:
    bid, undone = analysis.bid, undone_by([revision.undoes for revision in revisions])

    def show(revision: Revision) -> Block:
        when = f"· {revision.at.day} {revision.at:%b %Y, %H:%M %Z} · {_figures(revision.price)}"
        settled = bid.locked or revision.number in undone
        return section(
            joined(bold(f"{revision.number}."), plain(revision.summary, 250)),
            joined(person(revision.author), plain(when)),
            beside=None if settled else undo_button(bid.id, revision),
        )

    pages = paged("Changes, latest first", revisions[::-1], show, "history", page, bid=bid.id)
    return message(f"The history of {bid.name}", *pages, source(analysis))


def _figures(price: Price) -> str:
    return f"P50 {money(price.p50, price.currency)}, P90 {money(price.p90, price.currency)}"


def locked(analysis: Analysis, revision: Revision) -> Message:
    said = plain(f"locked this bid at {_figures(revision.price)}.")
    return message(
        revision.summary, section(joined(person(revision.author), said)), source(analysis)
    )


def confirm_deletion(bid: Bid) -> Message:
    return notice(
        f"Delete {bid.name} ({phrases.revision(bid)})? Its files, text, corrections and figures "
        "leave my store for good, and I take my replies and exports out of its thread. "
        "The files that people posted stay in Slack.",
        buttons(danger(button("Delete", "erase", bid=bid.id)), button("Keep it", "keep")),
    )


def export_menu(analysis: Analysis, text: str) -> Message:
    choices = {
        "Word register": "docx",
        "Word, for the client": "client",
        "Excel workbook": "xlsx",
        "Charts": "charts",
    }
    bid = analysis.bid.id
    menu = (button(name, "export", bid=bid, text=word) for name, word in choices.items())
    return notice(text, buttons(*menu), source(analysis))
