"""Asking whether a contract requires some report, and how often."""

import re
from dataclasses import replace

from reqcore.catalogue.types import TYPES
from reqcore.model.errors import InvalidInputError
from reqcore.render import questions, review
from reqcore.render.answer import Answer
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk
from reqcore.usecases.search import search_contract

NEAREST = 3
_STEM = 5  # letters, by which "photos" finds "photographs"


def requirement(desk: Desk, bid: str, text: str) -> Answer:
    """Its rows; else, for a usual report, the nearest clauses; else those with its words."""
    analysis, wanted = show(desk, bid), _stems(text)
    if not wanted:
        raise InvalidInputError("Name a report, such as: daily report.")
    types = {it.id for it in TYPES.values() if wanted in map(_stems, it.names)}
    found = [row for row in analysis.deliverables if row.type in types] or [
        row
        for row in analysis.deliverables
        if wanted <= _stems(f"{row.name} {row.frequency.value} {row.kind}")
    ]
    if found:
        costs = {row.id: row.cost * row.applies for row in analysis.estimate.rows}
        return questions.required(analysis, sorted(found, key=lambda row: -costs[row.id]))
    if checks := [it for it in analysis.checklist if it.type in types]:
        return questions.not_required(analysis, checks[0])
    hits = search_contract(desk, analysis.bid.id, " ".join(sorted(wanted)), NEAREST)
    near = "These statements have its words." if hits else "No statement has all its words."
    return replace(review.hits(analysis, text, hits), headline=f"No row is called “{text}”. {near}")


def _stems(name: str) -> set[str]:
    words = re.findall(r"\w+", name.casefold().replace("lookahead", "look ahead"))
    return {word.removesuffix("s")[:_STEM] or word for word in words}
