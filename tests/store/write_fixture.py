"""Writes the fixture of a release's store: `python -m tests.store.write_fixture FILE.sql`.

Run it once for each release that changes what is stored, and never replace a released fixture.
"""

import sys
import tempfile
from pathlib import Path

from reqcore.model.bids import Channel
from reqcore.store import jobs, posts
from reqcore.store.database import Store
from reqcore.usecases import assumptions, bids, corrections
from reqcore.usecases.actuals import import_actuals
from reqcore.usecases.desk import Desk
from reqcore.usecases.search import search_contract
from reqcore.usecases.undo import undo
from tests.usecases.builders import CONTRACT, addendum, file, row, send

CHANNEL = Channel("T1", "C1")


def fill(desk):
    """One of everything that a store holds."""
    assumptions.set_defaults(desk, "currency EUR rate 80")
    import_actuals(desk, file(desk, "log.csv", "report,minutes\nDaily report,40\n"))
    bid = send(desk, thread="1").analysis.bid
    assumptions.assume(desk, "", "months 10-14 rate scheduler 110 start 3 March 2027 shifts 2")
    corrections.edit(desk, "", "daily", {"name": "Site diary", "minutes": "10/20/30"})
    corrections.confirm(desk, "", "site diary")
    corrections.split(desk, "", "progress", [2], "Cover letter")
    corrections.merge(desk, "", ["progress", "cover letter"])
    corrections.reject(desk, "", "waste")
    undo(desk, "")
    [hit] = search_contract(desk, "", "cormorants")
    corrections.add(desk, "", hit.ref, {"name": "Bird count", "frequency": "annual"})
    typed = {"name": "Board paper", "frequency": "monthly", "package": row(desk, "progress").id}
    corrections.add(desk, "", "", typed)
    send(desk, "quay wall rev B.txt", f"{CONTRACT}\nRevision B.", thread="1")
    addendum(desk, "1. Delete clause 1.3.")
    corrections.confirm(desk, "", "A1")
    bids.lock(desk, "")
    jobs.enqueue(desk.store, "upload 2", CHANNEL, "upload", {"thread": "2"})
    posts.record(desk.store, CHANNEL, posts.Post(bid.id, "summary", "1.5"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "reqcost.db")) as store:
        fill(Desk(store, CHANNEL, "U1"))
        Path(sys.argv[1]).write_text("\n".join(store.db.iterdump()) + "\n", encoding="utf-8")
