"""Converts old Office formats with LibreOffice."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.formats import COMPOUND, RTF

_ON_MACOS = "/Applications/LibreOffice.app/Contents/MacOS/soffice"
# A document must not pull in other files or web pages through its links. The importers of RTF and
# DOC ignore the setting that forbids it, so LibreOffice is also left no way to reach a network.
_SCHEMES = {
    "File": "file",
    "Package": "vnd.sun.star.pkg",
    "TransientDocuments": "vnd.sun.star.tdoc",
    "Expand": "vnd.sun.star.expand",
}
_PROVIDERS = "".join(
    f"""<node oor:name="{name}" oor:op="replace">
<prop oor:name="ServiceName"><value>com.sun.star.ucb.{name}ContentProvider</value></prop>
<prop oor:name="URLTemplate"><value>{scheme}</value></prop>
<prop oor:name="Arguments"><value/></prop></node>"""
    for name, scheme in _SCHEMES.items()
)
_SETTINGS = f"""<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item>
<item oor:path="/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys">
<node oor:name="Office" oor:op="replace"><node oor:name="ProviderData">{_PROVIDERS}</node></node>
</item></oor:items>"""
# An RTF field's instruction can be spelt in endless ways, so every one is made a group that
# readers skip, which leaves its last result. Only a form's fields are kept.
_FORMATTING = (
    rb"[{}\s]|\\(?:rtlch|ltrch|[lh][io]ch|dbch|[bi]|(?:a?fs?|fcs|cf|\w*?lang\w*?|\w*?rsid)\d+)\b"
)
_RTF_FIELD = re.compile(
    rb"(?:\\\*\s*)?\\fldinst(?!(?:%s){,60} FORM(?:DROPDOWN|CHECKBOX) )" % _FORMATTING
)
# A DOC names a linked picture in a field, and in the property "pibName" of a table of properties.
_DOC_FIELD = re.compile(rb"I\0?N\0?C\0?L\0?U\0?D\0?E(?=\0?P\0?I\0?C\0?T\0?U\0?R\0?E)", re.I)
_DOC_PICTURE_NAME = re.compile(rb"(\x0b\xf0..\0\0(?:.{6}){,40}?)\x05\xc1(?=..\0\0)", re.S)


def _without_links(data: bytes) -> bytes:
    if start := RTF.match(data):
        return _RTF_FIELD.sub(rb"\\*\\skipped", data[start.end() :])
    if data.startswith(COMPOUND):  # whose streams must keep their lengths
        data = _DOC_FIELD.sub(lambda found: b"X" + found[0][1:], data)
        return _DOC_PICTURE_NAME.sub(lambda found: found[1] + b"\x3d\x81", data)
    return data


def convert(path: Path, suffix: str, work: Path) -> Path:
    """The file as "docx" or "xlsx", inside the folder `work`."""
    program = shutil.which("soffice") or shutil.which("libreoffice") or shutil.which(_ON_MACOS)
    way_out = f"Save it as {suffix.upper()} and send that"
    if not program:
        raise UnreadableFileError(
            f"this format needs LibreOffice. {way_out}, or install LibreOffice."
        )
    folder = Path(tempfile.mkdtemp(dir=work)).resolve()
    source = folder / "source"
    source.write_bytes(_without_links(path.read_bytes()))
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
