"""Tells a bid's thread when addenda and review have moved its price."""

from bot.slack.posts import PostKind, forget, recall, remember
from bot.task import Task
from bot.ui.answers import laid_out
from reqcore.render import changes
from reqcore.usecases import bids
from reqcore.usecases.movement import moved_since


def announce(task: Task, bid: str, thread: str) -> None:
    def find_news() -> list[int]:
        heard = max(map(int, recall(task.desk, bid, PostKind.HEARD)), default=1)
        return moved_since(task.desk, bid, heard)

    if thread and (numbers := task.once("moved", find_news)):
        history = bids.history(task.desk, bid)
        news = changes.moved(bids.show(task.desk, bid), [history[it - 1] for it in numbers])
        task.published(bid, PostKind.MESSAGE, task.post("news", thread, laid_out(news)))
        mark_heard(task, bid, numbers[-1])


def mark_heard(task: Task, bid: str, revision: int) -> None:
    """The bid's thread has been told its price at this revision."""
    with task.desk.store.writing():
        forget(task.desk, bid, PostKind.HEARD)
        remember(task.desk, bid, PostKind.HEARD, str(revision))
