"""Opens a PDF or an image file: how many pages it has, and what is attached to it."""

from functools import partial
from typing import Any

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.contents import Contents, Member, OpenFile
from reqcore.read.workers.pool import POOL, WorkerTask


def read_paged(file: OpenFile) -> Contents:
    pages, *attached = _ask(file, "survey")
    members = [
        Member(name, size, partial(_ask, file, "save_attachment", number, at))
        for number, files in enumerate(attached)
        for at, (name, size) in enumerate(files)
    ]
    return Contents(pages=pages, members=members)


def _ask(file: OpenFile, question: str, *arguments: object) -> Any:
    generator = f"reqcore.read.workers.page_tasks:{question}"
    task = WorkerTask(generator, (file.path, *arguments), limits.PAGE_SECONDS)
    outcome = POOL.submit(file.work, task).result()
    if outcome.fault:
        raise UnreadableFileError(f"{outcome.fault}. Download it again, or print it to a new PDF.")
    return outcome.results
