"""What a change to the register or the assumptions would save, on the same draws."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reqcore.catalogue.types import TYPES, type_for
from reqcore.model.bids import Edit
from reqcore.model.duties import Cited, Deliverable, Kind
from reqcore.model.effort import Effort, Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import (
    Action,
    Assumed,
    Assumptions,
    Change,
    Distribution,
    WhatIf,
    bid_figure,
)
from reqcore.price.breakdown import by_month, escalation_share
from reqcore.price.calendar import per_month
from reqcore.price.minutes import INCREMENT
from reqcore.price.simulation import Simulation
from reqcore.price.work import Work, Workload
from reqcore.register.fields import BY_A_PERSON, edited
from reqcore.tables.notation import format_range
from reqcore.text import listed, plural, quoted

_LAW = re.compile(
    r"\b(Acts?|C\.?F\.?R|U\.?S\.?C|OSHA|EPA|RIDDOR|NPDES|Davis.Bacon)\b"
    r"|(?i:\b(laws?|statut\w+|regulat(ions?|ory)|ordinances?|legislation)\b)"
    r"|(?i:\b((under|by|with) the (\w+ )?permits?|prevailing wages?)\b)"
)


class Scenario:
    """A job after some changes, and the edits that would make a bid's register the same."""

    def __init__(self, job: Workload, changes: Sequence[Change]) -> None:
        self.job = job
        self.edits: list[tuple[str, Edit]] = []  # none confirms its row, as nobody has checked it
        self.packages: list[tuple[str, str]] = []  # a row, and the one that it goes into
        self.added: list[Deliverable] = []
        self.settings: Assumed | None = None
        for change in changes:
            if change.action is Action.ADD:
                self._add(change)
            elif change.action is Action.EXTEND:
                self._extend(change.months)
            elif change.settings:
                self._assume(change.settings)
            elif change.action is Action.MERGE:
                self._merge(change.row, change.into)
            else:
                self._edit(change.row, _edit_for(change, self.job))

    def _put(self, *rows: Deliverable) -> None:
        merged = self.job.rows | {row.id: row for row in rows}
        self.job = Workload(list(merged.values()), self.job.assumptions, self.job.rates)

    def _edit(self, row_id: str, edit: Edit) -> None:
        self.edits.append((row_id, edit))
        self._put(edited(self.job.rows[row_id], [edit]))

    def _add(self, change: Change) -> None:
        assert change.frequency
        row = Deliverable(
            id=f"new {len(self.added) + 1}",
            name=change.words,
            kind=TYPES[change.type].kind,
            frequency=Cited(change.frequency, BY_A_PERSON),
            effort=Effort(change.minutes),
            confirmed=True,
            type=change.type,
        )
        self.added.append(row)
        self._put(row)

    def _merge(self, row_id: str, into: str) -> None:
        """Its content must still be written, as a part of the other report."""
        row = self.job.rows[row_id]
        before = self.job.work(row)
        if _is_part(before):
            return
        self.packages.append((row_id, into))
        target = self.job.rows[into]
        if target.package == row_id:
            self._put(target := replace(target, package=None))
        parts = (it for it in self.job.rows.values() if row_id in (it.id, it.package))
        self._put(*(replace(it, package=target.package or into) for it in parts))
        if not self.job.work(self.job.rows[row_id]).minutes.is_increment:
            self._edit(row_id, Edit(minutes=before.minutes.range.scaled(INCREMENT)))

    def _extend(self, more: float) -> None:
        months = Range(*(point + more for point in self.job.duration.months))
        if months.minimum <= 0:
            raise InvalidInputError("That would leave the job no time.")
        self._assume(Assumed(Assumptions(months), ("months", "working_days")))

    def _assume(self, settings: Assumed) -> None:
        self.settings = self.settings.then(settings) if self.settings else settings
        self.job = Workload(list(self.job.rows.values()), settings.over(self.job.assumptions))


def _edit_for(change: Change, job: Workload) -> Edit:
    row = job.rows[change.row]
    if change.action is Action.DROP:
        return Edit(applies=False)
    if change.action is Action.ROLE:
        return Edit(roles=(Role(change.role),))
    if change.frequency is None:
        return Edit(minutes=change.minutes)
    # A count that a person gave changes in proportion, where both frequencies have a period.
    old, new = (per_month(it, job.assumptions) for it in (row.frequency.value, change.frequency))
    count = row.effort.count.scaled(new / old) if row.effort.count and old and new else None
    return Edit(frequency=change.frequency, count=count)


def _is_part(work: Work) -> bool:
    return work.minutes.is_increment or bool(work.row.package and work.row.effort.minutes)


def what_if(
    deliverables: Sequence[Deliverable], assumptions: Assumptions, changes: Sequence[Change]
) -> WhatIf:
    """Both sides price the headline, and any other kind of row that a change names."""
    job = Workload(deliverables, assumptions)
    after = checked_scenario(job, changes).job
    kinds = _kinds_named(job, changes)
    (hours_before, cost_before), (hours_after, cost_after) = (
        _outcome(side, kinds) for side in (job, after)
    )
    warnings = [_warning(change, job, after) for change in changes if change.row]
    warnings += (_twin_warning(change, job) for change in changes if change.action is Action.ADD)
    if added := [f"{kind}s" for kind in Kind if kind in kinds.difference(assumptions.headline)]:
        warnings.append(f"These totals include {listed(added)}, unlike the headline.")
    return WhatIf(
        description=describe(changes, job.rows),
        currency=job.rates.currency,
        before=cost_before,
        after=cost_after,
        hours_saved=hours_before.mean - hours_after.mean,
        warning=" ".join(filter(None, warnings)),
        changes=tuple(changes),
        bid_figure=None if added else _bid_figure(after, cost_after),
    )


def _bid_figure(job: Workload, cost: Distribution) -> int:
    share = escalation_share(by_month(job.headline, job), job) if job.assumptions.escalation else 0
    return bid_figure(cost, share, job.assumptions).total


def checked_scenario(job: Workload, changes: Sequence[Change]) -> Scenario:
    for row_id in (name for change in changes for name in change.rows):
        if row_id not in job.rows:
            raise InvalidInputError(f"The register has no row {quoted(row_id)}.")
    gone = {change.row for change in changes if change.action in (Action.DROP, Action.MERGE)}
    for into in (change.into for change in changes if change.into):
        if into in gone or not job.work(job.rows[into]).applies:
            raise InvalidInputError(f"{into} would not be issued: merge into a row that is.")
    scenario = Scenario(job, changes)
    was, now = job.rates.currency, scenario.job.rates.currency
    if was != now:
        raise InvalidInputError(
            f"That would compare {was} with {now}, and nothing is converted. Set it on the bid."
        )
    return scenario


def mean_saving(job: Workload, changes: Sequence[Change]) -> tuple[float, float]:
    """The hours and cost that changes to rows save. Only the rows that they reach are priced."""
    named = {name for change in changes for name in change.rows}
    named |= {package for name in named if (package := job.rows[name].package)}
    rows = [row for row in job.rows.values() if row.id in named or row.package in named]
    part = Workload(rows, job.assumptions, job.rates)
    kinds = _kinds_named(job, changes)
    before, after = (_priced(side, kinds) for side in (part, Scenario(part, changes).job))
    hours = sum(work.hours for work in before) - sum(work.hours for work in after)
    return hours, sum(work.cost for work in before) - sum(work.cost for work in after)


def _kinds_named(job: Workload, changes: Sequence[Change]) -> set[Kind]:
    added = {TYPES[change.type].kind for change in changes if change.type}
    return added | {job.rows[change.row].kind for change in changes if change.row}


def _priced(job: Workload, kinds: set[Kind]) -> list[Work]:
    kinds = kinds.union(job.assumptions.headline)
    return [work for work in job.works if work.applies and work.row.kind in kinds]


def _outcome(job: Workload, kinds: set[Kind]) -> tuple[Distribution, Distribution]:
    simulation, works = Simulation(job), _priced(job, kinds)
    return simulation.outcome(simulation.totals(works), works)


def _warning(change: Change, job: Workload, after: Workload) -> str:
    row = job.rows[change.row]
    work = job.work(row)
    if not work.applies:
        return f"{row.id} is outside the price already."
    if change.role and change.role not in after.rates.by_role | after.rates.priced_in:
        return f'The {change.role} is priced at the general rate: set "rate {change.role}".'
    if change.is_for_the_client and required_by_law(row):
        return f"The law may require {row.id} as it is, whatever the client agrees to."
    if change.action is Action.MERGE and _is_part(work):
        return f"{row.id} is already priced as a part of {row.package}."
    return ""


def _twin_warning(change: Change, job: Workload) -> str:
    kin = (it.row for it in job.works if it.applies and it.type.id == change.type)
    twin = next((it for it in kin if it.frequency.value == change.frequency), None)
    is_single = TYPES[change.type].rows != "many"
    return f"{twin.name} ({twin.id}) is priced already, and stays." if twin and is_single else ""


def describe(changes: Sequence[Change], rows: Mapping[str, Deliverable]) -> str:
    return " ".join(_sentence(change, rows) for change in changes)


def _sentence(change: Change, rows: Mapping[str, Deliverable]) -> str:
    def named(row_id: str) -> str:
        return f"{rows[row_id].name} ({row_id})"

    each = f"{format_range(change.minutes)} minutes" if change.minutes else ""
    match change.action:
        case Action.DROP:
            return f"Drop {named(change.row)}."
        case Action.MERGE:
            own, other = (rows[row_id].frequency.value for row_id in (change.row, change.into))
            issued = "" if own == other else f", issued {other}"
            return f"Merge {named(change.row)} into {named(change.into)}{issued}."
        case Action.FREQUENCY:
            was = rows[change.row].frequency.value
            return f"Change {named(change.row)} from {was} to {change.frequency}."
        case Action.ROLE:
            return f"Move {named(change.row)} to the {change.role}."
        case Action.MINUTES:
            return f"Price {named(change.row)} at {each}."
        case Action.ADD:
            figure = each or f"the effort of {TYPES[change.type].title.lower()}"
            return f"Add {change.words}, {change.frequency}, at {figure}."
        case Action.SET:
            return f"Set {change.words}."
    verb = "Extend" if change.months > 0 else "Shorten"
    return f"{verb} the job by {plural(abs(change.months), 'month')}."


def required_by_law(row: Deliverable) -> bool:
    """Whether it is not the client's to waive. A clause that so much as cites a law counts."""
    quotes = (finding.citation.quote for finding in row.findings)
    return type_for(row).statutory or any(map(_LAW.search, (row.name, *quotes)))
