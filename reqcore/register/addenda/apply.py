"""Carrying out the addenda's instructions on the findings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reqcore.model.bids import Anchor, BidDocument, Effect, InstructionState, Verb
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Extraction, Finding
from reqcore.model.log import Entry, Instruction, Span, corrections_of, in_force
from reqcore.register.anchors import SIMILAR_NAME, anchor_at, wording
from reqcore.register.names import likeness


@dataclass(frozen=True, slots=True)
class Applied:
    findings: tuple[Finding, ...]
    states: tuple[InstructionState, ...]
    heirs: tuple[tuple[Span, Span], ...]  # replaced clauses, each with its new text
    struck: tuple[Span, ...]

    def stands(self, citation: Citation | None) -> bool:
        return not (citation and any(span.holds(citation) for span in self.struck))

    def standing(self, extraction: Extraction) -> Extraction:
        """Without what only the struck clauses said."""
        start = extraction.start
        return replace(
            extraction,
            periods=tuple(it for it in extraction.periods if self.stands(it.frequency.citation)),
            times=tuple(it for it in extraction.times if self.stands(it.citation)),
            start=start if start and self.stands(start.citation) else None,
            references=tuple(it for it in extraction.references if self.stands(it.citation)),
            redactions=tuple(filter(self.stands, extraction.redactions)),
        )


def apply_instructions(
    log: Sequence[Entry],
    documents: Sequence[BidDocument],
    findings: Sequence[Finding],
) -> Applied:
    names = {it.hash: it.name for it in documents if not it.superseded_by}
    answers = _answers(log)
    original = findings
    states: list[InstructionState] = []
    heirs: list[tuple[Span, Span]] = []
    openings: list[Span] = []
    struck = []
    for number, instruction in _instructions(log):
        if instruction.citation.hash not in names or (
            instruction.target and instruction.target.hash not in names
        ):
            if instruction.effect in (Effect.DELETES, Effect.RETIMES):
                findings = _without(instruction, findings)
            continue  # a revised copy has overtaken it
        held = _held(instruction, findings, original, heirs, openings)
        unfollowed = instruction.effect is Effect.RETIMES and not _retimed(instruction, held)
        state = InstructionState(
            f"A{number}",
            instruction.citation,
            instruction.clause,
            Effect.REWORDS if unfollowed else instruction.effect,
            names[instruction.target.hash] if instruction.target else "",
            tuple(held),
            answers.get(anchor_at(instruction.citation, instruction.clause)),
        )
        states.append(state)
        if instruction.target and state.applied:
            findings = _follow(instruction, findings, held)
            if instruction.effect is not Effect.RETIMES:
                struck.append(instruction.target)
            if (
                instruction.effect is Effect.DELETES
            ):  # what the instruction itself mentions is no scope
                struck.append(replace(instruction.text, stop=instruction.text.start + 1))
            if instruction.effect is Effect.REPLACES:
                earlier = [new for old, new in heirs if _covers(instruction.target, old)]
                heirs += [(old, instruction.text) for old in (instruction.target, *earlier)]
                openings.append(_opening(instruction))
    return Applied(tuple(findings), tuple(states), tuple(heirs), tuple(struck))


def _instructions(log: Sequence[Entry]) -> list[tuple[int, Instruction]]:
    """Those in force. Undone ones keep their numbers, so that an id is never reused."""
    entries = in_force(log)
    every = [(revision, it) for revision, entry in enumerate(log, 1) for it in entry.instructions]
    return [(number, it) for number, (revision, it) in enumerate(every, 1) if revision in entries]


def _answers(log: Sequence[Entry]) -> dict[Anchor, bool]:
    answered = (it for it in corrections_of(log) if it.verb in (Verb.ACCEPT, Verb.DECLINE))
    return {it.anchors[0]: it.verb is Verb.ACCEPT for it in answered}


def _held(
    instruction: Instruction,
    findings: Sequence[Finding],
    original: Sequence[Finding],
    heirs: Sequence[tuple[Span, Span]],
    openings: Sequence[Span],
) -> list[Finding]:
    """The clause's duties, those that an earlier addendum wrote into it included.

    New text has no marked end, so past its opening only a duty's name ties it to the clause.
    """
    target = instruction.target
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


def _opening(instruction: Instruction) -> Span:
    """The instruction, and the statement that its colon introduces."""
    return replace(
        instruction.text, stop=instruction.text.start + 1 + instruction.citation.quote.endswith(":")
    )


def _follow(
    instruction: Instruction, findings: Sequence[Finding], held: Sequence[Finding]
) -> list[Finding]:
    if instruction.effect is not Effect.REPLACES:
        findings = _without(instruction, findings)
    if instruction.new_frequency is None:
        return [it for it in findings if it not in held]
    frequency = Cited(instruction.new_frequency, instruction.new_words, instruction.citation)
    retimed = _retimed(instruction, held)
    return [replace(it, frequency=frequency) if it in retimed else it for it in findings]


def _without(instruction: Instruction, findings: Sequence[Finding]) -> list[Finding]:
    """An instruction to delete or retime a duty names it, but imposes none."""
    return [it for it in findings if it.citation != instruction.citation]


def _retimed(instruction: Instruction, held: Sequence[Finding]) -> list[Finding]:
    """The duties that have the old frequency, narrowed to any that have the quoted words too."""
    due = [it for it in held if it.frequency.value == instruction.old_frequency]
    quoted = wording(instruction.old_words)
    if quoted in (wording(it.frequency.words) for it in due):  # it quotes the frequency alone
        return due
    return [it for it in due if quoted in wording(it.citation.quote)] or due


def _covers(outer: Span, inner: Span) -> bool:
    return outer.hash == inner.hash and outer.start <= inner.start and inner.stop <= outer.stop
