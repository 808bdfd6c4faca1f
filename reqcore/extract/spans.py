"""Finds the words of a statement that name what it requires."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reqcore.extract.catalogue import ANY_FAMILY
from reqcore.extract.classifier.encoder import Mark
from reqcore.extract.occasions import tie_in
from reqcore.language.words import ADJECTIVE, DOCUMENT, LINKING, has_document

_MODIFIER = rf"(?!{LINKING}\b)[\w&/'’-]+"
_TITLED = re.compile(rf"\b{ADJECTIVE}(?: {_MODIFIER}){{0,4}} {DOCUMENT}\b", re.I)
_DOCUMENT_NEXT = re.compile(rf"(?: {_MODIFIER}){{0,2}} {DOCUMENT}\b", re.I)
_MODIFIERS_BEFORE = re.compile(rf"\b(?:an?|the|{ADJECTIVE}) ((?:{_MODIFIER} ){{1,3}})$", re.I)
_JOINING = re.compile(r" ?(?:(?:of|on|for|to|and)(?: the| all| any)? |[\w-]+ |[&/'’-]s? ?)?", re.I)
_COORDINATED = re.compile(r"[,;]|\b(?:and|as well as|together with|along with)\b", re.I)
_SUBORDINATE = re.compile(
    r"\b(?:includ\w+|show\w+|contain\w+|detailing|stating|with (?:each|every|the|its)"
    r"|in (?:each|the)"
    r"|part of|based on|accordance|prior to|before|after|if|which|that|or|for the|to the"
    r"|of such)\b|\|",
    re.I,
)
_DOCUMENT_BONUS, _TIE_PENALTY = 0.3, 0.7
# What a further deliverable needs: a plain one more than one with a period or a well-known name.
_SURE, _SURE_IF_KNOWN = 0.55, 0.12


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    chance: float = 0.0
    known: bool = False  # it carries a period, or is the name of a usual deliverable

    def overlaps(self, other: "Span | Mark") -> bool:
        return self.start < other.end and other.start < self.end


def required(text: str, marks: Sequence[Mark], of_documents: bool) -> list[Span]:
    """The likeliest name, and those of documents listed beside it, in order.

    A notice is named by its subject, so there `of_documents` is false.
    """
    spans = _marked(text, marks)
    if not of_documents:
        return [max(spans, key=lambda span: span.chance)] if spans else []
    spans = _merged([*(_completed(text, span) for span in spans), *_known(text, marks)])
    tie = tie_in(text)

    def rank(span: Span) -> float:
        is_occasion = tie is not None and span.overlaps(Span(*tie[1].span()))
        is_document = has_document(text[span.start : span.end])
        return span.chance + _DOCUMENT_BONUS * is_document - _TIE_PENALTY * is_occasion

    if not spans:
        return []
    main = max(spans, key=rank)
    sure = [
        span
        for span in spans
        if span is main
        or (
            rank(span) - _DOCUMENT_BONUS >= (_SURE_IF_KNOWN if span.known else _SURE)
            and has_document(text[span.start : span.end])
        )
    ]
    return _listed_with(main, sure, text)


def _marked(text: str, marks: Sequence[Mark]) -> list[Span]:
    """Whole words that are likelier in a name than not, or else those around the likeliest."""
    least = min(0.4, 0.6 * max((mark.chance for mark in marks), default=0))
    spans: list[Span] = []
    for mark in (mark for mark in marks if mark.chance >= least):
        before, after = text[max(0, mark.start - 30) : mark.start], text[mark.end : mark.end + 30]
        span = Span(
            mark.start - len(re.split(r"[^\w-]", before)[-1]),
            mark.end + len(re.split(r"[^\w-]", after)[0]),
            mark.chance,
        )
        if text[span.start : span.end].lower() == "and":
            continue
        if spans and _continues(text, spans[-1], span):
            last = spans.pop()
            span = Span(last.start, span.end, max(last.chance, span.chance))
        spans.append(span)
    return spans


def _continues(text: str, last: Span, span: Span) -> bool:
    """ "Test and inspection reports" is one name, and "reports and logs" two."""
    gap = text[last.end : span.start]
    is_complete = re.search(rf"\b{DOCUMENT}$", text[last.start : last.end], re.I)
    return bool(_JOINING.fullmatch(gap)) and not (is_complete and _COORDINATED.search(gap))


def _completed(text: str, span: Span) -> Span:
    """Grown to the whole noun phrase: the encoder is unsure of words that it has never seen."""
    noun = _DOCUMENT_NEXT.match(text, span.end)
    end = noun.end() if noun else span.end
    before = _MODIFIERS_BEFORE.search(text, max(0, span.start - 80), span.start)
    is_phrase = before and has_document(text[span.start : end])
    return Span(before.start(1) if before and is_phrase else span.start, end, span.chance)


def _known(text: str, marks: Sequence[Mark]) -> Iterator[Span]:
    for pattern in (_TITLED, ANY_FAMILY):
        for match in pattern.finditer(text):
            chances = (mark.chance for mark in marks if Span(*match.span()).overlaps(mark))
            yield Span(*match.span(), max(chances, default=0), known=True)


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if merged and merged[-1].overlaps(span):
            last = merged.pop()
            chance = max(last.chance, span.chance)
            span = Span(last.start, max(last.end, span.end), chance, last.known or span.known)
        merged.append(span)
    return merged


def _listed_with(main: Span, spans: Sequence[Span], text: str) -> list[Span]:
    """A report's contents follow "showing" or "including", and are not further reports."""
    lists = [list(spans[:1])]
    for before, span in pairwise(spans):
        gap = re.sub(r"\([^()]*\)", "", text[before.end : span.start])
        if not _COORDINATED.search(gap) or _SUBORDINATE.search(gap):
            lists.append([])
        lists[-1].append(span)
    return next(listed for listed in lists if main in listed)
