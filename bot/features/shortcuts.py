"""What can be done with a message from its menu: "Price this" and "Add to bid"."""

from collections.abc import Mapping, Sequence

from bot.features.summary import summary
from bot.features.uploads import take_upload
from bot.task import Task
from bot.ui.modals import ModalForm, choice
from reqcore.model.errors import InvalidInputError
from reqcore.usecases import bids
from reqcore.usecases.desk import NotFoundError, refuse_locked


def price_this(task: Task, files: Sequence[str]) -> None:
    _need(files)
    if here := task.once("bid", lambda: _thread_bid(task)):
        summary(task, here)
    else:
        take_upload(task, [{"id": file} for file in files], insist=True)


def _thread_bid(task: Task) -> str:
    here = bids.in_thread(task.desk, task.request.thread)
    return here.id if here else ""


def add_to_bid(task: Task, files: Sequence[str], bid: str = "") -> None:
    _need(files)
    names = {it.id: f"{it.id} {it.name}" for it, _ in bids.listing(task.desk) if not it.locked}
    if not names:
        raise NotFoundError("No bid here is open to changes. To start one, choose Price this.")
    picker = choice("into", "The bid that these files belong to", names, needed=True)
    task.show(
        ModalForm(
            "Add to bid", "Add", "add_to_bid_submitted", [picker], {"files": files, "bid": bid}
        )
    )


def submitted(task: Task, files: Sequence[str], bid: str, values: Mapping[str, str]) -> None:
    target = bids.find(task.desk, values["into"])
    refuse_locked(target)
    take_upload(task, [{"id": file} for file in files], into=target.id, insist=True)


def _need(files: Sequence[str]) -> None:
    if not files:
        raise InvalidInputError(
            "That message has no file. Choose the one that holds the documents."
        )
