"""Commands that are signalled, piped or left alone, as they are in scripts."""

import os
import signal
import subprocess
import sys

import pytest

from reqcore.store.database import Store
from tests.read.builders import archive, numbered_pdf
from tests.usecases.builders import VOLUME

COMMAND = [sys.executable, "-c", "from reqcore.cli.main import main; main()"]
# It says when the reading is under way, and goes no further.
PAUSED = """
import time
from reqcore.read import inventory
add = inventory.Inventory.add
def pause(*arguments, **options):
    add(*arguments, **options)
    print("unpacked", flush=True)
    time.sleep(120)
inventory.Inventory.add = pause
from reqcore.cli.main import main
main()
"""


def files_under(folder):
    # A worker may be removing its own folder just now, which makes rglob raise.
    return [name for _, _, names in os.walk(folder) for name in names]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_unpacked_contract(tmp_path, number):
    (tmp_path / "tender.zip").write_bytes(archive({"contract.pdf": numbered_pdf(2)}))
    (temporary := tmp_path / "tmp").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", PAUSED, "analyze", tmp_path / "tender.zip"],
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline()
        assert files_under(temporary)
        process.send_signal(number)
    assert process.returncode == 128 + number
    assert files_under(temporary) == []


def test_the_files_are_written_though_nobody_reads_the_summary(reqcost, tmp_path):
    closed, pipe = os.pipe()
    os.close(closed)
    subprocess.run([*COMMAND, "analyze", "quay.txt", "--out", "o"], stdout=pipe, stderr=pipe)
    os.close(pipe)
    assert (tmp_path / "o" / "register.xlsx").exists()


def test_recorded_minutes_are_forgotten_only_after_a_yes(reqcost, tmp_path):
    (tmp_path / "times.csv").write_text("report,minutes\nDaily report,20\n")
    reqcost("actuals times.csv")
    reqcost("actuals --forget", status=1, input="n\n")
    reqcost("actuals times.csv --forget", status=1)
    assert "Removed 1 record" in reqcost("actuals --forget --yes").stdout


def test_a_write_expires_the_local_originals_and_leaves_slacks_to_the_bot(
    reqcost, tmp_path, monkeypatch
):
    (tmp_path / "volume.txt").write_text(VOLUME)
    reqcost("new quay.txt")
    reqcost("new volume.txt --channel T1/C1")
    with Store(tmp_path / "store" / "reqcost.db") as store, store.writing() as db:
        db.execute("UPDATE originals SET created = created - 31 * 24 * 3600")
    with monkeypatch.context() as patch:
        patch.setenv("REQCOST_KEEP_DAYS", "60")
        reqcost("rename Quay")
    reqcost("originals --out kept")
    reqcost("rename Wall")
    assert "no longer kept" in reqcost("originals --out gone", status=1).stderr
    reqcost("originals --out slack --channel T1/C1")
