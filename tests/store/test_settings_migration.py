import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reqcore.inputs.settings import setting_values
from reqcore.store import bids
from reqcore.store.database import Store
from reqcore.usecases.evaluate import assumptions_of


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([], {"months": "10/12/14", "rate": "80", "rate scheduler": "110", "currency": "EUR"}),
        (["currency GBP"], {"rate": "80", "rate scheduler": "110", "currency": "GBP"}),
        (["currency GBP", "rate 95", 15], {"rate": "95", "currency": "EUR"}),
        (["rate 95", "currency GBP", 15], {"rate": "80", "currency": "GBP"}),
        (["include notices\nworking days 300", 15, 16], {"months": "", "working days": "300"}),
    ],
)
def test_typed_settings_come_to_what_they_did_in_release_0_1(tmp_path, changes, expected):
    """A change is a typed setting, or the number of a revision to undo."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(Path(__file__).with_name("store-0.1.sql").read_text("utf-8"))
        bid, last = old.execute("SELECT bid, entry FROM revisions WHERE number = 14").fetchone()
        for number, change in enumerate(changes, 15):
            fields = {"undoes": change} if isinstance(change, int) else {"settings": [change]}
            entry = json.dumps(json.loads(last) | fields | {"locked": None})
            old.execute("INSERT INTO revisions VALUES (?, ?, NULL, '{}', ?)", [bid, number, entry])
        old.commit()
    with Store(tmp_path / "old.db") as store:
        values = setting_values(assumptions_of(bids.load_log(store, bid)))
    assert {key: values[key] for key in expected} == expected
