"""Picks a row's name from those of its findings."""

import re
from pathlib import Path

from reqcore.catalogue.types import Type
from reqcore.extract import name_type
from reqcore.extract.terms import is_trade_section
from reqcore.extract.titles import is_generic, lower_case
from reqcore.language.frequency import mentions
from reqcore.language.words import ADJECTIVE
from reqcore.model.documents import split_section
from reqcore.model.duties import Finding
from reqcore.model.frequency import Frequency
from reqcore.register.names import share_said, shared_words
from reqcore.register.testimony import Testimony, weight
from reqcore.text import capitalised

_MOST_COMPARED = 30
_SAYS_ITS_TYPE, _LIKE_ITS_TYPE = 0.5, 0.3
_PERIOD_FIRST = re.compile(rf"^{ADJECTIVE} ", re.I)


def name_of(row: Testimony, frequency: Frequency, model: Path) -> str:
    return _with_period(_with_trade(_title(row, model), row), row.type, frequency)


def _title(row: Testimony, model: Path) -> str:
    """Of the contract's titles for it, the one most like the others; else its type's."""
    type = row.type
    named = ([it for it in row.telling if it.type == type.id] or row.telling)[:_MOST_COMPARED]
    if type.rows != "many":
        names = name_type.load(model)
        plain = [it for it in named if names.chance_of(it.name, type.id) >= _SAYS_ITS_TYPE]
        named = plain or [it for it in named if it.name.lower() in it.citation.quote.lower()]

    def centrality(finding: Finding) -> float:
        among = sum(weight(each) * shared_words(finding.name, each.name) for each in named)
        return among + _LIKE_ITS_TYPE * shared_words(finding.name, type.title)

    return max(named, key=centrality).name if named else type.title


def _with_trade(name: str, row: Testimony) -> str:
    """Most trades have a maintenance manual and product data, and each is a row."""
    section = row.vote(lambda each: each.citation.section)
    trade = lower_case(split_section(section)[1])
    is_plain = is_generic(name) or share_said(name, row.type.title) == 1
    return f"{name}: {trade}" if is_plain and trade and is_trade_section(section) else name


def _with_period(name: str, type: Type, frequency: Frequency) -> str:
    if frequency.per_year and any(it.frequency != frequency for it in mentions(name)[:1]):
        name = capitalised(_PERIOD_FIRST.sub("", name)) if type.rows != "one" else type.title
    # A job has several progress reports, and people tell them apart by their periods.
    is_plain = type.rows == "per period" and not mentions(name)
    if is_plain and frequency.per_year and str(frequency) == frequency.label:
        first = name[0] if name[:2].isupper() else name[0].lower()
        return f"{frequency.label.capitalize()} {first}{name[1:]}"
    return name
