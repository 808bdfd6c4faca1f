import socket
import subprocess
import sys

import pytest
from pypdfium2 import PdfDocument

from reqcore.model.errors import InvalidInputError
from reqcore.read.workers.page_tasks import excerpt
from tests.read.builders import (
    CLAUSES,
    archive,
    image_file,
    numbered_pdf,
    pdf,
    picture_of,
    read,
    scan_page,
)

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two worker processes on loopback."""
    local = distributed.LocalCluster(
        n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    )
    command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
    command += ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
    workers = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        local.wait_for_workers(2, timeout=120)
        yield local, workers
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
        local.close()


def test_the_cluster_gives_the_local_result_though_workers_end(
    tmp_path, monkeypatch, caplog, cluster
):
    local, workers = cluster
    page = picture_of(pdf(CLAUSES)).crop((0, 0, 1700, 900))
    members = {
        "long.pdf": numbered_pdf(120),
        "scan.pdf": pdf(CLAUSES[:2], scan_page(page)),
        "scan.tif": image_file([page], "TIFF", dpi=(200, 200)),
    }
    expected = read(tmp_path, archive(members))
    assert [it.ocr_pages for it in expected.documents] == [(), (2,), (1,)]

    def ending(worker):
        return lambda done, total: worker.kill() if 0 < done < total else None

    monkeypatch.setenv("REQCOST_CLUSTER", local.scheduler_address)
    assert read(tmp_path, archive(members), progress=ending(workers[0])) == expected
    assert workers[0].wait(10) < 0
    assert "Reading them here" not in caplog.text
    assert sum(local.scheduler.task_prefixes["pages"].state_counts.values()) > 10

    assert read(tmp_path, archive(members), progress=ending(workers[1])) == expected
    assert "Reading them here" in caplog.text


def test_a_task_carries_only_its_own_pages(tmp_path):
    path = tmp_path / "long.pdf"
    path.write_bytes(numbered_pdf(40))
    (data,) = excerpt(path, [7, 8])
    assert [page.get_textpage().get_text_range()[:3] for page in PdfDocument(data)] == [
        "7.1",
        "8.1",
    ]
    assert len(data) < path.stat().st_size / 5


@pytest.mark.parametrize("scheme", ["tcp", "tls", "http"])
def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("REQCOST_CLUSTER", f"{scheme}://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setattr("reqcore.read.workers.cluster._CONNECT_SECONDS", 0.5)
        with pytest.raises(InvalidInputError, match="REQCOST_CLUSTER"):
            read(tmp_path, pdf(CLAUSES))


@pytest.mark.parametrize(
    ("address", "tried"),
    [
        ("tcp://scheduler.invalid:8786", False),
        ("scheduler.invalid:8786", False),
        ("ws://192.0.2.1:8786", False),
        ("tcp://127.0.0.1.invalid:8786", False),
        ("tls://scheduler.invalid:8786", True),
        ("tcp://localhost:8786", True),
        ("tcp://[::1]:8786", True),
    ],
)
def test_contracts_leave_the_machine_only_under_tls(tmp_path, monkeypatch, address, tried):
    asked = []

    def connect(address, *_, **__):
        asked.append(address)
        raise OSError("no socket is opened in this test")

    monkeypatch.setattr(distributed.comm, "connect", connect)
    monkeypatch.setattr(distributed, "Client", connect)
    monkeypatch.setenv("REQCOST_CLUSTER", address)
    with pytest.raises(InvalidInputError, match="No Dask scheduler" if tried else "unencrypted"):
        read(tmp_path, pdf(CLAUSES))
    assert asked == [address] * tried
