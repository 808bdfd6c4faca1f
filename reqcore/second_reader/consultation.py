"""One turn of the second reader: what it is asked about a bid, and the entry that results."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from reqcore.model.bids import Verb
from reqcore.model.documents import Citation, Document
from reqcore.model.duties import Extraction
from reqcore.model.log import Entry, corrections_of
from reqcore.model.opinions import Opinion
from reqcore.register.anchors import wording
from reqcore.register.rebuild import rebuild
from reqcore.second_reader.answers import Reply, parse, refuse_if_weak
from reqcore.second_reader.endpoint import LEAST_CONTEXT, Endpoint
from reqcore.second_reader.questions import Question, questions
from reqcore.second_reader.rulings import revised
from reqcore.second_reader.shortlist import Excerpt, characters, shortlist
from reqcore.text import listed, plural


class Consultation:
    """About the documents of a bid that the reader has not seen."""

    def __init__(
        self,
        log: Sequence[Entry],
        documents: Mapping[str, Document],
        extractions: Mapping[str, Extraction],
    ) -> None:
        """Both mappings are by hash. `documents` has the superseded copies too."""
        self._log, self._documents, self._extractions = log, documents, extractions
        self._register = rebuild(log, extractions, {})
        self._earlier = self._register.opinion or Opinion((), (), (), ())
        counting = (it for it in self._register.documents if it.counts)
        self._counting = sorted(counting, key=lambda it: it.precedence)
        seen = self._earlier.seen
        self._unseen = [documents[it.hash] for it in self._counting if it.hash not in seen]

    @property
    def subject(self) -> tuple[int, list[str]]:
        """Answers hold for as long as this stays the same."""
        return self._register.opinion_revision, [it.hash for it in self._unseen]

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        rows, struck = self._register.deliverables, self._register.struck
        refused = {
            (anchor.hash, anchor.index)
            for correction in corrections_of(self._log)
            if correction.verb in (Verb.REJECT, Verb.DISMISS)
            for anchor in correction.anchors
        } - {it.citation.statement for row in rows for it in row.findings}
        old_copies = (it.hash for it in self._register.documents if it.superseded_by)
        unchanged = {
            wording(it.text)
            for digest in self._earlier.seen.intersection(old_copies)
            for it in self._documents[digest].statements
        }

        def is_open(citation: Citation) -> bool:
            is_known = citation.statement in refused or wording(citation.quote) in unchanged
            return not (is_known or any(span.holds(citation) for span in struck))

        return shortlist(self._unseen, self._extractions, rows, is_open)

    def questions(self, context: int) -> list[Question]:
        rows = self._register.deliverables
        cited = {it.citation.statement for row in rows for it in row.findings}
        settled = [
            ruling
            for ruling in self._earlier.rulings
            if any(it.citation.statement in cited for it in ruling.findings)
        ]
        labels = {
            it.hash: f"{at}, {'an addendum' if it.addendum else 'part of the contract'}"
            for at, it in enumerate(self._counting, 1)
        }
        return questions(self.excerpts, settled, labels, context)

    def share(self, asked: Sequence[Question]) -> float:
        """How much of these documents' text the questions hold."""
        return sum(it.characters for it in asked) / max(1, sum(map(characters, self._unseen)))

    def ask(self, endpoint: Endpoint) -> list[Reply]:
        """Raises ReaderError unless every question gets an answer that can be believed."""
        from reqcore.second_reader.client import Conversation, TooLongError

        context = endpoint.context
        with Conversation(endpoint) as conversation:
            while True:
                asked = self.questions(context)
                try:
                    replies = [parse(it, conversation.ask(it.body(endpoint.model))) for it in asked]
                    break
                except TooLongError:
                    while len(self.questions(context)) <= len(asked) and context > LEAST_CONTEXT:
                        context = max(LEAST_CONTEXT, context // 2)
                    if len(self.questions(context)) <= len(asked):
                        raise
        judged = set(self._earlier.judged)
        unsettled = (
            row
            for row in self._register.deliverables
            if judged.isdisjoint(it.citation.statement for it in row.findings)
        )
        refuse_if_weak(replies, unsettled)
        return replies

    def entry(self, reader: str, replies: Sequence[Reply]) -> Entry:
        earlier = self._earlier
        rulings, judged = revised(
            earlier.rulings,
            replies,
            self._register.deliverables,
            self._documents,
            self._extractions.values(),
        )
        opinion = Opinion(
            readers=tuple(dict.fromkeys((*earlier.readers, reader))),
            rulings=rulings,
            judged=(*earlier.judged, *judged),
            documents=tuple(it.hash for it in self._unseen),
            earlier=tuple(sorted(earlier.seen)),
            after=self._register.opinion_revision,
        )
        invalid = sum(it.invalid for it in replies)
        dropped = f"Dropped as invalid: {plural(invalid, 'row')} of the second reader's answer."
        return Entry(
            f"Second reading of {listed([it.name for it in self._unseen], 5)} by {reader}",
            opinion=opinion,
            notes=(dropped,) if invalid else (),
        )
