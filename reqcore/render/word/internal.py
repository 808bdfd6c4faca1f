"""register.docx: a few pages for a director, then the grounds and the evidence as appendices."""

import re
from datetime import date

from reqcore.model.bids import Analysis, Purpose
from reqcore.model.pricing import Estimate, PricedRow, rounded
from reqcore.render import basis, build_up, charts, letter, phrases, readiness, summary
from reqcore.render.formatting import day, whole
from reqcore.render.marks import INTERNAL_MARK
from reqcore.render.phrases import Places
from reqcore.render.word import breakdown, common, register, risks
from reqcore.render.word.tables import Column, Total
from reqcore.render.word.writer import Heading, WordFile
from reqcore.text import capitalised, dotted, shorten

TITLE = "Cost of reporting requirements"


def internal_register(analysis: Analysis) -> bytes:
    content, estimate, places = summary.summarise(analysis), analysis.estimate, Places(analysis)
    project, revision = (
        phrases.project(analysis) or analysis.bid.name,
        phrases.revision(analysis.bid),
    )
    own_name = "" if analysis.bid.name.rstrip("…") in project else content.byline.name
    source = dotted(own_name, revision, day(analysis.bid.revised_at or date.today()))
    footer = dotted("Internal", content.indicative and "Indicative", shorten(project, 50), revision)
    heading = Heading(TITLE, shorten(project, 150), analysis.assumptions.firm, source)
    word = WordFile(heading, footer, estimate.currency)
    _add_summary(word, analysis, content)
    if estimate.headline_rows:
        _add_build_up(word, estimate)
    word.heading("Assumptions")
    word.facts(basis.assumptions(analysis))
    for title, facts in (
        ("Outside this price", summary.outside_facts(analysis)),
        ("To check before signing", summary.doubts(analysis)),
    ):
        if facts:
            word.heading(title)
            word.facts(facts)
    if note := letter.held_back_note(analysis):
        word.paragraph(note)
    risks.add_worst(word, analysis)
    _add_concessions(word, analysis)
    _add_qualifications(word, analysis)
    word.list_appendices(INTERNAL_MARK)
    if estimate.headline_rows:
        breakdown.add_breakdown(word, analysis)
    common.add_documents(word, analysis, phrases.readings(analysis))
    _add_frequency_doubts(word, analysis, places)
    _add_changes(word, analysis, places)
    if analysis.deliverables or analysis.possible or analysis.risks:
        word.turn_to_landscape()
        risks.add_all(word, analysis)
        register.add_register(word, analysis)
    return word.to_bytes()


def _add_summary(word: WordFile, analysis: Analysis, content: summary.Summary) -> None:
    estimate = analysis.estimate
    word.paragraph(content.headline, "Lead")
    if estimate.headline_rows:
        style = "Warning" if readiness.needs(analysis) else "Body Text"
        word.paragraph(readiness.standing(analysis), style)
    found = "; ".join(filter(None, (summary.found(analysis), phrases.coverage(analysis.documents))))
    # The next page has these in full.
    assumed = [
        (label, re.sub(r" \([^)]*…$", "", shorten(text, 95)))
        for label, text in basis.duration_and_rates(analysis)
    ]
    facts = [*summary.price_facts(estimate, steps=False), *assumed, ("Found", found)]
    if not estimate.headline_rows:
        word.facts(facts)
        return
    figures = ", ".join(f"{label} {text}" for label, text in content.figures)
    word.picture(charts.draw(analysis, "cost.png", charts.PAGE), f"Distribution of cost: {figures}")
    word.facts(facts)
    _add_costliest(word, analysis)


def _add_build_up(word: WordFile, estimate: Estimate) -> None:
    word.heading(build_up.TITLE, new_page=True)
    columns = [
        Column("Figure", 2.4),
        Column("Meaning", 3.8),
        Column("Step", 1, numeric=True),
        Column(estimate.currency, 1.2, numeric=True),
    ]
    *rows, last = (
        (step.label, capitalised(step.meaning), build_up.signed(step), whole(step.total))
        for step in build_up.steps(estimate)
    )
    word.table(columns, [*rows, Total(last)])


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
            whole(rounded(row.cost)),
        )
        for row in estimate.headline_rows[: summary.COSTLIEST]
    )
    word.table(columns, rows)


def _name_and_doubt(row: PricedRow) -> str:
    doubt = f" ({doubt})" if (doubt := basis.doubt(row)) else ""
    return shorten(f"{row.id} {row.name}", 56 - len(doubt)) + doubt


def _add_concessions(word: WordFile, analysis: Analysis) -> None:
    estimate = analysis.estimate
    figures = [
        Column("Hours saved", 0.9, numeric=True),
        Column(f"Saving, {estimate.currency}", 1, numeric=True),
    ]
    if proposals := analysis.proposals:
        note = "These are in the client's copy. Savings are means, and are not taken off the price."
        word.heading("Proposals to the client", note=note)
        rows = [
            ((it.words, it.reason), whole(it.hours_saved), whole(rounded(it.saving)))
            for it in proposals
        ]
        word.table([Column("Proposal", 8), *figures], rows)
    proposed = {change.row for proposal in proposals for change in proposal.changes}
    if ideas := [it for it in estimate.concessions if it.change.row not in proposed]:
        note = "Suggestions, with their mean savings. None goes to the client until it is chosen."
        word.heading("Concessions to ask for", note=note)
        rows = [
            ((it.proposal, it.reason), whole(it.hours_saved), whole(rounded(it.saving)))
            for it in ideas
        ]
        word.table([Column("Concession", 8), *figures], rows)


def _add_qualifications(word: WordFile, analysis: Analysis) -> None:
    if qualifications := letter.paragraphs(analysis, Purpose.QUALIFICATION):
        note = "Scope that may be missing from the price, worded for the tender letter."
        word.heading("Bid qualifications", note=note)
        for qualification in qualifications:
            word.paragraph(qualification, "List Number")


def _add_frequency_doubts(word: WordFile, analysis: Analysis, places: Places) -> None:
    doubts = [
        (row.id, row.name, doubt)
        for row in analysis.deliverables
        if (doubt := phrases.frequency_doubt(row, places))
    ]
    if doubts:
        word.appendix("Frequencies to clarify")
        word.table([Column("ID", 0.6), Column("Deliverable", 2.4), Column("Question", 6)], doubts)


def _add_changes(word: WordFile, analysis: Analysis, places: Places) -> None:
    if analysis.amendments:
        word.appendix("Changes by addendum")
        changes = (
            (str(change), (change.citation.quote, places.one(change.citation)))
            for change in analysis.amendments
        )
        word.table([Column("Change", 1), Column("Instruction", 1)], changes)
    if analysis.unmatched:
        note = "These have no effect, because the text that they were made on is no longer cited."
        word.appendix("Corrections that no longer match", note=note)
        lost = (
            (correction.summary, correction.anchors[0].quote if correction.anchors else "")
            for correction in analysis.unmatched
        )
        word.table([Column("Correction", 2), Column("Made on", 3)], lost)
