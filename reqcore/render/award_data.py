"""The calendar and the budget report as JSON."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from reqcore.model.award import Completion
from reqcore.render import award as wording
from reqcore.tracking.budget import accounts
from reqcore.tracking.timetable import Duty, Timetable


def calendar_json(timetable: Timetable, done: Sequence[Completion]) -> Any:
    def row(duty: Duty) -> dict[str, Any]:
        closed = {it.key for it in duty.records(done)}
        dues = [to_builtins(it) | {"done": it.key in closed} for it in duty.dues]
        return {
            "id": duty.row.id,
            "name": duty.row.name,
            "owner": duty.owner and duty.owner.name,
            "recipient": wording.recipient_of(duty) or None,
            "deadline": duty.deadline or None,
            "clause": wording.clause_of(duty) or None,
        } | ({"guesses": duty.guesses, "dates": dues} if dues else {"why": duty.undated})

    return {
        "bid": timetable.analysis.bid.id,
        "start": str(timetable.start),
        "finish": str(timetable.finish),
        "dated": [row(it) for it in timetable.duties if it.dues],
        "undated": [row(it) for it in timetable.undated],
    }


def budget_json(timetable: Timetable, done: Sequence[Completion]) -> Any:
    budget = timetable.award.budget
    return {
        "bid": timetable.analysis.bid.id,
        "revision": budget.revision,
        "currency": budget.currency,
        "rows": to_builtins(accounts(timetable, done)),
    }
