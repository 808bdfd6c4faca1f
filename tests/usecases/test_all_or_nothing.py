"""A full disk or an interruption leaves no half of an upload or of an export."""

import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from reqcore.usecases import assumptions, bids
from reqcore.usecases.export_folder import write_exports
from reqcore.usecases.originals import save_originals
from tests.usecases.builders import CONTRACT, VOLUME, send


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
