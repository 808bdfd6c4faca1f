import os
import shutil
import subprocess

import pytest


@pytest.fixture(autouse=True, scope="session")
def _own_settings(tmp_path_factory):
    """No test reaches the store, channel, cluster or second reader of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REQCOST_STORE", str(tmp_path_factory.mktemp("store") / "reqcost.db"))
        readers = [it for it in os.environ if it.startswith("REQCOST_READER_")]
        for name in ("REQCOST_CHANNEL", "REQCOST_CLUSTER", "REQCOST_KEEP_DAYS", *readers):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Opens a file in LibreOffice and saves it in another format."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("libreoffice")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"

    def convert(data, suffix, to):
        source = folder / f"file.{suffix}"
        source.write_bytes(data)
        command = ["soffice", profile, "--headless", "--convert-to", to, "--outdir", folder / "out"]
        subprocess.run([*command, source], check=True, capture_output=True)
        return (folder / "out" / f"file.{to}").read_bytes()

    return convert
