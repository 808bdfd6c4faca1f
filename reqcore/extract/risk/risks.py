"""A document's notices and sanctions, each sanction tied to the duty near it or that it cites."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from reqcore.extract.risk import cues
from reqcore.extract.risk.losses import loss_in
from reqcore.extract.risk.sanctions import sanctions
from reqcore.extract.risk.wording import (
    deadline_in,
    deadlines_in,
    is_timed,
    mention,
    months_in,
    trigger_in,
)
from reqcore.language.clauses import CLAUSE_NUMBER, CLAUSE_WORD
from reqcore.model.documents import Citation, Document, Form, cite
from reqcore.model.duties import Cited, Extraction, Finding, Kind, Loss, Risk
from reqcore.text import shorten

_BEFORE, _AFTER = 12, 2  # statements around a sanction in which its duty may stand
_CARRIES_ON = 3  # statements after a duty that may give its deadline
_LONGEST = 220  # characters of a sanction whose loss no cue names
_CITED_CLAUSE = re.compile(rf"{CLAUSE_WORD}s? ({CLAUSE_NUMBER})")
_REFERS_BACK = re.compile(
    r"\b(?:such|this|these|said|so|above|foregoing|aforesaid|otherwise|that (?:time|period))\b",
    re.I,
)
_SAME_NOTICE = re.compile(r"(?:\w+,? )?(?:such|the|this|said|each) (?:\w+ )?(?:notice|claim)", re.I)

Findings = dict[int, list[Finding]]  # by statement


def with_risks(document: Document, extraction: Extraction) -> Extraction:
    findings = extraction.findings
    notices = (risk for it in findings if _is_notice(it) for risk in _limits(document, it))
    return replace(extraction, risks=(*_sanctions(document, findings), *notices))


def _is_notice(finding: Finding) -> bool:
    return finding.kind is Kind.NOTICE


def _limits(document: Document, notice: Finding) -> Iterator[Risk]:
    """One for each time limit, as where a call within a day is confirmed within a week."""
    index = notice.citation.index
    first = _duty(document, index, notice.name)
    yield first
    for at in (index, *_sequels(document, index)):
        text, citation = document.statements[at].text, cite(document, at)
        for words in filter(is_timed, deadlines_in(text)):
            if not (first.deadline and first.deadline.words == words):
                event = trigger_in(text, words)
                trigger = Cited(event, event, citation) if event else first.trigger
                yield replace(first, trigger=trigger, deadline=Cited(words, words, citation))


def _sequels(document: Document, index: int) -> list[int]:
    """The next statements of its paragraph that speak of the same notice."""
    following = enumerate(document.statements[index + 1 : index + _CARRIES_ON + 1], index + 1)
    paragraph = document.statements[index].paragraph
    return [at for at, it in following if it.paragraph == paragraph and _SAME_NOTICE.match(it.text)]


def _sanctions(document: Document, found: Sequence[Finding]) -> Iterator[Risk]:
    findings: Findings = {}
    for finding in found:
        findings.setdefault(finding.citation.index, []).append(finding)
    for index, chance in sanctions(document.statements).items():
        statement, citation = document.statements[index], cite(document, index)
        own = loss_in(statement.text)
        if not own or own[0] is Loss.OTHER:  # an item of a list has its loss in the stem
            own = loss_in("".join(statement.stems[-1:])) or own
        loss = Cited(*(own or (Loss.OTHER, shorten(statement.text, _LONGEST))), citation)
        risk = _imposed(document, citation, loss.value, findings)
        stated = _words(document, deadline_in, index)
        known = risk.deadline.words if risk.deadline else ""
        # A time bar's own limit is the one that bars. A penalty's is often the owner's warning.
        differs = stated and months_in(stated.words) != months_in(known)
        overrules = loss.value is Loss.CLAIM and differs
        if stated and is_timed(stated.words) and (overrules or not is_timed(known)):
            risk = replace(risk, deadline=stated)
        yield replace(risk, loss=loss, chance=round(chance, 2))


def _imposed(document: Document, at: Citation, loss: Loss, findings: Findings) -> Risk:
    """The duty that a sanction is about. The register looks further, by the rows' names."""
    cited, near = _cited(document, at), _near(document, at.index)
    earlier, here = document.statements[max(at.index - 1, 0)], document.statements[at.index]
    refers_back = earlier.paragraph == here.paragraph or bool(_REFERS_BACK.search(at.quote))

    def fit(finding: Finding) -> float:
        index, named = finding.citation.index, mention(finding.name, at.quote)
        suits = (loss is Loss.CLAIM) == _is_notice(finding)
        if index == at.index:
            return 3 + named
        if index in cited:
            return 1 + named + suits + bool(finding.terms.deadline) / 2
        if index in near and (named >= 0.5 or (index < at.index and (refers_back or named))):
            return 0.5 + 2 * named + suits - abs(at.index - index) / _BEFORE / 2
        return 0

    beside = (it for index in (*near, *cited) for it in findings.get(index, ()))
    best = max(beside, key=fit, default=None)
    if best and fit(best):
        return _duty(document, best.citation.index, best.name)
    # The classifier may have passed over the duty itself.
    for index in (*cited, *(it for it in reversed(near) if it < at.index and refers_back)):
        text = document.statements[index].text
        if is_timed(deadline_in(text)) and cues.HANDS_IN.search(text.lower()):
            return _duty(document, index, "")
    return Risk()


def _near(document: Document, index: int) -> list[int]:
    """The statements around one, under the same heading."""
    statements, here = document.statements, document.statements[index]
    around = range(max(index - _BEFORE, 0), min(index + _AFTER + 1, len(statements)))
    return [at for at in around if statements[at].headings[-1:] == here.headings[-1:]]


def _cited(document: Document, at: Citation) -> list[int]:
    """The statements of the clauses that a sanction names, as in "the notice under Clause 9.1"."""
    numbers = [it for it in _CITED_CLAUSE.findall(at.quote) if not it.isdigit()]
    if not numbers:
        return []
    inside = re.compile(rf"(?:{'|'.join(map(re.escape, numbers))})(?!\d)")
    return [
        index
        for index, it in enumerate(document.statements)
        if it.section == at.section and index != at.index and inside.match(it.clause)
    ]


def _duty(document: Document, index: int, name: str) -> Risk:
    statements, here = document.statements, document.statements[index]
    deadline, trigger = _words(document, deadline_in, index), _words(document, trigger_in, index)
    for at in _sequels(document, index):
        later = _words(document, deadline_in, at)
        if later and is_timed(later.words) and not (deadline and is_timed(deadline.words)):
            deadline = later
    before = statements[index - 1] if index else here
    if before.paragraph == here.paragraph and before.form is not Form.HEADING:
        is_continued = _SAME_NOTICE.match(here.text)
        earlier = _words(document, trigger_in, index - 1) if index and is_continued else None
        trigger = earlier or trigger
    return Risk(cite(document, index), name, trigger, deadline)


def _words(document: Document, read: Callable[[str], str], index: int) -> Cited[str] | None:
    statement = document.statements[index]
    stems = [it for it in statement.stems[-1:] if not it.endswith(".")]
    words = next(filter(None, map(read, (statement.text, *stems))), "")
    return Cited(words, words, cite(document, index)) if words else None
