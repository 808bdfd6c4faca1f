import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from reqcore.inputs.percentiles import split_percentile
from reqcore.model.bids import Channel
from reqcore.model.errors import InvalidInputError
from reqcore.render import phrases
from reqcore.usecases import (
    assumptions,
    bids,
    corrections,
    originals,
    registers,
    review,
    uploads,
    whatif,
)
from reqcore.usecases.compare import compare_list
from reqcore.usecases.desk import LockedError, NotFoundError
from reqcore.usecases.export import export
from reqcore.usecases.search import search_contract
from reqcore.usecases.undo import undo
from tests.usecases.builders import CONTRACT, VOLUME, file, row, send

USES = {
    "show": bids.show,
    "history": bids.history,
    "export": export,
    "lock": bids.lock,
    "unlock": bids.unlock,
    "undo": undo,
    "delete": bids.delete,
    "rename": lambda desk, bid: bids.rename(desk, bid, "Mine"),
    "queue": review.queue,
    "search": lambda desk, bid: search_contract(desk, bid, "report"),
    "confirm": lambda desk, bid: corrections.confirm(desk, bid, "R1"),
    "edit": lambda desk, bid: corrections.edit(desk, bid, "R1", {"name": "Mine"}),
    "assume": lambda desk, bid: assumptions.assume(desk, bid, "months 3"),
    "current": assumptions.current,
    "save defaults": assumptions.save_defaults,
    "reprice": assumptions.reprice,
    "what-if": lambda desk, bid: whatif.what_if(desk, bid, "drop R1"),
    "compare": lambda desk, bid: compare_list(desk, bid, file(desk, "a.csv", "name\nLog")),
    "receive": lambda desk, bid: send(desk, "v.txt", VOLUME, bid=bid),
    "reread": uploads.reread,
    "move from": lambda desk, bid: uploads.move(desk, bid, "own"),
    "move into": lambda desk, bid: uploads.move(desk, "own", bid),
    "originals": lambda desk, bid: originals.save_originals(desk, bid, desk.store.path.parent),
}


def stored_bytes(desk):
    return b"".join(it.read_bytes() for it in desk.store.path.parent.glob("reqcost.db*"))


@pytest.mark.parametrize("elsewhere", [Channel("T1", "C2"), Channel("T2", "C1")])
def test_no_use_case_reaches_another_channels_bid(desk, elsewhere):
    first = send(replace(desk, request="same key"), thread="1").analysis
    stranger = replace(desk, channel=elsewhere)
    own = send(replace(stranger, request="same key"), "own.txt", VOLUME, thread="1").analysis.bid
    assert [bid for bid, _ in bids.listing(stranger)] == [own]
    for use in USES.values():
        with pytest.raises(NotFoundError, match="No bid here"):
            use(stranger, first.bid.id)
    workbook = file(desk, "r.xlsx", export(desk, "", ["register.xlsx"])["register.xlsx"])
    assert registers.exported_from(stranger, workbook) is None
    with pytest.raises(NotFoundError):
        registers.apply_workbook(stranger, workbook)
    assert bids.show(desk) == first


def test_a_bid_is_found_by_id_or_name_and_doubt_is_refused(desk, first):
    second = send(desk, "quay road.txt", VOLUME).analysis.bid
    assert bids.find(desk) == bids.find(desk, "ROAD") == second
    assert bids.find(desk, first.bid.id.lower()) == first.bid
    with pytest.raises(NotFoundError, match="several"):
        bids.find(desk, "quay")
    bids.rename(desk, "road", "Quay")
    assert bids.find(desk, "quay").id == second.id


def test_a_locked_bid_takes_no_change_and_its_revision_is_kept(desk, first):
    locked = bids.lock(desk, "").analysis
    assert locked.estimate == first.estimate
    for name in ("undo", "rename", "confirm", "assume", "reprice", "receive", "reread", "delete"):
        with pytest.raises(LockedError):
            USES[name](desk, "")
    bids.unlock(desk, "")
    assumptions.assume(desk, "", "months 3")
    assert bids.show(desk, "", revision=2) == locked
    with pytest.raises(NotFoundError, match="no revision 9"):
        bids.show(desk, "", revision=9)


def test_settings_add_up_and_one_can_be_undone_alone(desk, first):
    assumptions.assume(desk, "", "rate scheduler 110")
    assumptions.assume(desk, "", "months 10 rate clerk 40 currency EUR")
    with pytest.raises(InvalidInputError, match="rate"):
        assumptions.assume(desk, "", "rate -5")
    analysis = undo(desk, "", 2).analysis
    assert [it.role for it in analysis.assumptions.rates] == ["clerk"]
    assert assumptions.current(desk, "") == analysis.assumptions
    assert analysis.estimate.unconfirmed == ("rates",)


def test_defaults_reach_the_channels_new_bids_and_no_others(desk, first):
    assumptions.assume(desk, "", "months 10 rate 90 currency EUR")
    assumptions.save_defaults(desk, "")
    assumptions.set_defaults(desk, "shifts 2")
    with pytest.raises(InvalidInputError, match="belong to one bid"):
        assumptions.set_defaults(desk, "months 5")
    new = send(desk, "next.txt", VOLUME).analysis.assumptions
    assert (new.rate, new.currency, new.shifts, new.months) == (90, "EUR", 2, None)
    assert assumptions.reprice(desk, first.bid.id).analysis.assumptions.shifts == 1
    assert assumptions.defaults(replace(desk, channel=Channel("T1", "C2"))).rate is None


def test_a_deleted_bid_is_gone_from_the_file_and_its_log(desk):
    """Bids are changed in turn first, so that their rows have moved between shared pages."""
    words = [f"zebra{letter}quux" for letter in "abcdef"]
    for word in words:
        send(desk, f"{word}.txt", CONTRACT.replace("Engineer", word.title()))
    shuffled = random.Random(1).sample(words * 3, 18)
    for turn, word in enumerate(shuffled):
        corrections.edit(desk, word, "R1", {"name": f"{word} log {turn}"})
    with closing(sqlite3.connect(desk.store.path)) as idle:  # as the bot's other processes are
        idle.execute("SELECT count(*) FROM bids").fetchall()
        for word in words:
            assert word.encode() in stored_bytes(desk).lower()
            bids.delete(desk, word)
            assert word.encode() not in stored_bytes(desk).lower()
    tables = set(desk.store.db.table_names()) - {"_sqlite_migrations", "sqlite_sequence"}
    assert {table for table in tables if desk.store.db[table].count} == set()


def test_original_files_expire_and_the_bid_stays(desk, first, tmp_path):
    assert originals.expire_originals(desk.store, days=1) == 0
    assert CONTRACT[:60].encode() in stored_bytes(desk)
    assert originals.expire_originals(desk.store, days=0) == 1
    assert CONTRACT[:60].encode() not in stored_bytes(desk)
    with pytest.raises(NotFoundError, match="no longer kept"):
        originals.save_originals(desk, "", tmp_path)
    assert search_contract(desk, "", "cormorants")
    assert corrections.confirm(desk, "", "R1").revision.number == 2


def test_an_original_is_written_inside_the_folder_and_over_nothing(desk, tmp_path):
    send(desk, "../../up.txt")
    paths = [originals.save_originals(desk, "", tmp_path / "out")[0] for _ in range(2)]
    assert paths == [tmp_path / "out" / "up.txt", tmp_path / "out" / "up (2).txt"]


@pytest.mark.parametrize("text", ["P90", "p90", "90", "P 90", " p-90 ", "90%", "90th percentile"])
def test_a_percentile_is_read_as_people_type_it(text):
    assert split_percentile(text) == (90, "")


def test_other_percentiles_and_what_is_none():
    assert [split_percentile(it)[0] for it in ("P97.5", "p97,5", "median")] == [97.5, 97.5, 50]
    assert [split_percentile(it) for it in ("", "review", "P", "90x")] == [None] * 4
    assert split_percentile("P 90 quay wall") == (90, "quay wall")
    for text in ("P0", "100", "P150", "-5"):
        with pytest.raises(InvalidInputError, match="between 0 and 100"):
            split_percentile(text)


def test_any_revision_is_shown_and_exported_as_it_was(desk, first):
    progress, waste = row(desk, "progress").id, row(desk, "waste").id
    made = [
        first,
        corrections.merge(desk, "", [waste, progress]).analysis,
        corrections.split(desk, "", waste, [1]).analysis,
        bids.rename(desk, "", "North quay").analysis,
        corrections.reject(desk, "", "daily").analysis,
        undo(desk, "", 2).analysis,
    ]
    assert [bids.show(desk, "", number) for number in range(1, 7)] == made
    assert export(desk, "", ["register.xlsx"], revision=2)["register.xlsx"]


def test_a_revision_that_is_priced_otherwise_today_says_so(desk, first):
    corrections.reject(desk, "", "daily")
    with desk.store.writing() as db:
        db.execute("UPDATE revisions SET revision = json_set(revision, '$.price.p50', 1)")
    assert "as this release prices it" in phrases.revision(bids.show(desk, "", 1).bid)
