"""References to clauses by number, and the statements that they mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from reqcore.model.documents import Document, Form
from reqcore.model.log import Span

_WORD = r"(?i:(?:sub-?\s?)?(?:clause|paragraph|article|section)s?\b|para\b\.?|art\.|cl\.|§)"
_NUMBER = r"(?:[A-Z]{1,3}[ .-]?)?\d+(?:\.\d+|\.?[A-Za-z](?![A-Za-z])|\s?\((?:\d+|[a-zA-Z]{1,4})\))*"
_SECTION = r"(?i:(?:specification )?section) (\d\d ?\d\d ?\d\d?(?:\.\d\d(?: \d\d)?)?)(?![\d.]\d)"
_CAPITALS = r"[A-Z][\w'’/-]*(?:(?: (?:of|and|for|the|to|&))* [A-Z][\w'’/-]*)*"
# A title may follow the number. No verb begins one, or "4.2 Delete" would lose its verb.
_TITLE = (
    r"(?:,? ?[(\[][^)\]]{4,80}[)\]]|(?:,| [-–—])? (?!(?i:delete|omit|strike|remove|replace"
    r"|substitute|revise|amend|change|insert|add|is|in|not|and|clause|sub-?clause|paragraph|article)"
    rf"d?\b)(?:(?!.*\b[A-Z]+ED\b){_CAPITALS}|[\"“]{_CAPITALS}[,.]?[\"”]))?"
)
_PAGE = r"(?:,? (?:on )?(?i:page) [\d-]+)?"
_CLAUSES = rf"{_WORD} ?(?:(?i:no)\.? ?)?({_NUMBER}{_TITLE}(?:(?:,| and|, and| to| through) (?:{_WORD} ?)?{_NUMBER}{_TITLE})*)"  # noqa: E501
_PLACE = rf"(?:,? (?:of|in|from) (?:the )?(?:{_SECTION}{_TITLE}|{_CAPITALS}(?: \d+)?))?"
_REFERENCE = re.compile(
    rf"(?:{_SECTION}{_TITLE}{_PAGE}(?:[,:]? {_CLAUSES})?"
    rf"|(?:{_CAPITALS}, |[A-Z]{{2,4}} )??{_CLAUSES}){_PLACE}{_PAGE}"
)
_LEADING_VERB = re.compile(r"(?i:(?:delete|omit|strike|remove|replace|substitute|in)\b,? )")


@dataclass(frozen=True, slots=True)
class Reference:
    clause: str  # empty where it names a whole specification section
    section: str = ""
    last: str = ""  # the end of a range, as in "clauses 4.2 to 4.5"

    @property
    def name(self) -> str:
        clause = f"{self.clause} to {self.last}" if self.last else self.clause
        return f"{self.section} {clause}".strip()


def references(text: str) -> tuple[list[Reference], str]:
    """The clauses of the text's first reference, and the text with § in that reference's place."""
    verb = _LEADING_VERB.match(text)
    match = _REFERENCE.search(text, verb.end() if verb else 0)
    if not match:
        return [], text
    before, in_section, alone, after = match.groups()
    section = before or after or ""
    listing = re.sub(r"[(\[][^)\]]{5,}[)\]]", "", in_section or alone or "")
    ranges = re.findall(rf"({_NUMBER})(?: (?:to|through) ({_NUMBER}))?", listing)
    named = [Reference(first, section, last) for first, last in ranges] or [Reference("", section)]
    return named, f"{text[: match.start()]}§{text[match.end() :]}"


def find_clause(reference: Reference, context: str, documents: Sequence[Document]) -> Span | None:
    """The one clause that is meant. Where several have the number, the context's words choose."""
    section = reference.section
    if not section and (stated := re.search(_SECTION, context)):
        section = stated[1]
    places = [
        (document, span) for document in documents for span in _runs(document, reference, section)
    ]
    with_text = [place for place in places if _has_text(*place)]  # a table of contents has none
    words = _words(context)
    scores = [(len(words & _labels(*place)), place[1]) for place in with_text or places]
    best = max((score for score, _ in scores), default=0)
    chosen = [span for score, span in scores if score == best]
    return chosen[0] if len(chosen) == 1 else None


def _runs(document: Document, reference: Reference, section: str) -> Iterator[Span]:
    first, last = _parts(reference.clause), _parts(reference.last or reference.clause)
    digits = re.sub(r"\D", "", section)

    def place(index: int) -> str | None:
        statement = document.statements[index]
        parts = _parts(statement.clause)
        inside = first <= parts[: len(first)] and parts[: len(last)] <= last
        number = re.sub(
            r"\D", "", re.split(r"[A-Za-z]", statement.section.removeprefix("Section"))[0]
        )
        return statement.section if inside and digits in ("", number) else None

    for key, run in groupby(range(len(document.statements)), place):
        if key is not None:
            indexes = list(run)
            yield Span(document.hash, indexes[0], indexes[-1] + 1)


def _parts(clause: str) -> tuple[str, ...]:
    """Comparable parts, so that 1.05(a) is 1.5.A, and GC 4.2 is 4.2."""
    numbered = re.sub(r"^[A-Za-z]{2,}\W*", "", clause).lower()
    return tuple(part.zfill(6) for part in re.findall(r"\d+|[a-z]+", numbered))


def _has_text(document: Document, span: Span) -> bool:
    statements = document.statements[span.start : span.stop]
    return any(it.form is not Form.HEADING and len(it.text.split()) > 5 for it in statements)


def _labels(document: Document, span: Span) -> set[str]:
    first = document.statements[span.start]
    title = first.text if first.form is Form.HEADING else ""
    return _words(" ".join((document.name, first.section, *first.headings, title)))


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", text.lower())}
