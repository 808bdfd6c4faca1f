"""Pieces that many replies share."""

from bot.ui.answers import about, card, line, listing
from bot.ui.blocks import Block, Message, Part, button, buttons, context, danger, notice
from bot.ui.markup import plain
from reqcore.model.bids import Analysis, Revision
from reqcore.render import review
from reqcore.render.answer import byline, lines
from reqcore.render.changes import describe_revision, files_in_doubt, overruled
from reqcore.text import shorten


def source(analysis: Analysis) -> Block:
    """Names the bid, its revision and its files."""
    return about(byline(analysis))


def last_change(bid: str, revision: Revision | None, **args: object) -> list[Part]:
    """What the person has just done, above the next thing to judge."""
    if revision is None:
        return []
    effects = lines(revision.summary, *describe_revision(revision, 1))
    return [
        listing(effects),
        *map(line, overruled(revision)),
        buttons(undo_button(bid, revision, **args)),
    ]


def undo_button(bid: str, revision: Revision, **args: object) -> Block | None:
    if revision.before is None:
        return None
    return button("Undo", "undo", bid=bid, text=str(revision.number), **args)


def instructions(analysis: Analysis, limit: int, **args: object) -> list[Part]:
    """The instructions of addenda that nobody has confirmed or rejected."""

    def offers(ref: str) -> list[Block]:
        given = {"bid": analysis.bid.id, "ref": ref} | args
        return [button(f"{it.capitalize()} {ref}", it, **given) for it in ("confirm", "reject")]

    waiting = () if analysis.bid.locked else review.instructions(analysis)
    parts = [part for it in waiting[:limit] for part in card(it, offers, 400)]
    if parts and waiting[limit:]:
        parts.append(context(plain(f"{len(waiting) - limit:,} more are waiting under Review.")))
    return parts


def file_choices(analysis: Analysis, revision: Revision) -> Block | None:
    """Answers to a revision's notes on a file that was left out, or that may replace another."""
    bid, offers = analysis.bid, []
    for it in () if bid.locked else files_in_doubt(analysis, revision):
        if it.left_out:
            offers.append(
                button(f"Count {shorten(it.name, 50)}", "count", bid=bid.id, text=it.hash)
            )
        else:
            label = f"It replaces {shorten(it.resembles, 50)}"
            offers.append(button(label, "omit", bid=bid.id, text=it.resembles))
    return buttons(*offers[:5])


def confirmation(question: str, go_ahead: Block) -> Message:
    """Asks before something is destroyed."""
    return notice(question, buttons(danger(go_ahead), button("Keep it", "keep")))
