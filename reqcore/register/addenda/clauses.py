"""References to clauses by number, and the statements that they mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from reqcore.language.clauses import (
    ADDENDUM_NUMBER,
    CLAUSE_NUMBER,
    CLAUSE_WORD,
    EXHIBIT,
    SECTION_NUMBER,
    parts_named,
)
from reqcore.model.documents import Document, Form
from reqcore.model.log import Span

MARK = "\N{PILCROW SIGN}"

_WORD = rf"(?i:\b(?:{CLAUSE_WORD}s?\b\.?|art\.|cl\.)|§)"
# No word of an instruction is part of a title, or "4.2 Delete" would lose its verb.
_NAME = (
    r"(?!(?i:(?:delet|replac|remov|substitut|revis|amend)(?:e|ed)?|omit(?:ted)?|strike|insert|add"
    r"|(?:cancell?|rescind|reinstat)ed|withdrawn|does"
    rf"|is|are|in|not|shall|with|{CLAUSE_WORD}|page)\b)[A-Z][\w'’/-]*"
)
_NAMES = rf"{_NAME}(?:(?: (?:of|and|for|the|to|&))* {_NAME})*"
_TITLE = rf"(?:,? ?[(\[][^)\]]{{5,80}}[)\]]|(?:,| ?[-–—])? (?:{_NAMES}|[\"“]{_NAMES}[,.]?[\"”]))?"
_SECTION = re.compile(rf"\b(?i:specifications? )?((?i:section) {SECTION_NUMBER}|{EXHIBIT}){_TITLE}")
# A bare comma between two such words goes inward, as in "clause 4, paragraph 2", and lists nothing.
_JOIN = rf"(?:,? (?:and|&|to|through) (?:{_WORD} ?)?|, (?:{_WORD} ?(?=[^:]* and {_WORD}))?)"
_FURTHER = rf"{_JOIN}{CLAUSE_NUMBER}(?!st|nd|rd|th){_TITLE}"
_CLAUSES = re.compile(rf"{_WORD} ?(?:(?i:no)\.? ?)?({CLAUSE_NUMBER}{_TITLE}(?:{_FURTHER})*)")
# Where the clause stands: "General Conditions, ¶", "GCC ¶", "¶ of Volume 2, page 14".
_PLACE = re.compile(
    rf"(?:\b(?:(?i:in|of) (?:the )?)?{_NAMES}(?: \d+)?[,:]? )?{MARK}"
    rf"(?:,? (?i:of|in|from) (?:the )?{_NAMES}(?: \d+)?)*(?:,? (?:on )?(?i:page) [\d-]+)?"
)
_BARE_NUMBER = re.compile(
    r"\b(delete|omit|strike|replace) (?=\d+(?:\.\w+)+\S* (?:in its entirety|with the following))",
    re.IGNORECASE,
)
_DASHED_RANGE = re.compile(
    rf"({_WORD} ?\d+(?:\.\d+)+(?= ?[-–] ?\d+\.\d)|{CLAUSE_WORD}[sS] \d+(?=[-–]\d+\b(?!\.\d| and)))"
    r" ?[-–] ?"
)
# The reader takes "1-2" and "7-1.02A" for words, since most such openings are ranges.
_DASHED_NUMBER = re.compile(rf"(?:{_WORD} ?)?(?=\d+-\d)({CLAUSE_NUMBER})\.?(?: [A-Z]|$)")
_ITEM = r"(?i:item|point|para(?:graph)?|clause|question|s[lr]?\.?)(?i: no\.?)? ?#?"
_OF_ADDENDUM = re.compile(
    rf"(?:\b{_ITEM}(\d+(?:\.\d+)*) (?i:of|in|to|from) )?{ADDENDUM_NUMBER}"
    rf"(?:,? (?i:dated) \w+[ ,./-]+\w+[ ,./-]+\d+,?)?(?:[,:]? {_ITEM}(\d+(?:\.\d+)*))?"
)
_OPENS_ITEM = re.compile(rf"{_ITEM}(\d+(?:\.\d+)*)\b|(\d+)\.? \|")
_PAGE = re.compile(r"\b(?i:pages?|sheets?)(?i: no\.?)? ((\d{5,6}|\d\d \d\d \d\d) ?-\d+|[\w.-]*\d)")
# They number their clauses as the contract does, and are often not sent with it.
_BIDDING_RULES = re.compile(
    rf"(?i:instructions[ _]to[ _](?:bidders|tenderers)|(?:bid|tender) data sheet)|\bIT[BT] {_WORD}"
)


@dataclass(frozen=True, slots=True)
class Reference:
    clause: str  # empty where it names a whole section
    section: str = ""  # such as "Section 01 33 00" or "Exhibit A"
    last: str = ""  # the end of a range, as in "clauses 4.2 to 4.5"
    addendum: int = 0  # the number of the addendum whose item it names
    page: str = ""

    @property
    def name(self) -> str:
        if self.page:
            return f"page {self.page}"
        if self.addendum:
            return f"item {self.clause} of " * bool(self.clause) + f"Addendum {self.addendum}"
        clause = f"clauses {self.clause} to {self.last}" if self.last else f"clause {self.clause}"
        return ", ".join(filter(None, (self.section, self.clause and clause)))

    def holds(self, other: "Reference") -> bool:
        ours = _parts(self.clause)
        return _parts(other.clause)[: len(ours)] == ours


def spelled_out(text: str) -> str:
    """With "Delete 4.2 in its entirety" and "clauses 4.2-4.5" in their longer forms."""
    return _DASHED_RANGE.sub(r"\1 to ", _BARE_NUMBER.sub(r"\1 clause ", text))


def references(text: str) -> tuple[list[Reference], str]:
    """The clauses that a text names most fully, and the text with MARK for each reference."""
    section = section_in(text)
    # A section is only the place of a clause, unless it is named alone.
    placed = re.sub(rf"(?i:\b(?:in|of|from) )?(?:{_SECTION.pattern})[,:]?", "", text)
    mentions = [_listed(it[1], section) for it in _CLAUSES.finditer(placed)]
    if not mentions:
        return [Reference("", section)] * bool(section), _SECTION.sub(MARK, text)
    marked = _PLACE.sub(MARK, _CLAUSES.sub(MARK, placed))
    fullest = max(mentions, key=lambda named: len(_parts(named[0].clause)))
    if all(named[0].holds(fullest[0]) for named in mentions):  # "Article 4, paragraph 4.2"
        marked = re.sub(rf"{MARK}(?:(?:,| of| in)? {MARK})+", MARK, marked)
    return fullest, marked


def item_reference(text: str) -> tuple[list[Reference], str]:
    """Like `references`, for an earlier addendum or one of its items."""
    if not (match := _OF_ADDENDUM.search(text)):
        return [], text
    named = Reference(match[1] or match[3] or "", addendum=int(match[2]))
    return [named], text.replace(match[0], MARK)


def page_reference(text: str) -> list[Reference]:
    """A page of a project manual is numbered after its section, as 00100-2 is."""
    pages = _PAGE.finditer(text)
    return [Reference("", f"Section {it[2]}" if it[2] else "", page=it[1]) for it in pages][:1]


def find_item(reference: Reference, addendum: Document) -> Span | None:
    if not reference.clause:
        return Span(addendum.hash, 0, len(addendum.statements))
    numbers, current, is_worded = [], "", False
    for statement in addendum.statements:
        # Under "Item 2", a number is that of the new text.
        if opening := _OPENS_ITEM.match(statement.text):
            current, is_worded = opening[1] or opening[2], True
        elif statement.clause and not is_worded:
            current = statement.clause
        numbers.append(current)
    indexes = [at for at, it in enumerate(numbers) if it and reference.holds(Reference(it))]
    is_one_run = indexes and indexes[-1] - indexes[0] < len(indexes)
    return Span(addendum.hash, indexes[0], indexes[-1] + 1) if is_one_run else None


def _listed(text: str, section: str) -> list[Reference]:
    listing = re.sub(r"[(\[][^)\]]{5,}[)\]]", "", text)
    ranges = re.findall(
        rf"({CLAUSE_NUMBER})(?: (?:to|through) (?:{_WORD} ?)?({CLAUSE_NUMBER}))?", listing
    )
    return [Reference(start, section, last) for start, last in ranges]


def section_in(text: str) -> str:
    match = _SECTION.search(text)
    return match[1] if match else ""


def find_clause(reference: Reference, context: str, documents: Sequence[Document]) -> Span | None:
    """The one clause that is meant. Where several have the number, the context's words choose."""
    if not (reference.clause or reference.section):
        return None
    places = [(document, span) for document in documents for span in _runs(document, reference)]
    if _BIDDING_RULES.search(context):
        places = [place for place in places if _BIDDING_RULES.search(_titles(*place))]
    with_text = [place for place in places if _has_text(*place)]  # a table of contents has none
    words = _words(context)
    scores = [(len(words & _words(_titles(*place))), place[1]) for place in with_text or places]
    best = max((score for score, _ in scores), default=0)
    chosen = [span for score, span in scores if score == best]
    return chosen[0] if len(chosen) == 1 else None


def _runs(document: Document, reference: Reference) -> Iterator[Span]:
    first, last = _parts(reference.clause), _parts(reference.last or reference.clause)
    section = section_key(reference.section)
    is_dashed = re.match(r"\d+-\d", reference.clause)
    numbers = list(_dashed(document)) if is_dashed else [it.clause for it in document.statements]

    def place(index: int) -> str | None:
        statement = document.statements[index]
        parts = _parts(numbers[index])
        inside = first <= parts[: len(first)] and parts[: len(last)] <= last
        return (
            statement.section
            if inside and section in ("", section_key(statement.section))
            else None
        )

    for key, run in groupby(range(len(document.statements)), place):
        if key is not None:
            indexes = list(run)
            yield Span(document.hash, indexes[0], indexes[-1] + 1)


def _dashed(document: Document) -> Iterator[str]:
    number, section = "", ""
    for statement in document.statements:
        if opening := _DASHED_NUMBER.match(statement.text):
            number = opening[1]
        elif statement.section != section or statement.form is Form.HEADING:
            number = ""
        section = statement.section
        yield number


@lru_cache(maxsize=2**14)
def _parts(clause: str) -> tuple[str, ...]:
    """Comparable parts, so that 1.05(a) is 1.5.A, and GC 4.2 is 4.2."""
    numbered = re.sub(r"^[A-Za-z]{2,}\W*(?=\d)", "", clause).lower()
    return tuple(part.zfill(6) for part in re.findall(r"\d+|[a-z]+", numbered))


@lru_cache(maxsize=2**10)
def section_key(section: str) -> str:
    if re.match(EXHIBIT, section):
        return next((name for name, _ in parts_named(section)), section)
    number = re.search(r"\d[\d .]*", section)
    return re.sub(r"\D", "", number[0]) if number else ""


def _has_text(document: Document, span: Span) -> bool:
    statements = document.statements[span.start : span.stop]
    return any(
        it.form is not Form.HEADING and it.text.endswith((".", ";", ":")) for it in statements
    )


def _titles(document: Document, span: Span) -> str:
    first = document.statements[span.start]
    title = first.text if first.form is Form.HEADING else ""
    return " ".join((document.name, first.section, *first.headings, title))


def _words(text: str) -> set[str]:
    words = {word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", text.lower())}
    return words - {"clause", "section", "paragraph", "article", "with", "contract"}
