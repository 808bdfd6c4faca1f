import random
import sqlite3
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from reqcore.model.bids import Channel
from reqcore.model.effort import Range
from reqcore.store import jobs, originals, posts
from reqcore.store.database import Store, StoreError
from reqcore.usecases import assumptions, bids, search
from reqcore.usecases.desk import Desk
from reqcore.usecases.export import export
from reqcore.usecases.originals import save_originals
from tests.store.write_fixture import CHANNEL
from tests.usecases.builders import CONTRACT, row

FIXTURES = [Path(__file__).with_name(f"store-{release}.sql") for release in ("0.1",)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder?" / "reqcost.db"


def add_bid(store, bid):
    with store.writing() as db:
        db.execute("INSERT INTO bids VALUES (?, 'T1', 'C1', 1, '', '')", [bid])


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda it: it.name)
def test_a_store_of_each_release_opens_whole_and_takes_changes(fixture, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(fixture.read_text(encoding="utf-8"))
    with Store(tmp_path / "old.db") as store:
        desk = Desk(store, CHANNEL, "U2")
        locked = bids.show(desk)
        assert (locked.bid.locked, locked.bid.revision, len(bids.history(desk, ""))) == (
            True,
            14,
            14,
        )
        assert bids.listing(desk)[0][1].p90 == locked.estimate.cost.percentile(90) > 0
        assert set(export(desk, "", ["register.xlsx"])) == {"register.xlsx"}
        assert save_originals(desk, "", tmp_path)[0].read_text() == CONTRACT
        assert search.search_contract(desk, "", "cormorants")[0].row == row(desk, "bird count").id
        assert [job.payload for job in jobs.pending(store)] == [{"thread": "2"}]
        assert [post.ref for post in posts.listed(store, CHANNEL)] == ["1.5"]
        assert assumptions.defaults(desk).currency == "EUR"

        bids.unlock(desk, "")
        rebuilt = assumptions.reprice(desk, "").analysis
        assert [it.id for it in rebuilt.deliverables] == [it.id for it in locked.deliverables]
        assert (rebuilt.assumptions, rebuilt.unmatched) == (locked.assumptions, ())
        assert row(desk, "site diary").effort.minutes == Range(10, 20, 30)
        assert row(desk, "board paper").package == row(desk, "progress").id
        assert bids.show(desk, "", revision=14) == locked


def test_a_store_from_a_newer_release_is_refused_untouched(path):
    with Store(path) as store, store.writing() as db:
        db["_sqlite_migrations"].insert({"migration_set": "reqcost", "name": "from_the_future"})
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer reqcost"):
        Store(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_store_is_refused_untouched(tmp_path):
    text, other = tmp_path / "notes.txt", tmp_path / "other.db"
    text.write_text("These are somebody's notes.")
    with closing(sqlite3.connect(other)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    for file, cause in ((text, "not a database"), (other, "another program's")):
        before = file.read_bytes()
        with pytest.raises(StoreError, match=cause):
            Store(file)
        assert file.read_bytes() == before


def test_only_the_owner_can_read_the_store_its_log_and_its_backup(path):
    with Store(path) as store:
        store.backup(path.with_name("backup.db"))
        modes = {it.name: stat.S_IMODE(it.stat().st_mode) for it in path.parent.iterdir()}
    assert "reqcost.db-wal" in modes
    assert set(modes.values()) == {0o600}


def test_a_backup_holds_what_is_still_in_the_log_and_overwrites_nothing(path, tmp_path):
    with Store(path) as store:
        jobs.enqueue(store, "key", CHANNEL, "upload", {})
        store.backup(tmp_path / "backup.db")
        with pytest.raises(StoreError, match="Name a new file"):
            store.backup(path)
    with Store(tmp_path / "backup.db") as restored:
        assert [job.key for job in jobs.pending(restored)] == ["key"]


def test_a_failed_transaction_leaves_nothing_and_frees_the_lock(path):
    with Store(path) as store, Store(path) as other:
        with pytest.raises(ZeroDivisionError), store.writing():
            jobs.enqueue(store, "lost", CHANNEL, "upload", {})
            raise ZeroDivisionError
        assert jobs.enqueue(other, "lost", Channel("T1", "C2"), "upload", {})


def test_no_copy_of_a_deleted_row_stays_in_the_free_space_of_a_page(path):
    """Without the padding, secure_delete leaves some behind when pages are rebalanced."""
    chance = random.Random(0)
    with Store(path) as store:
        names = [f"B{number:03}" for number in range(60)]
        for bid in names:
            add_bid(store, bid)
        with store.writing() as db:
            for number in range(1500):
                bid = chance.choice(names)
                text = f"secret of {bid}. " * chance.randint(5, 80)
                db.execute("INSERT INTO revisions VALUES (?, ?, NULL, ?, '')", [bid, number, text])
        for bid in names:
            with store.writing() as db:
                db.execute("DELETE FROM bids WHERE id = ?", [bid])
            store.scrub()
            assert f"secret of {bid}".encode() not in path.read_bytes()


def test_an_original_stays_only_if_its_revision_takes_it(path, tmp_path):
    data = random.Random(0).randbytes(2 * originals.PIECE_BYTES + 5)
    files = [("scan.pdf", tmp_path / "scan")]
    files[0][1].write_bytes(data)
    with Store(path) as store:
        add_bid(store, "B1")
        with originals.staged(store, "job", files):
            assert originals.listed(store, "B1") == []
        assert store.db["pieces"].count == 0

        killed = originals.staged(store, "job", files)
        killed.__enter__()
        with originals.staged(store, "job", files) as staged:
            originals.attach(store, "B1", staged)
        [whole] = originals.listed(store, "B1")
        assert b"".join(originals.pieces(store, whole)) == data
        assert (originals.remove_of(store, "B1"), store.db["pieces"].count) == (1, 0)


def test_every_checkpoint_runs_with_writers_shut_out(path, monkeypatch):
    """One that overlaps a write can corrupt the file, in SQLite before 3.51.3."""
    connect, shut_out = sqlite3.connect, []

    def probe(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(path, timeout=0)) as writer:
                shut_out.append(True)
                writer.execute("BEGIN IMMEDIATE")
                shut_out[-1] = False

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(probe)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    with Store(path) as store:
        for number in range(12):
            jobs.enqueue(store, str(number), CHANNEL, "upload", {"text": "x" * 2**20})
        assert path.with_name("reqcost.db-wal").stat().st_size < 6 * 2**20
        assert store.db.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
        store.scrub()
    assert len(shut_out) > 2
    assert all(shut_out)


def test_the_log_is_emptied_beside_writers_and_only_after_a_long_read(path, monkeypatch):
    def write(name):
        for number in range(100):
            jobs.enqueue(store, f"{name}{number}", CHANNEL, "upload", {})

    def delete(secret):
        with store.writing() as db:
            db.execute("INSERT INTO bids VALUES ('B1', 'T1', 'C1', 1, ?, '')", [secret * 20_000])
        with store.writing() as db:
            db.execute("DELETE FROM bids")

    def holds(secret):
        copy = subprocess.run(["cat", path, f"{path}-wal"], capture_output=True, check=True)
        return secret.encode() in copy.stdout  # to close the file here would drop SQLite's locks

    with Store(path) as store, Store(path) as reader, ThreadPoolExecutor(2) as pool:
        writers = [pool.submit(write, name) for name in "ab"]
        for number in range(10):
            delete(f"secret {number}")
            store.scrub()
            assert not holds(f"secret {number}")
        assert [it.result() for it in writers] == [None, None]

        with reader.reading(), monkeypatch.context() as patch:
            jobs.pending(reader)
            delete("last secret")
            patch.setattr("reqcore.store.database.WAIT_SECONDS", 0)
            with pytest.raises(StoreError, match="a long read"):
                store.scrub()
        store.scrub()
        assert not holds("last secret")
        assert len(jobs.pending(store)) == 200
        assert store.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
