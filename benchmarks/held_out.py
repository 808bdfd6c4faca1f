"""Scores registers held out by document: `python -m benchmarks.held_out DATA --work DIR`.

This is the measure by which designs are chosen. Each contract is read by an encoder and models of
names that have not seen it, and its rows are decided by judges that have not either. The three
small models in between are fitted on all the contracts.
"""

import importlib.util
import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from reqcore.catalogue.types import TYPES
from reqcore.learn.training import corpus, encoders, judges, train
from reqcore.learn.training.judges import Extracted
from reqcore.model.bids import Analysis, Bid
from reqcore.model.duties import Cited, Deliverable, Phase, Terms
from reqcore.model.effort import Range
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Assumptions
from reqcore.price.estimate import price
from reqcore.register.checklist import checklist
from reqcore.register.merge import merge
from reqcore.render.data import as_json

_FOLDS = 4
_ASSUMED = Assumptions(months=Range.exactly(18))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=Path, required=True, help="The training command's folder.")
@click.option("--errors", is_flag=True, help="List each disagreement.")
def main(data: Path, work: Path, errors: bool) -> None:
    measured, written = (corpus.load(data / "corpus" / name) for name in ("train", "written"))
    _, documents = train.prepare([*measured, *written], encoders.EPOCHS, work)
    with tempfile.TemporaryDirectory() as folder:
        found = train.fit_findings(documents, Path(folder))
        names = [each.folder for each in documents]
        analyses = dict(held_out(found, names, len(measured), Path(folder)))
    report(data, analyses, errors)


def held_out(
    found: Sequence[Extracted], names: Sequence[Path], count: int, model: Path
) -> Iterator[tuple[str, tuple[Analysis, Extracted]]]:
    """The first `count` contracts, each with the folder that has its models of names."""
    for fold in range(_FOLDS):
        out = model.with_name(f"{model.name}-{fold}")
        shutil.copytree(train.with_names_of(names[0], model), out)
        unseen = range(fold, count, _FOLDS)
        judges.fit_rows([each for at, each in enumerate(found) if at not in unseen], out)
        for at in unseen:
            extraction = found[at].extraction
            rows = merge(
                extraction.findings, extraction.periods, train.with_names_of(names[at], out)
            )
            checks = checklist(rows, (*extraction.evidence, *extraction.possible))
            analysis = Analysis(Bid(""), rows, _ASSUMED, price(rows, _ASSUMED), checklist=checks)
            yield Path(found[at].labelled.document.name).stem, (analysis, found[at])
        shutil.rmtree(out)


def report(data: Path, analyses: dict[str, tuple[Analysis, Extracted]], errors: bool) -> None:
    score, folder = _scorer(data), data / "corpus" / "train"
    tallies: list[Counter[str]] = []
    inside = 0
    for name, (analysis, read) in sorted(analyses.items()):
        gold = score.read_gold(folder / f"{name}.gold.jsonl")
        register = score.read_table(folder / f"{name}.register.csv")
        result: Any = json.loads(json.dumps(as_json(analysis)))
        tally, slips = score.compare(gold, result, register)
        tallies.append(tally)
        hours, labelled = analysis.estimate.hours, price(_register(read), _ASSUMED).hours.mean
        inside += hours.percentile(10) <= labelled <= hours.percentile(90)
        figures = score.figures(tally) | {"labelled": round(labelled), "mean": round(hours.mean)}
        click.echo("\n  ".join([f"{name} {figures}", *(slips if errors else ())]))
    figures = score.overall(tallies) | {"inside_p10_p90": round(100 * inside / len(tallies), 1)}
    del figures["duration"]
    click.echo(json.dumps(figures))


def _register(read: Extracted) -> list[Deliverable]:
    """The labelled register, to be priced with the product's own catalogue."""
    duties = {duty.name: duty for target in read.labelled.targets for duty in target.duties}
    ids = {name: f"R{number}" for number, name in enumerate(duties, 1)}
    rows = []
    for name, duty in duties.items():
        frequency = Cited(LABELS[duty.frequency], duty.frequency)
        terms = Terms(
            condition=Cited("if") if duty.applies == "if" else None,
            phase=None if duty.phase == "job" else Cited(Phase(duty.phase)),
        )
        row = Deliverable(ids[name], name, TYPES[duty.type].kind, frequency, type=duty.type)
        rows.append(replace(row, terms=terms, package=ids.get(duty.part_of or "")))
    return rows


def _scorer(data: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("score", data / "score.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    main()
