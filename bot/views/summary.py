"""A bid's answer: the summary, one percentile, and what a change did."""

from collections.abc import Sequence

from bot.views.blocks import (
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
from bot.views.markup import bold, fact, joined, person, plain
from bot.views.parts import change, cited, source, undo_button
from reqcore.model.bids import Amendment, Analysis, Bid, Revision
from reqcore.render import basis
from reqcore.render.summary import percentile_fact, summarise

AMENDMENTS_SHOWN = 4


def summary(analysis: Analysis, latest: Revision, sibling: Bid | None = None) -> Message:
    """`sibling` is a recent bid that these files may be another volume of."""
    content, bid = summarise(analysis), analysis.bid
    figures = [joined(bold(label), plain(text), by="\n") for label, text in content.figures]
    return message(
        f"{content.title}: {content.headline}",
        header(content.title),
        section(bold(content.headline)),
        columns(*figures) if figures else None,
        _caveat(analysis),
        *_belonging(bid, sibling),
        *(Listing(part.title, [fact(*each) for each in part.facts]) for part in content.sections),
        Listing("", [plain(note) for note in latest.notes]),
        next_steps(analysis),
        context(plain(content.subtitle)),
        _last_change(latest),
    )


def percentile(analysis: Analysis, percent: float) -> Message:
    label, text = percentile_fact(analysis, percent)
    estimate = analysis.estimate
    meaning = (
        f"{percent:g}% of {estimate.runs:,} simulated runs cost no more than this,"
        f" over {basis.months(estimate)}."
    )
    return message(
        f"{label}: {text}",
        section(bold(f"{label}: {text}"), plain(meaning)),
        _caveat(analysis),
        source(analysis),
    )


def changed(analysis: Analysis, revision: Revision, *more: Block | None) -> Message:
    bid = analysis.bid
    waiting = [each for each in analysis.amendments if each.accepted is None]
    return message(
        revision.summary,
        change(revision),
        _caveat(analysis),
        *_amendments(bid, waiting),
        next_steps(analysis, None if bid.locked else undo_button(bid.id, revision), *more),
        source(analysis),
    )


def next_steps(analysis: Analysis, *more: Block | None) -> Block | None:
    bid, indicative = analysis.bid.id, analysis.estimate.indicative
    assume = button("Set duration and rates", "set_form", bid=bid)
    review = button("Review", "review", bid=bid)
    changes = [primary(assume), review] if indicative else [assume, primary(review)]
    return buttons(
        *([] if analysis.bid.locked else changes),
        button("Export", "export_menu", bid=bid),
        button("What if", "whatif", bid=bid),
        *more,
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


def _amendments(bid: Bid, waiting: Sequence[Amendment]) -> list[Part]:
    parts: list[Part] = []
    for amendment in [] if bid.locked else waiting[:AMENDMENTS_SHOWN]:
        args = {"bid": bid.id, "ref": amendment.id}
        parts += [
            section(bold(str(amendment)), cited(amendment.citation, 400)),
            buttons(button("Accept", "confirm", **args), button("Decline", "reject", **args)),
        ]
    if parts and (later := len(waiting[AMENDMENTS_SHOWN:])):
        parts.append(context(plain(f"{later:,} more follow as you answer these.")))
    return parts
