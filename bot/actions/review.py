"""Reviewing and correcting the register. `at` is the place in a review that is under way."""

from collections.abc import Callable, Mapping

from bot.actions import changes
from bot.task import Task
from bot.views import forms
from bot.views import review as views
from bot.views.modals import Form
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.usecases import bids, corrections, review
from reqcore.usecases.desk import refuse_locked
from reqcore.usecases.edits import FieldError, parse_edit
from reqcore.usecases.references import find_row, statement_ref

MAX_HITS = 60

Values = Mapping[str, str]


def next_doubt(task: Task, bid: str, at: int = 0) -> None:
    queue = review.queue(task.desk, bid)
    refuse_locked(queue.analysis.bid)
    task.reply(views.review_card(queue, at))


def rows(task: Task, bid: str, page: int = 0) -> None:
    task.reply(views.register(bids.show(task.desk, bid), page))


def row(task: Task, bid: str, text: str) -> None:
    analysis = bids.show(task.desk, bid)
    task.reply(
        views.row_card(analysis, find_row(analysis, text)) if text else views.register(analysis, 0)
    )


def confirm(task: Task, bid: str, ref: str, at: int | None = None) -> None:
    changes.report(task, corrections.confirm(task.desk, bid, ref), at)


def reject(task: Task, bid: str, ref: str, at: int | None = None) -> None:
    changes.report(task, corrections.reject(task.desk, bid, ref), at)


def row_form(make: Callable[[Analysis, Deliverable, int | None], Form]) -> Callable[..., None]:
    def show(task: Task, bid: str, ref: str, at: int | None) -> None:
        analysis = changes.unlocked(task, bid)
        task.show(make(analysis, find_row(analysis, ref), at))

    return show


def check_fields(values: Values) -> dict[str, str]:
    errors = {}
    for field, text in values.items():
        try:
            parse_edit({field: text})
        except FieldError as error:
            errors[field] = str(error)
    return errors


def edit(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    changes.report(task, corrections.edit(task.desk, bid, ref, values), at)


def merge(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    others = " ".join(values.values()).replace(",", " ").split()
    changes.report(task, corrections.merge(task.desk, bid, [ref, *others]), at)


def split(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    def positions() -> list[int]:
        findings = enumerate(find_row(bids.show(task.desk, bid), ref).findings, 1)
        return [
            n for n, it in findings if statement_ref(it.citation) in values["citations"].split()
        ]

    moving = task.once("positions", positions)
    changes.report(task, corrections.split(task.desk, bid, ref, moving, values.get("name", "")), at)


def search_form(task: Task, bid: str) -> None:
    task.show(forms.search(bids.show(task.desk, bid)))


def search_submitted(task: Task, bid: str, values: Values) -> None:
    search(task, bid, values.get("words", ""))


def search(task: Task, bid: str, text: str, page: int = 0) -> None:
    analysis, words = bids.show(task.desk, bid), text[:100]  # each button carries them
    found = review.search(task.desk, analysis.bid.id, words, MAX_HITS)
    task.reply(views.hits(analysis, words, found, page))


def add_form(task: Task, bid: str, ref: str) -> None:
    task.show(forms.add(changes.unlocked(task, bid), ref))


def add(task: Task, bid: str, ref: str, values: Values) -> None:
    changes.report(task, corrections.add(task.desk, bid, ref, values))
