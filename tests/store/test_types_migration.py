import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reqcore.catalogue.types import TYPES
from reqcore.render.changes import describe_revision
from reqcore.store import channels
from reqcore.store.database import Store
from reqcore.usecases import assumptions, bids
from reqcore.usecases.actuals import import_actuals
from reqcore.usecases.desk import Desk
from tests.store.write_fixture import CHANNEL
from tests.usecases.builders import file


@pytest.fixture
def stored(tmp_path):
    """The estimate in a store of release 0.1, as it was written."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("store-0.1.sql").read_text("utf-8"))
        query = "SELECT analysis FROM analyses ORDER BY revision DESC"
        return json.loads(old.execute(query).fetchone()[0])["estimate"]


@pytest.fixture
def desk(stored, tmp_path):
    with Store(tmp_path / "old.db") as store:
        yield Desk(store, CHANNEL, "U2")


def test_a_stored_estimate_stays_as_it_was_and_gains_its_concessions(desk, stored):
    estimate = bids.show(desk).estimate
    assert list(estimate.cost.quantiles) == stored["cost"]["quantiles"]
    assert [row.cost for row in estimate.rows] == [row["cost"] for row in stored["rows"]]
    assert estimate.concessions


def test_findings_typed_rows_and_recorded_times_all_have_a_type(desk):
    locked = bids.show(desk)
    bids.unlock(desk, "")
    for analysis in (locked, assumptions.assume(desk, "", "holidays 1").analysis):
        rows = analysis.deliverables
        assert {it.type for row in rows for it in (row, *row.findings)} <= set(TYPES)
        assert {"daily-report", "progress-report"} <= {row.type for row in rows}
        assert [it.type for it in analysis.assumptions.history] == ["daily-report"]
    [actual] = channels.load_actuals(desk.store, CHANNEL)
    assert (actual.type, str(actual.period)) == ("daily-report", "daily")


def test_the_next_change_shows_apart_what_the_new_release_did(desk, stored):
    assert bids.unlock(desk, "").revision.restated is None
    first, second = (assumptions.assume(desk, "", f"rate {it}").revision for it in (80, 90))
    assert first.before.p50 == stored["cost"]["quantiles"][500] != first.restated.p50
    assert first.restated == first.price  # the rate was 80 already
    assert any(line.startswith("From this change: P50 stays") for line in describe_revision(first))
    assert second.restated is None


def test_a_log_of_times_that_is_sent_again_after_the_upgrade_counts_once(desk):
    grown = file(desk, "log.csv", "report,minutes\nDaily report,40\nDaily report,50\n")
    assert [import_actuals(desk, grown).new for _ in range(2)] == [1, 0]
