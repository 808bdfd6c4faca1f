"""The examples that review has given a channel. They are read from its bids' logs, never copied."""

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from reqcore.extract.classifier import model_name
from reqcore.model.bids import Verb
from reqcore.model.documents import Document
from reqcore.store import bids, documents, learning
from reqcore.usecases.desk import Desk

if TYPE_CHECKING:
    from reqcore.learn.scored import ScoredStatements

IS_DUTY = {Verb.CONFIRM: True, Verb.ADD: True, Verb.REJECT: False, Verb.DISMISS: False}


@dataclass(frozen=True, slots=True, order=True)
class Judgement:
    """A person's word on whether one statement is a duty."""

    bid: str
    hash: str
    index: int
    is_duty: bool


def answers(desk: Desk) -> list[Judgement]:
    """In order of bid, document and statement. A person's last word on a statement stands."""
    with desk.store.reading():
        latest = {
            (bid, anchor.hash, anchor.index): IS_DUTY[correction.verb]
            for bid, entry in bids.entries_in_force(desk.store, desk.channel)
            for correction in entry.corrections
            # The checklist rejects a row for not being that report, though it may be another duty.
            if correction.verb in IS_DUTY and (IS_DUTY[correction.verb] or not entry.checked)
            for anchor in correction.anchors
            if anchor.hash
        }
        # A statement with two duties is still a duty when one of its rows is rejected.
        cited = {
            (bid, *finding.citation.statement)
            for bid in {bid for (bid, _, _), is_duty in latest.items() if not is_duty}
            for row in bids.load_analysis(desk.store, bid).deliverables
            for finding in row.findings
        }
    return sorted(
        Judgement(*at, is_duty) for at, is_duty in latest.items() if is_duty or at not in cited
    )


def by_document(desk: Desk, given: list[Judgement]) -> list[tuple[Document, list[Judgement]]]:
    return [
        (documents.load_document(desk.store, *where), list(group))
        for where, group in groupby(given, lambda answer: (answer.bid, answer.hash))
    ]


def scored(desk: Desk, bid: str, document: Document) -> "ScoredStatements":
    """As the upload left them. A newer model scores a document once more."""
    from reqcore.learn.scored import ScoredStatements, pack

    kept = learning.load_scores(desk.store, bid, document.hash, model_name())
    if kept is None:
        from reqcore.extract.classifier import scoring

        kept = learning.KeptScores(document.hash, model_name(), pack(scoring.score(document)))
        learning.save_scores(desk.store, bid, [kept])
    return ScoredStatements.unpack(document.statements, kept.packed)


def scored_examples(desk: Desk, given: list[Judgement]) -> "ScoredStatements":
    from reqcore.learn.scored import ScoredStatements

    return ScoredStatements.join(
        [
            scored(desk, group[0].bid, document).take([answer.index for answer in group])
            for document, group in by_document(desk, given)
        ]
    )
