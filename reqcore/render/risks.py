"""The words for a bid's notices, time bars and penalties."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from reqcore.model.bids import Analysis
from reqcore.model.duties import Loss, Risk
from reqcore.render import phrases
from reqcore.render.answer import Fact
from reqcore.render.phrases import Places
from reqcore.text import capitalised, dotted, listed, plural, shorten

TITLE = "Notices, time bars and penalties"
WORST = 3
CAUTION = "The search misses some and mistakes others, so read the clauses on claims and payment."
_NO_LOSS = "None found"


class RiskLine(NamedTuple):
    kind: str
    row: str
    duty: str
    trigger: str
    deadline: str
    lost: str
    quotes: tuple[tuple[str, str], ...]  # each after its place
    check: str


def of(analysis: Analysis) -> tuple[Risk, ...]:
    """An earlier release's analysis, and a typed register, have only what their rows say."""
    if analysis.searched:
        return analysis.risks
    from reqcore.register.risks import risks_of

    return risks_of(analysis.deliverables, ())


def risk_lines(analysis: Analysis) -> Iterator[RiskLine]:
    places, rows = Places(analysis), {row.id: row for row in analysis.deliverables}
    for risk in of(analysis):
        row = rows.get(risk.row)
        recurs = row and row.frequency.value.per_year
        trigger = risk.trigger.value if risk.trigger else ""
        unknown = "Not searched" if analysis.unsearched else _NO_LOSS
        yield RiskLine(
            kind=capitalised(risk.loss.value) if risk.loss else "Notice",
            row=risk.row,
            duty=risk.name,
            trigger=capitalised(phrases.how_often(row) if row and recurs else trigger),
            deadline=capitalised(risk.deadline.value) if risk.deadline else "",
            lost=capitalised(risk.loss.words) if risk.loss else unknown,
            quotes=tuple((places.one(it), it.quote) for it in (*risk.citations, *risk.amended)),
            check=dotted(
                "" if risk.is_sure else "Doubtful",
                *(f"Changed by {it.document}" for it in risk.amended),
            ),
        )


def count(analysis: Analysis) -> str:
    losses = Counter(it.loss.value if it.loss else None for it in of(analysis))
    bars, notices = losses.pop(Loss.CLAIM, 0), losses.pop(None, 0)
    penalties = f"{losses.total():,} {'penalty' if losses.total() == 1 else 'penalties'}"
    if not (bars or losses):
        return plural(notices, "notice") + ", and no time bar or penalty" * (
            not analysis.unsearched
        )
    counts = {
        plural(bars, "time bar"): bars,
        penalties: losses,
        plural(notices, "other notice"): notices,
    }
    return listed([words for words, some in counts.items() if some])


def lack(analysis: Analysis) -> str:
    """What a bid that an earlier release read does not have."""
    if not analysis.unsearched:
        return ""
    names = listed(analysis.unsearched, 3)
    return f"An earlier release read {names}, and did not search for these. `reread` does."


def worst(analysis: Analysis) -> list[Risk]:
    """The gravest of each kind of loss comes before the second of any, and no row comes twice."""
    seen: Counter[object] = Counter()
    turns = []
    for risk in of(analysis):
        if risk.loss and risk.is_sure and not (risk.row and seen[risk.row]):
            turns.append((seen[risk.loss.value], risk))
            seen.update((risk.loss.value, risk.row))
    return [risk for _, risk in sorted(turns, key=lambda it: it[0])[:WORST]]


def facts(analysis: Analysis, limit: int) -> list[Fact]:
    """The worst few, each with at most `limit` characters for what is lost."""
    places = Places(analysis)

    def fact(risk: Risk) -> Fact:
        assert risk.loss
        name = shorten(f"{risk.row} {risk.name}", 45) or capitalised(risk.loss.value)
        lost = shorten(risk.loss.words, limit)
        deadline = risk.deadline.value if risk.deadline else ""
        parts = (
            "" if deadline in lost else capitalised(shorten(deadline, limit // 2)),
            capitalised(lost),
            places.one(risk.loss.citation) if risk.loss.citation else "",
        )
        return Fact(name, dotted(*parts))

    said = [Fact("Not searched", lack(analysis))] if analysis.unsearched else []
    return [*map(fact, worst(analysis)), *said]
