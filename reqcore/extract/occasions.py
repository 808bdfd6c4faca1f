"""Payments, meetings and updates: the events that duties are tied to, and how often they come."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from reqcore.catalogue.types import TYPES, Type
from reqcore.language.frequency import Mention, mentions
from reqcore.language.patterns import Cued
from reqcore.model.documents import Document, cite
from reqcore.model.duties import Cited, Occasion, Period
from reqcore.model.frequency import LABELS, Frequency

# The type that is handed in on each occasion.
MARKS = {each.id: each.occasion for each in TYPES.values() if each.occasion}


def _pattern(name: str) -> str:
    """For a name as types.toml writes it, with any of its words in the plural."""
    words = (
        r"(?:\w+ )?" if word == "*" else f"(?:{'|'.join(map(re.escape, word.split('/')))})s? "
        for word in name.removeprefix("each ").split()
    )
    return "(?<=each )" * name.startswith("each ") + "".join(words).rstrip()


def _called(type: Type) -> Sequence[str]:
    # "Every 15 minutes" is no meeting.
    return type.called if type.occasion is Occasion.MEETING else (*type.called, *type.names)


def _cues(names: Sequence[str]) -> str:
    """Each name's longest word, in any of its forms."""
    return "|".join({it for name in names for it in max(name.lower().split(), key=len).split("/")})


_CALLED = {occasion: _called(TYPES[type]) for type, occasion in MARKS.items()}
_NAMES = {occasion: "|".join(map(_pattern, names)) for occasion, names in _CALLED.items()}
_ONLY_ONCE = r"(?!final|first|initial|last|pre-?\w|kick|post-?\w|closeout|special|of\b|and\b)"
_TIES = {
    occasion: Cued(
        _cues(_CALLED[occasion]),
        r"\b(?:(?:with|at|in|before|prior to|after|following|of|for|to|accompany) (?:each|every"
        r"|all(?! \w* ?meet))"
        r"|^(?:each|every|all)|(?:with|accompany|part of|included? in)(?: the| its| an?)?)"
        rf" (?:{_ONLY_ONCE}[\w'’-]+ ){{0,2}}?(?:{names})\b",
    )
    for occasion, names in _NAMES.items()
}
_PAID = Cued(
    "payment",
    r"\b(?:precedent to|condition (?:of|to))\b[^,.]{0,40}?\b(?:any|each) (?:\w+ )?payment",
)
_ANY_OCCASION = re.compile(r"meeting|pay|invoic|bill")
_NOT_FOR_THE_WORK = re.compile(
    r"cash[- ]?flow|estimates? of|wages|operation and maint|o ?& ?m\b|\bamc\b", re.I
)
_HELD = {
    Occasion.PAYMENT: re.compile(rf"\b(?:{_NAMES[Occasion.PAYMENT]}|payments)\b", re.I),
    Occasion.MEETING: re.compile(rf"\b{_NAMES[Occasion.MEETING]}\b", re.I),
}
_OTHER_MEETING = re.compile(r"safety|tool ?box|tailgate|board|committee|quality|design", re.I)
_ABOUT_PROGRESS = re.compile(
    r"progress|site meeting|job|construction meeting|interim|running", re.I
)
_REACH = 70  # characters between an occasion and its frequency
_RAREST, _COMMONEST = 4, 52  # times a year


@lru_cache(maxsize=2**10)
def tie_in(text: str) -> tuple[Occasion, re.Match[str]] | None:
    """The occasion in words such as "with each application for payment"."""
    patterns = (*_TIES.items(), (Occasion.PAYMENT, _PAID))
    matches = ((occasion, pattern.search(text)) for occasion, pattern in patterns)
    return next(((occasion, match) for occasion, match in matches if match), None)


def occasion_of(document: Document, index: int) -> Cited[Occasion] | None:
    statement = document.statements[index]
    for text in (statement.text, *statement.stems[-1:]):
        if tie := tie_in(text):
            return Cited(tie[0], tie[1][0], cite(document, index))
    return None


def periods(document: Document) -> tuple[Period, ...]:
    """How often the document says that payments are made and progress meetings held."""
    votes: Counter[tuple[Occasion, Frequency]] = Counter()
    said: dict[tuple[Occasion, Frequency], Cited[Frequency]] = {}
    for index, statement in enumerate(document.statements):
        for occasion, mention in held_in(statement.text):
            key = occasion, mention.frequency
            context = " ".join((statement.text, *statement.headings[-1:]))
            if occasion is Occasion.PAYMENT or not _OTHER_MEETING.search(context):
                # Other periods of payment are mostly those of wages, fees or maintenance.
                is_usual = key == (Occasion.PAYMENT, LABELS["monthly"])
                votes[key] += (3 if _ABOUT_PROGRESS.search(context) else 1) * (4 if is_usual else 1)
                said.setdefault(key, Cited(mention.frequency, mention.words, cite(document, index)))
    commonest = {key[0]: said[key] for key, _ in reversed(votes.most_common())}
    return tuple(Period(occasion, frequency) for occasion, frequency in commonest.items())


def held_in(text: str) -> Iterator[tuple[Occasion, Mention]]:
    for mention in mentions(text) if _ANY_OCCASION.search(text.lower()) else ():
        if mention.frequency != LABELS["monthly"] and _NOT_FOR_THE_WORK.search(text):
            continue
        if _RAREST <= (mention.frequency.per_year or 0) <= _COMMONEST:
            for occasion, pattern in _HELD.items():
                if pattern.search(text, max(0, mention.start - _REACH), mention.end + _REACH):
                    yield occasion, mention
