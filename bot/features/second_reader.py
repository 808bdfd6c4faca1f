"""The second reader: its turn after the local answer, its switch, and what it is sent."""

from bot.features.export import attach
from bot.features.news import mark_heard
from bot.features.summary import changed, refresh_later
from bot.requests import JobKind, Request
from bot.slack.posts import PostKind
from bot.task import Task
from bot.ui.blocks import notice
from reqcore.model.errors import InvalidInputError
from reqcore.second_reader.endpoint import ReaderError
from reqcore.usecases import bids
from reqcore.usecases import second_reader as use
from reqcore.usecases.desk import LockedError, refuse_locked


def reader(task: Task, bid: str, text: str) -> None:
    action, _, named = text.lower().strip(" .!?").partition(" ")
    if action == "ask":
        found = bids.find(task.desk, bid or named)
        refuse_locked(found)
        use.refuse_if_off(task.desk, task.settings.reader)
        _queue(task, found.id, asked=True)
        task.reply(notice("I am asking the second reader, and will answer in the bid's thread."))
        return
    if named or action not in ("", "on", "off"):
        raise InvalidInputError("Say /reqcost reader, alone or with on, off or ask.")
    if action == "on":  # a guest may stop the text from leaving, and may not start it
        task.guard.check_asker(task.job.created, members_only=True)
    if action:
        use.switch(task.desk, action == "on")
    task.reply(notice(use.status(task.desk, task.settings.reader)))


def shortlist(task: Task, bid: str) -> None:
    analysis, requests = use.requests_for(task.desk, task.settings.reader, bid)
    if requests.bodies:
        files = {"shortlist.json": requests.text.encode()}
        task.attach(analysis.bid.id, analysis.bid.thread, requests.summary, lambda: files)
    task.reply(notice(requests.summary + " The file is in the thread." * bool(requests.bodies)))


def ask_later(task: Task, bid: str, revision: int) -> None:
    """Called once the local answer is posted."""
    if use.is_due(task.desk, task.settings.reader, bid, revision):
        _queue(task, bid, asked=False)


def _queue(task: Task, bid: str, asked: bool) -> None:
    request = Request("second_reading", task.request.user, {"bid": bid, "asked": asked})
    key = f"{task.job.key}/second_reading"
    task.queue.put(key, task.job.channel, request, after=bid, kind=JobKind.ASKING)


def second_reading(task: Task, bid: str, asked: bool) -> None:
    """A job that is run again, because Slack failed, does not ask the reader again."""
    task.guard.check_readers()
    holder = bids.holder(task.desk, bid)
    if not holder or holder.id != bid:
        return
    number, failure = task.once("read", lambda: _consult(task, bid, asked))
    if failure:
        task.published(bid, PostKind.MESSAGE, task.post("failed", holder.thread, notice(failure)))
    if number:
        analysis = bids.show(task.desk, bid)
        message = changed(analysis, bids.history(task.desk, bid)[number - 1], False)
        task.published(bid, PostKind.MESSAGE, task.post("settled", holder.thread, message))
        mark_heard(task, bid, number)
        refresh_later(task, bid)
        attach(task, analysis, ("cost.png", "register.docx"), holder.thread)


def _consult(task: Task, bid: str, asked: bool) -> tuple[int, str]:
    """The revision that it made, or else the line that says why there is none."""
    try:
        return use.consult(task.desk, task.settings.reader, bid).revision.number, ""
    except ReaderError as error:
        return 0, f"{error} /reqcost reader ask tries again."
    except (InvalidInputError, LockedError):  # switched off, locked, or with nothing new
        if asked:
            raise
        return 0, ""
