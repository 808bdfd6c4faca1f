"""A bid's answer: the summary, one percentile, and what a change did."""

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
from bot.views.parts import amendments, change, source, undo_button
from reqcore.model.bids import Analysis, Bid, Revision
from reqcore.render import basis
from reqcore.render.summary import percentile_fact, summarise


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
        _next_steps(analysis),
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


def changed(analysis: Analysis, revision: Revision, ask: bool = True) -> Message:
    """With `ask`, it also shows what addenda did that nobody has confirmed."""
    bid = analysis.bid
    return message(
        revision.summary,
        change(revision),
        _caveat(analysis),
        *amendments(analysis, 4 if ask else 0),
        _next_steps(analysis, None if bid.locked else undo_button(bid.id, revision)),
        source(analysis),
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
