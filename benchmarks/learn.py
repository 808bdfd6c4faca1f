"""The line-up on the corpus. `python -m benchmarks.learn DATA` prints the manual's tables."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from benchmarks import learn_active
from benchmarks.measuring import Line, duration, seconds
from reqcore.learn.compare.datasets import Dataset, Split, dataset, hold_out, with_test_file
from reqcore.learn.compare.lineup import COUNTED, pipeline, plan
from reqcore.learn.compare.ranking import compare
from reqcore.learn.compare.recipes import Choice, Example, Model, Vectors
from reqcore.learn.compare.trials import Result, fitting
from reqcore.learn.feedback import checked_update
from reqcore.learn.scored import ScoredStatements

FULL = Choice(full=True)
# The shipped encoder was trained on corpus/train, so no test within that folder is fair to it.
WORDS_ONLY = replace(FULL, vectors=(*COUNTED, Vectors.SEQUENCE))
ENCODER_ONLY = replace(FULL, vectors=(Vectors.EMBEDDINGS, Vectors.TEXT))


def examples(folder: Path) -> list[Example]:
    """The corpus's own statements, less the details and doubts that it does not score."""
    return [
        Example(unit["text"], str("duties" in unit), path.name)
        for path in sorted(folder.glob("*.gold.jsonl"))
        for unit in map(json.loads, path.read_text("utf-8").splitlines())
        if "label" not in unit
    ]


def at_random(shared: Path) -> tuple[Dataset, Split]:
    data = dataset([replace(it, document="") for it in examples(shared / "corpus" / "train")])
    return data, hold_out(data)


def by_contract(shared: Path) -> tuple[Dataset, Split]:
    return with_test_file(examples(shared / "corpus/train"), examples(shared / "corpus/dev"))


def timings(shared: Path, work: Path) -> Iterator[Line]:
    data, split = by_contract(shared)
    minutes = seconds(lambda: compare(data, split, FULL)) / 60
    grid = f"{len(plan(FULL, 2)[0])} recipes on {len(data.texts):,} statements"
    yield f"`learn compare --full`, {grid}", f"{minutes:.1f} minutes"
    yield _against_separate_pipelines(data, split)
    yield _update(learn_active.dev_contracts(shared))


def _against_separate_pipelines(data: Dataset, split: Split) -> Line:
    choice = Choice(vectors=COUNTED)
    recipes, texts = plan(choice, 2)[0], np.array(data.texts, dtype=object)

    def separately() -> None:
        train, test = split
        with fitting():
            for recipe in recipes:
                fitted = pipeline(recipe, len(train)).fit(texts[train], data.labels[train])
                fitted.predict(texts[test])

    theirs, ours = seconds(separately), seconds(lambda: compare(data, split, choice))
    return (
        f"{len(recipes)} recipes, against the same scikit-learn pipelines run one by one",
        f"{ours:.1f} s against {theirs:.1f} s: {theirs / ours:.1f} times",
    )


def _update(contracts: Sequence[learn_active.Contract], size: int = 1_000) -> Line:
    pool = ScoredStatements.join([each.scored for each in contracts])
    rows = np.argsort(-pool.duty)[:size].tolist()
    answers = np.concatenate([each.is_duty for each in contracts])[rows]
    taken = seconds(lambda: checked_update(pool.take(rows), answers, None))
    return f"`learn update` from {size:,} scored examples, with its check", duration(taken)


def _table(results: Sequence[Result]) -> Iterator[str]:
    yield "| model | best features | accuracy | precision | recall | F1 | fit s | predict s |"
    yield "| --- | --- |" + " ---: |" * 6
    shown: set[Model] = set()
    for it in results:
        if it.recipe.model not in shown:
            shown.add(it.recipe.model)
            shares = (f"{100 * x:.1f}" for x in (it.accuracy, it.precision, it.recall, it.f1))
            times = f"{it.fit_seconds:.1f} | {it.predict_seconds:.1f}"
            yield f"| {it.recipe.model} | {it.recipe.features} | {' | '.join(shares)} | {times} |"


TABLES = {
    "random": (at_random, WORDS_ONLY),
    "contracts": (by_contract, WORDS_ONLY),
    "encoder": (by_contract, ENCODER_ONLY),
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(TABLES), multiple=True)
def main(data: Path, only: tuple[str, ...]) -> None:
    """Print each model's best row of the whole grid. DATA holds corpus/."""
    for name in only or TABLES:
        load, choice = TABLES[name]
        start = time.process_time()
        comparison = compare(*load(data), choice)
        sizes = " and ".join(f"{len(rows):,}" for rows in comparison.split)
        minutes = (time.process_time() - start) / 60
        click.echo(
            f"{name}: {len(comparison.results)} recipes, {sizes} rows, {minutes:.1f} CPU min"
        )
        click.echo("\n".join(["", *_table(comparison.results), ""]))


if __name__ == "__main__":
    main()
