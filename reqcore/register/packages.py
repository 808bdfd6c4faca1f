"""Finds the rows that are handed in with another, as a schedule update's narrative is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from reqcore.extract.classifier.trees import Judge
from reqcore.extract.occasions import MARKS
from reqcore.model.duties import Deliverable, Kind
from reqcore.register.testimony import Testimony, belief_of, distance

_FAR = 200  # statements
_WORTH_ASKING = 0.08


@dataclass(frozen=True, slots=True)
class Pairing:
    """A row, and one that it may be a part of."""

    part: Deliverable
    package: Deliverable
    says: Testimony  # the part's
    hosts: Testimony  # the package's

    @property
    def tied(self) -> float:
        occasion = MARKS.get(self.package.type)
        return self.says.share(lambda it: bool(it.occasion and it.occasion.value is occasion))


PACKAGE = Judge[Pairing](
    "package",
    {
        "believed": lambda it: it.says.share(lambda each: belief_of(each).part),
        "tied": lambda it: it.tied,
        "goes with it": lambda it: it.says.type.goes_with == it.package.type,
        "same period": lambda it: it.part.frequency.value == it.package.frequency.value,
        "same words": lambda it: it.part.frequency == it.package.frequency,
        "same subject": lambda it: it.says.type.subject == it.hosts.type.subject,
        "same topic": lambda it: bool(_topics(it.says) & _topics(it.hosts)),
        "package's confidence": lambda it: it.package.confidence,
        "distance": lambda it: min(_FAR, distance(it.says.telling, it.hosts.members)),
        "same type": lambda it: it.part.type == it.package.type,
        "has a period": lambda it: bool(it.part.frequency.value.per_year),
        "usual type": lambda it: it.says.type.checked,
        "bare": lambda it: it.says.share(lambda each: belief_of(each).bare),
        "detail": lambda it: min(each.detail for each in it.part.findings),
        "payment": lambda it: it.package.type == "payment-application",
    },
    raising=(
        *("believed", "tied", "goes with it", "same period", "same words", "same topic"),
        "package's confidence",
    ),
    lowering=("distance",),
)


def pairings(rows: Sequence[Deliverable]) -> Iterator[Pairing]:
    """A part with a period of its own is due as often as its package."""
    says = {row.id: Testimony(row.findings) for row in rows}
    hosts = [row for row in rows if says[row.id].type.whole and not row.terms.condition]
    for row in rows:
        own = says[row.id]
        is_likely = any(it.occasion or belief_of(it).part > _WORTH_ASKING for it in row.findings)
        if row.kind is not Kind.NOTICE and (is_likely or own.type.goes_with):
            period = row.frequency.value
            for host in hosts:
                if host is not row and (not period.per_year or period == host.frequency.value):
                    yield Pairing(row, host, own, says[host.id])


def with_packages(rows: Sequence[Deliverable], model: Path) -> tuple[Deliverable, ...]:
    """No package is itself a part: the likelier of two such claims stands."""
    found = list(pairings(rows))
    judged = sorted(zip(PACKAGE.chances(found, model), found, strict=True), key=lambda it: -it[0])
    packages: dict[str, str] = {}
    for chance, each in judged:
        part, package = each.part.id, each.package.id
        is_free = part not in packages and package not in packages
        if chance >= 0.5 and is_free and part not in packages.values():
            packages[part] = package
    return tuple(replace(row, package=packages.get(row.id)) for row in rows)


def _topics(row: Testimony) -> set[str]:
    return {each.topic for each in row.members if each.topic}
