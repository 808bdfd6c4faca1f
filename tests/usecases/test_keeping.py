"""Nothing that is stored is lost to a move, a full disk or a kill."""

import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from reqcore.model.errors import InvalidInputError
from reqcore.usecases import assumptions, bids, corrections, learning, uploads
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.export import write_exports
from reqcore.usecases.originals import save_originals
from tests.usecases.builders import CONTRACT, VOLUME, send


@pytest.fixture
def second(desk, first):
    """Another bid, with a history of its own."""
    bid = send(desk, "volume 2.txt", VOLUME, thread="2").analysis.bid.id
    assumptions.assume(desk, bid, "months 7")
    return corrections.confirm(desk, bid, "R1").analysis


def original_names(desk, bid, folder):
    return [it.name for it in save_originals(desk, bid, folder)]


def test_undoing_a_move_restores_all_of_the_bid(desk, first, second, tmp_path):
    moved, heir = second.bid.id, first.bid.id
    history, learnt = bids.history(desk, moved), learning.update(desk)
    uploads.move(desk, moved, heir)
    assert [bid.id for bid, _ in bids.listing(desk)] == [heir] == [bids.in_thread(desk, "2").id]
    assert original_names(desk, heir, tmp_path / "a") == ["quay wall.txt", "volume 2.txt"]
    assert learning.status(desk).version == learnt.version == 1
    with pytest.raises(NotFoundError):
        bids.rename(desk, moved, "Out of sight")

    assert bids.undo(desk, heir).analysis.deliverables == first.deliverables
    assert (bids.show(desk, moved), bids.history(desk, moved)) == (second, history)
    assert bids.in_thread(desk, "2").id == moved
    assert original_names(desk, moved, tmp_path / "b") == ["volume 2.txt"]


@pytest.mark.parametrize(("changed", "left"), [(False, 1), (True, 2)])
def test_a_move_that_is_made_again_hides_no_later_work(desk, first, second, changed, left):
    uploads.move(desk, second.bid.id, first.bid.id)
    undone = bids.undo(desk, first.bid.id).revision.number
    if changed:
        assumptions.assume(desk, second.bid.id, "months 9")
    bids.undo(desk, first.bid.id, undone)
    assert len(bids.listing(desk)) == left


def test_deleting_a_bid_deletes_those_that_were_moved_into_it(desk, first, second):
    third = send(desk, "last.txt", f"{VOLUME}\n7.2 The quay is long.").analysis.bid.id
    uploads.move(desk, second.bid.id, first.bid.id)
    uploads.move(desk, first.bid.id, third)
    assert bids.in_thread(desk, "2").id == third
    bids.delete(desk, third)
    assert [desk.store.db[it].count for it in ("bids", "documents", "pieces")] == [0, 0, 0]


@pytest.mark.parametrize("names", [("", "quay"), ("quay", " "), ('""', "quay")])
def test_a_move_needs_both_names(desk, second, names):
    with pytest.raises(InvalidInputError, match="Name both"):
        uploads.move(desk, *names)


@pytest.mark.parametrize("bid", [None, ""], ids=["new", "update"])
def test_whatever_room_is_left_an_upload_is_stored_whole_or_not_at_all(desk, first, bid, tmp_path):
    text, db, failures = VOLUME + " " * 200_000, desk.store.db, 0
    before = bids.listing(desk)
    for room in range(0, 200, 15):
        pages = db.execute("PRAGMA page_count").fetchone()[0]
        free = db.execute("PRAGMA freelist_count").fetchone()[0]
        db.execute(f"PRAGMA max_page_count = {pages + max(0, room - free)}")
        try:
            stored = send(replace(desk, request=f"job {room}"), "large.txt", text, bid=bid)
            break
        except sqlite3.OperationalError as error:
            assert "disk is full" in str(error)
            assert (bids.listing(desk), db["originals"].count) == (before, 1)
            failures += 1
    assert failures > 3
    assert save_originals(desk, stored.analysis.bid.id, tmp_path / "out")[-1].read_text() == text


def test_originals_that_do_not_fit_leave_no_cut_file(desk, first, tmp_path, monkeypatch):
    def pieces(*_):
        yield CONTRACT[:9].encode()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("reqcore.store.originals.pieces", pieces)
    with pytest.raises(OSError, match="No space"):
        save_originals(desk, "", tmp_path / "out")
    assert list((tmp_path / "out").iterdir()) == []


@pytest.mark.parametrize("step", ["write_bytes", "unlink", "replace"])
def test_an_export_that_is_cut_short_mixes_no_old_file_with_a_new(
    desk, first, tmp_path, monkeypatch, step
):
    folder, names = tmp_path / "out", ["register.docx", "register.xlsx"]
    old = {it.read_bytes() for it in write_exports(first, folder, names)}
    newer, real = assumptions.assume(desk, "", "months 30").analysis, getattr(Path, step)

    def interrupted(path, *arguments, **options):
        if path.name == names[-1]:
            raise KeyboardInterrupt
        return real(path, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, step, interrupted)
        write_exports(newer, folder, names)
    assert len({it.read_bytes() in old for it in folder.iterdir()}) == 1
