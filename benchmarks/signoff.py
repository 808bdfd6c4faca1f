"""Has a corpus's labels sign off each bid: `python -m benchmarks.signoff FOLDER SCORE_PY`.

The labels play an estimator who knows the contract, and who acts only on what is shown: first the
checklist, costliest fault first, then the first cards of review in their order. Accepting is free.
Any other answer is one correction, made only for a fault that is worth enough, and never undone.
"""

import json
import runpy
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any

import click

from reqcore.model.bids import Analysis, Channel
from reqcore.model.documents import Citation
from reqcore.model.duties import Check
from reqcore.model.frequency import LABELS
from reqcore.model.review import Doubt
from reqcore.render.data import as_json
from reqcore.store.database import Store
from reqcore.usecases import bids, corrections, review, uploads
from reqcore.usecases.analyze import source
from reqcore.usecases.checklist import Decision, answer
from reqcore.usecases.desk import Desk, Outcome

CORRECTIONS = 8
CARDS = 20  # of review
LEAST = 0.02  # of the labelled hours


@dataclass(frozen=True, slots=True)
class Duty:
    """One labelled deliverable."""

    type: str
    frequency: str
    phase: str
    statements: frozenset[int]
    hours: float  # 0 if it is conditional, or no report


@dataclass(frozen=True, slots=True)
class Fix:
    worth: float  # in hours
    make: Callable[[], Outcome]


class Labels:
    def __init__(self, score: Any, folder: Path, name: str) -> None:
        self.score = score
        self.units = score.read_gold(folder / f"{name}.gold.jsonl")
        self.register = score.read_table(folder / f"{name}.register.csv")
        self.duties = list(self._duties())
        self._locator = score.Locator(self.units)
        self._covered: dict[Citation, set[int]] = {}

    def _duties(self) -> Iterator[Duty]:
        statements, frequencies = defaultdict(set), {}
        for at, unit in enumerate(self.units):
            for duty in unit.get("duties", ()):
                statements[duty["deliverable"]].add(at)
                frequencies[duty["deliverable"]] = duty["frequency"]
        types = {it["deliverable"]: it["type"] for it in self.register}
        for it in self.register:
            name, share = it["deliverable"], self.score.SHARES[it["phase"]]
            hours = self.score.hours(it["type"], frequencies[name], share, types.get(it["part_of"]))
            hours *= it["applies"] == "always"
            yield Duty(
                it["type"], frequencies[name], it["phase"], frozenset(statements[name]), hours
            )

    def covered(self, citation: Citation) -> set[int]:
        if citation not in self._covered:
            self._covered[citation] = self._locator.covered(citation.quote, citation.page)
        return self._covered[citation]

    def tally(self, analysis: Analysis) -> Counter[str]:
        result = json.loads(json.dumps(as_json(analysis)))
        return Counter(self.score.compare(self.units, result, self.register)[0])


class Estimator:
    """Holds a bid, as it now stands, to its labels."""

    def __init__(self, desk: Desk, labels: Labels) -> None:
        self.desk, self.labels, self.analysis = desk, labels, bids.show(desk)
        self.rows = {row["id"]: row for row in as_json(self.analysis)["deliverables"]}
        self.pairs = self._pairs()

    def _pairs(self) -> dict[str, Duty]:
        options = []
        for row in self.analysis.deliverables:
            cited = set().union(*(self.labels.covered(it.citation) for it in row.findings))
            for duty in self.labels.duties:
                if shared := len(cited & duty.statements):
                    alike = row.type == duty.type, row.frequency.value.label == duty.frequency
                    options.append(((*alike, shared, duty.hours), row.id, duty))
        pairs: dict[str, Duty] = {}
        for _, row_id, duty in sorted(options, key=lambda it: it[0], reverse=True):
            if row_id not in pairs and not any(duty is it for it in pairs.values()):
                pairs[row_id] = duty
        return pairs

    def hours(self, row_id: str) -> float:
        """What a row weighs; for a true one, once it has been accepted."""
        row, score = self.rows[row_id], self.labels.score
        parent = self.rows.get(row["package"], {}).get("type")
        weight = score.hours(row["type"], row["frequency"], score.share_of(row), parent)
        return float(weight * row["applies"] * (1 if row_id in self.pairs else row["chance"]))

    def fault(self, row_id: str) -> float:
        return abs(self.hours(row_id) - (self.pairs[row_id].hours if row_id in self.pairs else 0))

    def is_true(self, row_id: str) -> bool:
        return row_id in self.pairs and self.pairs[row_id].hours > 0

    def missed_at(self, citation: Citation) -> list[Duty]:
        covered, paired = self.labels.covered(citation), list(self.pairs.values())
        found = (it for it in self.labels.duties if it.statements & covered and it not in paired)
        return sorted(found, key=lambda it: -it.hours)

    def check_fixes(self, check: Check) -> Iterator[Fix]:
        true = [it for it in check.rows if self.is_true(it)]
        false = [it for it in check.rows if it not in true]
        excess = sum(map(self.hours, false))
        if not true:
            yield self._decide(excess, Decision(check.type, none=True))
        for number, quote in enumerate(check.quotes, 1):
            held = [it for it in true if self._cites(it, quote.citation)]
            duties = [self.pairs[it] for it in held] or self.missed_at(quote.citation)
            if duty := next((it for it in duties if it.type == check.type and it.hours), None):
                also = len(true) > len(held[:1])
                gain = self._retiming(held[0]) if held else duty.hours
                decision = Decision(check.type, False, str(number), also, _typed(duty.frequency))
                yield self._decide(gain + (0 if also else excess), decision)
        yield from filter(None, map(self.row_fix, check.rows))

    def doubt_fix(self, doubt: Doubt) -> Fix | None:
        if doubt.row:
            if doubt.ref not in self.rows:
                return None
            if doubt.twin and doubt.twin.id in self.pairs and doubt.ref not in self.pairs:
                both = [doubt.twin.id, doubt.ref]
                return Fix(self.hours(doubt.ref), partial(corrections.merge, self.desk, "", both))
            return self.row_fix(doubt.ref)
        if doubt.citation and (missed := self.missed_at(doubt.citation)):
            add = partial(corrections.add, self.desk, "", doubt.ref, self._fields(missed[0]))
            return Fix(missed[0].hours, add)
        return None

    def row_fix(self, row_id: str) -> Fix | None:
        if not self.is_true(row_id):
            return Fix(self.hours(row_id), partial(corrections.reject, self.desk, "", row_id))
        duty, row = self.pairs[row_id], self.rows[row_id]
        shown = row["type"], row["frequency"], (row["phase"] or {"value": "job"})["value"]
        if row["applies"] and shown == (duty.type, duty.frequency, duty.phase):
            return None
        edit = partial(corrections.edit, self.desk, "", row_id, self._fields(duty))
        return Fix(self.fault(row_id), edit)

    def _fields(self, duty: Duty) -> dict[str, str]:
        phase = "none" if duty.phase == "job" else duty.phase
        fields = {"type": duty.type, "kind": "report", "phase": phase, "applies": "yes"}
        return fields | {"frequency": _typed(duty.frequency)}

    def _retiming(self, row_id: str) -> float:
        """The fault that an answer of the checklist can mend."""
        row = self.rows[row_id]
        is_right = row["applies"] and row["frequency"] == self.pairs[row_id].frequency
        return 0 if is_right else self.fault(row_id)

    def _cites(self, row_id: str, citation: Citation) -> bool:
        rows = (row for row in self.analysis.deliverables if row.id == row_id)
        return any(it.citation == citation for row in rows for it in row.findings)

    def _decide(self, worth: float, decision: Decision) -> Fix:
        return Fix(worth, partial(answer, self.desk, "", [decision]))

    def accept(self, row_ids: Sequence[str]) -> None:
        if true := [it for it in row_ids if self.is_true(it) and not self.rows[it]["confirmed"]]:
            corrections.confirm(self.desk, "", *true)


def _typed(frequency: str) -> str:
    return str(LABELS[frequency])


def sign_off(desk: Desk, labels: Labels, budget: int, least: float) -> list[str]:
    """Returns the summary of each correction."""
    enough, made = least * sum(duty.hours for duty in labels.duties), list[str]()
    now = Estimator(desk, labels)
    while len(made) < budget:
        fixes = (fix for check in now.analysis.checklist for fix in now.check_fixes(check))
        best = max(fixes, key=lambda it: it.worth)
        if best.worth < enough:
            break
        made.append(best.make().revision.summary)
        now = Estimator(desk, labels)
    now.accept([row for check in now.analysis.checklist for row in check.rows])

    cards = review.queue(desk, "").doubts[:CARDS]
    for doubt in cards:
        fix = now.doubt_fix(doubt)
        if fix and fix.worth >= enough and len(made) < budget:
            made.append(fix.make().revision.summary)
            now = Estimator(desk, labels)
    now.accept([doubt.ref for doubt in cards if doubt.ref in now.rows])
    return made


def _figures(score: Any, tallies: Sequence[Counter[str]]) -> str:
    each = [score.figures(tally) for tally in tallies]
    whole = score.figures(sum(tallies, Counter()))
    within = sum(abs(it["price"] - 100) <= 10 for it in each)
    return (
        f"hours_f1 {whole['hours_f1']}, price {whole['price']}, {within} of {len(each)} within 10%"
    )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("score_py", type=click.Path(exists=True, dir_okay=False))
@click.option("--only", multiple=True, metavar="NAME", help="Only these contracts.")
@click.option("--corrections", "budget", default=CORRECTIONS, help="At most so many a contract.")
@click.option("--least", default=LEAST, help="The least share of the hours that is worth one.")
@click.option("--show", is_flag=True, help="Print each correction.")
def main(
    folder: Path, score_py: str, only: Sequence[str], budget: int, least: float, show: bool
) -> None:
    """Score each labelled contract in FOLDER before and after its sign-off."""
    score = SimpleNamespace(**runpy.run_path(score_py))
    names = sorted(it.name.removesuffix(".gold.jsonl") for it in folder.glob("*.gold.jsonl"))
    before, after = [], []
    for name in only or names:
        labels = Labels(score, folder, name)
        document = next(path for path in folder.iterdir() if path.stem == name)
        with TemporaryDirectory() as scratch, Store(Path(scratch, "store.db")) as store:
            desk = Desk(store, Channel("", "benchmark"), "labels")
            before.append(labels.tally(uploads.receive(desk, [source(document)]).analysis))
            made = sign_off(desk, labels, budget, least)
            after.append(labels.tally(bids.show(desk)))
        click.echo(f"{name}: {len(made)} corrections")
        lines = _figures(score, before[-1:]), *(made if show else ()), _figures(score, after[-1:])
        click.echo("\n".join(f"  {line}" for line in lines))
    click.echo(f"Before: {_figures(score, before)}\nAfter: {_figures(score, after)}")


if __name__ == "__main__":
    main()
