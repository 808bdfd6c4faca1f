"""Names deliverables as an estimator would."""

import re
from dataclasses import dataclass

import numpy as np

from reqcore.extract.catalogue import family
from reqcore.extract.classifier.encoder import Reading
from reqcore.extract.spans import Span, required
from reqcore.language.frequency import mentions
from reqcore.language.words import ADJECTIVE, DOCUMENT, LINKING, MODAL, has_document
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind
from reqcore.text import capitalised

_OF_WHAT = re.compile(
    r" (?:of|on|for) (?:(?:the|all|any|each|its|such|an?) )*"
    rf"(?:(?!{LINKING}\b)[a-z][\w/-]+ ?){{1,4}}",
    re.I,
)
_OPENING = re.compile(
    rf"(?:\W|\d+(?:\.\d+)+|(?:{LINKING}(?![-]| built)|said|this|these|other|following|foregoing"
    r"|written|detailed|complete|accurate|required|signed|duly|(?:fully )?executed|cop(?:y|ies) of"
    r"|maintain(?:ed)?|recorded|keep|deliver|discuss|make"
    r"|(?:record|report|document|list|certify) (?:the|all|any)"
    r"|contractor['’]s|(?:architect|engineer|owner|employer)(?= ))\b)*",
    re.I,
)
_AFTER_THE_NAME = re.compile(
    rf" \| |[;:] | (?:{MODAL}|which|within|and (?:deliver|submit|send|furnish|provide)"
    r"|(?:for|on|at) (?:each|every) (?:\w+ )?(?:day|week|month|shift))\b",
    re.I,
)
_BEFORE_A_VERB = re.compile(rf"\b(?:to|{MODAL}) $", re.I)
_HAS_VERB = re.compile(r"\b(?:is|are|has|have|was|were)\b")
_ENDING = re.compile(rf"(?:[^\w)]|\b(?:{LINKING}|where|{ADJECTIVE}(?:ly)?)\b)*$", re.I)
_GENERIC = re.compile(
    rf"(?:(?:{ADJECTIVE}|final|updated|revised|completed?|first|initial) ?)*"
    rf"(?:{DOCUMENT}|notif\w+|submi\w+|reported|recorded|work|listing|deliverables?|items?"
    r"|contractor|employer|owner|date|article|month|week|day)?",
    re.I,
)
_EMPTY_HEADING = re.compile(
    r"(?:general(?: \w+)?|miscellaneous|(?:\w+ )?submittals?|summary|part \d.*|requirements|notes?"
    r"|execution|products|scope.*|exhibit.*|sd-\d.*|reports?|reporting|deliverables"
    r"|.*responsibilities)\W*",
    re.I,
)
_UPDATES = re.compile(r"^(?:(?:revise|update)(?: and)? )+(?:the |its )?(.+)", re.I)
_LISTS_A_TYPE = re.compile(r"SD-\d\d (.+)")
_SHORT_WORD = re.compile(rf"{LINKING}|{DOCUMENT}|pay|use|no|up|out|off|day", re.I)
# Capitals that spell a syllable, as WORK does and SWPPP does not.
_SPOKEN = re.compile(r"(?=.{4})(?!HV)[^AEIOU]{1,2}[AEIOU]{1,2}[^AEIOU]{1,3}[EY]?S?")
_MOST_WORDS, _MOST_HEADING_WORDS = 9, 6
_FAINT = 0.45


@dataclass(frozen=True, slots=True)
class Named:
    """A deliverable that a statement names."""

    name: str
    span: Span
    meaning: bytes
    generic: bool  # the statement says no more than "the report"
    is_document: bool


def deliverables(statement: Statement, reading: Reading, kind: Kind) -> list[Named]:
    """One for each thing that the statement requires, in order; never none."""
    spans = required(statement.text, reading.marks, kind is not Kind.NOTICE) or [Span(0, 0)]
    named = [_named(statement, span, reading, kind) for span in spans]
    # A bare "report" beside another name is a thing of its own only if it has its own period.
    if len({mention.frequency for mention in mentions(statement.text)}) < 2:
        named = [each for each in named if not each.generic or each.span.known] or named[:1]
    return list({each.name.lower(): each for each in named}.values())


def _named(statement: Statement, span: Span, reading: Reading, kind: Kind) -> Named:
    text = statement.text
    words = _trimmed(text[span.start : span.end])
    if _GENERIC.fullmatch(words) and (more := _OF_WHAT.match(text, span.end)):
        words = _trimmed(text[span.start : more.end()])
    is_document = has_document(words)
    is_verb = _BEFORE_A_VERB.search(text, max(0, span.start - 7), span.start)
    is_guess = not is_document and bool(topic(statement) and (is_verb or span.chance < _FAINT))
    generic = is_guess or bool(_GENERIC.fullmatch(words))
    name = _notice if kind is Kind.NOTICE else _document
    return Named(
        name(words, generic, statement, kind), span, _meaning(span, reading), generic, is_document
    )


def _meaning(span: Span, reading: Reading) -> bytes:
    pieces = [mark.meaning for mark in reading.marks if span.overlaps(mark)]
    total = np.sum(pieces, axis=0, dtype=np.float32) if pieces else reading.meaning
    return bytes(np.round(127 * total / abs(total).max()).astype(np.int8))


def _notice(words: str, generic: bool, statement: Statement, kind: Kind) -> str:
    about = _lower(topic(statement) if generic else words)
    if re.search(r"\bnoti[cf]", about):
        return capitalised(about)
    link = "that" if _HAS_VERB.search(about) else "of"
    return capitalised(f"{kind} {link} {about}" if about else kind)


def _document(words: str, generic: bool, statement: Statement, kind: Kind) -> str:
    words, heading = _lower(_UPDATES.sub(r"\1 update", words)), _lower(topic(statement))
    if not generic:
        noun = "" if has_document(words) else _noun(statement, kind, words)
        return capitalised(f"{words} {noun}".strip())
    noun = words if has_document(words) else kind
    if not heading or family(noun):
        return capitalised(noun)
    *adjectives, head = noun.split()
    if has_document(heading):
        return capitalised(" ".join([*(it for it in adjectives if it not in heading), heading]))
    return capitalised(" ".join([*adjectives, heading, head]))


def _noun(statement: Statement, kind: Kind, words: str) -> str:
    """UFGS lists bare subjects under a type, such as "Respirators" under "SD-03 Product Data"."""
    listed = _LISTS_A_TYPE.match(statement.stems[-1]) if statement.stems else None
    if listed:
        return _lower(listed[1])
    return "record" if kind is Kind.REPORT else "" if " " in words else kind


def topic(statement: Statement) -> str:
    """The nearest heading that says something."""
    titles = (*reversed(statement.headings), statement.section_title)
    telling = (
        title
        for title in titles
        if len(title.split()) <= _MOST_HEADING_WORDS and not _EMPTY_HEADING.fullmatch(title)
    )
    return _trimmed(next(telling, ""))


def _trimmed(words: str) -> str:
    words = re.sub('["“”]', "", _AFTER_THE_NAME.split(_OPENING.sub("", words, count=1))[0])
    words = " ".join(words.split()[:_MOST_WORDS])
    if words.count("(") != words.count(")"):
        words = re.sub(r" ?\([^)]*$|\)", "", words)
    return _ENDING.sub("", words)


def _lower(words: str) -> str:
    """Lower case, but for abbreviations. In a text all in capitals only short words can be one."""
    longest = 3 if words.isupper() and " " in words else 5

    def cased(word: re.Match[str]) -> str:
        is_abbreviation = 1 < sum(map(str.isupper, word[0])) <= longest
        is_word = _SHORT_WORD.fullmatch(word[0]) or _SPOKEN.fullmatch(word[0])
        return word[0] if is_abbreviation and not is_word else word[0].lower()

    return re.sub(r"[\w&]+", cased, words)
