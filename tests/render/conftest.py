import shutil
import subprocess

import pytest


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
