"""Carrying out the addenda's instructions on the findings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reqcore.model.bids import Amendment, Anchor, BidDocument, Effect, Verb
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Extraction, Finding
from reqcore.model.log import Entry, Instruction, Span, corrections_of, in_force
from reqcore.register.anchors import SIMILAR_NAME, anchor_at, wording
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
    openings: list[Span] = []
    struck = []
    for number, order in _instructions(log):
        if order.citation.hash not in names or (order.target and order.target.hash not in names):
            if order.effect in (Effect.DELETES, Effect.RETIMES):
                findings = _without(order, findings)
            continue  # a revised copy has overtaken it
        held = _held(order, findings, original, heirs, openings)
        unfollowed = order.effect is Effect.RETIMES and not _retimed(order, held)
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
            if order.effect is Effect.DELETES:  # what the order itself mentions is no scope
                struck.append(replace(order.text, stop=order.text.start + 1))
            if order.effect is Effect.REPLACES:
                earlier = [new for old, new in heirs if _covers(order.target, old)]
                heirs += [(old, order.text) for old in (order.target, *earlier)]
                openings.append(_opening(order))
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
    openings: Sequence[Span],
) -> list[Finding]:
    """The clause's duties, those that an earlier addendum wrote into it included.

    New text has no marked end, so past its opening only a duty's name ties it to the clause.
    """
    target = order.target
    if target is None:
        return []
    rewritten = [new for old, new in heirs if _covers(target, old)]
    first_names = [it.name for it in original if rewritten and target.holds(it.citation)]

    def is_rewriting(finding: Finding) -> bool:
        return any(span.holds(finding.citation) for span in rewritten) and (
            any(span.holds(finding.citation) for span in openings)
            or any(likeness(name, finding.name) >= SIMILAR_NAME for name in first_names)
        )

    return [it for it in findings if target.holds(it.citation) or is_rewriting(it)]


def _opening(order: Instruction) -> Span:
    """The order, and the statement that its colon introduces."""
    return replace(order.text, stop=order.text.start + 1 + order.citation.quote.endswith(":"))


def _follow(
    order: Instruction, findings: Sequence[Finding], held: Sequence[Finding]
) -> list[Finding]:
    if order.effect is not Effect.REPLACES:
        findings = _without(order, findings)
    if order.new_frequency is None:
        return [it for it in findings if it not in held]
    frequency = Cited(order.new_frequency, order.new_words, order.citation)
    retimed = _retimed(order, held)
    return [replace(it, frequency=frequency) if it in retimed else it for it in findings]


def _without(order: Instruction, findings: Sequence[Finding]) -> list[Finding]:
    """An order to delete or retime a duty names it, but imposes none."""
    return [it for it in findings if it.citation != order.citation]


def _retimed(order: Instruction, held: Sequence[Finding]) -> list[Finding]:
    """The duties that have the old frequency, narrowed to any that have the quoted words too."""
    due = [it for it in held if it.frequency.value == order.old_frequency]
    quoted = wording(order.old_words)
    if quoted in (wording(it.frequency.words) for it in due):  # it quotes the frequency alone
        return due
    return [it for it in due if quoted in wording(it.citation.quote)] or due


def _covers(outer: Span, inner: Span) -> bool:
    return outer.hash == inner.hash and outer.start <= inner.start and inner.stop <= outer.stop
