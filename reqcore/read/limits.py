"""The most that is read. Anything past a limit is refused before work starts on it."""

MB = 2**20
GB = 2**30

MAX_FILE_BYTES = 1 * GB
MAX_PAGES = 20_000  # in all the files of one reading
MAX_TEXT_BYTES = 64 * MB  # of a text or HTML file: about 20,000 pages
MAX_MARKUP_BYTES = 128 * MB  # of the XML inside a Word file or a workbook
MAX_MESSAGE_BYTES = 256 * MB  # of an email, which is held in memory: more than servers carry

MAX_NESTING = 4  # archives inside archives
MAX_MEMBERS = 5_000  # files in all the archives of one reading
MAX_UNPACKED_BYTES = 4 * GB

MAX_IMAGE_PIXELS = 250_000_000  # of one page of an image file: an A0 sheet at 400 dpi
MAX_OCR_PIXELS = 30_000_000  # a larger page is scaled down to this
MAX_WORKER_BYTES = 3 * GB  # of address space, for a worker and for its Tesseract

PAGE_SECONDS = 60  # for the text layer of one page
OCR_SECONDS = 300  # for all the passes over one scanned page
CONVERSION_SECONDS = 300  # for LibreOffice


def size_in_words(size: int) -> str:
    return f"{size / GB:g} GB" if size >= GB else f"{size / MB:g} MB"
