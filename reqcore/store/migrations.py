"""The steps that bring a store of any release up to date, in order."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec

from reqcore.model.duties import Deliverable, Finding
from reqcore.model.pricing import Assumptions
from reqcore.store import schema
from reqcore.store.settings_migration import store_settings_as_values

if TYPE_CHECKING:  # sqlite-utils loads numpy, so it waits until a store is opened
    from sqlite_utils import Database, Migrations


def create_tables(db: "Database") -> None:
    db.executescript(schema.FIRST_TABLES)


def add_moves_and_marks(db: "Database") -> None:
    db.executescript(schema.SECOND_TABLES)


def give_types(db: "Database") -> None:
    from reqcore.inputs.untyped import with_types

    for table, column in (
        ("extractions", "extraction"),
        ("revisions", "entry"),
        ("analyses", "analysis"),
        ("analyses", "assumptions"),
        ("actuals", "actuals"),
    ):
        rewrite_json(db, table, column, with_types)


def store_concessions(db: "Database") -> None:
    """They were worked out at each export. No figure of the estimate changes."""
    from reqcore.price.concessions import propose
    from reqcore.price.work import Workload

    def with_concessions(analysis: Any) -> Any:
        rows = msgspec.convert(analysis["deliverables"], list[Deliverable])
        job = Workload(rows, msgspec.convert(analysis["assumptions"], Assumptions))
        analysis["estimate"]["concessions"] = msgspec.to_builtins(propose(job))
        return analysis

    rewrite_json(db, "analyses", "analysis", with_concessions)


def call_a_persons_confidence_chance(db: "Database") -> None:
    def renamed(entry: dict[str, Any]) -> dict[str, Any]:
        for correction in entry["corrections"]:
            correction["edit"]["chance"] = correction["edit"].pop("confidence")
        return entry

    rewrite_json(db, "revisions", "entry", renamed)


def list_stated_times(db: "Database") -> None:
    """An extraction held one duration, and now holds each time that may be it."""

    def with_times(extraction: Any) -> Any:
        if months := extraction.pop("months", None):
            stated = {"citation": months["citation"], "words": months["words"], "chance": 0.9}
            extraction["times"] = [stated | {"months": months["value"]}]
        # Nothing was known of the main conditions, so they must not be reported as absent.
        extraction["parts"] = [*extraction.get("parts", ()), "General conditions of contract"]
        return extraction

    rewrite_json(db, "extractions", "extraction", with_times)


def add_checklists(db: "Database") -> None:
    from reqcore.register.checklist import checklist

    def with_checklist(analysis: Any) -> Any:
        rows = msgspec.convert(analysis["deliverables"], list[Deliverable])
        possible = msgspec.convert(analysis["possible"], list[Finding])
        checks = checklist(rows, possible) if analysis["documents"] else ()
        return analysis | {"checklist": msgspec.to_builtins(checks)}

    rewrite_json(db, "analyses", "analysis", with_checklist)


def add_award_tables(db: "Database") -> None:
    db.executescript(schema.AWARD_TABLES)


# A store records each step by its function's name, so a released one is never renamed or edited.
MIGRATIONS = [
    create_tables,
    store_settings_as_values,
    add_moves_and_marks,
    give_types,
    store_concessions,
    call_a_persons_confidence_chance,
    list_stated_times,
    add_checklists,
    add_award_tables,
]


def migration_set() -> "Migrations":
    from sqlite_utils import Migrations

    migrations = Migrations("reqcost")
    for step in MIGRATIONS:
        migrations()(step)
    return migrations


def rewrite_json(db: "Database", table: str, column: str, change: Callable[[Any], Any]) -> None:
    """Replace each value of a JSON column with what `change` makes of it, one row at a time.

    A step works on plain dicts and lists, since the dataclasses go on changing after its release.
    """
    for (row,) in db.execute(f"SELECT rowid FROM {table}").fetchall():
        (old,) = db.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", [row]).fetchone()
        new = json.dumps(change(json.loads(old)), ensure_ascii=False, separators=(",", ":"))
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [new, row])
