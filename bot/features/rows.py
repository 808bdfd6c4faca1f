"""The register's rows, as a list and one at a time."""

from bot.task import Task
from bot.ui.blocks import (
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
from bot.ui.markup import bold, fact, joined, plain
from bot.ui.parts import cited, paged, source
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.model.pricing import PricedRow
from reqcore.register.lookup import find_row
from reqcore.render import basis, phrases
from reqcore.render.formats import money, number, three_point
from reqcore.text import listed
from reqcore.usecases import bids

QUOTES_SHOWN = 3


def rows(task: Task, bid: str, page: int = 0) -> None:
    task.reply(_register(bids.show(task.desk, bid), page))


def row(task: Task, bid: str, text: str) -> None:
    analysis = bids.show(task.desk, bid)
    task.reply(
        _row_card(analysis, find_row(analysis.deliverables, text))
        if text
        else _register(analysis, 0)
    )


def _row_card(analysis: Analysis, row: Deliverable) -> Message:
    actions = None if analysis.bid.locked else row_buttons(analysis, row, None)
    return message(f"{row.id} {row.name}", *row_parts(analysis, row), actions, source(analysis))


def row_parts(analysis: Analysis, row: Deliverable) -> list[Part]:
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


def row_buttons(analysis: Analysis, row: Deliverable, at: int | None) -> Block | None:
    args = {"bid": analysis.bid.id, "ref": row.id, "at": at}
    return buttons(
        None if row.confirmed else primary(button("Confirm", "confirm", **args)),
        danger(button("Reject", "reject", **args)),
        button("Edit", "edit_form", **args),
        button("Merge", "merge_form", **args) if analysis.deliverables[1:] else None,
        button("Split", "split_form", **args) if row.findings[1:] else None,
    )


def _register(analysis: Analysis, page: int) -> Message:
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
