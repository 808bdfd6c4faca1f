import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from reqcore.cli.main import main
from tests.usecases.builders import CONTRACT

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def reqcost(tmp_path, monkeypatch):
    """Runs a command line in an empty folder with a store of its own, and checks its status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REQCOST_STORE", str(tmp_path / "store" / "reqcost.db"))
    (tmp_path / "quay.txt").write_text(CONTRACT)

    def run(line, status=0, **options):
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def examples(reqcost, tmp_path):
    (tmp_path / "examples").symlink_to(PROJECT / "examples")
