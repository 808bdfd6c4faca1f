"""Budget against actual, and what a Done has recorded."""

from collections.abc import Sequence

from reqcore.model.award import Completion
from reqcore.render.answer import Answer, Line, Section, byline, facts
from reqcore.render.award import short_day
from reqcore.render.formatting import hours, money, number, percent
from reqcore.text import plural
from reqcore.tracking.budget import Account, Amount, accounts, total
from reqcore.tracking.timetable import Timetable

SURPRISE = 5  # times the estimate, either way, at which a time may be a slip
COLUMNS = "budget", "spent", "forecast"


def totals(rows: Sequence[Account], in_price: bool) -> list[Amount]:
    """One for each of COLUMNS."""
    return [total(getattr(it, name) for it in rows if it.in_price is in_price) for name in COLUMNS]


def remarks(account: Account) -> str:
    untimed = f"{account.untimed:,} done without a time" if account.untimed else ""
    outside = "" if account.in_price else "outside the price"
    return ", ".join(filter(None, (outside, account.remark, untimed)))


def basis(timetable: Timetable) -> str:
    return (
        f"The budget is the mean of revision {timetable.award.budget.revision}, without"
        " contingency, escalation or markup. The forecast adds what is left, at the pace so far."
    )


def report(timetable: Timetable, done: Sequence[Completion]) -> Answer:
    currency, rows = timetable.award.budget.currency, accounts(timetable, done)

    def figures(amount: Amount) -> str:
        return f"{money(amount.cost, currency)}, {hours(amount.hours)}"

    def section(title: str, in_price: bool) -> Section:
        sums = dict(zip(COLUMNS, totals(rows, in_price), strict=True))
        shown = any(it.in_price is in_price for it in rows)
        return Section(
            title, facts({k.capitalize(): figures(it) for k, it in sums.items() if shown})
        )

    def line(it: Account) -> Line:
        cells = (f"{name} {figures(getattr(it, name))}" for name in COLUMNS)
        return Line(it.row, it.name, (*cells, f"{it.done:,} done", remarks(it)))

    budget, _, forecast = totals(rows, in_price=True)
    sections = section("In the price", True), section("Outside the price", False)
    headline = _standing(budget.cost, forecast.cost, currency)
    notes = (basis(timetable),)
    return Answer(byline(timetable.analysis), headline, sections, tuple(map(line, rows)), notes)


def _standing(budget: float, forecast: float, currency: str) -> str:
    gap = forecast - budget
    if abs(gap) < 1:
        return "The forecast is on budget"
    share = f" ({percent(abs(gap) / budget)})" if budget else ""
    way = "over" if gap > 0 else "under"
    return f"The forecast is {money(abs(gap), currency)}{share} {way} budget"


def recorded(
    timetable: Timetable, done: Sequence[Completion], made: Sequence[Completion]
) -> Answer:
    first = made[0]
    together = [it for it in made if it.key == first.key]
    minutes = sum(it.minutes or 0 for it in together)
    rows = {it.row for it in together}
    expected = sum(it.minutes.likely for it in timetable.analysis.estimate.rows if it.id in rows)
    each = " each" if len(made) > len(together) else ""
    took = f"in {number(minutes)} min{each}" if minutes else "with no time"
    is_odd = minutes and expected and not 1 / SURPRISE < minutes / expected < SURPRISE
    doubt = (
        f"The estimate is {number(expected)} min. If this is a slip, correct it." if is_odd else ""
    )
    own = [it for it in accounts(timetable, done) if it.row in rows]
    sums = {
        name.capitalize(): hours(total(getattr(it, name) for it in own).hours) for name in COLUMNS
    }
    headline = f"Done {took}: {_submissions(made)}"
    return Answer(byline(timetable.analysis), headline, (Section("", facts(sums)),), notes=(doubt,))


def taken_back(timetable: Timetable, gone: Sequence[Completion]) -> Answer:
    headline = f"Open again: {_submissions(gone)}" if gone else "It is open again."
    return Answer(byline(timetable.analysis), headline)


def _submissions(records: Sequence[Completion]) -> str:
    first = records[0]
    days = [short_day(it.due) for it in records if it.due and it.row == first.row]
    many = f"{plural(len(days), 'submission')} " if days[1:] else ""
    span = " to ".join(dict.fromkeys((*days[:1], *days[-1:])))
    return f"{first.row} {first.name}" + (f", {many}due {span}" if days else "")
