"""Decides which of the frequencies near a duty is the duty's own.

Rules gather the candidates and the evidence on each; trained weights say how much it counts.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from reqcore.extract.classifier import check_features
from reqcore.extract.classifier.encoder import Encoded, Label, share
from reqcore.extract.name_phrases import Phrase
from reqcore.extract.occasions import MARKS, held_in
from reqcore.extract.required import Thing
from reqcore.language.frequency import Mention, mentions
from reqcore.language.words import DOCUMENT, FIRST_OR_LAST, LINKING, has_document
from reqcore.model.documents import Document, Form, cite
from reqcore.model.duties import Cited, Kind, Occasion
from reqcore.model.frequency import LABELS, UNFIXED, Frequency

FILE = "cadence.json"

_HANDS_IN = (
    r"submi|furnish|provid|deliver|report|record|prepar|updat|revis|sen[dt]|issu|forward|transmit"
    r"|keep|kept|log|document|certif|fil(?:e|ing)\b|invoic|bill|enter|notif|inform|suppl|giv|tak"
)
_DOES = (
    r"inspect|test|check|clean|monitor|measur|meet|hold|held|conduct|attend|calibrat|visit|remov"
    r"|pa(?:y|id)\b|perform|work"
)
_VERB = re.compile(rf"\b(?:(?P<hands_in>{_HANDS_IN})|{_DOES})\w*", re.I)
_WORD = rf"(?!{LINKING}\b)[\w&'’-]+"
_DOCUMENT_NEXT = re.compile(rf"(?:[ /]{_WORD}){{0,4}}? {DOCUMENT}\b", re.I)
_OF_THE_MEETING = re.compile(r"(?: \w+){0,2} meetings?", re.I)
_NOUN_NEXT = re.compile(
    rf" (?!interval|until|during|unless|after|before|through|showing|written|updat){_WORD}", re.I
)
_BEFORE_NAME = re.compile(rf"(?:,? {_WORD}){{0,2}} ?", re.I)
_IS_ADJECTIVE = re.compile(r"(?:(?<!annual)ly|annual)$", re.I)
_CARRIED_BY = re.compile(r"\b(?:in|with|on|of|to|at|for) (?:[\w'’]+ ){0,3}$", re.I)
_SETS_A_TIME = re.compile(
    r"\b(?:(?:end|day|first|th|beginning) of|by|on an?|at least|than|update\w*) $", re.I
)
_ORDERS = re.compile(
    r"\b(?:submit|furnish|provide|deliver|prepare|send|keep|maintain)(?: an?)? $", re.I
)
_IS_A_LIMIT = re.compile(r"\b(?:more than|exceed\w*|only|up to|upon request|as requested)\b", re.I)
_WHEN_COLUMN = re.compile(r"frequen|when|due|interval|timing|period|schedule|how often|time", re.I)
_REACH = 4  # statements either side
_STEM_REACH = 500
_MOST_MENTIONS = 12  # of one statement, so that a page without full stops costs no more
_SCALE = 2  # chances vary less than the other evidence, which is 0 or 1
_SURELY_A_DUTY, _SURELY_NO_DETAIL = 0.9 * _SCALE, 0.25 * _SCALE
# A frequency is taken if it is at least this likely: F1 peaks a little under one half.
_ENOUGH = 0.4
_PLAIN = 0.9  # the least chance of what no score may overrule

_ROLES = (
    *("of a meeting", "of a document that carries it", "of a document", "of another thing"),
    *("of doing", "of handing in", "sets a time", "is a limit"),
)
_BEARINGS = (
    *("in name", "ordered", "in another's name", "name has another", "of another document"),
    *("follows another's name", "close", "apart", "far", "one of several", "nearest of several"),
    "plain",
)
_NEARNESS = (
    *("before", "after", "next to it", "same paragraph", "generic name", "same noun"),
    "its meeting",
)
# As in "inspect it daily, and submit a report monthly".
_HANDED_IN_SO = {str(Kind.REPORT), "own: of handing in", "own: close", "own: nearest of several"}
_CLAIMED = ("own: is a limit", "own: follows another's name", "own: name has another")
_FACTS = {"own": _ROLES + _BEARINGS, "stem": _ROLES, "heading": _ROLES, "near": _ROLES + _NEARNESS}
FEATURES = (
    *("always", "generic name", "usual deliverable", "names a document", "sure of the name"),
    *("confidence", "detail", "unsure", "frequency column", "rivalled", "seems so"),
    *("type's period", "type has no period", "oftener than its type"),
    *map(str, Kind),
    *(f"seems {label}" for label in UNFIXED),
    *(f"is {label}" for label in LABELS),
    *_FACTS,
    *(f"{place}: {fact}" for place, facts in _FACTS.items() for fact in facts),
)


@dataclass(frozen=True, slots=True)
class Duty:
    """One named duty in its place."""

    document: Document
    index: int
    thing: Thing
    beside: Sequence[Thing]  # the statement's other duties
    encoded: Encoded
    confidence: float


@dataclass(frozen=True, slots=True)
class FrequencyCandidate:
    frequency: Cited[Frequency]
    evidence: Mapping[str, float]


@cache
def _weights(model: Path) -> Mapping[str, float]:
    weights: dict[str, float] = json.loads((model / FILE).read_text("utf-8"))
    check_features(model / FILE, list(weights), FEATURES)
    return weights


def frequency_of(duty: Duty, model: Path) -> tuple[Cited[Frequency], float]:
    """The frequency with its words, and the chance that they are the duty's own.

    Where none is stated, the likeliest frequency without a period, and 0.
    """
    weights = _weights(model)

    def chance(candidate: FrequencyCandidate) -> float:
        log_odds = sum(weights[name] * value for name, value in candidate.evidence.items())
        is_the_name = duty.thing.phrase.noun and "own: in name" in candidate.evidence
        is_plain = is_the_name or _is_plain(candidate)
        least = _PLAIN if is_plain else _ENOUGH * _is_in_title(candidate)
        return max(1 / (1 + math.exp(-log_odds)), least)

    found = [candidate for candidate in candidates(duty) if not _is_anothers(candidate)]
    if FIRST_OR_LAST.search(duty.thing.name):  # the final invoice is not due monthly
        found = [each for each in found if any(_rank(each)) or "own: plain" in each.evidence]
    if likely := [each for each in found if chance(each) >= _ENOUGH]:
        best = max(likely, key=lambda it: (_rank(it), "own: plain" in it.evidence, chance(it)))
        return best.frequency, chance(best)
    belief = dict(duty.thing.beliefs["frequency"])
    belief["periodic"] += _any_period(belief)
    return Cited(LABELS[max(UNFIXED, key=belief.__getitem__)]), 0.0


def _rank(candidate: FrequencyCandidate) -> tuple[bool, bool]:
    return "frequency column" in candidate.evidence, "own: in name" in candidate.evidence


def _is_anothers(candidate: FrequencyCandidate) -> bool:
    """As in "a plan showing daily working hours", or "attach it to the daily report"."""
    facts = {fact.rpartition(": ")[2] for fact in candidate.evidence}
    if "of a meeting" in facts or ("in name" in facts and candidate.evidence["names a document"]):
        return False
    return "of another thing" in facts or {"of another document", "is daily"} <= facts


def _is_in_title(candidate: FrequencyCandidate) -> bool:
    """Whatever else is in doubt, an "annual report" is annual."""
    return candidate.evidence.keys() >= {"own: in name", "own: of a document"}


def _is_plain(candidate: FrequencyCandidate) -> bool:
    """No score may overrule a table's frequency column, or "submit a weekly report"."""
    evidence = candidate.evidence
    is_unclaimed = evidence.keys().isdisjoint(_CLAIMED)
    is_evident = _is_in_title(candidate) or (is_unclaimed and "own: plain" in evidence)
    is_sure = evidence["detail"] < _SURELY_NO_DETAIL and (
        "own: ordered" in evidence
        or (is_unclaimed and evidence.keys() >= _HANDED_IN_SO)
        or (is_evident and evidence["confidence"] > _SURELY_A_DUTY)
    )
    return "frequency column" in evidence or is_sure


def candidates(duty: Duty) -> Iterator[FrequencyCandidate]:
    belief, usual = duty.thing.beliefs["frequency"], duty.thing.type.usual
    shared = {
        "always": 1.0,
        duty.thing.type.kind: 1.0,
        "generic name": float(duty.thing.vague),
        "usual deliverable": float(duty.thing.type.checked),
        "names a document": float(has_document(duty.thing.words)),
        "sure of the name": duty.thing.phrase.chance,
        "confidence": _SCALE * duty.confidence,
        "detail": _SCALE * share(duty.encoded, Label.DETAIL),
        "unsure": _SCALE * share(duty.encoded, Label.UNSURE),
        **{f"seems {label}": belief[label] for label in UNFIXED},
    }
    for mention, index, facts in _mentioned(duty):
        label = mention.frequency.label
        evidence = shared | dict.fromkeys([*facts, f"is {label}"], 1.0)
        evidence["seems so"] = math.log(_believed(mention.frequency, belief) + 0.02) / 2
        evidence["type's period"] = mention.frequency == usual
        if usual is None:
            evidence["type has no period"] = 1
        else:
            oftener = (mention.frequency.per_year or 0) > 2 * (usual.per_year or 0)
            evidence["oftener than its type"] = oftener
        citation = cite(duty.document, index)
        yield FrequencyCandidate(Cited(mention.frequency, mention.words, citation), evidence)


def _believed(frequency: Frequency, belief: Mapping[str, float]) -> float:
    """The encoder has no label for a period like "every other day", and takes it for a near one."""
    if frequency.per_year and frequency.label in UNFIXED:
        return _any_period(belief)
    return belief[frequency.label]


def _any_period(belief: Mapping[str, float]) -> float:
    return 1 - sum(belief[label] for label in UNFIXED)


def _mentioned(duty: Duty) -> Iterator[tuple[Mention, int, list[str]]]:
    """Each frequency near the duty, the statement that has it, and what is known of it."""
    statements, index = duty.document.statements, duty.index
    statement = statements[index]
    for column, cell in statement.cells:
        for mention in mentions(cell)[:1]:
            if _WHEN_COLUMN.search(column) or mention.words == cell.strip():
                yield mention, index, ["frequency column", "own", "own: in name"]
    start = duty.thing.phrase.start
    own = sorted(mentions(statement.text), key=lambda it: abs(it.start - start))[:_MOST_MENTIONS]
    for mention in own:
        role = list(_role(statement.text, mention))
        facts = [*role, *_bearing(duty, mention, role, own)]
        yield mention, index, ["own", *(f"own: {fact}" for fact in facts)]
    for mention, at, facts in (*_above(duty), *_beside(duty)):
        yield mention, at, [*facts, "rivalled"] if own else facts


def _above(duty: Duty) -> Iterator[tuple[Mention, int, list[str]]]:
    statements, index = duty.document.statements, duty.index
    statement = statements[index]
    for place, texts in (("stem", statement.stems[-2:]), ("heading", statement.headings[-1:])):
        for text in texts:
            earlier = range(index, max(-1, index - _STEM_REACH), -1)
            for mention in mentions(text)[:_MOST_MENTIONS]:
                at = next((at for at in earlier if text in statements[at].text), index)
                facts = [f"{place}: {fact}" for fact in _role(text, mention)]
                yield mention, at, [place, *facts]


def _beside(duty: Duty) -> Iterator[tuple[Mention, int, list[str]]]:
    statements, index = duty.document.statements, duty.index
    statement = statements[index]
    for at in range(max(0, index - _REACH), min(len(statements), index + _REACH + 1)):
        near = statements[at]
        if at != index and near.headings == statement.headings and near.form is not Form.ROW:
            for mention in mentions(near.text)[:_MOST_MENTIONS]:
                facts = [*_role(near.text, mention), *_nearness(duty, at, mention)]
                yield mention, at, ["near", *(f"near: {fact}" for fact in facts)]


def _role(text: str, mention: Mention) -> Iterator[str]:
    """What the frequency is the frequency of, as far as its own sentence shows."""
    before = text[max(0, mention.start - 40) : mention.start]
    if _OF_THE_MEETING.match(text, mention.end):
        yield "of a meeting"
    is_adjective = _IS_ADJECTIVE.search(mention.words)
    if is_adjective and _DOCUMENT_NEXT.match(text, mention.end):
        yield "of a document that carries it" if _CARRIED_BY.search(before) else "of a document"
    elif is_adjective and _NOUN_NEXT.match(text, mention.end):
        yield "of another thing"
    else:
        verbs = list(_VERB.finditer(text, 0, mention.start))[-1:] or list(_VERB.finditer(text))[:1]
        yield "of doing" if verbs and not verbs[0]["hands_in"] else "of handing in"
        if _SETS_A_TIME.search(before) or not before.strip() or "once" in mention.words:
            yield "sets a time"
    if _IS_A_LIMIT.search(before):
        yield "is a limit"


def _bearing(
    duty: Duty, mention: Mention, role: Sequence[str], own: Sequence[Mention]
) -> Iterator[str]:
    """How a frequency in the duty's own statement stands to its name."""
    text, span = duty.document.statements[duty.index].text, duty.thing.phrase
    if _is_in_name(text, mention, span):
        yield "in name"
        if _ORDERS.search(text, max(0, mention.start - 60), mention.start):
            yield "ordered"
    elif any(_is_in_name(text, mention, other.phrase) for other in duty.beside):
        yield "in another's name"
    elif any(_is_in_name(text, other, span) for other in own):
        yield "name has another"
    elif "of a document that carries it" in role:
        yield "of another document"
    if any(span.end <= other.phrase.start < mention.start for other in duty.beside):
        yield "follows another's name"
    distance = max(span.start - mention.end, mention.start - span.end, 0)
    yield "close" if distance < 30 else "apart" if distance < 120 else "far"
    if len({other.frequency for other in own}) > 1:
        yield "one of several"
        if mention == own[0]:
            yield "nearest of several"
    elif distance < 30 and duty.thing.type.kind is Kind.REPORT and "of handing in" in role:
        yield "plain"


def _is_in_name(text: str, mention: Mention, span: Phrase) -> bool:
    if mention.end > span.start:
        return mention.start < span.end
    is_next = _BEFORE_NAME.fullmatch(text, mention.end, span.start)
    return bool(is_next and _IS_ADJECTIVE.search(mention.words))


def _nearness(duty: Duty, at: int, mention: Mention) -> Iterator[str]:
    own, near = duty.document.statements[duty.index], duty.document.statements[at]
    yield "before" if at < duty.index else "after"
    if abs(at - duty.index) == 1:
        yield "next to it"
    if near.paragraph == own.paragraph:
        yield "same paragraph"
    if duty.thing.vague:
        yield "generic name"
    noun = duty.thing.name.rpartition(" ")[2].lower().rstrip("s")
    if noun in near.text.lower():
        yield "same noun"
    is_minutes = MARKS.get(duty.thing.type.id) is Occasion.MEETING
    if is_minutes and (Occasion.MEETING, mention) in held_in(near.text):
        yield "its meeting"
