"""ZIP archives."""

import lzma
import shutil
import zlib
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from reqcore.model.errors import UnreadableFileError
from reqcore.read.contents import Contents, Member, Membership, OpenFile
from reqcore.read.formats import DAMAGED, LOCKED, is_leftover
from reqcore.text import natural_order

_BROKEN_MEMBER = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError)


def read_zip(file: OpenFile) -> Contents:
    archive = file.held.enter_context(ZipFile(file.path))
    named = [(info.filename.replace("\\", "/"), info) for info in archive.infolist()]
    files = [it for it in named if not it[0].endswith("/") and not is_leftover(it[0])]
    if not files:
        raise UnreadableFileError("the archive is empty. Download it again.")
    if all(_is_locked(info) for _, info in files):
        raise UnreadableFileError(LOCKED)
    files.sort(key=lambda it: natural_order(it[0]))
    return Contents(members=[zip_member(archive, info, name) for name, info in files])


def zip_member(
    archive: ZipFile, info: ZipInfo, name: str, role: Membership = Membership.FILE
) -> Member:
    return Member(name, info.file_size, partial(_extract, archive, info), role)


def _is_locked(info: ZipInfo) -> bool:
    return bool(info.flag_bits & 1)


def _extract(archive: ZipFile, info: ZipInfo, target: Path) -> None:
    if _is_locked(info):
        raise UnreadableFileError(LOCKED)
    try:
        with archive.open(info) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)  # zipfile stops at the size that was admitted
    except NotImplementedError:
        raise UnreadableFileError(
            "its compression is not supported. Unpack it and send it."
        ) from None
    except _BROKEN_MEMBER:
        raise UnreadableFileError(DAMAGED) from None
