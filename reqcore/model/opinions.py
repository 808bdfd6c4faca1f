"""What a second reader made of a bid, and where the local reading differs."""

from dataclasses import dataclass

from reqcore.model.documents import Place
from reqcore.model.duties import Cited, Deliverable, Finding, Phase
from reqcore.model.frequency import Frequency


@dataclass(frozen=True, slots=True)
class Ruling:
    """One row, as the second reader settled it."""

    type: str
    findings: tuple[Finding, ...]  # the plainest first
    frequency: Cited[Frequency]
    chance: float
    phase: Cited[Phase] | None = None
    condition: Cited[str] | None = None
    part_of: str = ""  # the type of the row that it is handed in with


@dataclass(frozen=True, slots=True)
class Opinion:
    """All that the second reader has settled so far, so that no rebuild needs to ask it."""

    readers: tuple[str, ...]  # the models' names
    rulings: tuple[Ruling, ...]
    judged: tuple[Place, ...]  # the statements that it saw
    documents: tuple[str, ...]  # the hashes of those that it was asked about this time
    earlier: tuple[str, ...] = ()  # and of those that it had been asked about before
    after: int = 0  # the revision of the opinion that it builds on

    @property
    def seen(self) -> set[str]:
        return {*self.earlier, *self.documents}

    @property
    def places(self) -> set[Place]:
        """Every statement that it rests on."""
        cited = (
            citation
            for it in self.rulings
            for citation in (it.frequency.citation, *(each.citation for each in it.findings))
        )
        return {*self.judged, *(it.statement for it in cited if it)}


@dataclass(frozen=True, slots=True)
class Dissent:
    """A costly row on which the two readers differ."""

    row: str | None  # its id; None if the second reader dropped it
    local: Deliverable | None  # None if only the second reader found it
    local_cost: float = 0.0
    local_package: str = ""  # the name of the row that the local reading hands it in with
