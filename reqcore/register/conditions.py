"""Whether a row hangs on a condition, and whether it runs for only one phase of the job."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reqcore.extract.classifier.trees import Judge
from reqcore.model.duties import ANY_CONTINGENCY, Cited, Finding, Kind, Phase
from reqcore.register.testimony import Testimony, belief_of, weight
from reqcore.text import shorten

_IF = re.compile(
    r"\b(?:if|should|in the event|in (?:the )?case|where|whenever|upon)\b[^,;.]+", re.I
)
_LONGEST_CONDITION = 80
_WORTH_ASKING, _UNLIKELY, _PLAIN = 0.1, 0.25, 0.8

CONDITION = Judge[Testimony](
    "condition",
    {
        "believed": lambda it: it.conditional,
        "least believed": lambda it: min(belief_of(each).conditional for each in it.telling),
        "worded": lambda it: it.share(lambda each: bool(each.terms.condition)),
        "always worded": lambda it: all(each.terms.condition for each in it.telling),
        "daywork": lambda it: it.share(_is_daywork),
        "has an if": lambda it: it.share(lambda each: bool(_IF.search(each.citation.quote))),
        "seems an event": lambda it: it.frequencies.get("event", 0),
        "usual type": lambda it: it.type.checked,
        "notice": lambda it: it.type.kind is Kind.NOTICE,
        "findings": lambda it: len(it.members),
    },
    raising=("believed", "least believed", "worded", "always worded", "daywork", "has an if"),
)


@dataclass(frozen=True, slots=True)
class PhaseOption:
    """A phase that a row may run in."""

    row: Testimony
    phase: str


PHASE = Judge[PhaseOption](
    "phase",
    {
        "believed": lambda it: it.row.phases.get(it.phase, 0),
        "worded": lambda it: it.row.share(lambda each: _phase_of(each) == it.phase),
        "its type's": lambda it: (it.row.type.phase or Phase.JOB) == it.phase,
        "whole job": lambda it: it.phase == Phase.JOB,
        "activity": lambda it: it.phase == Phase.ACTIVITY,
        "in a trade's section": lambda it: it.row.in_trade,
        "usual type": lambda it: it.row.type.checked,
        "report": lambda it: it.row.type.kind is Kind.REPORT,
        "commercial": lambda it: max(belief.commercial for belief in it.row.beliefs),
        "findings": lambda it: len(it.row.members),
    },
    raising=("believed", "worded", "its type's"),
)


def may_be_conditional(row: Testimony) -> bool:
    """Not if a clause plainly states the duty without a condition."""
    hints = [(belief_of(it).conditional, it.terms.condition, weight(it)) for it in row.telling]
    if any(chance < _UNLIKELY and not words and say > _PLAIN for chance, words, say in hints):
        return False
    return any(words or chance > _WORTH_ASKING for chance, words, _ in hints)


def conditions(rows: Sequence[Testimony], model: Path) -> list[tuple[Cited[str] | None, float]]:
    """Each row's condition, if it is likelier than not to have one, and that chance."""
    asked = [may_be_conditional(row) for row in rows]
    judged = iter(
        CONDITION.chances((it for it, ask in zip(rows, asked, strict=True) if ask), model)
    )
    chances = [next(judged) if ask else 0 for ask in asked]
    return [
        (_condition(row) if chance >= 0.5 else None, chance)
        for row, chance in zip(rows, chances, strict=True)
    ]


def _condition(row: Testimony) -> Cited[str]:
    ranked = sorted(row.members, key=lambda each: -belief_of(each).conditional * weight(each))
    if worded := next((each.terms.condition for each in ranked if each.terms.condition), None):
        return worded
    clause = _IF.search(ranked[0].citation.quote)
    words = shorten(clause[0], _LONGEST_CONDITION) if clause else ""
    return Cited(row.type.contingency or ANY_CONTINGENCY, words, ranked[0].citation)


def phase_options(row: Testimony) -> list[PhaseOption]:
    believed = (phase for phase, chance in row.phases.items() if chance > _WORTH_ASKING)
    return [PhaseOption(row, it) for it in dict.fromkeys([*map(_phase_of, row.members), *believed])]


def phases(rows: Sequence[Testimony], model: Path) -> list[Cited[Phase] | None]:
    choices = [phase_options(row) for row in rows]
    chances = iter(PHASE.chances((it for each in choices for it in each), model))
    return [_phase(max(each, key=lambda _: next(chances))) for each in choices]


def _phase(best: PhaseOption) -> Cited[Phase] | None:
    if best.phase == Phase.JOB:
        return None
    worded = (each.terms.phase for each in best.row.members if _phase_of(each) == best.phase)
    return next(worded, None) or Cited(Phase(best.phase), "", best.row.telling[0].citation)


def _phase_of(finding: Finding) -> str:
    return finding.terms.phase.value if finding.terms.phase else Phase.JOB


def _is_daywork(finding: Finding) -> bool:
    return finding.terms.condition is not None and finding.terms.condition.value == "daywork"
