import json
import subprocess
import sys

import pytest

import reqcore
from tests.second_reader.builders import USUAL, reading
from tests.second_reader.server import FakeEndpoint, refusal
from tests.usecases.builders import VOLUME


@pytest.fixture
def server(monkeypatch):
    with FakeEndpoint(reading()) as running:
        for name, value in running.environment.items():
            monkeypatch.setenv(name, value)
        yield running


def types(result):
    return {row["type"] for row in json.loads(result.stdout)["deliverables"]}


def test_analyze_asks_it_unless_told_not_to(reqcost, server):
    shown = json.loads(reqcost("shortlist quay.txt").stdout)
    settled = reqcost("analyze quay.txt --json")
    assert "Local reading: Reports will cost" in settled.stderr
    assert types(reqcost("analyze quay.txt --json --local")) - types(settled) == {"waste-report"}
    assert not reqcore.analyze("quay.txt", local=True).readers
    reqcost("reader off")
    assert "waste-report" in types(reqcost("analyze quay.txt --json"))
    assert not reqcore.analyze("quay.txt").readers
    assert server.bodies == shown


def test_a_stored_bid_gets_the_local_answer_first_and_can_ask_again(reqcost, server):
    server.respond = lambda _: refusal(503)
    failed = reqcost("new quay.txt")
    assert "Reports will cost" in failed.stdout
    assert "second reader was not used" in failed.stderr
    with pytest.warns(UserWarning, match="HTTP 503"):
        assert reqcore.analyze("quay.txt").deliverables
    server.respond = reading()
    assert "Second reading of quay.txt by heron-70b" in reqcost("reader ask").stdout
    printed = reqcost("new quay.txt").stdout
    assert printed.index("Reports will cost") < printed.index("Second reading")
    assert "waste-report" not in types(reqcost("new quay.txt --json"))


def test_while_it_is_off_its_client_is_not_even_imported(reqcost):
    assert "no second reader" in reqcost("reader").stdout
    code = "import reqcore, sys; reqcore.analyze('quay.txt'); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"openai", "reqcore.second_reader.consultation"} & set(run.stdout.split())


def test_what_was_kept_local_is_not_sent_with_a_later_file_but_only_when_asked(
    reqcost, server, tmp_path
):
    (tmp_path / "volume.txt").write_text(VOLUME)
    (tmp_path / "addendum.txt").write_text("ADDENDUM NO. 1\n\n1. Submit a weekly weather report.")
    audit = {"type": "quality-report", "frequency": "quarterly"}
    weather = {"type": "weather-log", "frequency": "weekly"}
    server.respond = reading(USUAL | {"quality audit": audit, "weather report": weather})
    reqcost("new quay.txt --local --name Quay")
    reqcost("update addendum.txt")
    reqcost("new volume.txt --name Volume")
    reqcost("move Quay --into Volume")
    assert "daily construction report" not in json.dumps(server.bodies)
    reqcost("reader ask")
    assert "daily construction report" in json.dumps(server.bodies)
