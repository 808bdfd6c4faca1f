"""Turns the words that the encoder marks into names as an estimator would write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reqcore.extract.encoder import Reading, Span
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind

DOCUMENT = (
    r"(?:reports?|logs?|records?|registers?|schedules?|programmes?|plans?|drawings?|certificat\w+"
    r"|statements?|summar(?:y|ies)|minutes|photo\w*|invoices?|bills?|waivers?|releases?|updates?"
    r"|forecasts?|estimates?|results|manuals?|lists?|data|samples?|warrant(?:y|ies)|returns?"
    r"|payrolls?|diar(?:y|ies)|analys[ie]s|documentation|documents?|information|details|forms?"
    r"|affidavits?|declarations?|bonds?|calculations|procedures?|charts?|sheets?|tickets?"
    r"|applications?|requests?|proposals?|narratives?|agendas?|look-?aheads?|inventory|budgets?"
    r"|evidence|submittals?|notices?|copies|copy)"
)
_IS_DOCUMENT = re.compile(rf"\b{DOCUMENT}\b", re.I)
_DOCUMENT_NEXT = re.compile(rf"(?: (?!and|or|of|to|the|in|for|shall)[\w-]+)?? {DOCUMENT}\b", re.I)
_OF_WHAT = re.compile(
    r" (?:of|on|for) (?:(?:the|all|any|each|its|such|an?) )*"
    r"(?:(?!(?:and|or|of|to|in|for|at|as|by|on|shall|with|within|that|which|is|are|each|every)\b)[\w/-]+ ?){1,4}"
)
_OPENING = re.compile(
    r"(?:\W|(?:an?|the|all|any|each|its|his|such|said|of|and|or|for|to|in|on|with|written|detailed"
    r"|cop(?:y|ies) of|submit|provide|furnish|prepare|maintain|keep|contractor['’]s)\b)*",
    re.I,
)
_ENDING = re.compile(r"(?:[^\w)]|\b(?:an?|the|of|and|or|for|to|in|on|with|by|at)\b)*$", re.I)
_ADJECTIVES = (
    r"(?:(?:\w*(?:daily|weekly|monthly|quarterly|annual|nightly)|bi-|semi-|final|updated?) ?)*"
)
_GENERIC = re.compile(rf"{_ADJECTIVES}(?:{DOCUMENT}|notif\w+|submi\w+|reported|recorded)?", re.I)
_EMPTY_HEADING = re.compile(
    r"(?:general|miscellaneous|submittals?|(?:action|informational) submittals|summary|part \d.*"
    r"|requirements|general requirements|execution|products|scope.*|sd-\d.*|reports?|reporting)\W*",
    re.I,
)
_COORDINATED = re.compile(r"[,;]|\b(?:and|as well as|together with|along with)\b", re.I)
_SUBORDINATE = re.compile(
    r"\b(?:includ\w+|show\w+|contain\w+|detailing|with (?:each|every|the|its)|in (?:each|the)"
    r"|part of|based on|accordance|prior to|before|after|if|or)\b",
    re.I,
)
_SURE = 0.55
_MOST_WORDS = 9


@dataclass(frozen=True, slots=True)
class Named:
    """A deliverable that a statement names."""

    name: str
    start: int
    end: int
    meaning: NDArray[np.float32]
    generic: bool  # the statement says no more than "the report"


def deliverables(statement: Statement, reading: Reading, kind: Kind) -> list[Named]:
    """One for each thing that the statement requires, in order; never none."""
    text = statement.text
    spans = _joined(text, reading.spans) or [Span(0, 0, 0, reading.meaning)]
    main = max(spans, key=lambda span: span.sureness + _names_document(text, span, kind) / 4)
    named = [_named(statement, span, kind) for span in _coordinated(text, spans, main, kind)]
    return list({each.name.lower(): each for each in named}.values())


def _names_document(text: str, span: Span, kind: Kind) -> bool:
    return kind is not Kind.NOTICE and bool(_IS_DOCUMENT.search(text, span.start, span.end))


def _joined(text: str, spans: Sequence[Span]) -> list[Span]:
    """Spans grown to whole words, and joined where a word or two breaks one name in pieces."""
    joined: list[Span] = []
    for span in spans:
        start = span.start - len(
            re.split(r"[^\w-]", text[max(0, span.start - 30) : span.start])[-1]
        )
        end = span.end + len(re.split(r"[^\w-]", text[span.end : span.end + 30])[0])
        gap = text[joined[-1].end : start] if joined else ","
        if len(gap.split()) <= 2 and not (_COORDINATED.search(gap) or _SUBORDINATE.search(gap)):
            last = joined.pop()
            meaning = last.meaning + span.meaning
            sureness = max(last.sureness, span.sureness)
            joined.append(Span(last.start, end, sureness, meaning / np.linalg.norm(meaning)))
        else:
            joined.append(Span(start, end, span.sureness, span.meaning))
    return joined


def _coordinated(text: str, spans: Sequence[Span], main: Span, kind: Kind) -> list[Span]:
    """The main span, and the documents listed beside it. A report's contents are not among them."""
    sure = [
        span
        for span in spans
        if span is main or (span.sureness >= _SURE and _names_document(text, span, kind))
    ]
    groups = [sure[:1]]
    for before, span in zip(sure, sure[1:], strict=False):
        gap = text[before.end : span.start]
        if not _COORDINATED.search(gap) or _SUBORDINATE.search(gap):
            groups.append([])
        groups[-1].append(span)
    return next(group for group in groups if any(span is main for span in group))


def _named(statement: Statement, span: Span, kind: Kind) -> Named:
    text, end = statement.text, span.end
    if not _IS_DOCUMENT.search(text, span.start, end) and (noun := _DOCUMENT_NEXT.match(text, end)):
        end = noun.end()
    if _GENERIC.fullmatch(_trimmed(text[span.start : end])) and (more := _OF_WHAT.match(text, end)):
        end = more.end()
    words = _trimmed(text[span.start : end])
    generic = bool(_GENERIC.fullmatch(words))
    return Named(_name(words, generic, statement, kind), span.start, end, span.meaning, generic)


def _name(words: str, generic: bool, statement: Statement, kind: Kind) -> str:
    heading = topic(statement)
    if kind is Kind.NOTICE:
        about = heading if generic else words
        if re.search(r"\bnoti[cf]", about, re.I):
            return sentence_case(about)
        return f"Notice of {_lower(about)}" if about else "Notice"
    if not generic:
        return sentence_case(words)
    noun = words if _IS_DOCUMENT.search(words) else f"{words} {kind}".strip()
    if not heading or (len(noun.split()) > 1 and _IS_DOCUMENT.search(words)):
        return sentence_case(noun)
    return sentence_case(heading if _IS_DOCUMENT.search(heading) else f"{heading} {noun}")


def topic(statement: Statement) -> str:
    """The nearest heading that says something."""
    telling = (
        heading
        for heading in reversed(statement.headings)
        if len(heading.split()) <= 6 and not _EMPTY_HEADING.fullmatch(heading)
    )
    return _trimmed(next(telling, ""))


def _trimmed(words: str) -> str:
    words = " ".join(re.sub('["“”]', "", _OPENING.sub("", words, count=1)).split()[:_MOST_WORDS])
    if words.count("(") != words.count(")"):
        words = re.sub(r" ?\([^)]*$|\)", "", words)
    return _ENDING.sub("", words)


def _lower(words: str) -> str:
    """Lower case, but for abbreviations. In a text all in capitals only short words can be one."""
    longest = 3 if words.isupper() and " " in words else 5

    def cased(word: re.Match[str]) -> str:
        capitals = sum(map(str.isupper, word[0]))
        is_common = word[0].lower() in (
            "and",
            "of",
            "the",
            "for",
            "to",
            "log",
            "on",
            "as",
            "or",
            "in",
        )
        return word[0] if 1 < capitals <= longest and not is_common else word[0].lower()

    return re.sub(r"[\w&]+", cased, words)


def sentence_case(words: str) -> str:
    lower = _lower(words)
    return lower[:1].upper() + lower[1:]
