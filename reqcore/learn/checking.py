"""The gate for an update: a fixed set of model-written statements, in check-set.txt."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reqcore.extract import classifier
from reqcore.extract.adaptation import Adaptation, adjust
from reqcore.learn.adapting import Scored, adapt
from reqcore.model.documents import Document, Form, Statement

CHECK_SET = Path(__file__).with_name("check-set.txt")
# One borderline statement can fail a sound update, so a more cautious one is tried before refusing.
REACHES = (1.0, 0.5, 0.25)


@dataclass(frozen=True, slots=True)
class Verdict:
    adaptation: Adaptation | None  # None where even the most cautious one was worse
    before: float  # F1 on the check set
    after: float


def checked_update(
    examples: Scored, answers: NDArray[np.bool_], current: Adaptation | None
) -> Verdict:
    before = _check(current)
    for reach in REACHES:
        candidate = adapt(classifier.model_name(), examples, answers, reach)
        if (after := _check(candidate)) >= before:
            return Verdict(candidate, before, after)
    return Verdict(None, before, after)


def f1(found: NDArray[np.bool_], truth: NDArray[np.bool_]) -> float:
    return float(2 * np.sum(found & truth) / (found.sum() + truth.sum()))


def _check(adaptation: Adaptation | None) -> float:
    scored, scored_rows, truth = _scored_check_set()
    chances = adjust(adaptation, scored.statements, scored) if adaptation else scored.duty
    return f1(chances[scored_rows] >= classifier.THRESHOLD, truth)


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
