"""Converts old Office formats with LibreOffice."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits

_ON_MACOS = "/Applications/LibreOffice.app/Contents/MacOS/soffice"
# A document must not pull in other files or web pages through its links.
_SETTINGS = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item>
</oor:items>"""


def convert(path: Path, suffix: str, work: Path) -> Path:
    """The file as "docx" or "xlsx", inside the folder `work`."""
    program = shutil.which("soffice") or shutil.which("libreoffice") or shutil.which(_ON_MACOS)
    way_out = f"Save it as {suffix.upper()} and send that"
    if not program:
        raise UnreadableFileError(
            f"this format needs LibreOffice. {way_out}, or install LibreOffice."
        )
    folder = Path(tempfile.mkdtemp(dir=work)).resolve()
    source = shutil.copyfile(path, folder / "source")
    # A profile of its own lets several conversions run at once, and keeps out of the home folder.
    (folder / "profile/user").mkdir(parents=True)
    (folder / "profile/user/registrymodifications.xcu").write_text(_SETTINGS)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    _run(
        [program, profile, "--headless", "--convert-to", suffix, "--outdir", folder, source], folder
    )
    converted = folder / f"source.{suffix}"
    if not converted.exists():
        raise UnreadableFileError(f"it is damaged, or protected by a password. {way_out}.")
    return converted


def _run(command: list[str | Path], folder: Path) -> None:
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "HOME": str(folder), "TMPDIR": str(folder)},
        start_new_session=True,
    ) as process:
        try:
            process.wait(limits.CONVERSION_SECONDS)
        except subprocess.TimeoutExpired:
            raise UnreadableFileError("it took too long to convert. Save it as PDF.") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
