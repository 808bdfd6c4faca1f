"""The job's duration, chosen from all that a bid's documents say of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from reqcore.extract.duration.candidates import LONGEST, SHORTEST, months_between
from reqcore.model.bids import BidDocument
from reqcore.model.duties import Cited, Extraction, StatedTime

_LIKELY = 0.4
_OVERRULES = 0.6  # an addendum must be this sure before it sets the contract's own figure aside
SAME = 0.05  # "18 months" and "540 days" agree
_REPEATED = 1.3  # what each further statement multiplies a figure's odds by


@dataclass(frozen=True, slots=True)
class _Figure:
    months: Cited[float]
    time: StatedTime
    issue: int  # 0 for the tender as first issued, then each addendum in turn


def duration_of(
    documents: Sequence[BidDocument], live: Mapping[str, Extraction]
) -> tuple[Cited[float] | None, Cited[float] | None]:
    """The months that count, and the likeliest figure that disagrees.

    The latest addendum to state a time has the last word. The order of the files has no say.
    """
    figures = list(_figures(documents, live))
    likely = [it for it in figures if it.time.chance >= _LIKELY]
    chosen = _best([it for it in likely if not it.issue])
    for issue in sorted({it.issue for it in figures} - {0}):
        changes = [it for it in figures if it.issue == issue and _overrules(it, chosen)]
        chosen = _best(changes) or chosen
    if not chosen:
        return None, None
    rival = _best([it for it in likely if not _agree(it, chosen) and not _is_beside(it, chosen)])
    return chosen.months, rival.months if rival else None


def _figures(documents: Sequence[BidDocument], live: Mapping[str, Extraction]) -> Iterator[_Figure]:
    standing = sorted((it for it in documents if it.hash in live), key=lambda it: it.precedence)
    starts = [(it, start) for it in standing if (start := live[it.hash].start)]
    changed = [start for it, start in starts if it.addendum]
    for place, document in enumerate(standing, 1):
        own = live[document.hash].start
        start = changed[-1] if changed else own or next((it for _, it in starts), None)
        for time in live[document.hash].times:
            if months := _in_months(time, start):
                yield _Figure(months, time, place if document.addendum else 0)


def _in_months(time: StatedTime, start: Cited[date] | None) -> Cited[float] | None:
    if time.months:
        return Cited(round(time.months, 1), time.words, time.citation)
    if not (start and time.ends):
        return None
    months = months_between(start.value, time.ends)
    words = f"{start.words} … {time.words}"
    return Cited(round(months, 1), words, time.citation) if SHORTEST <= months <= LONGEST else None


def _overrules(figure: _Figure, chosen: _Figure | None) -> bool:
    """Also 'In 8.2, replace "18 months" with "20 months"', which names no kind of time."""
    if not chosen:
        return figure.time.chance >= _LIKELY
    old, clause = figure.time.replaces, chosen.time.citation.clause
    swaps = old and round(old, 1) == chosen.months.value and clause
    return figure.time.chance >= _OVERRULES or bool(swaps and clause in figure.time.citation.quote)


def _best(figures: Sequence[_Figure]) -> _Figure | None:
    def weight(figure: _Figure) -> tuple[float, float, str, str]:
        # A second copy of a file repeats its words, and so adds nothing.
        quotes = {it.time.citation.quote for it in figures if _agree(it, figure)}
        citation = figure.time.citation
        odds = figure.time.chance / (1.001 - figure.time.chance)
        return (
            odds * _REPEATED ** min(len(quotes), 4),
            figure.months.value,
            citation.quote,
            citation.document,
        )

    return max(figures, key=weight, default=None)


def _agree(first: _Figure, second: _Figure) -> bool:
    return abs(first.months.value / second.months.value - 1) <= SAME


def _is_beside(first: _Figure, second: _Figure) -> bool:
    """One sentence that gives two times, such as to substantial and to final completion."""
    return first.time.citation.quote == second.time.citation.quote
