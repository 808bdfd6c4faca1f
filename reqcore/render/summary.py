"""The summary's content, as plain text that the terminal, Slack and Word each lay out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from reqcore.model.bids import Analysis
from reqcore.model.duties import GapKind, Kind
from reqcore.model.pricing import Estimate, Origin
from reqcore.render import basis, build_up, dissent, phrases, readiness, risks
from reqcore.render.answer import Answer, Byline, Fact, Section, byline, lines
from reqcore.render.basis import cost_and_hours
from reqcore.render.formatting import money, percent
from reqcore.text import capitalised, dotted, listed, plural, shorten

COSTLIEST = 5
OUTSIDE, FOUND, TO_CHECK = "Outside this price", "Found", "To check"
RISKS = "Time bars and penalties"
# These keep any bid's summary within one Slack message.
MAX_FACTS, MAX_LABEL, MAX_TEXT = 10, 80, 280
SHORT_LABEL = 45
_BRIEF_LOSS, _FULL_LOSS = 80, 130


@dataclass(frozen=True, slots=True)
class Summary:
    byline: Byline
    headline: str
    figures: tuple[Fact, ...]  # P50, P80 and P90; none if there is nothing to price
    indicative: str  # empty once a person has confirmed the duration, rates and currency
    sections: tuple[Section, ...]
    standing: str  # whether it is ready, or what it needs


def summarise(analysis: Analysis) -> Summary:
    estimate = analysis.estimate
    priced = bool(estimate.headline_rows)
    sections = {
        "Price": price_facts(estimate),
        f"Costliest {phrases.kinds(estimate.assumptions.headline)}": _costliest(analysis),
        OUTSIDE: outside_facts(analysis),
        RISKS: _risks(analysis),
        FOUND: [Fact("Register", found(analysis)), *_files(analysis)],
        "Assumptions": basis.assumptions(analysis),
        TO_CHECK: doubts(analysis),
    }
    return Summary(
        byline=byline(analysis),
        headline=_headline(analysis),
        figures=tuple(percentile_fact(analysis, p) for p in basis.PERCENTILES if priced),
        indicative=basis.indicative(estimate) if priced else "",
        sections=tuple(_section(title, facts) for title, facts in sections.items() if facts),
        standing=readiness.standing(analysis),
    )


def brief(analysis: Analysis) -> Answer:
    """What fits on a phone's screen: the answer, the costliest rows and the next step."""
    estimate = analysis.estimate
    by_id = {row.id: row for row in analysis.deliverables}
    figures = (" ".join(percentile_fact(analysis, p)) for p in basis.PERCENTILES)
    costliest = (
        Fact(
            shorten(f"{it.id} {it.name}", SHORT_LABEL),
            dotted(phrases.how_often(by_id[it.id]), money(it.cost, estimate.currency)),
        )
        for it in estimate.headline_rows[:COSTLIEST]
    )
    unread = [Fact(it.name, f"not read: {it.reason}") for it in analysis.failures]
    sections = (
        lines("", dotted(*figures) if estimate.headline_rows else "", build_up.sentence(estimate)),
        Section(f"Costliest {phrases.kinds(estimate.assumptions.headline)}", tuple(costliest)),
        Section(RISKS, tuple(risks.facts(analysis, _BRIEF_LOSS))),
        _section("", unread),
    )
    return Answer(byline(analysis), _headline(analysis), sections, notes=_footing(analysis))


def details(analysis: Analysis) -> Answer:
    """All of the summary."""
    whole = summarise(analysis)
    sections = Section("", whole.figures), *whole.sections
    return Answer(whole.byline, whole.headline, sections, notes=(whole.indicative, whole.standing))


def percentiles(analysis: Analysis, percents: Sequence[float]) -> Answer:
    estimate = analysis.estimate
    if not estimate.headline_rows:
        return Answer(byline(analysis), _headline(analysis))
    headline = dotted(*(": ".join(percentile_fact(analysis, p)) for p in percents))
    meaning = (
        f"P{percents[-1]:g} is enough in {percents[-1]:g}% of simulated jobs"
        f" of {basis.months(estimate)}.{shortfall(analysis)}"
    )
    return Answer(byline(analysis), headline, notes=(meaning, *_footing(analysis)))


def _footing(analysis: Analysis) -> tuple[str, ...]:
    rests_on = readiness.rests_on(analysis) if analysis.estimate.headline_rows else ""
    return rests_on, readiness.standing(analysis)


def percentile_fact(analysis: Analysis, p: float) -> Fact:
    estimate = analysis.estimate
    cost, effort = estimate.cost.percentile(p), estimate.hours.percentile(p)
    return Fact(f"P{p:g}", cost_and_hours(estimate, cost, effort))


def price_facts(estimate: Estimate, steps: bool = True) -> list[Fact]:
    """Without `steps`, only the last of those that lead to the bid figure."""
    if not estimate.headline_rows:
        return []
    currency, contingency = estimate.currency, basis.contingency(estimate)
    uplift = f" ({percent(contingency / estimate.base_cost)})" if estimate.base_cost else ""
    facts = [
        Fact("Base estimate", cost_and_hours(estimate, estimate.base_cost, estimate.base_hours)),
        Fact("Contingency to P80", f"{currency} {contingency:,}{uplift}"),
    ]
    if build_up.is_set(estimate):
        built = build_up.facts(estimate, explained=not steps)
        facts = built if steps else [facts[0], built[-1]]
    facts.append(Fact("Each extra month", money(estimate.extra_month_cost, currency)))
    if estimate.value_share is not None:
        facts.append(Fact("Share of contract value", percent(estimate.value_share)))
    return [*facts, Fact("Placeholders", basis.placeholders(estimate))]


def outside_facts(analysis: Analysis) -> list[Fact]:
    """What the headline leaves out."""
    estimate = analysis.estimate
    facts = [
        Fact(
            plural(line.rows, line.kind),
            f"{cost_and_hours(estimate, line.cost.percentile(50), line.hours.percentile(50))}"
            " at P50",
        )
        for line in estimate.lines
        if line.rows and not line.in_headline
    ]
    idle = [row for row, priced in basis.priced_rows(analysis) if not priced.applies]
    conditions = [r.terms.condition.value for r in idle if r.applies is None and r.terms.condition]
    if conditions:
        causes = listed([cause for cause, _ in Counter(conditions).most_common()], 4)
        facts.append(Fact(f"{len(conditions):,} conditional", f"depending on {causes}"))
    if switched := [row.id for row in idle if row.applies is False]:
        facts.append(Fact(f"{len(switched):,} switched out", listed(switched, 8)))
    if estimate.covered_cost:
        covered = money(estimate.covered_cost, estimate.currency)
        facts.append(Fact("Priced elsewhere", f"{covered} in site overheads or subcontracts"))
    return facts


def found(analysis: Analysis) -> str:
    rows = Counter(row.kind for row in analysis.deliverables)
    findings = sum(len(row.findings) for row in analysis.deliverables)
    counts = listed([plural(rows[kind], kind) for kind in Kind if rows[kind]]) or "no duties"
    return counts + (f", from {plural(findings, 'finding')}" if findings else "")


def doubts(analysis: Analysis) -> list[Fact]:
    """What a person should look at before trusting the price, costliest rows first."""
    by_id, gaps = {row.id: row for row in analysis.deliverables}, analysis.gaps
    rows = [by_id[priced.id] for priced in analysis.estimate.headline_rows]
    names = {
        "Files left out": [it.name for it in analysis.documents if it.left_out],
        "Referred to but absent": [gap.name for gap in gaps if gap.kind is GapKind.ABSENT],
        "Redacted": [gap.name for gap in gaps if gap.kind is GapKind.REDACTED],
        "Standards not read": [gap.name for gap in gaps if gap.kind is GapKind.STANDARD],
        "Usual but not found": [gap.name for gap in gaps if gap.kind is GapKind.CUSTOMARY],
        dissent.TITLE: dissent.names(analysis),
        "Unclear frequency": [f"{r.id} {r.name}" for r in rows if r.conflicts or r.ambiguous],
        "Frequency assumed": [f"{r.id} {r.name}" for r in rows if phrases.is_assumed(r)],
        "Addendum changes to confirm": [
            f"{change.id} ({change.clause})"
            for change in analysis.amendments
            if change.accepted is None
        ],
        "Roles that no row has": analysis.estimate.unmatched_roles,
        "Corrections that no longer match": [lost.summary for lost in analysis.unmatched],
    }
    facts = [
        Fact(label, listed([shorten(name, 60) for name in some], 3))
        for label, some in names.items()
        if some
    ]
    if (rival := analysis.rival_months) and analysis.estimate.duration.origin is Origin.CONTRACT:
        facts.insert(0, Fact("Another duration is stated", basis.stated_months(analysis, rival)))
    if analysis.possible:
        statements = plural(len(analysis.possible), "doubtful statement")
        facts.append(Fact("Possible duties", f"{statements}, not priced"))
    return facts


def _headline(analysis: Analysis) -> str:
    estimate = analysis.estimate
    what = phrases.kinds(estimate.assumptions.headline)
    if not estimate.headline_rows:
        return f"There is no price: no {what} that apply were found.{shortfall(analysis)}"
    p50, p80 = (money(estimate.cost.percentile(p), estimate.currency) for p in (50, 80))
    verb = "add" if estimate.covered_cost else "cost"
    assumed = "an assumed " if estimate.duration.origin is Origin.DEFAULT else ""
    return (
        f"{capitalised(what)} will {verb} about {p50} over {assumed}{basis.months(estimate)}."
        f" Allow {p80} to be 80% sure.{shortfall(analysis)}"
    )


def shortfall(analysis: Analysis) -> str:
    in_force = [document for document in analysis.documents if document.counts]
    lost = {
        "file": len(analysis.failures),
        "page": sum(len(document.unread_pages) for document in in_force),
        **phrases.unread_parts(in_force),
    }
    unread = listed([plural(count, noun) for noun, count in lost.items() if count])
    return f" {unread} could not be read, so duties may be missing." if unread else ""


def _costliest(analysis: Analysis) -> list[Fact]:
    estimate, places = analysis.estimate, phrases.Places(analysis)
    by_id = {row.id: row for row in analysis.deliverables}
    facts = []
    for priced in estimate.headline_rows[:COSTLIEST]:
        row = by_id[priced.id]
        parts = (
            f"mean {money(priced.cost, estimate.currency)}",
            phrases.how_often(row),
            basis.doubt(priced),
            f"effort: {basis.SOURCES[priced.source]}",
            places.of_row(row, 1),
        )
        facts.append(Fact(f"{row.id} {row.name}", dotted(*parts)))
    return facts


def _risks(analysis: Analysis) -> list[Fact]:
    found = [Fact("In notices.xlsx", risks.count(analysis))] if risks.of(analysis) else []
    return [*risks.facts(analysis, _FULL_LOSS), *found]


def _files(analysis: Analysis) -> list[Fact]:
    files = [Fact(*file) for file in phrases.readings(analysis)]
    if len(analysis.documents) > 1:
        files.insert(0, Fact("All files", phrases.coverage(analysis.documents)))
    return files


def _section(title: str, facts: Sequence[Fact]) -> Section:
    if len(facts) > MAX_FACTS:
        rest = Fact(f"{len(facts) - MAX_FACTS + 1:,} more", "listed in the Word register")
        facts = [*facts[: MAX_FACTS - 1], rest]
    bounded = (Fact(shorten(label, MAX_LABEL), shorten(text, MAX_TEXT)) for label, text in facts)
    return Section(title, tuple(bounded))
