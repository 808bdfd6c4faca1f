"""What workers are asked to do.

A source is the path of a PDF or an image file, or the bytes of an excerpt that holds only the
pages asked for.
"""

import ctypes
import io
import mmap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path

import pypdfium2.raw as raw
from pypdfium2 import PdfAttachment, PdfDocument, PdfiumError

from reqcore.model.errors import UnreadableFileError
from reqcore.read.formats import DAMAGED, LOCKED, Format, format_of
from reqcore.read.pages import pdf
from reqcore.read.pages.geometry import Page
from reqcore.read.pages.pdf_annotations import clipped_files

PageSource = Path | bytes

# Looking for paperclips parses every page. A stream's dictionary is never compressed, so a file
# that has any shows one of these names.
_EMBEDDED_FILE = (b"/EmbeddedFile", b"/FileAttachment")
_TAIL = 2**20  # bytes
_USES = 32  # of an open document, which keeps every font and object that it has parsed
_uses = count()


def survey(path: Path) -> Iterator[int | list[tuple[str, int]]]:
    """The number of pages, and then the names and sizes of the attached files, page by page."""
    if not _is_pdf(path):
        from reqcore.read.pages.images import count_frames

        yield count_frames(path)
        return
    _check_ending(path)
    document = _document(path)
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        raise UnreadableFileError(
            "it is an XFA form, which only Adobe Reader shows. Print it to PDF there and send that."
        )
    yield len(document)
    for number in range(len(document) + 1 if _has(path, _EMBEDDED_FILE) else 1):
        yield [(file.get_name(), _size(file)) for file in _attachments(document, number)]


def save_attachment(path: Path, number: int, index: int, target: Path) -> Iterator[None]:
    for at, file in enumerate(_attachments(_document(path), number)):
        if at == index:
            target.write_bytes(file.get_data())
    yield None


def _attachments(document: PdfDocument, number: int) -> Iterator[PdfAttachment]:
    """Those on a page, or for page 0 those of the whole file."""
    if not number:
        yield from map(document.get_attachment, range(document.count_attachments()))
        return
    with suppress(PdfiumError):  # reading the page says that it is damaged
        yield from clipped_files(document[number - 1])


def _size(file: PdfAttachment) -> int:
    size = ctypes.c_ulong()
    raw.FPDFAttachment_GetFile(file.raw, None, 0, size)
    return size.value


def _has(path: Path, names: Sequence[bytes]) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return any(data.find(name) >= 0 for name in names)


def read_text(source: PageSource, numbers: Sequence[int]) -> Iterator[Page | None]:
    """Each page from its text layer, or None for one that needs OCR."""
    document = _document(source)
    for number, index in _indexes(source, numbers):
        yield pdf.read_text(document[index], number)


def read_scan(source: PageSource, numbers: Sequence[int]) -> Iterator[Page]:
    from reqcore.read.pages import scans

    for number, index in _indexes(source, numbers):
        if _is_pdf(source):
            yield scans.read_pdf_page(_document(source)[index], number)
        else:
            yield scans.read_image_page(source, index, number)


def read_picture(source: PageSource, numbers: Sequence[int]) -> Iterator[Page]:
    """One that stands in a document, and is more likely a photograph than a page."""
    from reqcore.read.pages import scans

    for number, index in _indexes(source, numbers):
        yield scans.read_image_page(source, index, number, may_be_a_figure=True)


def excerpt(path: Path, numbers: Sequence[int]) -> Iterator[bytes | None]:
    """None for pages that would lose their form's values or their layers' state in one."""
    if _is_pdf(path) and any(pdf.needs_its_file(_document(path)[it - 1]) for it in numbers):
        yield None
    elif _is_pdf(path):
        part, data = PdfDocument.new(), io.BytesIO()
        part.import_pages(_document(path), [number - 1 for number in numbers])
        part.save(data)
        yield data.getvalue()
    else:
        from reqcore.read.pages.images import frame_as_file

        (number,) = numbers
        yield frame_as_file(path, number - 1)


def _indexes(source: PageSource, numbers: Sequence[int]) -> list[tuple[int, int]]:
    is_excerpt = isinstance(source, bytes)
    return [(number, at if is_excerpt else number - 1) for at, number in enumerate(numbers)]


def _is_pdf(source: PageSource) -> bool:
    return source[:4] == b"%PDF" if isinstance(source, bytes) else format_of(source) is Format.PDF


def _check_ending(path: Path) -> None:
    """PDFium opens a file that was cut short, and shows what is missing as blank pages."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL, 0))
        tail = file.read()
    if max(tail.rfind(b"startxref"), tail.rfind(b"trailer")) <= tail.rfind(b" obj"):
        raise UnreadableFileError("the file is truncated: its end is missing. Download it again.")


def _document(source: PageSource) -> PdfDocument:
    if isinstance(source, bytes):
        return PdfDocument(source)
    state = source.stat()
    return _open(source, (state.st_ino, state.st_mtime_ns, state.st_size, next(_uses) // _USES))


@lru_cache(maxsize=1)
def _open(path: Path, version: object) -> PdfDocument:
    try:
        document = PdfDocument(path)
    except PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableFileError(LOCKED if locked else DAMAGED) from None
    if document.get_formtype() != raw.FORMTYPE_XFA_FULL:
        document.init_forms()
    return document
