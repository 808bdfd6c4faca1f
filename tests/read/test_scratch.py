import os
import shutil
import signal
import subprocess
import sys

import pytest

from reqcore.read.scratch import DiskFullError, scratch_folder
from tests.read.builders import CLAUSES, pdf, read

HOLD = """
import sys, time
from reqcore.read.scratch import scratch_folder
with scratch_folder() as folder:
    (folder / "contract.txt").write_text("secret")
    print(folder, flush=True)
    time.sleep(120)
"""


def test_a_folder_stays_while_its_process_lives_and_is_swept_after_a_kill(tmp_path):
    (tmp_path / "somebody's").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", HOLD]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with scratch_folder(tmp_path):
            held = list(tmp_path.rglob("contract.txt"))
        holder.send_signal(signal.SIGKILL)
    assert [it.read_text() for it in held] == ["secret"]
    with scratch_folder(tmp_path):
        pass
    assert [it.name for it in tmp_path.iterdir()] == ["somebody's"]


def test_a_full_disk_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    full = shutil.disk_usage(tmp_path)._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert read(tmp_path, pdf(CLAUSES)).documents
    monkeypatch.setattr(shutil, "which", lambda _: "true")  # it ends well, and writes nothing
    with pytest.raises(DiskFullError, match="is full"):
        read(tmp_path, rb"{\rtf1 The Contractor shall report.}")
