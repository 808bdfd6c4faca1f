import pytest


@pytest.fixture(autouse=True, scope="session")
def _own_settings(tmp_path_factory):
    """No test reaches the store, the channel or the cluster of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REQCOST_STORE", str(tmp_path_factory.mktemp("store") / "reqcost.db"))
        for name in ("REQCOST_CHANNEL", "REQCOST_CLUSTER", "REQCOST_KEEP_DAYS"):
            patch.delenv(name, raising=False)
        yield
