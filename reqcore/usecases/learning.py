"""A channel teaches the classifier by reviewing: update, roll back, and export the examples."""

import hashlib
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from reqcore.extract.classifier import model_name
from reqcore.model.errors import InvalidInputError
from reqcore.store import learning
from reqcore.tables.write import table_file
from reqcore.text import plural
from reqcore.usecases.desk import Desk
from reqcore.usecases.learning_examples import Judgement, answers, by_document, scored_examples

if TYPE_CHECKING:
    from reqcore.extract.classifier.adaptation import Adaptation

EXAMPLES_FILE = "examples.csv"


@dataclass(frozen=True, slots=True)
class Status:
    examples: int
    duties: int
    version: int  # 0 is the shipped model alone
    learnt: int  # the examples behind that version
    current: bool  # whether they are the examples that the channel has now

    @property
    def summary(self) -> str:
        model = (
            f"version {self.version}, which learnt from {plural(self.learnt, 'example')}"
            if self.version
            else "the shipped model"
        )
        waiting = "" if self.current else " An update would learn from them."
        return (
            f"New documents are read with {model}. "
            f"Review has given {plural(self.examples, 'example')} "
            f"({self.duties:,} yes, {self.examples - self.duties:,} no).{waiting}"
        )


@dataclass(frozen=True, slots=True)
class Update:
    adopted: bool
    version: int  # the one now in force
    examples: int
    before: float  # F1 on the check set
    after: float
    loss_rise: float  # as a share of the check set's log loss before

    @property
    def summary(self) -> str:
        figures = (
            f"F1 on the check set: {100 * self.before:.1f} before, {100 * self.after:.1f} after"
        )
        if not self.adopted:
            return (
                f"Not adopted: learning from {plural(self.examples, 'example')} made the model "
                f"worse ({figures}; log loss {self.loss_rise:+.0%}). Nothing changed. "
                "Look for wrong answers among the examples."
            )
        return (
            f"Version {self.version} learnt from {plural(self.examples, 'example')} ({figures}). "
            "It reads new documents; bids already priced are unchanged."
        )


def status(desk: Desk) -> Status:
    given, version = answers(desk), learning.current_version(desk.store, desk.channel)
    duties = sum(answer.is_duty for answer in given)
    current = not given or version.digest == _digest(given)
    return Status(len(given), duties, version.number, version.examples, current)


def adaptation(desk: Desk) -> "Adaptation | None":
    """What new documents are read with. It is fitted again if the shipped model has changed."""

    store, channel = desk.store, desk.channel
    while (current := learning.current_adaptation(store, channel)) and (
        current.model != model_name()
    ):
        if given := answers(desk):
            with suppress(sqlite3.IntegrityError):  # a bid was deleted meanwhile
                _learn(desk, given, None)
        else:
            learning.withdraw_outdated(store, channel, model_name())
    return current


def update(desk: Desk) -> Update:
    """Learn afresh from all the channel's examples, and adopt the result if it passes the check."""
    given = answers(desk)
    if not given:
        raise InvalidInputError(
            "There is nothing to learn from yet: confirm, reject or add some duties in review."
        )
    try:
        return _learn(desk, given, adaptation(desk))
    except sqlite3.IntegrityError as error:
        raise InvalidInputError("A bid was deleted during the update. Update again.") from error


def _learn(desk: Desk, given: list[Judgement], current: "Adaptation | None") -> Update:
    import numpy as np

    from reqcore.learn.feedback import checked_update

    store, channel, digest = desk.store, desk.channel, _digest(given)
    said = np.array([answer.is_duty for answer in given])
    checked = checked_update(scored_examples(desk, given), said, current)
    with store.writing():
        learning.withdraw_outdated(store, channel, model_name())
        if checked.adaptation and learning.current_version(store, channel).digest != digest:
            sources = {answer.bid for answer in given}
            learning.adopt(store, channel, checked.adaptation, len(given), digest, sources)
        version = learning.current_version(store, channel).number
    figures = checked.before, checked.after, checked.loss_rise
    return Update(bool(checked.adaptation), version, len(given), *figures)


def roll_back(desk: Desk) -> Status:

    with desk.store.writing():
        if not learning.withdraw(desk.store, desk.channel, desk.request):
            raise InvalidInputError("There is nothing to roll back: the shipped model is in force.")
        # An outdated version would be fitted again, on the very examples that are rolled back.
        learning.withdraw_outdated(desk.store, desk.channel, model_name())
    return status(desk)


def export_examples(desk: Desk, name: str = EXAMPLES_FILE) -> bytes:
    """A table in the form of Jafari et al. (2021), which `learn compare` reads."""
    with desk.store.reading():
        rows = [
            (at.text, document.name, at.page or "", str(answer.is_duty).lower())
            for document, group in by_document(desk, answers(desk))
            for answer in group
            for at in [document.statements[answer.index]]
        ]
    return table_file([("text", "document", "page", "label"), *rows], name)


def _digest(given: list[Judgement]) -> str:
    return hashlib.sha256(repr(given).encode()).hexdigest()
