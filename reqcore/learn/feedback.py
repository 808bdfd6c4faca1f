"""Learning from review: fitting an adaptation, checking it, and choosing what to ask next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from reqcore.extract.classifier import model_name, scoring
from reqcore.extract.classifier.adaptation import (
    KEY,
    WEIGHT,
    Adaptation,
    Trait,
    adjust,
    log_odds,
    traits,
    unit,
)
from reqcore.learn.scored import ScoredStatements
from reqcore.model.documents import Document, Form, Statement

# How far, in log odds, the shipped model is expected to be out for all that share a trait.
SPREADS = {Trait.WORDING: 4.0, Trait.WORDS: 3.0, Trait.STEM: 1.0, Trait.HEADING: 0.7}
EMBEDDING_SPREAD = 0.5

# The gate for an update: a fixed set of model-written statements.
CHECK_SET = Path(__file__).with_name("check-set.txt")
# One borderline statement can fail a sound update, so a more cautious one is tried before refusing.
REACHES = (1.0, 0.5, 0.25)
# But not where the answers pull the wrong way. On training contracts that the model had not seen,
# right answers raised the log loss by 5% at most, and most sets of reversed ones by 10% to 60%.
MOST_LOSS_RISE = 0.08


def misfits(odds: NDArray[np.float64], answers: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The log loss of each answer."""
    return np.asarray(np.logaddexp(0, np.where(answers, -odds, odds)))


def adapt(
    model: str, examples: ScoredStatements, answers: NDArray[np.bool_], reach: float = 1.0
) -> Adaptation:
    """Logistic regression on the examples, starting from the shipped model's odds.

    A `reach` under 1 carries less over to other wordings.
    """
    found = traits(examples.statements)
    keys, columns = np.unique(found.keys, return_inverse=True)
    hashed = sparse.csr_array((found.values, (found.rows, columns)), (len(answers), len(keys)))
    features = sparse.hstack([hashed, unit(examples.embeddings)], format="csr")
    by_trait = np.array([SPREADS[it] * (1 if it is Trait.WORDING else reach) for it in Trait])
    dense = np.full(examples.embeddings.shape[1], EMBEDDING_SPREAD * reach)
    spreads = np.concatenate([by_trait[keys % len(Trait)], dense])
    start = log_odds(examples.duty)

    def loss(deviations: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = start + features @ (spreads * deviations)
        slope = spreads * (features.T @ (special.expit(odds) - answers))
        return misfits(odds, answers).sum() + deviations @ deviations / 2, slope + deviations

    best = optimize.minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B").x
    return Adaptation(model, keys.astype(KEY).tobytes(), (spreads * best).astype(WEIGHT).tobytes())


@dataclass(frozen=True, slots=True)
class CheckedUpdate:
    adaptation: Adaptation | None  # None where it is refused
    before: float  # F1 on the check set
    after: float
    loss_rise: float  # as a share of the log loss before


def checked_update(
    examples: ScoredStatements, answers: NDArray[np.bool_], current: Adaptation | None
) -> CheckedUpdate:
    before, loss_before = _check(current)
    for reach in REACHES:
        candidate = adapt(model_name(), examples, answers, reach)
        after, loss = _check(candidate)
        rise = loss / loss_before - 1
        if rise > MOST_LOSS_RISE:
            break
        if after >= before:
            return CheckedUpdate(candidate, before, after, rise)
    return CheckedUpdate(None, before, after, rise)


def _check(adaptation: Adaptation | None) -> tuple[float, float]:
    """F1 and log loss."""
    scored, rows, truth = _scored_check_set()
    chances = (adjust(adaptation, scored.statements, scored) if adaptation else scored.duty)[rows]
    found = chances >= scoring.THRESHOLD
    f1 = 2 * np.sum(found & truth) / (found.sum() + truth.sum())
    return float(f1), float(misfits(log_odds(chances), truth).mean())


@cache
def _scored_check_set() -> tuple[ScoredStatements, list[int], NDArray[np.bool_]]:
    document, answers = check_set()
    scores = scoring.score(document)
    scored = ScoredStatements(document.statements, scores.duty, scores.embeddings)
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


def choose(
    statements: Sequence[Statement],
    chances: NDArray[np.float64],
    closed: Collection[int],
    limit: int,
) -> list[int]:
    """Those that the model is likeliest to have wrong, other than the `closed` ones.

    One answer tells of a whole list and of each repeat of a clause, so one round has one of each.
    """
    wrong = np.where(chances >= scoring.THRESHOLD, 1 - chances, chances)
    chosen: list[int] = []
    seen: set[str] = set()
    for at in np.argsort(-wrong, kind="stable").tolist():
        if len(chosen) >= limit:
            break
        marks = {statements[at].text, *statements[at].stems[-1:]}
        if at not in closed and not marks & seen:
            chosen.append(at)
            seen |= marks
    return chosen
