import pytest

from reqcore.model.errors import InvalidInputError
from reqcore.usecases import assumptions, bids, corrections, learning, uploads
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.originals import save_originals
from reqcore.usecases.undo import undo
from tests.usecases.builders import VOLUME, send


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

    assert undo(desk, heir).analysis.deliverables == first.deliverables
    assert (bids.show(desk, moved), bids.history(desk, moved)) == (second, history)
    assert bids.in_thread(desk, "2").id == moved
    assert original_names(desk, moved, tmp_path / "b") == ["volume 2.txt"]


@pytest.mark.parametrize(("changed", "left"), [(False, 1), (True, 2)])
def test_a_move_that_is_made_again_hides_no_later_work(desk, first, second, changed, left):
    uploads.move(desk, second.bid.id, first.bid.id)
    undone = undo(desk, first.bid.id).revision.number
    if changed:
        assumptions.assume(desk, second.bid.id, "months 9")
    undo(desk, first.bid.id, undone)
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
