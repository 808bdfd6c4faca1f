"""Pieces that many replies share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.ui.blocks import (
    Block,
    Listing,
    Message,
    Part,
    button,
    buttons,
    context,
    danger,
    notice,
    section,
)
from bot.ui.markup import Markup, bold, joined, plain, quoted
from reqcore.model.bids import Analysis, Revision
from reqcore.model.documents import Citation
from reqcore.render import phrases
from reqcore.render.changes import describe_revision
from reqcore.render.formats import place

T = TypeVar("T")
PAGE = 12


def source(analysis: Analysis) -> Block:
    """Names the bid, its revision and its files."""
    names = analysis.bid.name, phrases.revision(analysis.bid), phrases.file_names(analysis)
    return context(joined(*map(plain, names), by=" · "))


def cited(citation: Citation, limit: int = 900) -> Markup:
    return joined(quoted(citation.quote, limit), plain(place(citation)), by="\n")


def change(revision: Revision, limit: int = 10) -> Listing:
    """What a revision did, and what it did to the price."""
    return Listing(revision.summary, [plain(line) for line in describe_revision(revision, limit)])


def undo_button(bid: str, revision: Revision, **args: object) -> Block | None:
    if revision.before is None:
        return None
    return button("Undo", "undo", bid=bid, text=str(revision.number), **args)


def amendments(analysis: Analysis, limit: int, **args: object) -> list[Part]:
    """The changes by addenda that nobody has confirmed or rejected."""
    waiting = [each for each in analysis.amendments if each.accepted is None]
    parts: list[Part] = []
    for amendment in [] if analysis.bid.locked else waiting[:limit]:
        about = {"bid": analysis.bid.id, "ref": amendment.id} | args
        parts += [
            section(bold(str(amendment)), cited(amendment.citation, 400)),
            buttons(
                button(f"Confirm {amendment.id}", "confirm", **about),
                button(f"Reject {amendment.id}", "reject", **about),
            ),
        ]
    if parts and waiting[limit:]:
        parts.append(context(plain(f"{len(waiting) - limit:,} more are waiting under Review.")))
    return parts


def paged(
    title: str, items: Sequence[T], show: Callable[[T], Block], action: str, page: int, **args: str
) -> list[Part]:
    """One page of a list, with buttons that run `action` for the pages beside it."""
    start = min(page * PAGE, max(0, len(items) - 1) // PAGE * PAGE)
    page, shown = start // PAGE, items[start : start + PAGE]
    span = f"{start + 1:,} to {start + len(shown):,} of {len(items):,}" if items[PAGE:] else ""
    back = button("Previous", action, page=page - 1, **args) if page else None
    on = button("Next", action, page=page + 1, **args) if items[start + PAGE :] else None
    return [section(joined(bold(title), plain(span))), *map(show, shown), buttons(back, on)]


def confirmation(question: str, go_ahead: Block) -> Message:
    """Asks before something is destroyed."""
    return notice(question, buttons(danger(go_ahead), button("Keep it", "keep")))
