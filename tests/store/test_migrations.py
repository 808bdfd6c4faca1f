import json
from dataclasses import asdict

import pytest
from msgspec.json import decode
from sqlite_utils import Database

from reqcore.model.bids import BidDocument
from reqcore.model.documents import Citation
from reqcore.model.duties import Extraction
from reqcore.register.duration import duration_of
from reqcore.store import jobs, migrations
from reqcore.store.database import Store
from tests.store.write_fixture import CHANNEL


def test_an_appended_step_rewrites_the_rows_once_and_a_failed_one_changes_nothing(
    tmp_path, monkeypatch
):
    def double(db):
        migrations.rewrite_json(db, "jobs", "payload", lambda it: {"word": it["word"] * 2})

    def fail(db):
        raise ZeroDivisionError

    def words(*steps):
        monkeypatch.setattr(migrations, "MIGRATIONS", [*released, *steps])
        with Store(tmp_path / "store.db") as store:
            jobs.enqueue(store, "key", CHANNEL, "upload", {"word": "é"})
            return [job.payload["word"] for job in jobs.pending(store)]

    released = migrations.MIGRATIONS
    assert words() == ["é"]
    with pytest.raises(ZeroDivisionError):
        words(double, fail)
    assert words() == ["é"]
    assert words(double) == words(double) == ["éé"]


def test_a_stored_duration_still_counts_once_it_is_one_of_several_times():
    citation = asdict(Citation("a.txt", "a", 1, None, "1.1", "Finish in 18 months."))
    months = {"value": 18.0, "words": "18 months", "citation": citation}
    old = {"hash": "a", "model": "m", "findings": [], "months": months}
    db = Database(memory=True)
    db["extractions"].insert({"extraction": json.dumps(old)})
    migrations.list_stated_times(db)
    [row] = db["extractions"].rows
    live = {"a": decode(row["extraction"], type=Extraction)}
    assert duration_of([BidDocument("a.txt", "a", "m")], live)[0].value == 18
