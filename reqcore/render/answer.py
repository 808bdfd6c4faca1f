"""An answer's content as plain text, which the terminal and Slack each lay out."""

from dataclasses import dataclass
from typing import NamedTuple

from reqcore.model.bids import Analysis
from reqcore.model.documents import Citation
from reqcore.render import phrases
from reqcore.text import dotted, shorten

MAX_NAME = 80


class Fact(NamedTuple):
    label: str  # empty for a line that stands alone
    text: str


class Quote(NamedTuple):
    citation: Citation
    number: int | None = None  # by which a command can choose it


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    facts: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Card:
    """One thing to judge, with the contract's words for it."""

    ref: str  # what a command or a button calls it
    title: str
    facts: tuple[Fact, ...] = ()
    quotes: tuple[Quote, ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    ref: str
    title: str
    cells: tuple[str, ...]  # each says what it is, since Slack has no columns to head
    author: str = ""
    details: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Byline:
    """Which bid an answer is about."""

    bid: str  # its id
    name: str
    source: str  # its revision and its files

    def __str__(self) -> str:
        """A bid that is named after its file is not named twice."""
        return dotted("" if self.source.startswith(f"{self.name}.") else self.name, self.source)


@dataclass(frozen=True, slots=True)
class Answer:
    byline: Byline | None  # None where it is about no one bid
    headline: str
    sections: tuple[Section, ...] = ()
    items: tuple[Card | Line, ...] = ()  # Slack shows them a page at a time
    notes: tuple[str, ...] = ()  # what a reader must know before relying on it


def byline(analysis: Analysis) -> Byline:
    bid = analysis.bid
    source = dotted(phrases.revision(bid), phrases.file_names(analysis), phrases.readers(analysis))
    return Byline(bid.id, shorten(bid.name, MAX_NAME), source)


def lines(title: str, *texts: str) -> Section:
    """A section of the texts that are not empty."""
    return Section(title, tuple(Fact("", text) for text in texts if text))


def facts(given: dict[str, str]) -> tuple[Fact, ...]:
    """Those that have a text."""
    return tuple(Fact(label, text) for label, text in given.items() if text)
