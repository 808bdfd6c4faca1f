"""The register's rows, one at a time and as a list, and the contract's statements."""

from collections.abc import Sequence

from bot.views.blocks import (
    Block,
    Listing,
    Message,
    Part,
    button,
    buttons,
    context,
    danger,
    message,
    primary,
    section,
)
from bot.views.markup import bold, bullet, fact, joined, plain
from bot.views.parts import amendments, change, cited, paged, source, undo_button
from reqcore.model.bids import Analysis, Revision
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import PricedRow
from reqcore.render import basis, phrases
from reqcore.render.formats import money, number, percent, three_point
from reqcore.text import capitalised, listed
from reqcore.usecases.review import Doubt, Hit, Review

QUOTES_SHOWN = 3


def review_card(review: Review, at: int, revision: Revision | None = None) -> Message:
    """The doubt at a place in the queue, under the change that was just made."""
    analysis, bid = review.analysis, review.analysis.bid.id
    at = at if at < len(review.doubts) else 0
    card = _doubt(analysis, review.doubts[at], at) if review.doubts else []
    return message(
        f"Review: {percent(review.reviewed)} of the cost is reviewed",
        change(revision, 1) if revision else None,
        buttons(undo_button(bid, revision, at=at)) if revision else None,
        *amendments(analysis, 2, at=at),
        section(bold(_standing(review, at))),
        *card,
        buttons(
            button("Skip", "review", bid=bid, at=at + 1) if review.doubts[1:] else None,
            button("Search for a missed duty", "search_form", bid=bid),
            button("Check uncertain statements", "learn_ask", bid=bid),
        ),
        source(analysis),
    )


def _standing(review: Review, at: int) -> str:
    done = f"{percent(review.reviewed)} of the cost is reviewed"
    if not review.doubts:
        return f"{done}, and nothing is left in doubt."
    enough = ", which is past 80%: what is left moves the price little" if review.enough else ""
    return f"{done}{enough}. Doubt {at + 1:,} of {len(review.doubts):,}:"


def _doubt(analysis: Analysis, doubt: Doubt, at: int) -> list[Part]:
    swing = f"It can move the price by {money(doubt.swing, analysis.estimate.currency)}"
    reasons = Listing("", [bullet(plain(capitalised(it))) for it in (*doubt.reasons, swing)])
    if doubt.row:
        return [*_row(analysis, doubt.row), reasons, _row_buttons(analysis, doubt.row, at)]
    args = {"bid": analysis.bid.id, "ref": doubt.ref, "at": at}
    return [
        section(bold(doubt.name), *([cited(doubt.citation)] if doubt.citation else [])),
        reasons,
        buttons(
            primary(button("Confirm", "confirm", **args)),
            danger(button("Reject", "reject", **args)),
        ),
    ]


def row_card(analysis: Analysis, row: Deliverable) -> Message:
    actions = None if analysis.bid.locked else _row_buttons(analysis, row, None)
    return message(f"{row.id} {row.name}", *_row(analysis, row), actions, source(analysis))


def _row(analysis: Analysis, row: Deliverable) -> list[Part]:
    estimate = analysis.estimate
    priced = next(priced for priced in estimate.rows if priced.id == row.id)
    roles = listed([role.name for role in priced.roles])
    count, terms = round(priced.count.likely, 0 if priced.count.likely > 3 else 1), row.terms
    facts = {
        "Cost": f"mean {basis.cost_and_hours(estimate, priced.cost, priced.hours)}"
        + _outside(analysis, priced),
        "Due": f"{phrases.how_often(row)}, about {number(count)} in the job",
        "Deadline": terms.deadline.value if terms.deadline else "",
        "Penalty": terms.penalty.value if terms.penalty else "",
        "Minutes each": f"{three_point(priced.minutes)} ({basis.SOURCES[priced.source]}), {roles}",
        "Notes": basis.remarks(row, priced),
    }
    citations = dict.fromkeys(finding.citation for finding in row.findings)
    # The price turns on the frequency, so the clauses that give one come first.
    decisive = [frequency.citation for frequency in (row.frequency, *row.conflicts)]
    quotes = sorted(citations, key=lambda it: (it != decisive[0], it not in decisive))
    others = phrases.Places(analysis).some(quotes[QUOTES_SHOWN:], 6)
    return [
        Listing(f"{row.id} {row.name} ({row.kind})", [fact(*f) for f in facts.items() if f[1]]),
        *(section(cited(citation)) for citation in quotes[:QUOTES_SHOWN]),
        context(plain(f"Also at {others}")) if others else None,
    ]


def _outside(analysis: Analysis, priced: PricedRow) -> str:
    counted = priced.applies and priced.kind in analysis.assumptions.headline
    return "" if counted else ", outside the headline price"


def _row_buttons(analysis: Analysis, row: Deliverable, at: int | None) -> Block | None:
    args = {"bid": analysis.bid.id, "ref": row.id, "at": at}
    return buttons(
        None if row.confirmed else primary(button("Confirm", "confirm", **args)),
        danger(button("Reject", "reject", **args)),
        button("Edit", "edit_form", **args),
        button("Merge", "merge_form", **args) if analysis.deliverables[1:] else None,
        button("Split", "split_form", **args) if row.findings[1:] else None,
    )


def register(analysis: Analysis, page: int) -> Message:
    bid, estimate = analysis.bid.id, analysis.estimate

    def show(pair: tuple[Deliverable, PricedRow]) -> Block:
        row, priced = pair
        cost = f"mean {money(priced.cost, estimate.currency)}{_outside(analysis, priced)}"
        line = joined(bold(f"{row.id} {row.name}"), plain(f"{phrases.how_often(row)} · {cost}"))
        return section(line, beside=button("Open", "row", bid=bid, text=row.id))

    rows = sorted(
        basis.priced_rows(analysis), key=lambda pair: (_outside(analysis, pair[1]), -pair[1].cost)
    )
    title = "The register, costliest first" if rows else "The register is empty"
    return message(title, *paged(title, rows, show, "rows", page, bid=bid), source(analysis))


def hits(analysis: Analysis, words: str, found: Sequence[Hit], page: int) -> Message:
    bid = analysis.bid.id

    def show(hit: Hit) -> Block:
        add = button("Add as a duty", "add_form", bid=bid, ref=hit.ref)
        known = button(f"In {hit.row}", "row", bid=bid, text=hit.row)
        return section(cited(hit.citation, 350), beside=known if hit.row else add)

    title = f"Statements with “{words}”" if found else f"No statement has “{words}”"
    return message(
        title,
        *paged(title, found, show, "search", page, bid=bid, text=words),
        buttons(
            button("Search again", "search_form", bid=bid),
            button("Add a duty by hand", "add_form", bid=bid, ref=""),
        ),
        source(analysis),
    )
