"""What a change to the register would save, on the same draws."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reqcore.model.duties import Cited, Deliverable
from reqcore.model.effort import Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Action, Assumptions, Change, Distribution, WhatIf
from reqcore.price.calendar import duration_of, per_month
from reqcore.price.library import entry_for
from reqcore.price.minutes import INCREMENT
from reqcore.price.simulation import Simulation
from reqcore.price.work import Job, Work
from reqcore.text import plural, quoted

_LAW = re.compile(
    r"\b(Acts?|C\.?F\.?R|U\.?S\.?C|OSHA|EPA|RIDDOR|NPDES|Davis.Bacon)\b"
    r"|(?i:\b(laws?|statut\w+|regulat(ions?|ory)|ordinances?|legislation)\b)"
    r"|(?i:\b((under|by|with) the (\w+ )?permits?|prevailing wages?)\b)"
)


def what_if(
    deliverables: Sequence[Deliverable], assumptions: Assumptions, changes: Sequence[Change]
) -> WhatIf:
    """Both sides price the headline, and any other kind of row that a change names."""
    rows = {row.id: row for row in deliverables}
    for row_id in (name for change in changes for name in (change.row, change.into) if name):
        if row_id not in rows:
            raise InvalidInputError(f"The register has no row {quoted(row_id)}.")
    kinds = {*assumptions.headline, *(rows[change.row].kind for change in changes if change.row)}
    added = sorted(f"{kind}s" for kind in kinds.difference(assumptions.headline))
    assumptions = replace(assumptions, headline=tuple(kinds))
    job = Job(deliverables, assumptions)
    hours_before, before = _outcome(job, [work for work in job.works if job.in_headline(work)])
    hours_after, after = _outcome(*changed(deliverables, assumptions, changes))
    works = {work.row.id: work for work in job.works}
    gone = {change.row for change in changes if change.action in (Action.DROP, Action.MERGE)}
    for into in (change.into for change in changes if change.into):
        if into in gone or not works[into].applies:
            raise InvalidInputError(f"{into} would not be issued: merge into a row that is.")
    warnings = [_warning(change, works[change.row], job) for change in changes if change.row]
    if added:
        warnings.append(f"These totals include {' and '.join(added)}, unlike the headline.")
    return WhatIf(
        description=" ".join(describe(change, rows) for change in changes),
        currency=job.rates.currency,
        before=before,
        after=after,
        hours_saved=hours_before.mean - hours_after.mean,
        warning=" ".join(filter(None, warnings)),
    )


def _outcome(job: Job, works: list[Work]) -> tuple[Distribution, Distribution]:
    simulation = Simulation(job)
    return simulation.outcome(simulation.totals(works), works)


def changed(
    deliverables: Sequence[Deliverable], assumptions: Assumptions, changes: Sequence[Change]
) -> tuple[Job, list[Work]]:
    """The job after the changes, and its headline's rows."""
    rows = {row.id: row for row in deliverables}
    for change in changes:
        if change.action is Action.EXTEND:
            months = Range(*(point + change.months for point in duration_of(assumptions).months))
            if months.minimum <= 0:
                raise InvalidInputError("That would leave the job no time.")
            assumptions = replace(assumptions, months=months, working_days=None)
        else:
            rows[change.row] = _changed_row(rows[change.row], change, assumptions)
    job = Job(list(rows.values()), assumptions)
    merged = {change.row for change in changes if change.action is Action.MERGE}
    works = (work for work in job.works if job.in_headline(work))
    return job, [_merged(work) if work.row.id in merged else work for work in works]


def _changed_row(row: Deliverable, change: Change, assumptions: Assumptions) -> Deliverable:
    if change.action is Action.DROP:
        return replace(row, applies=False)
    if change.action is Action.ROLE:
        return replace(row, effort=replace(row.effort, roles=(Role(change.role),)))
    if change.action is Action.FREQUENCY and change.frequency:
        # A count that a person gave changes in proportion, where both frequencies have a period.
        old, new = (
            per_month(each, assumptions) for each in (row.frequency.value, change.frequency)
        )
        count = row.effort.count.scaled(new / old) if row.effort.count and old and new else None
        frequency = Cited(change.frequency, str(change.frequency))
        return replace(row, frequency=frequency, effort=replace(row.effort, count=count))
    return row


def _merged(work: Work) -> Work:
    """Its content must still be written, as a part of the other report."""
    if work.parent and not work.row.effort.minutes:
        return work
    return replace(work, minutes=replace(work.minutes, range=work.minutes.range.scaled(INCREMENT)))


def _warning(change: Change, work: Work, job: Job) -> str:
    row = work.row
    if not work.applies:
        return f"{row.id} is outside the price already."
    if change.action is Action.ROLE:
        if change.role not in job.rates.by_role | job.rates.priced_in:
            return f'The {change.role} is priced at the general rate: set "rate {change.role}".'
    elif required_by_law(row):
        return f"The law may require {row.id} as it is, whatever the client agrees to."
    elif change.action is Action.MERGE and _merged(work) is work:
        return f"{row.id} is already priced as a part of {work.parent}."
    return ""


def describe(change: Change, rows: Mapping[str, Deliverable]) -> str:
    def named(row_id: str) -> str:
        return f"{rows[row_id].name} ({row_id})"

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
    months = abs(change.months)
    verb = "Extend" if change.months > 0 else "Shorten"
    return f"{verb} the job by {plural(months, 'month')}."


def required_by_law(row: Deliverable) -> bool:
    """Whether it is not the client's to waive. A clause that so much as cites a law counts."""
    quotes = (finding.citation.quote for finding in row.findings)
    return entry_for(row).statutory or any(map(_LAW.search, (row.name, *quotes)))
