"""A bid's notices, time bars and penalties, as addenda and people have left them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from reqcore.extract.risk.wording import LIMIT, deadlines_in, mention, months_in, trigger_in
from reqcore.model.bids import Correction, Verb
from reqcore.model.documents import Citation, Place
from reqcore.model.duties import Cited, Deliverable, Finding, Kind, Loss, Risk
from reqcore.model.log import Instruction
from reqcore.register.addenda.apply import Applied
from reqcore.register.anchors import Locator, anchor_at, wording

_NAMED = 0.66  # of a row's name, for a sanction elsewhere to be about it
_FEWEST_WORDS = 2  # "Report" or "Notice" alone names every row


def undismissed(
    risks: Sequence[Risk], corrections: Sequence[Correction], live: Collection[str]
) -> list[Risk]:
    """Without the sanctions whose statements people have rejected."""
    anchors = [
        anchor_at(it.loss.citation) if it.loss and it.loss.citation else None for it in risks
    ]
    locator = Locator(filter(None, anchors), live)
    said = (anchor for it in corrections if it.verb is Verb.DISMISS for anchor in it.anchors)
    dismissed = set(filter(None, map(locator.same, said)))
    return [risk for risk, anchor in zip(risks, anchors, strict=True) if anchor not in dismissed]


def amended(risks: Sequence[Risk], applied: Applied) -> list[Risk]:
    """Without what addenda struck. A sanction for a replaced duty takes on the new one's terms."""
    notices = [it for it in risks if it.duty and not it.loss and applied.stands(it.duty)]
    standing = [
        _with_standing_duty(it, notices, applied)
        for it in risks
        if applied.stands(it.loss.citation if it.loss else it.duty)
    ]
    for instruction in applied.rewordings:
        standing = [_reworded(it, instruction, notices) for it in standing]
    return standing


def _with_standing_duty(risk: Risk, notices: Sequence[Risk], applied: Applied) -> Risk:
    duty = risk.duty
    if duty and not applied.stands(duty):
        texts = [new for old, new in applied.heirs if old.holds(duty)]
        heirs = (it for it in notices if it.duty and any(new.holds(it.duty) for new in texts))
        return replace(next(heirs, Risk()), loss=risk.loss, chance=risk.chance)
    trigger, deadline = (
        it if it and applied.stands(it.citation) else None for it in (risk.trigger, risk.deadline)
    )
    return replace(risk, trigger=trigger, deadline=deadline)


def _reworded(risk: Risk, instruction: Instruction, notices: Sequence[Risk]) -> Risk:
    target = instruction.target
    assert target
    if (
        risk.loss
        and not risk.duty
        and risk.loss.citation
        and instruction.text.holds(risk.loss.citation)
    ):
        duties = (it for it in notices if it.duty and target.holds(it.duty))
        return replace(next(duties, risk), loss=risk.loss, chance=risk.chance)
    if not any(map(target.holds, risk.citations)):
        return risk
    deadline = _retimed(risk.deadline, instruction.citation) if risk.deadline else None
    return replace(risk, deadline=deadline, amended=(*risk.amended, instruction.citation))


def _retimed(deadline: Cited[str], instruction: Citation) -> Cited[str]:
    """An instruction that gives the deadline's limit and one other puts that in its place."""
    old = LIMIT.search(deadline.value)
    limits = LIMIT.findall(instruction.quote)
    new = [it for it in limits if old and months_in(it) != months_in(old[0])]
    if not old or len(limits) != 2 or len(new) != 1:
        return deadline
    return Cited(deadline.value.replace(old[0], new[0]), new[0], instruction)


def with_penalties(findings: Sequence[Finding], risks: Sequence[Risk]) -> list[Finding]:
    """Gives each duty that has a sanction its penalty, which its row then shows."""
    penalties = {
        (it.duty.statement, it.name): Cited(it.loss.citation.quote, it.loss.words, it.loss.citation)
        for it in sorted(risks, key=lambda it: it.chance)
        if it.duty and it.loss and it.loss.citation and it.is_sure
    }
    return [
        replace(it, terms=replace(it.terms, penalty=penalty))
        if (penalty := penalties.get((it.citation.statement, it.name)))
        else it
        for it in findings
    ]


def risks_of(rows: Sequence[Deliverable], risks: Sequence[Risk]) -> tuple[Risk, ...]:
    """Gravest first. Each has its row, and a row has one for each of its triggers and deadlines."""
    homes: dict[Place, list[tuple[Deliverable, Finding]]] = {}
    for row in rows:
        for finding in row.findings:
            homes.setdefault(finding.citation.statement, []).append((row, finding))
    placed: dict[str, list[Risk]] = {}
    for risk in risks:
        there = homes.get(risk.duty.statement, []) if risk.duty else []
        row_of_duty = max(there, key=lambda it: it[1].name == risk.name)[0] if there else None
        home = row_of_duty or (_named_by(risk, rows) if risk.loss else None)
        if home or risk.loss:  # a notice without a row has been rejected
            placed.setdefault(home.id if home else "", []).append(risk)
    lines = [line for row in rows for line in _lines(row, placed.get(row.id, []))]
    unplaced = (replace(it, name="") for it in placed.get("", []))
    return tuple(sorted((*lines, *unplaced), key=_gravity))


def _named_by(risk: Risk, rows: Sequence[Deliverable]) -> Deliverable | None:
    quote = risk.citations[-1].quote

    def fit(row: Deliverable) -> tuple[bool, float, int]:
        # Nearly every penalty speaks of payment, and few are about the application for it.
        return row.type != "payment-application", mention(row.name, quote), len(row.name.split())

    telling = (row for row in rows if len(row.name.split()) >= _FEWEST_WORDS)
    return max((it for it in telling if mention(it.name, quote) >= _NAMED), key=fit, default=None)


def _lines(row: Deliverable, risks: Sequence[Risk]) -> Iterator[Risk]:
    penalty = row.terms.penalty
    sanctions = [it for it in risks if it.loss]
    # A person's own, or one that an earlier release read.
    if penalty and not any(it.loss and it.loss.citation == penalty.citation for it in sanctions):
        loss = Cited(
            Loss.OTHER, penalty.words if penalty.citation else penalty.value, penalty.citation
        )
        sanctions.append(Risk(loss=loss))
    known: dict[Place, list[Risk]] = {}
    for risk in risks:
        if risk.duty and not risk.loss:
            known.setdefault(risk.duty.statement, []).append(risk)
    notices = [
        notice
        for it in (row.findings if row.kind is Kind.NOTICE else ())
        for notice in known.get(it.citation.statement) or _as_quoted(it)
    ]
    lines = [*sanctions, *_distinct(notices, sanctions)]
    if not lines and row.kind is Kind.NOTICE:
        lines = notices[:1] or [Risk()]
    deadlines = {wording(it.deadline.value) for it in lines if it.deadline}
    for line in lines:
        deadline = row.terms.deadline
        is_typed = deadline and not deadline.citation
        is_rows = len(deadlines) <= 1 and (is_typed or not (line.deadline or line.duty))
        # Notices that share a row and differ in their deadlines go by their own names.
        name = line.name if len(deadlines) > 1 and line.name else row.name
        yield replace(line, row=row.id, name=name, deadline=deadline if is_rows else line.deadline)


def _as_quoted(finding: Finding) -> Iterator[Risk]:
    """A notice that a person added, or that an earlier release read."""
    citation = finding.citation
    for limit in deadlines_in(citation.quote) or [""]:
        trigger, deadline = (
            Cited(words, words, citation) if words else None
            for words in (trigger_in(citation.quote, limit), limit)
        )
        yield Risk(citation, finding.name, trigger, deadline or finding.terms.deadline)


def _distinct(notices: Sequence[Risk], sanctions: Sequence[Risk]) -> Iterator[Risk]:
    """Those that add a trigger or a deadline. The others only say what the notice must hold."""

    def terms(risk: Risk) -> tuple[str, ...]:
        return tuple(wording(it.value) if it else "" for it in (risk.trigger, risk.deadline))

    seen = {("", ""), *map(terms, sanctions)}
    for notice in notices:
        if terms(notice) not in seen:
            seen.add(terms(notice))
            yield notice


def _gravity(risk: Risk) -> tuple[object, ...]:
    """Sanctions before plain notices, the sure ones first, and then by kind and by urgency."""
    if not risk.loss:
        return (True,)
    size = months_in(risk.deadline.value if risk.deadline else "")
    return False, not risk.is_sure, list(Loss).index(risk.loss.value), size, -risk.chance
