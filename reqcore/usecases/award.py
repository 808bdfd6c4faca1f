"""Awarding a bid, correcting the job's dates, and saying who owns each row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from reqcore.inputs.award import parse_job_dates
from reqcore.inputs.settings import MOST_MONTHS
from reqcore.model.award import Awarding, JobDates, Owner
from reqcore.model.bids import Analysis, Bid
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.register.lookup import ROW_ID, find_row, label
from reqcore.render.formatting import day
from reqcore.store.bids import Record
from reqcore.text import listed, shorten
from reqcore.tracking.budget import budget_of
from reqcore.tracking.timetable import NotAwardedError
from reqcore.tracking.workdays import last_day
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk, Outcome, find_job
from reqcore.usecases.intake import MAX_NAME
from reqcore.usecases.reminders import today
from reqcore.usecases.revise import MAX_SUMMARY, repeated, revise
from reqcore.usecases.undo import undo


def award(desk: Desk, bid: str, typed: Mapping[str, str]) -> Outcome:
    """Freeze the bid as the budget. On one that is awarded, only correct its dates."""
    if typed and "start" not in typed:  # a correction, so not of a bid that was tendered since
        bid = find_job(desk, bid).id
    return revise(desk, bid, lambda record: awarding(record.analysis, typed, today(desk)))


def awarding(analysis: Analysis, typed: Mapping[str, str], now: date) -> Entry:
    given = parse_job_dates(typed, now)
    if analysis.award:
        before = analysis.award.dates
        dates = _checked(replace(before, **given))
        if dates == before:
            raise InvalidInputError(f"{analysis.bid.name} is already awarded, with these dates.")
        said = listed([f"{key} {text or 'none'}" for key, text in typed.items()])
        summary = shorten(f"Corrected the job's dates: {said}", MAX_SUMMARY)
        return Entry(summary, award=Awarding(dates=dates, fields=tuple(given)))
    if not (start := given.get("start", analysis.assumptions.start)):
        raise InvalidInputError("Give the start date, which is that of the notice to proceed.")
    dates = _checked(replace(JobDates(start), **given))
    frozen = Awarding(budget_of(analysis, now), dates)
    return Entry(f"Awarded, to start on {day(start)}", award=frozen)


def _checked(dates: JobDates) -> JobDates:
    if dates.finish and not dates.start < dates.finish <= last_day(dates.start, MOST_MONTHS):
        raise InvalidInputError(
            f"A job that starts on {day(dates.start)} cannot finish on {day(dates.finish)}."
            " Give both dates."
        )
    return dates


def withdraw(desk: Desk, bid: str) -> Outcome:
    """Undo an award that was made by mistake. Corrections made since then stay."""
    if outcome := repeated(desk):
        return outcome
    analysis = show(desk, bid)
    assert analysis.award
    return undo(desk, analysis.bid.id, analysis.award.revision)


def assign(desk: Desk, bid: str, refs: Sequence[str], owner: Owner | None) -> Outcome:
    """None leaves the rows with nobody."""
    owner = owner and replace(owner, name=shorten(owner.name, MAX_NAME))
    if owner and not owner.name:
        raise InvalidInputError("The name is empty. Name the person, or give nobody.")
    if owner and not owner.member and re.fullmatch(ROW_ID, owner.name, re.I):
        raise InvalidInputError(f"{owner.name} reads as a row. Name the person last.")

    def plan(record: Record) -> Entry:
        rows = [find_row(record.analysis.deliverables, ref) for ref in refs]
        summary = f"Assigned {listed([label(it) for it in rows], 3)} to "
        owners = tuple((row.id, owner) for row in rows)
        return Entry(summary + (owner.name if owner else "nobody"), award=Awarding(owners=owners))

    return revise(desk, find_awarded(desk, bid).id, plan)


def owner_named(name: str) -> Owner | None:
    return None if name.strip().lower() in ("nobody", "none", "no one") else Owner(name)


def awarded(desk: Desk) -> list[Bid]:
    return [it for it, _ in bids.listing(desk) if it.awarded]


def find_awarded(desk: Desk, bid: str = "") -> Bid:
    found = find_job(desk, bid)
    if not found.awarded:
        raise NotAwardedError(found.name)
    return found


def show(desk: Desk, bid: str = "") -> Analysis:
    with desk.store.reading():
        return bids.show(desk, find_awarded(desk, bid).id)
