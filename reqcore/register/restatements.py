"""Which of the submittals that a section lists a clause in its body asks for again."""

from collections.abc import Mapping, Sequence

from reqcore.catalogue.types import type_for
from reqcore.model.duties import Finding, Kind
from reqcore.register import pairs
from reqcore.register.names import share_said

# From a regression on the labelled federal sections, rounded.
_WORDS, _HEADING, _MEANING, _TYPE = 0.35, 0.15, 0.3, 0.2
_ENOUGH = 0.64


def restated(clauses: Sequence[Finding], items: Mapping[int, Finding]) -> int | None:
    """The key of the item that the clauses, which are about one thing, restate."""
    if not items or all(each.kind is Kind.NOTICE for each in clauses):
        return None
    vectors = pairs.meanings([*clauses, *items.values()])
    cosines = (vectors[len(clauses) :] @ vectors[: len(clauses)].T).max(axis=1).tolist()
    # A weekly report on a plan is not the plan, and would lose its effort.
    costly = {type_for(it) for it in clauses if type_for(it).checked or it.frequency.value.per_year}
    texts = [f"{each.topic} {each.citation.quote}" for each in clauses]
    scores = {
        at: _score(item, clauses, texts, cosine)
        for (at, item), cosine in zip(items.items(), cosines, strict=True)
        if not costly or type_for(item) in costly
    }
    return max((at for at in scores if scores[at] >= _ENOUGH), key=scores.__getitem__, default=None)


def _score(item: Finding, clauses: Sequence[Finding], texts: Sequence[str], cosine: float) -> float:
    """A section's body repeats each item's title, in the sentence or in the heading over it."""
    title = item.citation.quote.partition(";")[0].partition(":")[0]
    return (
        _WORDS * max(share_said(title, text) for text in texts)
        + _HEADING * max(share_said(title, each.topic) for each in clauses)
        + _MEANING * cosine
        + _TYPE * max(pairs.same_type(item, each) for each in clauses)
    )
