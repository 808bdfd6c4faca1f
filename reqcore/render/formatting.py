"""Numbers, money, citations and contract text as every output writes them."""

import itertools
import re
from collections.abc import Iterable
from datetime import date

from reqcore.model.documents import Citation
from reqcore.model.effort import Range
from reqcore.model.pricing import rounded
from reqcore.tables.notation import MINUTES_SHOWN_AS_HOURS
from reqcore.text import clean, shorten


def whole(value: float) -> str:
    return f"{round(value):,}"


def number(value: float) -> str:
    """Whole from 100 up, to one decimal below that, and to two below 1."""
    if abs(value) >= 100:
        return whole(value)
    return f"{round(value, 1 if abs(value) >= 1 else 2):g}"


def rough(value: float) -> str:
    """Whole from 10 up."""
    return whole(value) if abs(value) >= 10 else number(value)


def compact(value: float, digits: int = 3) -> str:
    """A few significant digits, for a chart: 412k, 1.25M."""
    value = float(f"{value:.{digits}g}")
    for size, suffix in ((1e9, "bn"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:g}"


def money(amount: float, currency: str) -> str:
    """As an estimator rounds it."""
    return f"{currency} {rounded(amount):,}"


def hourly(rate: float, currency: str) -> str:
    return f"{currency} {rate:,.2f}".removesuffix(".00") + " an hour"


def hours(value: float) -> str:
    return f"{rough(value)} h"


def percent(share: float) -> str:
    return f"{rough(100 * share)}%"


def three_point(values: Range) -> str:
    """Minimum / likely / maximum, or the one figure where they are the same."""
    if values.minimum == values.maximum:
        return rough(values.likely)
    return " / ".join(map(rough, (values.minimum, values.likely, values.maximum)))


def time_taken(minutes: Range) -> str:
    """With its unit, which is hours for a long time."""
    if minutes.likely >= MINUTES_SHOWN_AS_HOURS:
        return f"{three_point(minutes.scaled(1 / 60))} h"
    return f"{three_point(minutes)} min"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def page_list(pages: Iterable[int]) -> str:
    """Page numbers with their runs closed up: "1-3, 7"."""
    groups = itertools.groupby(enumerate(sorted(set(pages))), lambda pair: pair[1] - pair[0])
    runs = ([page for _, page in group] for _, group in groups)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def place(citation: Citation, document: bool = True) -> str:
    """Where to look: "contract.pdf, p. 41, 01 33 00, cl. 1.5.A"."""
    within = [
        f"p. {citation.page}" if citation.page else "",
        _section_number(citation.section),
        f"cl. {citation.clause}" if citation.clause else "",
    ]
    name = citation.document if document or not any(within) else ""
    return clean(", ".join(filter(None, [name, *within])))


def _section_number(section: str) -> str:
    """A section's number or letter without its title, where it has one."""
    label = re.match(r"\d[\d .]*\d\b|[A-Za-z]+ (?:[A-Z]|[IVX]+|\d+)(?:[-. ]\d+)*\b", section)
    return label[0] if label else shorten(section, 30)
