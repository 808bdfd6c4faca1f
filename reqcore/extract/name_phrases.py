"""Finds the words of a statement that may name what it requires."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from reqcore.extract.classifier.encoder import Mark
from reqcore.extract.titles import ends_in_paper, is_generic, is_unfinished
from reqcore.language.numbers import NUMBER
from reqcore.language.parties import OWNER, POSSIBLE_OWNER, WORKER
from reqcore.language.words import ADJECTIVE, DOCUMENT, LINKING, MODAL, has_document

COORDINATED = re.compile(r"[,;]|\b(?:and|as well as|together with|along with)\b", re.I)

_MODIFIER = rf"(?!{LINKING}\b)[\w&/'’-]+"
_TITLED = re.compile(rf"\b{ADJECTIVE}(?: {_MODIFIER}){{0,4}} {DOCUMENT}\b", re.I)
_PERIOD = re.compile(ADJECTIVE, re.I)
_PERIODS = rf"(?P<periods>{ADJECTIVE}(?:, {ADJECTIVE})*,? (?:and|&) {ADJECTIVE})"
_PERIODS_BEFORE = re.compile(rf"\b{_PERIODS} (?P<noun>(?:{_MODIFIER} ){{0,4}}{DOCUMENT})\b", re.I)
_PERIODS_AFTER = re.compile(rf" (?:on )?(?:both )?(?:an? )?{_PERIODS}(?= basis| to |[.;]|$)", re.I)
_DOCUMENT_NEXT = re.compile(rf"(?: {_MODIFIER}){{0,2}} {DOCUMENT}\b", re.I)
_NAME_IS_OVER = re.compile(rf"(?:\b{DOCUMENT}|s {ADJECTIVE}),?$", re.I)
_MODIFIERS_BEFORE = re.compile(rf"\b(?:an?|the|{ADJECTIVE}) ((?:{_MODIFIER} ){{1,3}})$", re.I)
_VERB_FIRST = re.compile(rf"(?:which |that )?(?:{MODAL}|need not|is|are) ", re.I)
_JOINING = re.compile(r" ?(?:(?:of|on|for|to|and)(?: the| all| any)? |[\w-]+ |[&/'’-]s? ?)?", re.I)
_WORD_BEGUN = re.compile(r"(?:\w+['’](?=s?$))?[\w-]*$")
_WORD_END = re.compile(r"[^\w-]")
_HORIZON = re.compile(rf"\b({NUMBER})[- ]+(day|week|month)\b", re.I)
_OF_WHAT = re.compile(
    r" (?:of|on|for) (?:(?:the|all|any|each|its|such|an?) )*"
    rf"(?:(?!{LINKING}\b)[a-z][\w/-]+ ?){{1,4}}",
    re.I,
)
# The rest of a phrase that stops at an adjective: "environmental[, health or safety incidents]".
_TO_THE_NOUN = re.compile(
    rf"(?:,? (?:and |or )?(?!{LINKING}\b)[a-z][\w/-]+){{1,4}}?"
    rf"(?=[.;:]|,(?! (?:\w+,? )?(?:and|or) )| {LINKING}\b|$)",
    re.I,
)
# The plural that closes a noun phrase: "minutes of job[ meetings]". A verb has more after it.
_LAST_NOUN = re.compile(
    r" (?!\w*(?:begin|start|commence|occur|arise|end|cease|stop|change)s)[a-z]{3,}[^s\W]s"
    rf"(?=[.,;:]| (?:and|or|of|for|to|{MODAL})\b|$)",
    re.I,
)
_OPENING = re.compile(
    rf"(?:\W|\d+(?:\.\d+)+|(?:(?:\w+ )?cop(?:y|ies) of|{LINKING}(?![-]| built)|said|this|these"
    r"|following|foregoing|duly|(?:fully )?executed"
    r"|maintain(?:ed)?|recorded|keep|deliver|discuss|make|obtain|install"
    r"|(?:record|report|document|list|certify) (?:the|all|any)"
    r"|written|detailed|complete|accurate|required|signed|other"
    rf"|(?:{WORKER}|{OWNER}|{POSSIBLE_OWNER})['’]s"
    r"|(?:architect|engineer|owner|employer|parties)(?= ))\b)*",
    re.I,
)
_AFTER_THE_NAME = re.compile(
    rf" \| |[;:] | (?:{MODAL}|which|within|and (?:deliver|submit|send|furnish|provide)"
    r"|(?:for|on|at) (?:each|every) (?:\w+ )?(?:day|week|month|shift))\b",
    re.I,
)
_QUOTATION_MARK = re.compile(r"[\"“”‘―‖]|(?<!\w)'|(?<![s\W])['’](?!\w)")
_DETERMINER = re.compile(r"(?<= )(?:(?:the|an?|all|any|each|every|its|such|their) )+", re.I)
_ENDING = re.compile(rf"(?:[^\w)]|\b(?:{LINKING}|where|{ADJECTIVE}(?:ly)?)\b)*$", re.I)
_FAINT = 0.12
_MOST_WORDS = 9
_LONGEST_NUMBER = 30  # characters


@dataclass(frozen=True, slots=True)
class Phrase:
    start: int
    end: int
    chance: float = 0.0
    noun: str = ""  # that it shares with another, as "weekly" does in "weekly and monthly reports"

    def said_in(self, text: str) -> str:
        return f"{text[self.start : self.end]} {self.noun}".rstrip()

    def end_in(self, text: str) -> int:
        """Before its last comma, if the encoder marked that as a part of the name."""
        return self.end - text.endswith(",", 0, self.end)

    def overlaps(self, other: "Phrase | Mark") -> bool:
        return self.start < other.end and other.start < self.end


def phrases(text: str, marks: Sequence[Mark], of_documents: bool) -> list[Phrase]:
    """In order. A notice is named by its subject, so there `of_documents` is false."""
    best = max((mark.chance for mark in marks), default=0)
    least = min(0.4, 0.6 * best)
    words = [_whole_word(text, mark) for mark in marks if mark.chance >= min(least, _FAINT)]
    found = _marked(text, words, least)
    found = [it for it in found if not _VERB_FIRST.match(text, it.start)] or found
    if not of_documents:
        return found
    found = [_completed(text, each) for each in found]
    # The encoder is less sure of the later names in a list.
    faint = (_completed(text, each) for each in _marked(text, words, _FAINT))
    found += [
        each
        for each in faint
        if has_document(text[each.start : each.end]) and not any(map(each.overlaps, found))
    ]
    for match in _TITLED.finditer(text):
        chances = (mark.chance for mark in marks if Phrase(*match.span()).overlaps(mark))
        found.append(Phrase(*match.span(), max(chances, default=0)))
    return _by_period(text, _merged(found))


@lru_cache(maxsize=2**13)
def words_of(text: str, phrase: Phrase) -> str:
    """With what it lacks to be whole, as "week look-ahead" and "records" lack something."""
    if phrase.noun:
        return phrase.said_in(text)
    spans = _HORIZON.finditer(text, max(0, phrase.start - _LONGEST_NUMBER), phrase.end)
    start = min([phrase.start, *(it.start() for it in spans if it.end() > phrase.start)])
    words = trimmed(text[start : phrase.end])
    rest = _OF_WHAT if is_generic(words) else _TO_THE_NOUN if is_unfinished(words) else None
    more = rest.match(text, phrase.end) if rest else None
    if not more and not words.endswith("s") and not ends_in_paper(words):
        more = _LAST_NOUN.match(text, phrase.end)
    return trimmed(text[start : more.end()]) if more else words


@lru_cache(maxsize=2**13)
def trimmed(words: str) -> str:
    """Without the verbs, determiners and punctuation that tie the words to their sentence."""
    words = _HORIZON.sub(lambda it: f"{it[1].partition('(')[0].strip()}-{it[2]}", words)
    words = _QUOTATION_MARK.sub("", _AFTER_THE_NAME.split(_OPENING.sub("", words, count=1))[0])
    words = re.sub(r"(?<=\w[-/]) (?!and|or|to)", "", words)  # broken at the end of a line
    words = " ".join(_DETERMINER.sub("", words).split()[:_MOST_WORDS])
    if words.count("(") != words.count(")"):
        words = re.sub(r" ?\([^)]*$|\)", "", words)
    return _ENDING.sub("", words)


def _whole_word(text: str, mark: Mark) -> Phrase:
    before, after = text[max(0, mark.start - 30) : mark.start], text[mark.end : mark.end + 30]
    begun = _WORD_BEGUN.findall(before.rpartition(" ")[2])[0]
    return Phrase(
        mark.start - len(begun), mark.end + len(_WORD_END.split(after, 1)[0]), mark.chance
    )


def _marked(text: str, words: Sequence[Phrase], least: float) -> list[Phrase]:
    """Runs of whole words."""
    found: list[Phrase] = []
    for word in (it for it in words if it.chance >= least):
        if text[word.start : word.end].lower() in ("and", ",", ";"):
            continue
        if found and _continues(text, found[-1], word):
            last = found.pop()
            word = Phrase(last.start, word.end, max(last.chance, word.chance))
        found.append(word)
    return found


def _continues(text: str, last: Phrase, word: Phrase) -> bool:
    """ "Test and inspection reports" is one name, and "reports and logs" two."""
    is_listed = COORDINATED.search(text, last.end_in(text), word.start)
    is_second = is_listed and _NAME_IS_OVER.search(text, last.start, last.end)
    return bool(_JOINING.fullmatch(text[last.end : word.start])) and not is_second


def _completed(text: str, phrase: Phrase) -> Phrase:
    """Grown to the whole noun phrase: the encoder is unsure of words that it has never seen."""
    has_comma = phrase.end_in(text) < phrase.end
    is_over = has_comma and _NAME_IS_OVER.search(text, phrase.start, phrase.end)
    noun = None if is_over else _DOCUMENT_NEXT.match(text, phrase.end)
    end = noun.end() if noun else phrase.end
    before = _MODIFIERS_BEFORE.search(text, max(0, phrase.start - 80), phrase.start)
    is_whole = before and has_document(text[phrase.start : end])
    return Phrase(before.start(1) if before and is_whole else phrase.start, end, phrase.chance)


def _by_period(text: str, found: list[Phrase]) -> list[Phrase]:
    """ "Weekly and monthly reports" are two, as are "reports on a weekly and monthly basis"."""
    series = [(it, Phrase(*it.span()), it["noun"]) for it in _PERIODS_BEFORE.finditer(text)]
    for each in found:
        if (match := _PERIODS_AFTER.match(text, each.end)) and has_document(each.said_in(text)):
            series.append((match, Phrase(each.start, match.end()), words_of(text, each)))
    for match, whole, noun in series:
        chance = max((it.chance for it in found if it.overlaps(whole)), default=0)
        periods = _PERIOD.finditer(text, *match.span("periods"))
        found = [it for it in found if not it.overlaps(whole)]
        found += [Phrase(*it.span(), chance, noun) for it in periods]
    return sorted(found, key=lambda each: each.start)


def _merged(found: Sequence[Phrase]) -> list[Phrase]:
    merged: list[Phrase] = []
    for each in sorted(found, key=lambda each: each.start):
        if merged and merged[-1].overlaps(each):
            last = merged.pop()
            each = Phrase(last.start, max(last.end, each.end), max(last.chance, each.chance))
        merged.append(each)
    return merged
