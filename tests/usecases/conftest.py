import pytest

from reqcore.model.bids import Channel
from reqcore.store.database import Store
from reqcore.usecases.desk import Desk
from tests.usecases.builders import send


@pytest.fixture
def desk(tmp_path):
    with Store(tmp_path / "reqcost.db") as store:
        yield Desk(store, Channel("T1", "C1"), "U1")


@pytest.fixture
def first(desk):
    """The analysis of a bid that has just been started, in the thread "1"."""
    return send(desk, thread="1").analysis
