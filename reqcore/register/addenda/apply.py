"""Carrying out the addenda's instructions on the findings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from reqcore.extract.occasions import periods
from reqcore.model.bids import Anchor, BidDocument, Effect, InstructionState, Verb
from reqcore.model.documents import Citation, Document, Statement
from reqcore.model.duties import Cited, Extraction, Finding, Period
from reqcore.model.frequency import Frequency
from reqcore.model.log import Entry, Instruction, Span, corrections_of, in_force
from reqcore.register.anchors import SIMILAR_NAME, anchor_at, wording
from reqcore.register.names import likeness
from reqcore.register.periods import retimed_to

Numbered = tuple[int, Instruction]


@dataclass(slots=True)
class Applied:
    """The findings, as the instructions so far have left them."""

    findings: list[Finding]
    states: list[InstructionState] = field(default_factory=list)
    heirs: list[tuple[Span, Span]] = field(default_factory=list)  # old clauses, and their new text
    openings: list[Span] = field(default_factory=list)  # of that text
    struck: list[Span] = field(default_factory=list)
    retimings: list[Instruction] = field(default_factory=list)
    rewordings: list[Instruction] = field(default_factory=list)  # but for those that were declined

    def stands(self, citation: Citation | None) -> bool:
        return not (citation and any(span.holds(citation) for span in self.struck))

    def standing(self, extraction: Extraction) -> Extraction:
        """Without what only the struck clauses said."""
        start = extraction.start
        said = (it for it in extraction.periods if self.stands(it.frequency.citation))
        return replace(
            extraction,
            periods=tuple(reduce(_retimed_period, self.retimings, it) for it in said),
            times=tuple(it for it in extraction.times if self.stands(it.citation)),
            start=start if start and self.stands(start.citation) else None,
            references=tuple(it for it in extraction.references if self.stands(it.citation)),
            submittals=tuple(it for it in extraction.submittals if self.stands(it.citation)),
            redactions=tuple(filter(self.stands, extraction.redactions)),
        )

    def follow(self, instruction: Instruction, target: Span, held: Sequence[Finding]) -> None:
        if instruction.effect is Effect.REPLACES:
            earlier = [new for old, new in self.heirs if _covers(target, old)]
            self.heirs += [(old, instruction.text) for old in (target, *earlier)]
            self.openings.append(_opening(instruction))
        else:  # what the instruction itself mentions is neither a duty nor scope
            self.findings = _without(instruction, self.findings)
            self.struck.append(replace(instruction.text, stop=instruction.text.start + 1))
        if instruction.effect is Effect.RETIMES:
            tied = (it for it in self.findings if _keeps_time_with(instruction, it))
            retimed, frequency = {*_retimed(instruction, held), *tied}, _frequency(instruction)
            self.findings = [
                retimed_to(frequency, it) if it in retimed else it for it in self.findings
            ]
            self.retimings.append(instruction)
        else:
            gone = set(held)
            self.findings = [it for it in self.findings if it not in gone]
            self.struck.append(target)


def apply_instructions(
    log: Sequence[Entry], documents: Sequence[BidDocument], findings: Sequence[Finding]
) -> Applied:
    names = {it.hash: it.name for it in documents if it.counts}
    answers, applied = _answers(log), Applied(list(findings))

    def answer(instruction: Instruction) -> bool | None:
        return answers.get(anchor_at(instruction.citation, instruction.clause))

    for number, instruction in _not_withdrawn(_in_turn(log, documents), answer):
        target = instruction.target
        if target and target.hash not in names:  # a revised copy has overtaken it
            if instruction.effect in (Effect.DELETES, Effect.RETIMES):
                applied.findings = _without(instruction, applied.findings)
            continue
        held = _held(instruction, applied.findings, findings, applied.heirs, applied.openings)
        has_nothing = not (instruction.occasion or _retimed(instruction, held))
        unfollowed = instruction.effect is Effect.RETIMES and has_nothing
        state = InstructionState(
            f"A{number}",
            instruction.citation,
            instruction.clause,
            Effect.REWORDS if unfollowed else instruction.effect,
            names[target.hash] if target else "",
            tuple(held),
            answer(instruction),
        )
        applied.states.append(state)
        if target and state.applied:
            applied.follow(instruction, target, held)
        elif target and state.accepted is not False:
            applied.rewordings.append(instruction)
    return applied


def _in_turn(log: Sequence[Entry], documents: Sequence[BidDocument]) -> list[Numbered]:
    """Those in force, as they were issued. Undone ones keep their numbers: no id is reused."""
    entries = in_force(log)
    numbers: dict[object, int] = {}
    latest: dict[object, Instruction] = {}
    every = ((revision, it) for revision, entry in enumerate(log, 1) for it in entry.instructions)
    for number, (revision, it) in enumerate(every, 1):
        if revision in entries:
            numbers.setdefault(it.key, number)
            latest[it.key] = it
    places = {it.hash: it.precedence for it in documents if it.counts}
    standing = [(numbers[key], it) for key, it in latest.items() if it.citation.hash in places]
    return sorted(standing, key=lambda it: (places[it[1].citation.hash], it[1].citation.index))


def _not_withdrawn(
    instructions: Sequence[Numbered], answer: Callable[[Instruction], bool | None]
) -> list[Numbered]:
    """An addendum may withdraw an earlier one's item, and be withdrawn in its turn."""
    kept: list[Numbered] = []
    withdrawn: list[Span] = []
    for number, it in reversed(instructions):
        if not any(span.holds(it.citation) for span in withdrawn):
            kept.append((number, it))
            if it.target and it.effect is Effect.DELETES and answer(it) is not False:
                withdrawn.append(it.target)
    return kept[::-1]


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


def _frequency(instruction: Instruction) -> Cited[Frequency]:
    assert instruction.new_frequency
    return Cited(instruction.new_frequency, instruction.new_words, instruction.citation)


def _retimed_period(period: Period, instruction: Instruction) -> Period:
    old = instruction.occasion, instruction.old_frequency
    is_meant = (period.occasion, period.frequency.value) == old
    return replace(period, frequency=_frequency(instruction)) if is_meant else period


def _keeps_time_with(instruction: Instruction, finding: Finding) -> bool:
    """Whether a duty elsewhere had its period from the occasion, as minutes do from a meeting."""
    if not instruction.occasion or finding.frequency.value != instruction.old_frequency:
        return False
    source, target = finding.frequency.citation, instruction.target
    quote = Document("", "", (Statement(finding.citation.quote),))
    return bool(source and target and target.holds(source)) or any(
        it.occasion is instruction.occasion for it in periods(quote)
    )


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
