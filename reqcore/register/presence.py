"""The chance that a row is a deliverable of its own, and neither a misreading nor a repeat."""

from dataclasses import dataclass

from reqcore.extract.classifier.trees import Judge
from reqcore.model.duties import Kind
from reqcore.register.periods import Settled
from reqcore.register.testimony import Testimony, belief_of, weight


@dataclass(frozen=True, slots=True)
class RowCandidate:
    row: Testimony
    period: Settled
    conditional: float  # the chance of that

    @property
    def hours(self) -> float:
        return self.row.type.hours_a_year(self.period.frequency.value.per_year)


def _typed(it: RowCandidate) -> list[float]:
    """For each finding, the chance that it requires this very type."""
    wanted = it.row.type.id
    return [weight(each) * dict(belief_of(each).types).get(wanted, 0) for each in it.row.members]


# Few features: a contract has only a handful of costly rows, and with more the trees learn them by
# heart.
PRESENCE = Judge[RowCandidate](
    "presence",
    {
        "confidence": lambda it: max(each.confidence for each in it.row.members),
        "stated outright": lambda it: max(it.row.weights),
        "best of its type": lambda it: max(_typed(it)),
        "all of its type": lambda it: sum(_typed(it)),
        "sure of type": lambda it: it.row.types.get(it.row.type.id, 0),
        "detail": lambda it: min(each.detail for each in it.row.members),
        "optional": lambda it: min(belief.optional for belief in it.row.beliefs),
        "vague": lambda it: all(each.vague for each in it.row.members),
        "behind": lambda it: min(belief.behind for belief in it.row.beliefs),
        "conditional": lambda it: it.conditional if it.conditional < 0.5 else 0,
        "its type's period": lambda it: it.period.frequency.value == it.row.type.usual,
        "sure of period": lambda it: max(belief.stated for belief in it.row.beliefs),
        "hours": lambda it: it.hours,
        "usual type": lambda it: it.row.type.checked,
        "report": lambda it: it.row.type.kind is Kind.REPORT,
    },
    raising=(
        *("confidence", "stated outright", "best of its type", "all of its type", "sure of type"),
        *("sure of period", "its type's period"),
    ),
    lowering=("detail", "optional", "vague", "behind", "conditional"),
)
