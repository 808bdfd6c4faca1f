"""Decides which of the frequencies near a duty is the duty's own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.frequency import Mention, mentions
from reqcore.extract.naming import DOCUMENT, Named
from reqcore.model.documents import Document, Form, cite
from reqcore.model.duties import Cited, Occasion, Period
from reqcore.model.frequency import LABELS, Frequency

_OCCASIONS = {
    Occasion.PAYMENT: r"(?:applications?|requests?|requisitions?|claims?) for (?:progress |interim )?payments?"
    r"|pay(?:ment)? (?:application|request|requisition|estimate|certificate)s?|invoices?|billings?"
    r"|(?:running|ra|interim) (?:account )?bills?|(?:progress|interim) (?:payment|claim|statement)s?",
    Occasion.MEETING: r"meetings?",
    Occasion.PROGRESS_REPORT: r"(?:progress|status) (?:and \w+ )?reports?",
    Occasion.SCHEDULE_UPDATE: r"(?:schedule|programme) updates?|updated (?:\w+ )?schedules?",
}
_ONLY_ONCE = r"(?!final|first|initial|last|pre-?\w|kick|post-?\w|closeout|special)"
_TIES = {
    occasion: re.compile(
        rf"\b(?:(?:with|at|in|before|prior to|after|following|of|for|to|accompany) (?:each|every|all)"
        rf"|^(?:each|every|all)|(?:with|accompany|part of|included? in)(?: the| its| his| an?)?)"
        rf" (?:{_ONLY_ONCE}[\w'’-]+ ){{0,3}}?(?:{words})\b",
        re.I,
    )
    for occasion, words in _OCCASIONS.items()
}
_ANY_OCCASION = re.compile(r"meeting|pay|invoic|bill", re.I)
_HELD = {
    Occasion.PAYMENT: re.compile(rf"\b(?:{_OCCASIONS[Occasion.PAYMENT]}|payments)\b", re.I),
    Occasion.MEETING: re.compile(r"\bmeetings?\b", re.I),
}
_OTHER_MEETING = re.compile(r"safety|tool ?box|tailgate|board|committee|quality|design", re.I)
_ABOUT_PROGRESS = re.compile(
    r"progress|site meeting|job|construction meeting|interim|running", re.I
)

_HANDS_IN = (
    r"submi|furnish|provid|deliver|report|record|prepar|updat|revis|sen[dt]|issu|forward|transmit"
    r"|keep|kept|log|document|certif|fil(?:e|ing)\b|invoic|bill|enter|notif|inform|suppl|giv|tak"
)
_DOES = r"inspect|test|check|clean|monitor|measur|meet|hold|held|conduct|attend|calibrat|visit|remov|pa(?:y|id)\b"
_VERB = re.compile(rf"\b(?:(?P<hands_in>{_HANDS_IN})|{_DOES})\w*", re.I)
_DESCRIBES_DOCUMENT = re.compile(
    rf"(?:[ /,]+(?!shall|to|the|in|by|basis)[\w&'’-]+){{0,4}}? {DOCUMENT}\b", re.I
)
_DESCRIBES_OTHER = re.compile(
    r"(?: (?!to|in|at|by|for|of|on)[\w-]+){0,2}? (?:rates?|wages?|turnover|fees?|rent|costs?|charges?|prices?"
    r"|limits?|aggregate|average|amounts?|payments?|salary|basis of|production|output|leave|hours"
    r"|temperatures?|rainfall|operations?|activities|work|instal?lments?|premiums?|periods?)\b",
    re.I,
)
_IS_ADJECTIVE = re.compile(r"(?:ly|annual)$", re.I)
_WHEN_COLUMN = re.compile(r"frequen|when|due|interval|timing|period|schedule|how often|time", re.I)
_FIXED = np.array([frequency.per_year is not None for frequency in LABELS.values()])

# How much each kind of evidence counts. The encoder's belief in the same frequency is added.
_CERTAIN, _LIKELY, _POSSIBLE, _DOUBTFUL = 2.0, 0.9, 0.7, 0.45
_ENOUGH = 1.0


@dataclass(frozen=True, slots=True)
class _Candidate:
    mention: Mention
    strength: float
    index: int  # of the statement that has the words


def frequency_of(
    document: Document, index: int, own: Named, others: Sequence[Named], belief: NDArray[np.float32]
) -> Cited[Frequency]:
    """The frequency with its words; where none is stated, the likeliest one without a period."""
    weight = dict(zip(LABELS, belief.tolist(), strict=True))
    recurs = float(belief[_FIXED].sum()) + weight["periodic"] + weight["continuous"] / 2

    def support(candidate: _Candidate) -> float:
        return candidate.strength + (recurs + weight[candidate.mention.frequency.label]) / 2

    best = max(_candidates(document, index, own, others), key=support, default=None)
    if best and support(best) >= _ENOUGH:
        return Cited(best.mention.frequency, best.mention.words, cite(document, best.index))
    weight["periodic"] += float(belief[_FIXED].sum())
    unfixed = (label for label, frequency in LABELS.items() if frequency.per_year is None)
    return Cited(LABELS[max(unfixed, key=weight.__getitem__)])


def _candidates(
    document: Document, index: int, own: Named, others: Sequence[Named]
) -> Iterator[_Candidate]:
    statement = document.statements[index]
    for column, cell in statement.cells:
        for mention in mentions(cell):
            if _WHEN_COLUMN.search(column) or mention.words == cell.strip():
                yield _Candidate(mention, _CERTAIN, index)
    for mention in mentions(statement.text):
        distance = max(own.start - mention.end, mention.start - own.end, 0)
        strength = _strength(statement.text, mention, own, others)
        yield _Candidate(mention, strength - min(distance / 2000, 0.15), index)
    for stem in statement.stems:
        for mention in mentions(stem):
            strength = min(_strength(stem, mention), _LIKELY)
            yield _Candidate(mention, strength, _place_of(document, index, stem))
    for heading in statement.headings[-1:]:
        for mention in mentions(heading):
            yield _Candidate(mention, _POSSIBLE, _place_of(document, index, heading))
    for at in (index - 1, index + 1):
        if 0 <= at < len(document.statements) and statement.form is Form.SENTENCE:
            near = document.statements[at]
            for mention in mentions(near.text) if near.paragraph == statement.paragraph else ():
                yield _Candidate(mention, _DOUBTFUL, at)


def _strength(
    text: str, mention: Mention, own: Named | None = None, others: Sequence[Named] = ()
) -> float:
    """How surely the sentence ties the frequency to handing in the named thing."""
    if own and _describes(text, mention, own):
        return _CERTAIN
    if any(_describes(text, mention, other) for other in others):
        return 0
    if _IS_ADJECTIVE.search(mention.words):
        if _DESCRIBES_DOCUMENT.match(text, mention.end):
            return _POSSIBLE
        if _DESCRIBES_OTHER.match(text, mention.end):
            return 0
    if own and any(own.end <= other.start < mention.start for other in others):
        # "The log weekly and the report monthly": the later frequency is second best for the log.
        return _LIKELY - 0.3
    verbs = list(_VERB.finditer(text, 0, mention.start))[-1:] or list(_VERB.finditer(text))[:1]
    return _DOUBTFUL if verbs and not verbs[0]["hands_in"] else _LIKELY


def _describes(text: str, mention: Mention, named: Named) -> bool:
    if mention.end <= named.start:
        between = text[mention.end : named.start]
        is_near = re.fullmatch(r"(?:,? (?!the|an?|and|to|of|for|shall)[\w-]+){0,2} ?", between)
        return bool(_IS_ADJECTIVE.search(mention.words) and is_near)
    return mention.start < named.end


def _place_of(document: Document, index: int, text: str) -> int:
    earlier = range(index, max(-1, index - 500), -1)
    return next((at for at in earlier if text in document.statements[at].text), index)


def occasion_of(document: Document, index: int) -> Cited[Occasion] | None:
    statement = document.statements[index]
    for text in (statement.text, *reversed(statement.stems)):
        for occasion, pattern in _TIES.items():
            if match := pattern.search(text):
                return Cited(occasion, match[0], cite(document, _place_of(document, index, text)))
    return None


def periods(document: Document) -> tuple[Period, ...]:
    """How often the document says that payments are made and progress meetings held."""
    votes: Counter[tuple[Occasion, Frequency]] = Counter()
    said: dict[tuple[Occasion, Frequency], Cited[Frequency]] = {}
    for index, statement in enumerate(document.statements):
        for occasion, mention in _held(statement.text):
            key = occasion, mention.frequency
            context = " ".join((statement.text, *statement.headings[-1:]))
            if occasion is Occasion.PAYMENT or not _OTHER_MEETING.search(context):
                votes[key] += 3 if _ABOUT_PROGRESS.search(context) else 1
                said.setdefault(key, Cited(mention.frequency, mention.words, cite(document, index)))
    commonest = {key[0]: said[key] for key, _ in reversed(votes.most_common())}
    return tuple(Period(occasion, frequency) for occasion, frequency in commonest.items())


def _held(text: str) -> Iterator[tuple[Occasion, Mention]]:
    for mention in mentions(text) if _ANY_OCCASION.search(text) else ():
        plausible = 4 <= (mention.frequency.per_year or 0) <= 52
        for occasion, pattern in _HELD.items():
            if plausible and pattern.search(text, max(0, mention.start - 90), mention.end + 90):
                yield occasion, mention
