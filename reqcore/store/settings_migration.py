"""Release 0.1 logged settings as they were typed. This turns them into their values."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import msgspec

from reqcore.model.log import undone_by
from reqcore.model.pricing import AMOUNTS, Assumed, Assumptions

if TYPE_CHECKING:
    from sqlite_utils import Database


def store_settings_as_values(db: "Database") -> None:
    for (bid,) in db.execute("SELECT id FROM bids").fetchall():
        rows = db.execute("SELECT entry FROM revisions WHERE bid = ? ORDER BY number", [bid])
        log = [json.loads(entry) for (entry,) in rows]
        undoes = [entry["undoes"] for entry in log]
        undone = undone_by(undoes)
        for number, entry in enumerate(log, 1):
            typed, entry["settings"] = entry["settings"], None
            if typed:
                # What is in force is read as it is today, and what is undone as it was then.
                then = undone_by(undoes[:number]) if number in undone else undone
                before = _replayed(log[:number], then)
                entry["settings"] = msgspec.to_builtins(_values(typed, before))
            query = "UPDATE revisions SET entry = ? WHERE bid = ? AND number = ?"
            db.execute(query, [json.dumps(entry, ensure_ascii=False), bid, number])


def _replayed(log: list[dict[str, Any]], undone: set[int]) -> Assumptions:
    assumptions = Assumptions()
    for entry in (it for number, it in enumerate(log, 1) if number not in undone):
        if entry["defaults"]:
            assumptions = msgspec.convert(entry["defaults"] | {"history": []}, Assumptions)
        if entry["settings"]:
            assumptions = msgspec.convert(entry["settings"], Assumed).over(assumptions)
    return assumptions


def _values(typed: list[str], before: Assumptions) -> Assumed:
    """In 0.1 a new currency relabelled the amounts, so such an entry gives them again."""
    from reqcore.inputs.settings import parse_settings

    assumed = parse_settings([("", text) for text in typed], before)
    if not assumed.changes_currency_of(before):
        return assumed
    relabelled = assumed.over(replace(before, currency=None))
    roles = tuple(rate.role for rate in (*before.rates, *relabelled.rates))
    return Assumed(relabelled, (*assumed.fields, *AMOUNTS), roles, assumed.kinds)
