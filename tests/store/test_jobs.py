import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from reqcore.model.bids import Channel
from reqcore.store import jobs, posts
from reqcore.store.database import Store
from reqcore.usecases import bids
from reqcore.usecases.desk import Desk
from tests.usecases.builders import send

CHANNEL = Channel("T1", "C1")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "reqcost.db") as opened:
        yield opened


def test_a_key_is_taken_once_even_after_its_job_has_ended(store):
    assert jobs.enqueue(store, "key", CHANNEL, "upload", {"file": "F1"})
    assert not jobs.enqueue(store, "key", CHANNEL, "upload", {"file": "F2"})
    job = jobs.claim(store, "worker")
    assert (job.channel, job.payload) == (CHANNEL, {"file": "F1"})
    jobs.finish(store, job)
    assert not jobs.enqueue(store, "key", CHANNEL, "upload", {})
    assert jobs.pending(store) == []
    assert store.db.execute("SELECT payload FROM jobs").fetchall() == [("{}",)]


def test_a_crashed_workers_job_comes_back_with_its_notes(store):
    for key in "ab":
        jobs.enqueue(store, key, CHANNEL, "upload", {})
    jobs.save_notes(store, jobs.claim(store, "one"), {"message": "1.5"})
    jobs.claim(store, "two")
    assert jobs.release(store, "one", crashed=True) == 1
    again = jobs.claim(store, "three")
    assert (again.key, again.notes, again.crashes) == ("a", {"message": "1.5"}, 1)
    assert jobs.release(store) == 2


def test_a_chain_runs_in_order_even_while_its_first_job_waits(store):
    for key, chain in (("first", "thread"), ("second", "thread"), ("other", "")):
        jobs.enqueue(store, key, CHANNEL, "upload", {}, chain)
    first = jobs.claim(store, "one")
    jobs.postpone(store, first, 3600)
    assert jobs.claim(store, "one").key == "other"
    assert jobs.claim(store, "two") is None
    jobs.finish(store, first)
    assert jobs.claim(store, "two").key == "second"


def test_a_worker_can_ask_for_a_kind_or_for_light_work(store):
    for key, kind, weight in (("scan", "upload", 90), ("big", "upload", 9), ("small", "upload", 1)):
        jobs.enqueue(store, key, CHANNEL, kind, {}, weight=weight)
    assert jobs.claim(store, "one", kinds=["command"]) is None
    assert jobs.claim(store, "one", lightest_first=True).key == "small"
    assert jobs.claim(store, "one", ["upload"], max_weight=10).key == "big"


def test_workers_at_once_each_get_different_jobs(store):
    for key in range(40):
        jobs.enqueue(store, str(key), CHANNEL, "upload", {})

    def drain(worker):
        return [job.key for job in iter(lambda: jobs.claim(store, worker), None)]

    with ThreadPoolExecutor(4) as pool:
        claimed = [key for keys in pool.map(drain, "abcd") for key in keys]
    assert sorted(map(int, claimed)) == list(range(40))


WORKER = """
import sys
from pathlib import Path
from reqcore.store import jobs
from reqcore.store.database import Store
from reqcore.usecases import corrections
from reqcore.usecases.desk import Desk

store = Store(Path(sys.argv[1]))
jobs.release(store, crashed=True)
while job := jobs.claim(store, "worker"):
    corrections.add(Desk(store, job.channel, "U1", job.key), "", "", job.payload)
    print(flush=True)
    jobs.finish(store, job)
"""


def test_killing_a_worker_loses_and_doubles_no_change(store):
    desk = Desk(store, CHANNEL, "U1")
    send(desk)
    names = [f"Paper {number}" for number in range(15)]
    for name in names:
        jobs.enqueue(store, name, CHANNEL, "add", {"name": name, "frequency": "monthly"})
    chance, command = random.Random(0), [sys.executable, "-c", WORKER, store.path]
    for _ in range(4):
        with subprocess.Popen(command, stdout=subprocess.PIPE) as worker:
            for _ in range(chance.randint(1, 3)):
                worker.stdout.readline()
            worker.kill()
    subprocess.run(command, check=True, capture_output=True)
    assert [it.name for it in bids.show(desk).deliverables if not it.findings] == names
    assert jobs.pending(store) == []


def test_posts_are_listed_by_channel_and_bid(store):
    ours, other = posts.Post("B1", "summary", "1.5"), posts.Post("B2", "chart", "F1")
    for post in (ours, ours, other):
        posts.record(store, CHANNEL, post)
    assert posts.listed(store, CHANNEL, "B1") == [ours]
    assert posts.listed(store, Channel("T1", "C2")) == []
    posts.forget(store, CHANNEL, ours)
    assert posts.listed(store, CHANNEL) == [other]
