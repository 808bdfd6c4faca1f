"""Opens an XLSX file, in either of the standard's two dialects."""

import io
import zipfile
from typing import IO, Any

_STRICT = b"http://purl.oclc.org/ooxml/"
_TRANSITIONAL = {
    b"spreadsheetml/main": b"spreadsheetml/2006/main",
    b"officeDocument/relationships": b"officeDocument/2006/relationships",
}


def open_workbook(file: IO[bytes], **options: bool) -> Any:
    """In read-only mode, which keeps memory small."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(file) as package:
        if _STRICT in package.read("_rels/.rels"):
            file = _transitional(package)
    return load_workbook(file, read_only=True, **options)


def _transitional(package: zipfile.ZipFile) -> IO[bytes]:
    """Excel's "Strict Open XML" has namespaces in which openpyxl finds no sheets."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as target:
        for name in package.namelist():
            if name.endswith((".xml", ".rels")):
                xml = package.read(name)
                for strict, usual in _TRANSITIONAL.items():
                    xml = xml.replace(
                        _STRICT + strict, b"http://schemas.openxmlformats.org/" + usual
                    )
                target.writestr(name, xml.replace(b' conformance="strict"', b""))
    return copy
