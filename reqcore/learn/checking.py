"""The gate for an update: a fixed set of model-written statements, in check-set.txt."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reqcore.extract import classifier
from reqcore.extract.adaptation import Adaptation, adjust, log_odds
from reqcore.learn.adapting import Scored, adapt, misfits
from reqcore.model.documents import Document, Form, Statement

CHECK_SET = Path(__file__).with_name("check-set.txt")
# One borderline statement can fail a sound update, so a more cautious one is tried before refusing.
REACHES = (1.0, 0.5, 0.25)
# But not where the answers pull the wrong way. On training contracts that the model had not seen,
# right answers raised the log loss by 5% at most, and most sets of reversed ones by 10% to 60%.
MOST_LOSS_RISE = 0.08


@dataclass(frozen=True, slots=True)
class Verdict:
    adaptation: Adaptation | None  # None where it is refused
    before: float  # F1 on the check set
    after: float
    loss_rise: float  # as a share of the log loss before


def checked_update(
    examples: Scored, answers: NDArray[np.bool_], current: Adaptation | None
) -> Verdict:
    before, loss_before = _check(current)
    for reach in REACHES:
        candidate = adapt(classifier.model_name(), examples, answers, reach)
        after, loss = _check(candidate)
        rise = loss / loss_before - 1
        if rise > MOST_LOSS_RISE:
            break
        if after >= before:
            return Verdict(candidate, before, after, rise)
    return Verdict(None, before, after, rise)


def _check(adaptation: Adaptation | None) -> tuple[float, float]:
    """F1 and log loss."""
    scored, rows, truth = _scored_check_set()
    chances = (adjust(adaptation, scored.statements, scored) if adaptation else scored.duty)[rows]
    found = chances >= classifier.THRESHOLD
    f1 = 2 * np.sum(found & truth) / (found.sum() + truth.sum())
    return float(f1), float(misfits(log_odds(chances), truth).mean())


@cache
def _scored_check_set() -> tuple[Scored, list[int], NDArray[np.bool_]]:
    document, answers = check_set()
    scores = classifier.score(document)
    scored = Scored(document.statements, scores.duty, scores.embeddings)
    return scored, list(answers), np.array(list(answers.values()))


def check_set() -> tuple[Document, dict[int, bool]]:
    """The statements, and by index whether each is a duty. Headings and stems have no answer."""
    statements: list[Statement] = []
    answers = {}
    headings: tuple[str, ...] = ()
    stems: tuple[str, ...] = ()
    for at, line in enumerate(CHECK_SET.read_text("utf-8").splitlines()):
        mark, _, text = line.strip().partition(" ")
        if mark in ("+", "-"):
            answers[len(statements)] = mark == "+"
        if mark == "=":
            statements.append(Statement(text, form=Form.HEADING, paragraph=at))
            headings = (text,)
        elif line.startswith(" "):
            item = Statement(text, headings=headings, stems=stems, form=Form.ITEM, paragraph=at)
            statements.append(item)
        elif mark in ("+", "-", ":"):
            statements.append(Statement(text, headings=headings, paragraph=at))
            stems = (text,)
    return Document(CHECK_SET.name, "", tuple(statements)), answers
