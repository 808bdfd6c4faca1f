import pytest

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
