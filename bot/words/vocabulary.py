"""The words that a request is made of, and those that tell nothing about it."""

import re

from reqcore.catalogue.types import TYPES


def any_of(words: str) -> str:
    return rf"\b(?:{words})\b"


WORD = re.compile(r"[^\W_]+(?:'s)?")
REF = r"\b(?:[rsna]\d{1,4}|[0-9a-f]{8}:\d+)\b"
ROW = r"\b[rsn]\d{1,4}\b"
REVISION = re.compile(r"(?:--)?\brev(?:ision)?\.?[ =]*(\d{1,9})\b", re.IGNORECASE)
THIS = r"(?:(?:the|this|that|our|my) (?:bid|job|tender|price|one|contract|estimate)|it|this|that)"
DOCUMENT = any_of(
    r"reports?|reporting|logs?|diar(?:y|ies)|schedules?|programmes?|look[- ]?aheads?|minutes|plans?"
    r"|photos?|photographs?|payrolls?|applications?|invoices?|records?|drawings?|updates?|returns?"
    r"|notices?|submittals?|certificates?|forecasts?|manuals?|as[- ]builts?|surveys?|inspections?"
)
SMALL_WORDS = frozenset(
    """a an the this that these those it its it's is are was be been do does did we i you me us my
    our your of for on in at to with about and or what what's whats which how much many there
    there's theres any all can could would should will have has need needs want to here now again
    up one so then just get give show tell see if whether they them from by as bid job tender
    contract project work works document documents""".split()  # noqa: SIM905
)
PRICE_WORDS = frozenset(
    """p percentile median cost costs price priced hours hour man manhours total figure figures
    number numbers estimate reporting reports report paperwork allow budget sure money come comes
    out going worth overall whole thing confidence percent th st nd rd case worst best likely
    looking latest current carry put take time effort
    level big burden bill range spend amount vs versus value safe be""".split()  # noqa: SIM905
)
_USUAL = " ".join(name for it in TYPES.values() if it.checked for name in it.names).lower()
GENERIC = SMALL_WORDS | PRICE_WORDS | {*_USUAL.split(), "new", "review", "client", "copy", "final"}


def content(text: str, *ignored: frozenset[str]) -> list[str]:
    skipped = SMALL_WORDS.union(*ignored)
    return [word for word in WORD.findall(text.lower()) if word not in skipped]


def has(text: str, words: str) -> bool:
    return bool(re.search(any_of(words), text))


def take_revision(text: str) -> tuple[str, int | None]:
    """The text without the revision that it names, and that one's number."""
    named = REVISION.search(text)
    return " ".join(REVISION.sub(" ", text).split()), int(named[1]) if named else None


def with_revision(text: str, number: int | None) -> str:
    return text if number is None else f"{text} rev={number}".strip()
