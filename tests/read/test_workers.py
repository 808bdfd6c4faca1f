import io
import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import docx
import psutil
import pytest

from reqcore.read.workers.pool import CRASHED, TIMED_OUT, Pool, WorkerTask
from tests.read.builders import CLAUSES, image_file, numbered_pdf, pdf, picture_of, read, scan_page

PATIENCE = 120  # seconds
NO_ENGLISH = "it is a scan, and Tesseract's English data is not installed"
SCRIPT = """
import json, pathlib, sys
from reqcore.read import files, limits
limits.OCR_SECONDS = float(sys.argv[2])
found = files.read_file(pathlib.Path(sys.argv[1]))
print(json.dumps([len(found.statements), [[it.page, it.reason] for it in found.unread_pages]]))
"""


def act(*steps):
    for step in steps:
        if step == "crash":
            os.abort()
        time.sleep(3600 if step == "hang" else 0.05)
        yield step


def task(*steps, seconds=PATIENCE):
    return WorkerTask("tests.read.test_workers:act", steps, seconds)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_crash_or_a_hang_keeps_what_came_before_and_the_pool_goes_on():
    pool = Pool(1)
    assert pool.submit(0, task("a", "crash", "b")).result() == (["a"], CRASHED)
    assert pool.submit(0, task("hang", seconds=0.5)).result() == ([], TIMED_OUT)
    assert pool.submit(0, task("c")).result() == (["c"], "")


def test_a_short_reading_does_not_wait_behind_a_long_one():
    pool = Pool(1)
    long = [pool.submit("long", task("page")) for _ in range(2000)]
    pool.submit("short", task("page")).result()
    assert sum(future.cancel() for future in long) > 1000


def test_threads_can_read_at_once_and_hear_of_progress(tmp_path):
    def work(pages):
        heard = []
        reading = read(tmp_path, files[pages], f"{pages}.pdf", lambda *step: heard.append(step))
        return len(reading.documents[0].statements), heard

    files = {pages: numbered_pdf(pages) for pages in (5, 30, 41)}
    with ThreadPoolExecutor() as threads:
        for pages, (count, heard) in zip(files, threads.map(work, files), strict=True):
            assert count == pages
            assert (heard[0], heard[-1], heard) == ((0, pages), (pages, pages), sorted(heard))


@pytest.fixture
def start_reading(tmp_path):
    """Reads a typed, a scanned and a typed page in a new process, with a stand-in Tesseract."""
    path = tmp_path / "mixed.pdf"
    path.write_bytes(pdf(CLAUSES[1:2], scan_page(picture_of(pdf(CLAUSES))), CLAUSES[3:4]))
    (tmp_path / "scratch").mkdir()

    def start(action, seconds=PATIENCE):
        if action:
            program = tmp_path / "tesseract"
            program.write_text(f"#!/bin/sh\n{action}")
            program.chmod(0o755)
        environment = {**os.environ, "PATH": str(tmp_path), "TMPDIR": str(tmp_path / "scratch")}
        command = [sys.executable, "-c", SCRIPT, str(path), str(seconds)]
        return psutil.Popen(command, env=environment, stdout=subprocess.PIPE)

    return start


@pytest.mark.parametrize(
    ("action", "seconds", "reason"),
    [
        ("echo Error opening data file /none.traineddata >&2", PATIENCE, NO_ENGLISH),
        ("kill -KILL $PPID", PATIENCE, CRASHED),
        (f"exec {shutil.which('sleep')} 600", 2, TIMED_OUT),
        (None, PATIENCE, "it is a scan, and Tesseract is not installed"),
    ],
)
def test_a_fault_on_one_page_costs_that_page_alone(start_reading, action, seconds, reason):
    output, _ = start_reading(action, seconds).communicate()
    assert json.loads(output) == [2, [[2, reason]]]


def test_workers_and_their_files_go_with_a_killed_parent(start_reading, tmp_path):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    with start_reading(f": > {tmp_path}/started; exec {shutil.which('sleep')} 600") as parent:
        wait_until((tmp_path / "started").exists)
        family = parent.children(recursive=True)
        parent.kill()
    assert len(family) >= 2
    wait_until(lambda: all(map(is_gone, family)))
    assert not [path for path in (tmp_path / "scratch").rglob("*") if path.is_file()]


def test_without_tesseract_a_pasted_scan_is_counted(tmp_path):
    word = docx.Document()
    word.add_paragraph("The signed conditions follow.")
    word.add_picture(io.BytesIO(image_file([picture_of(pdf(CLAUSES), dpi=150)], "PNG")))
    word.save(tmp_path / "a.docx")
    script = "import sys, pathlib, reqcore.read.files as files\n"
    script += "print(*files.read_file(pathlib.Path(sys.argv[1])).unread_parts)"
    command = [sys.executable, "-c", script, tmp_path / "a.docx"]
    output = subprocess.check_output(command, env={**os.environ, "PATH": str(tmp_path)}, text=True)
    assert "noun='picture', count=1" in output
    assert "Tesseract is not installed" in output
