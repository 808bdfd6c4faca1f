"""register.docx: one page for a director, then the grounds for the price, then the evidence."""

from collections.abc import Sequence
from datetime import date

from reqcore.model.bids import Analysis
from reqcore.model.pricing import Concession, PricedRow
from reqcore.render import basis, charts, phrases, summary
from reqcore.render.formats import day, percent, whole
from reqcore.render.marks import INTERNAL_MARK
from reqcore.render.phrases import Places
from reqcore.render.word import breakdown, common, register
from reqcore.render.word.tables import Column, Total
from reqcore.render.word.writer import WordFile
from reqcore.text import capitalised, dotted, shorten

TITLE = "Cost of reporting requirements"


def internal_register(analysis: Analysis, concessions: Sequence[Concession]) -> bytes:
    content, estimate, places = summary.summarise(analysis), analysis.estimate, Places(analysis)
    mark = "Indicative" if content.indicative else ""
    footer = dotted(
        "Internal", mark, shorten(content.byline.name, 50), phrases.revision(analysis.bid)
    )
    word = WordFile(
        TITLE,
        dotted(str(content.byline), day(analysis.bid.revised_at or date.today())),
        footer,
        estimate.currency,
    )
    _add_summary(word, analysis, content)
    if outside := summary.outside_facts(analysis):
        word.heading("Outside this price", 2)
        word.facts(outside)
    _add_assumptions(word, analysis)
    common.add_documents(word, analysis, phrases.readings(analysis))
    if estimate.headline_rows:
        breakdown.add_breakdown(word, analysis)
    _add_concessions(word, analysis, concessions)
    _add_qualifications(word, analysis)
    common.add_frequency_doubts(word, analysis.deliverables, places)
    _add_changes(word, analysis, places)
    if analysis.deliverables or analysis.possible:
        word.turn_to_landscape()
        register.add_register(word, analysis)
    word.paragraph(INTERNAL_MARK, "Introduction")
    return word.to_bytes()


def _add_summary(word: WordFile, analysis: Analysis, content: summary.Summary) -> None:
    estimate = analysis.estimate
    word.paragraph(content.headline, "Lead")
    if content.indicative:
        word.paragraph(content.indicative, "Warning")
    found = "; ".join(filter(None, (summary.found(analysis), phrases.coverage(analysis.documents))))
    # The next page has these in full.
    assumed = [(label, shorten(text, 95)) for label, text in basis.duration_and_rates(analysis)]
    facts = [*summary.price_facts(estimate), *assumed, ("Found", found)]
    if not estimate.headline_rows:
        word.facts(facts)
        return
    figures = ", ".join(f"{label} {text}" for label, text in content.figures)
    word.picture(charts.draw(analysis, "cost.png", charts.PAGE), f"Distribution of cost: {figures}")
    word.facts(facts)
    _add_costliest(word, analysis)


def _add_costliest(word: WordFile, analysis: Analysis) -> None:
    estimate = analysis.estimate
    word.heading(f"Costliest {phrases.kinds(estimate.assumptions.headline)}", 2)
    by_id = {row.id: row for row in analysis.deliverables}
    columns = [
        Column("Deliverable", 5.4),
        Column("Frequency", 1.6),
        Column("Effort figure", 1.3),
        Column("Mean hours", 1.3, numeric=True),
        Column(f"Mean cost, {estimate.currency}", 1.7, numeric=True),
    ]
    rows = (
        (
            _name_and_doubt(row),
            capitalised(phrases.how_often(by_id[row.id])),
            capitalised(basis.SOURCES[row.source]),
            whole(row.hours),
            whole(row.cost),
        )
        for row in estimate.headline_rows[: summary.COSTLIEST]
    )
    word.table(columns, rows)


def _name_and_doubt(row: PricedRow) -> str:
    doubt = f" ({doubt})" if (doubt := basis.doubt(row)) else ""
    return shorten(f"{row.id} {row.name}", 56 - len(doubt)) + doubt


def _add_assumptions(word: WordFile, analysis: Analysis) -> None:
    estimate = analysis.estimate
    word.heading("Assumptions", new_page=bool(estimate.headline_rows))
    word.facts(basis.assumptions(analysis))
    if not estimate.headline_rows:
        return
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


def _add_concessions(word: WordFile, analysis: Analysis, concessions: Sequence[Concession]) -> None:
    if not concessions:
        return
    note = "Overlaps come first, and savings are means."
    word.heading("Concessions to ask for", note=note)
    columns = [
        Column("Proposal", 4),
        Column("Reason", 4),
        Column("Hours saved", 0.9, numeric=True),
        Column(f"Saving, {analysis.estimate.currency}", 1, numeric=True),
    ]
    rows = [(c.proposal, c.reason, whole(c.hours_saved), whole(c.saving)) for c in concessions]
    totals = sum(c.hours_saved for c in concessions), sum(c.saving for c in concessions)
    word.table(columns, [*rows, Total(("Total", "", *map(whole, totals)))])


def _add_qualifications(word: WordFile, analysis: Analysis) -> None:
    if qualifications := phrases.qualifications(analysis):
        note = "Scope that may be missing from the price, worded for the tender letter."
        word.heading("Bid qualifications", note=note)
        for qualification in qualifications:
            word.paragraph(qualification, "List Number")


def _add_changes(word: WordFile, analysis: Analysis, places: Places) -> None:
    if analysis.amendments:
        word.heading("Changes by addendum")
        changes = (
            (str(change), (change.citation.quote, places.one(change.citation)))
            for change in analysis.amendments
        )
        word.table([Column("Change", 1), Column("Instruction", 1)], changes)
    if analysis.unmatched:
        note = "These have no effect, because the text that they were made on is no longer cited."
        word.heading("Corrections that no longer match", note=note)
        lost = (
            (correction.summary, correction.anchors[0].quote if correction.anchors else "")
            for correction in analysis.unmatched
        )
        word.table([Column("Correction", 2), Column("Made on", 3)], lost)
