"""Carrying out the addenda's instructions on the findings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reqcore.model.bids import Amendment, Anchor, BidDocument, Effect, Verb
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Extraction, Finding
from reqcore.model.log import Entry, Instruction, Span, corrections_of, in_force
from reqcore.register.anchors import SIMILAR_NAME, anchor_at
from reqcore.register.names import likeness


@dataclass(frozen=True, slots=True)
class Amended:
    findings: tuple[Finding, ...]
    amendments: tuple[Amendment, ...]
    heirs: tuple[tuple[Span, Span], ...]  # replaced clauses, each with its new text
    struck: tuple[Span, ...]

    def stands(self, citation: Citation | None) -> bool:
        return not (citation and any(span.holds(citation) for span in self.struck))

    def standing(self, extraction: Extraction) -> Extraction:
        """Without what only the struck clauses said."""
        months = extraction.months
        return replace(
            extraction,
            periods=tuple(it for it in extraction.periods if self.stands(it.frequency.citation)),
            months=months if months and self.stands(months.citation) else None,
            references=tuple(it for it in extraction.references if self.stands(it.citation)),
            redactions=tuple(filter(self.stands, extraction.redactions)),
        )


def amend(
    log: Sequence[Entry],
    documents: Sequence[BidDocument],
    findings: Sequence[Finding],
) -> Amended:
    names = {it.hash: it.name for it in documents if not it.superseded_by}
    answers = _answers(log)
    original = findings
    amendments: list[Amendment] = []
    heirs: list[tuple[Span, Span]] = []
    struck = []
    for number, order in _instructions(log):
        if order.citation.hash not in names or (order.target and order.target.hash not in names):
            continue  # a revised copy has overtaken it
        held = _held(order, findings, original, heirs)
        unfollowed = order.effect is Effect.RETIMES and not any(
            _is_retimed(it, order) for it in held
        )
        amendment = Amendment(
            f"A{number}",
            order.citation,
            order.clause,
            Effect.REWORDS if unfollowed else order.effect,
            names[order.target.hash] if order.target else "",
            tuple(held),
            answers.get(anchor_at(order.citation, order.clause)),
        )
        amendments.append(amendment)
        if order.target and amendment.applied:
            findings = _follow(order, findings, held)
            if order.effect is not Effect.RETIMES:
                struck.append(order.target)
            if order.effect is Effect.REPLACES:
                earlier = [new for old, new in heirs if _covers(order.target, old)]
                heirs += [(old, order.text) for old in (order.target, *earlier)]
    return Amended(tuple(findings), tuple(amendments), tuple(heirs), tuple(struck))


def _instructions(log: Sequence[Entry]) -> list[tuple[int, Instruction]]:
    """Those in force. Undone ones keep their numbers, so that an id is never reused."""
    entries = in_force(log)
    every = [(revision, it) for revision, entry in enumerate(log, 1) for it in entry.instructions]
    return [(number, it) for number, (revision, it) in enumerate(every, 1) if revision in entries]


def _answers(log: Sequence[Entry]) -> dict[Anchor, bool]:
    answered = (it for it in corrections_of(log) if it.verb in (Verb.ACCEPT, Verb.DECLINE))
    return {it.anchors[0]: it.verb is Verb.ACCEPT for it in answered}


def _held(
    order: Instruction,
    findings: Sequence[Finding],
    original: Sequence[Finding],
    heirs: Sequence[tuple[Span, Span]],
) -> list[Finding]:
    """The clause's duties, those that an earlier addendum wrote into it included."""
    target = order.target
    if target is None:
        return []
    rewritten = [new for old, new in heirs if _covers(target, old)]
    first_names = [it.name for it in original if rewritten and target.holds(it.citation)]

    def is_rewriting(finding: Finding) -> bool:
        return any(span.holds(finding.citation) for span in rewritten) and any(
            likeness(name, finding.name) >= SIMILAR_NAME for name in first_names
        )

    return [it for it in findings if target.holds(it.citation) or is_rewriting(it)]


def _follow(
    order: Instruction, findings: Sequence[Finding], held: Sequence[Finding]
) -> list[Finding]:
    if order.effect is not Effect.REPLACES:  # the instruction names a duty, but imposes none
        findings = [it for it in findings if it.citation != order.citation]
    if order.new_frequency is None:
        return [it for it in findings if it not in held]
    frequency = Cited(order.new_frequency, order.new_words, order.citation)
    return [
        replace(it, frequency=frequency) if it in held and _is_retimed(it, order) else it
        for it in findings
    ]


def _is_retimed(finding: Finding, order: Instruction) -> bool:
    return finding.frequency.value == order.old_frequency


def _covers(outer: Span, inner: Span) -> bool:
    return outer.hash == inner.hash and outer.start <= inner.start and inner.stop <= outer.stop
