"""The internal register's account of where the cost comes from."""

from collections.abc import Iterator, Sequence

from reqcore.model.bids import Analysis
from reqcore.model.pricing import Estimate, MonthSplit
from reqcore.render import basis, charts
from reqcore.render.formatting import percent, whole
from reqcore.render.word.tables import Column, Row, Total
from reqcore.render.word.writer import WordFile
from reqcore.text import capitalised

MAX_PERIODS = 12  # a longer job is shown by quarter or by year


def add_breakdown(word: WordFile, analysis: Analysis) -> None:
    estimate, currency = analysis.estimate, analysis.estimate.currency

    def add_chart(name: str, title: str, note: str) -> None:
        word.heading(title, 2)
        word.picture(charts.draw(analysis, name, charts.PAGE), f"Bar chart: {title}", note)

    word.appendix("Where the cost comes from", new_page=True)
    _add_method(word, estimate)
    _add_percentiles(word, estimate)
    note = f"The costliest rows: mean cost in {currency}, and the source of the effort figure."
    add_chart("deliverables.png", "By deliverable", note)
    if estimate.drivers:
        note = (
            f"The cost in {currency} as each input moves from its P10 to its P90."
            f" The colours meet at the mean, {whole(estimate.cost.mean)}."
        )
        add_chart("tornado.png", "What drives the spread", note)
    add_chart("roles.png", "By role", "Mean hours, and their share of one person's working time.")
    figures = [Column("Hours", 1, numeric=True), Column(f"Cost, {currency}", 1, numeric=True)]
    total = whole(estimate.hours.mean), whole(estimate.cost.mean)
    details = [Column("Working time", 1, numeric=True), Column("Hourly rate", 1, numeric=True)]
    rows = [*_roles(estimate), Total(("Total", "", "", *total))]
    word.table([Column("Role", 3), *details, *figures], rows)
    word.heading("Over time", 2, "Mean hours and cost.")
    word.table(
        [Column("Period", 5), *figures], [*_periods(estimate.months), Total(("Total", *total))]
    )


def _add_method(word: WordFile, estimate: Estimate) -> None:
    word.heading(
        "How the price is made",
        2,
        f"The job was simulated {whole(estimate.runs)} times. P80 is the cost that 80% of those"
        " runs stayed under. The base estimate takes every row at its likely count and minutes,"
        " and the contingency lifts it to P80. Each row's minutes have one of these sources.",
    )
    columns = [Column("Effort figure", 1.5), Column("Meaning", 5), Column("Share", 1, numeric=True)]
    rows = (
        (capitalised(basis.SOURCES[source]), basis.MEANINGS[source], percent(share))
        for source, share in basis.source_shares(estimate).items()
    )
    word.table(columns, rows)


def _add_percentiles(word: WordFile, estimate: Estimate) -> None:
    word.heading("By confidence level", 2)
    titles = [f"P{p}" for p in basis.RANGE_PERCENTILES]
    columns = [Column("", 1.4), *(Column(title, 1, numeric=True) for title in (*titles, "Mean"))]
    rows = (
        (label, *(whole(runs.percentile(p)) for p in basis.RANGE_PERCENTILES), whole(runs.mean))
        for label, runs in (
            ("Hours", estimate.hours),
            (f"Cost, {estimate.currency}", estimate.cost),
        )
    )
    word.table(columns, rows)


def _roles(estimate: Estimate) -> Iterator[Row]:
    for role in estimate.roles:
        name = capitalised(role.role), role.priced_in and f"priced in {role.priced_in}"
        yield name, percent(role.load), f"{role.rate:,.2f}", whole(role.hours), whole(role.cost)


def _periods(months: Sequence[MonthSplit]) -> Iterator[Row]:
    step = next((step for step in (1, 3) if len(months) <= MAX_PERIODS * step), 12)
    for start in range(0, len(months), step):
        period = months[start : start + step]
        yield (
            " to ".join(dict.fromkeys((period[0].label, period[-1].label))),
            whole(sum(month.hours for month in period)),
            whole(sum(month.cost for month in period)),
        )
