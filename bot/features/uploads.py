"""From a posted file to the answer in its thread."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.commands import spoken
from bot.features.export import attach
from bot.features.news import mark_heard
from bot.features.second_reader import ask_later
from bot.features.summary import changed, refresh_later, summary_of
from bot.slack import messages
from bot.slack.access import GuestError, OutsiderError, SharedChannelError
from bot.slack.api import RefusedError, TryLaterError
from bot.slack.downloads import Posted, describe, download
from bot.slack.posts import PostKind, recall, remember
from bot.task import Task
from bot.ui.blocks import Message, notice
from reqcore.inputs.prose import settings_said
from reqcore.inputs.settings import apply_settings
from reqcore.model.documents import FailedFile
from reqcore.model.errors import InvalidInputError, UnreadableFileError
from reqcore.read.sources import Source
from reqcore.text import capitalised, listed, plural, shorten
from reqcore.usecases import assumptions, bids, uploads
from reqcore.usecases.desk import NotFoundError, Outcome

PROGRESS_SECONDS = 3  # chat.update allows 50 calls a minute, and two lanes read at once
NEVER_CONTRACTS = ("video/", "audio/", "application/vnd.slack-")  # the last: canvases and lists
SHORT_PAGES = 10  # the answer follows so few pages at once
BAR = 10


def take_upload(
    task: Task,
    files: Sequence[Mapping[str, Any]],
    text: str = "",
    into: str = "",
    insist: bool = False,
) -> None:
    """Say at once that the files are seen, and queue them by their size.

    `text` came with them, `into` names their bid, and with `insist` someone has asked for them.
    """
    posted = [part for file in files for part in describe(task.client, file)]
    posted = [file for file in posted if insist or not file.mimetype.startswith(NEVER_CONTRACTS)]
    # A picture may be a screenshot, which gets no answer at all. Only its content can tell.
    quiet = not insist and all(file.mimetype.startswith("image/") for file in posted)
    try:
        if quiet:
            task.guard.check_asker(task.job.created)
        else:
            task.guard.check_readers()
    except SharedChannelError:
        if not quiet:
            raise
    except (OutsiderError, GuestError):
        pass  # the other party need not learn that their files would be priced
    else:
        if posted:
            hand_over(task, "read_upload", posted, quiet, text=text, into=into, insist=insist)


def take_files(
    task: Task, files: Sequence[str], text: str = "", into: str = "", insist: bool = False
) -> None:
    """Someone has said whose the files are, or that they are to be priced."""
    hand_over(
        task, "read_upload", asked_about(task, files), False, text=text, into=into, insist=insist
    )


def asked_about(task: Task, files: Sequence[str]) -> list[Posted]:
    if not set(files) <= set(recall(task.desk, "", PostKind.SHEET)):
        raise NotFoundError("That file was not posted in this channel. Post it again.")
    return [it for file in files for it in describe(task.client, {"id": file}) if it.id == file]


def hand_over(
    task: Task, action: str, files: Sequence[Posted], quiet: bool, **args: object
) -> None:
    if not quiet:
        task.update_progress(_waiting([file.name for file in files]))
    weight = sum(file.size for file in files)
    task.hand_over(action, weight, files=[asdict(file) for file in files], **args)


@contextmanager
def fetched(task: Task, files: Sequence[Posted]) -> Iterator[tuple[list[Source], list[FailedFile]]]:
    sources, failures = [], []
    with TemporaryDirectory() as folder:
        for number, file in enumerate(files):
            # Only the ending is kept of the name, which is the user's text. It marks a CSV file.
            ending = re.search(r"\.[A-Za-z0-9]{1,8}\Z", file.name)
            target = Path(folder, f"{number}{ending[0] if ending else ''}")
            try:
                download(task.settings, file, target)
                sources.append(Source(file.name, target))
            except UnreadableFileError as error:
                failures.append(FailedFile(file.name, str(error)))
        if not sources:
            raise UnreadableFileError("\n".join(map(str, failures)))
        yield sources, failures


def receive(
    task: Task,
    sources: Sequence[Source],
    failures: Sequence[FailedFile] = (),
    into: str = "",
    text: str = "",
    insist: bool = False,
) -> None:
    progress = _progress(task, [source.name for source in sources])
    thread = task.request.thread
    keep(
        task,
        uploads.receive(
            task.desk,
            sources,
            thread,
            into or None,
            progress=progress,
            settings_text=_settings_in(task, text, into),
            failed=failures,
            insist=insist,
        ),
    )


def _settings_in(task: Task, text: str, into: str) -> str:
    """Those among the words that came with the files. A bad one must not cost the upload."""
    said = settings_said(spoken(text))[0]
    if not said:
        return ""
    target = bids.find(task.desk, into) if into else bids.in_thread(task.desk, task.request.thread)
    now = assumptions.current(task.desk, target.id) if target else assumptions.defaults(task.desk)
    try:
        apply_settings(now, "\n".join(said))
        told = f"From your message I take: {listed(said)}."
    except InvalidInputError as error:
        said, told = [], f"I set nothing from your message. {capitalised(str(error))}"
    task.once("told of settings", lambda: task.reply(notice(told)))
    return "\n".join(said)


def _progress(task: Task, names: Sequence[str]) -> Callable[[int, int], None]:
    shown = time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal shown
        if time.monotonic() - shown > PROGRESS_SECONDS or done == total > SHORT_PAGES:
            with suppress(TryLaterError, RefusedError):  # not worth reading the pages again for
                task.update_progress(_reading(names, done, total))
            shown = time.monotonic()

    return show


def keep(task: Task, outcome: Outcome) -> None:
    """Note the result, so that a later run of this job goes straight to `publish`."""
    bid = outcome.analysis.bid.id
    if outcome.revision.before is None and (sibling := uploads.recent_bid(task.desk, bid)):
        remember(task.desk, bid, PostKind.QUESTION, sibling.id)
    task.note("revision", [bid, outcome.revision.number])


def publish(task: Task) -> None:
    """Make the progress message the summary, or the list of changes, and attach the files."""
    bid, number = task.notes["revision"]
    analysis, revision = bids.show(task.desk, bid), bids.history(task.desk, bid)[number - 1]
    if revision.before is None:
        task.answer(bid, summary_of(task.desk, analysis), PostKind.SUMMARY)
    else:
        task.answer(bid, changed(analysis, revision))
    if task.request.thread == analysis.bid.thread:
        mark_heard(task, bid, number)
    if bids.find(task.desk, bid).revision > 1:
        refresh_later(task, bid)
    attach(task, analysis, ("cost.png", "register.docx"), task.request.thread)
    ask_later(task, bid, number)


def stay_silent(task: Task) -> None:
    if task.progress:
        with suppress(RefusedError):
            messages.delete(task.client, task.channel, task.progress)


def _waiting(names: Sequence[str]) -> Message:
    return notice(f"Starting on {_files(names)}…")


def _reading(names: Sequence[str], done: int, total: int) -> Message:
    if done >= total:
        return notice(f"Finding and pricing the duties in {_files(names)}…")
    bar = ("▰" * (BAR * done // total)).ljust(BAR, "▱")
    return notice(f"Reading {_files(names)}\n{bar} {done:,} of {plural(total, 'page')}")


def _files(names: Sequence[str]) -> str:
    return listed([shorten(name, 80) for name in names], 3)
