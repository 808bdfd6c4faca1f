"""The internal file's notices, time bars and penalties: the worst in front, and all behind."""

from reqcore.model.bids import Analysis
from reqcore.render import risks
from reqcore.render.word.tables import Column
from reqcore.render.word.writer import WordFile
from reqcore.text import dotted

_LOST = 220  # characters


def add_worst(word: WordFile, analysis: Analysis) -> None:
    if analysis.documents:
        appendix = " An appendix lists them." if risks.of(analysis) else ""
        note = f"Found: {risks.count(analysis)}.{appendix} {risks.CAUTION}"
        word.heading("Time bars and penalties", note=note)
        if facts := risks.facts(analysis, _LOST):
            word.facts(facts)


def add_all(word: WordFile, analysis: Analysis) -> None:
    if not risks.of(analysis):
        return
    word.appendix(risks.TITLE, note=risks.lack(analysis) or risks.CAUTION)
    columns = [
        Column("Duty", 1.5),
        Column("Trigger", 1.9),
        Column("Deadline", 1.4),
        Column("What is lost", 1.9),
        Column("Quotation", 4.3),
    ]
    rows = (
        (
            (
                f"{it.row} {it.duty}" if it.row else it.kind,
                dotted(it.kind * bool(it.row), it.check),
            ),
            it.trigger,
            it.deadline,
            it.lost,
            # A duty's own words are among the citations, but a sanction's are not.
            (it.quotes[-1][1] if it.quotes else "", "; ".join(place for place, _ in it.quotes)),
        )
        for it in risks.risk_lines(analysis)
    )
    word.table(columns, rows)
