"""A channel's bids, and one bid's history."""

from collections.abc import Sequence

from reqcore.model.bids import Analysis, Bid, Price, Revision
from reqcore.render.answer import Answer, Line, byline
from reqcore.render.changes import describe_revision
from reqcore.render.formatting import day, money
from reqcore.render.readiness import needs
from reqcore.render.summary import percentile_fact


def listing(bids: Sequence[tuple[Bid, Price]]) -> Answer:
    lines = tuple(Line(bid.id, bid.name, (figures(price), *_state(bid))) for bid, price in bids)
    return Answer(None, "Bids, latest first" if bids else "There is no bid here yet.", items=lines)


def history(analysis: Analysis, revisions: Sequence[Revision], details: bool = False) -> Answer:
    lines = tuple(
        Line(
            str(it.number),
            it.summary,
            (f"{it.at.day} {it.at:%b %Y, %H:%M %Z}", figures(it.price)),
            it.author,
            tuple(describe_revision(it, None) if details else ()),
        )
        for it in reversed(revisions)
    )
    return Answer(byline(analysis), "Changes, latest first", items=lines)


def figures(price: Price) -> str:
    return f"P50 {money(price.p50, price.currency)}, P90 {money(price.p90, price.currency)}"


def _state(bid: Bid) -> tuple[str, str]:
    changed = day(bid.revised_at) if bid.revised_at else ""
    return (
        f"revision {bid.revision}" + " (locked)" * bid.locked + " (awarded)" * bid.awarded,
        changed,
    )


def side_by_side(analyses: Sequence[Analysis], percents: Sequence[float], total: int) -> Answer:
    """The figures of some of the `total` bids that a question fits."""

    def line(analysis: Analysis) -> Line:
        asked = (" ".join(percentile_fact(analysis, it)) for it in percents)
        cells = asked if analysis.estimate.headline_rows else ["no price"]
        state = "awarded" if analysis.award else "not ready" if needs(analysis) else "ready"
        return Line(analysis.bid.id, analysis.bid.name, (*cells, state))

    more = f"{total - len(analyses):,} more fit. Name the one that you mean." * (
        total > len(analyses)
    )
    return Answer(None, f"{total:,} bids fit", items=tuple(map(line, analyses)), notes=(more,))
