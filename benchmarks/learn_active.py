"""Simulates active learning: `python -m benchmarks.learn_active DATA [--plot FILE]`.

Each dev contract is one bid in a channel of its own, and its labels play the reviewer. Nothing
that is learnt here is kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from reqcore.extract.classifier import adaptation, model_name, scoring
from reqcore.learn.feedback import adapt, choose
from reqcore.learn.scored import ScoredStatements
from reqcore.learn.training import corpus
from reqcore.learn.training.labelled import Labelled

ROUND = 5  # questions between refits, as in the product
ANSWERS = np.arange(0, 201, 10)  # for each contract
SEEDS = 10
BLOCK = 50  # statements; whole runs are held out, so that a list seldom straddles the halves
PANELS = {
    False: "Whole contract, answered statements included",
    True: "Half of the contract that is never asked about",
}

Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Contract:
    scored: ScoredStatements
    traits: adaptation.Traits
    is_duty: Mask
    is_known: Mask  # asking about a detail or a doubtful statement spends a question for nothing


@dataclass(frozen=True, slots=True)
class Curves:
    """F1 in percent over all the contracts, after each number of ANSWERS."""

    active: NDArray[np.float64]
    random: NDArray[np.float64]  # a row for each seed

    def __str__(self) -> str:
        mean, goal = self.random.mean(axis=0), np.interp(50, ANSWERS, self.active)
        reached = ANSWERS[mean >= goal]
        needs = f"{reached[0]}" if len(reached) else f"over {ANSWERS[-1]}"
        at_100 = self.random[:, ANSWERS == 100]
        return (
            f"F1 {self.active[0]:.1f} with no answers; active {goal:.1f} with 50; random "
            f"{at_100.mean():.1f} with 100 ({at_100.min():.1f} to {at_100.max():.1f} over "
            f"{len(at_100)} seeds), and it needs {needs} to match"
        )


def contract(labelled: Labelled, scores: adaptation.Adjustable) -> Contract:
    statements = labelled.document.statements
    return Contract(
        ScoredStatements(statements, scores.duty, scores.embeddings),
        adaptation.traits(statements),
        np.array([bool(target.duties) for target in labelled.targets]),
        np.array([target.is_scored for target in labelled.targets]),
    )


def dev_contracts(shared: Path) -> list[Contract]:
    dev = corpus.load(shared / "corpus" / "dev")
    return [contract(each, scoring.score(each.document)) for each in dev]


def simulate(contracts: Sequence[Contract], unseen: bool, seeds: int = SEEDS) -> Curves:
    """With `unseen`, each half of a contract is measured after questions about the other."""

    def curve(seed: int | None) -> NDArray[np.float64]:
        rng = None if seed is None else np.random.default_rng(seed)
        tallies = [
            list(_tallies(each, askable, measured, rng))
            for each in contracts
            for askable, measured in _parts(len(each.is_duty), unseen)
        ]
        right, found, wanted = np.sum(tallies, axis=0).T
        return np.asarray(200 * right / (found + wanted))

    return Curves(curve(None), np.array([curve(seed) for seed in range(seeds)]))


def _parts(statements: int, unseen: bool) -> list[tuple[Mask, Mask]]:
    half, whole = np.arange(statements) // BLOCK % 2 == 0, np.ones(statements, bool)
    return [(half, ~half), (~half, half)] if unseen else [(whole, whole)]


def _tallies(
    contract: Contract, askable: Mask, measured: Mask, rng: np.random.Generator | None
) -> Iterator[tuple[int, int, int]]:
    """Duties found rightly, statements flagged, and duties in all, after each number of ANSWERS."""
    asked, chances = np.zeros_like(askable), contract.scored.duty
    counted = measured & contract.is_known
    for given in range(0, ANSWERS[-1] + 1, ROUND):
        if given in ANSWERS or not rng:
            chances = _chances(contract, asked)
        if given in ANSWERS:
            found = np.where(asked, contract.is_duty, chances >= scoring.THRESHOLD)[counted]
            wanted = contract.is_duty[counted]
            yield (found & wanted).sum(), found.sum(), wanted.sum()
        if rng:
            asked[rng.permutation(np.flatnonzero(askable & ~asked))[:ROUND]] = True
        else:
            closed = set(np.flatnonzero(asked | ~askable).tolist())
            asked[choose(contract.scored.statements, chances, closed, ROUND)] = True


def _chances(contract: Contract, asked: Mask) -> NDArray[np.float64]:
    scored, answered = contract.scored, np.flatnonzero(asked & contract.is_known).tolist()
    if not answered:
        return scored.duty
    learnt = adapt("simulation", scored.take(answered), contract.is_duty[answered])
    return adaptation.shifted(learnt, contract.traits, scored)


def plot(panels: dict[str, Curves], target: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    for axes, (title, curves) in zip(
        figure.subplots(1, 2, sharey=True), panels.items(), strict=True
    ):
        low, high = curves.random.min(axis=0), curves.random.max(axis=0)
        axes.plot(ANSWERS, curves.active, color="#1f5fa8", label="Active learning")
        label = f"Random choice: mean and range of {len(curves.random)} seeds"
        axes.plot(ANSWERS, curves.random.mean(axis=0), "--", color="#c2571a", label=label)
        axes.fill_between(ANSWERS, low, high, color="#c2571a", alpha=0.15, linewidth=0)
        axes.set(title=title, xlabel="Answers for each contract", xlim=(0, ANSWERS[-1]))
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("F1 on the dev contracts (%)")
    figure.axes[1].legend(loc="upper left")
    figure.savefig(target, dpi=110)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--plot", "target", type=click.Path(path_type=Path), help="A PNG to write.")
def main(data: Path, target: Path | None) -> None:
    """Compare active learning with random choice. DATA holds corpus/."""
    contracts = dev_contracts(data)
    panels = {title: simulate(contracts, unseen) for unseen, title in PANELS.items()}
    click.echo(f"Model {model_name()}")
    for title, curves in panels.items():
        click.echo(f"{title}: {curves}.")
    if target:
        plot(panels, target)


if __name__ == "__main__":
    main()
