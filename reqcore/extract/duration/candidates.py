"""Every length of time and every date in a document that could be the job's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from reqcore.language.clauses import OLD_COLUMN
from reqcore.language.dates import Dated, dates, puts_day_first
from reqcore.language.lengths import MONTHS_IN, Length, lengths
from reqcore.model.documents import Document, Form, Statement, cite
from reqcore.model.duties import Cited

SHORTEST, LONGEST = 0.95, 480  # months

_STARTS = re.compile(
    r"\b(?:(?:commencement|start(?:ing)?|possession|access|notice to proceed|ntp|mobili[sz]ation"
    r"|appointed) date|date (?:of|for) (?:commencement|start|(?:site )?possession)"
    r"|notice to proceed|(?:commence(?:ment)?|begin|start)(?:s|ing)?)\b"
    r"(?:\W|\b(?:of|on|or|about|before|by|from|the|works?|site|construction|contract|is|are|shall"
    r"|will|be|means?|issued|given|anticipated|expected|to|no|not|later|than|date)\b){0,24}$",
    re.I,
)
_CALLED_START = re.compile(r" \((?:the )?[\"“](?:Commencement|Notice to Proceed|NTP) Date")
_AWARDED = re.compile(
    r"\baward(?:ed)?\b(?:\W|\b(?:of|the|contract|date|is|on|by|anticipated|expected)\b){0,16}$",
    re.I,
)
_MADE = re.compile(
    r"\b(?:made|entered into|dated|effective(?: date)?)\b"
    r"(?:\W|_++|\b(?:and|as|of|on|this|the|day|effective|is|means)\b){0,16}$",
    re.I,
)
_PREAMBLE = re.compile(r"\b(?:between|among)\b|^this\b|^agreement\b|\beffective date\b", re.I)
_CITES = re.compile(r"\b(?:shall|must|with|per|under|see|refer\w*)\b", re.I)
_OF_THE_JOB = re.compile(
    r"\b(?:works?|project|construction|contract|agreement|term|services|performance|date"
    r"|proceed)\b",
    re.I,
)
_IN_A_BLANK = str.maketrans("«»_", "   ")
_SPARE_SPACE = re.compile(r"(?<=[ (]) | (?= *\))")
_BASE_YEAR = re.compile(
    r"\bbase year\b(?=,? (?:and|plus|with|followed by) [^.;]{0,40}option)", re.I
)
_LEAD = 730  # days at most from an agreement to its start
_COVER = 25  # statements
_LABEL = 160  # characters at most
_VALUE = re.compile(r"[a-z].*\d\d|^\d+ ?(?:day|week|month|year)", re.I)  # not an item's number
_UNTIL = re.compile(r"\W*(?:to|through|thru|until|till|and|[-–—])\W*", re.I)
_GIVES_WAY = re.compile(
    r"[\"”'’]?,? (?:\| )?(?:to(?: read)?|with|by|read|and (?:insert|substitute"
    r"|replace(?: it)? with))"
    r":? (?:\| )?[\"“'‘]?",
    re.I,
)
_INSTEAD = re.compile(r"\W+(?:instead|in place|in lieu) of\W+", re.I)
_SWAPS = re.compile(r"replac|chang|delet|amend|revis|extend|increas|reduc|substitut|read", re.I)
_ENDS_SOMETHING = re.compile(
    r"complet|finish|expir|terminat|\bend|until|through|period|term\b|substantial|hand|ready"
    r"|operation|\brun|carried|in[- ]service|occup|commission|guaranteed|acceptance|done|deliver"
    r"|energi[sz]|tak\w+[- ]over|to traffic|\W by the following date",
    re.I,
)


@dataclass(frozen=True, slots=True)
class DurationCandidate:
    index: int  # of its statement
    start: int
    end: int
    months: float | None  # None for a date with no start in this document
    ends: date | None = None
    replaces: float | None = None  # the old figure in "changed from 18 months to 24 months"
    is_span: bool = False  # "1 March 2027 to 31 August 2028"


def months_between(start: date, end: date) -> float:
    return ((end - start).days + 1) * MONTHS_IN["day"]


def candidates(document: Document) -> tuple[list[DurationCandidate], Cited[date] | None]:
    """The candidates in reading order, and the day on which the document says that work starts."""
    day_first = puts_day_first(it.text for it in document.statements)
    dated = [dates(it.text, day_first) for it in document.statements]
    start = _start(document, dated)
    found = []
    for index, statement in enumerate(document.statements):
        if statement.text.endswith("?"):  # a bidder asks, and has yet to be answered
            continue
        own = [*_lengths(index, statement), *_ends(document, index, dated[index], start)]
        found += _without_replaced(sorted(own, key=lambda it: it.start), statement)
    return [it for it in found if it.months is None or SHORTEST <= it.months <= LONGEST], start


def label(document: Document, index: int) -> str:
    """What a form or a list puts before a bare value, as "Time allowed:" before "18 months"."""
    statement = document.statements[index]
    is_bare = len(statement.text) < 90 and statement.form is not Form.ROW
    above = document.statements[max(0, index - 2) : index] if is_bare else ()
    # A form's colon may stand in a column of its own.
    before = next((it.text for it in reversed(above) if len(it.text) > 2), "")
    is_label = len(before) < _LABEL and not before.endswith(".") and not _VALUE.search(before)
    return before if before and is_label else "".join(statement.stems[-1:])


def _lengths(index: int, statement: Statement) -> Iterator[DurationCandidate]:
    found = _filled_in(statement.text)
    found += (Length(*it.span(), MONTHS_IN["year"]) for it in _BASE_YEAR.finditer(statement.text))
    yield from (DurationCandidate(index, it.start, it.end, it.months) for it in found)
    for header, cell in () if found else statement.cells:
        # The unit may stand in the column's header alone.
        at = statement.text.rfind(cell)
        for it in lengths(f"{header}: {cell}") if cell[:1].isdigit() and at >= 0 else ():
            yield DurationCandidate(index, at, at + len(cell), it.months)


def _filled_in(text: str) -> list[Length]:
    """The lengths, read past what is left of a form's blanks: "« Ninety » ( « 90 » ) days"."""
    spaced = text.translate(_IN_A_BLANK)
    spare = {it.start() for it in _SPARE_SPACE.finditer(spaced)}
    if not spare:
        return lengths(spaced)
    kept = [at for at in range(len(text)) if at not in spare]
    found = lengths("".join(spaced[at] for at in kept))
    return [Length(kept[it.start], kept[it.end - 1] + 1, it.months) for it in found]


def _ends(
    document: Document, index: int, dated: list[Dated], start: Cited[date] | None
) -> Iterator[DurationCandidate]:
    text = document.statements[index].text
    if not dated or not _ENDS_SOMETHING.search(f"{label(document, index)} {text}"):
        return
    for previous, it in zip((None, *dated), dated, strict=False):
        if previous and not _SWAPS.search(text) and _UNTIL.fullmatch(text, previous.end, it.start):
            months = months_between(previous.day, it.day)
            yield DurationCandidate(index, previous.start, it.end, months, it.day, is_span=True)
        elif _STARTS.search(_before(document, index, it)) or _UNTIL.match(text, it.end, it.end + 1):
            continue
        elif start and start.value < it.day:
            yield DurationCandidate(
                index, it.start, it.end, months_between(start.value, it.day), it.day
            )
        elif not start:
            yield DurationCandidate(index, it.start, it.end, None, it.day)


def _without_replaced(
    found: list[DurationCandidate], statement: Statement
) -> list[DurationCandidate]:
    text = statement.text
    old = [cell for header, cell in statement.cells if OLD_COLUMN.match(header)]
    kept: list[DurationCandidate] = []
    for it in found:
        if kept and it.start < kept[-1].end:  # a span takes in the date that it starts with
            kept[-1] = it
        elif kept and _INSTEAD.fullmatch(text, kept[-1].end, it.start):
            kept[-1] = replace(kept[-1], replaces=it.months)
        elif kept and (
            any(text[kept[-1].start : kept[-1].end] in cell for cell in old)
            or (_SWAPS.search(text) and _GIVES_WAY.fullmatch(text, kept[-1].end, it.start))
        ):
            kept[-1] = replace(it, replaces=kept[-1].months)
        else:
            kept.append(it)
    return kept


def _start(document: Document, dated: list[list[Dated]]) -> Cited[date] | None:
    """The day that work is to start, or else that of the agreement, or of the award."""
    places = [(index, it) for index, found in enumerate(dated) for it in found]

    def is_agreement(index: int, it: Dated) -> bool:
        text = document.statements[index].text
        before = _before(document, index, it)
        made = _MADE.search(before)
        is_preamble = _PREAMBLE.search(text) and not re.search("complet|terminat|expir", before)
        names_itself = re.search("agreement|contract", text, re.I)
        if index >= _COVER:
            return bool(made and is_preamble and names_itself)
        # The standards and letters that a first page cites are dated too.
        return bool(is_preamble or (made and (names_itself or not _CITES.search(before))))

    def is_start(index: int, it: Dated) -> bool:
        """Insurance and price lists begin on a day too."""
        before = _before(document, index, it)
        is_near = not agreed or -_LEAD // 4 <= (it.day - agreed[1].day).days <= _LEAD
        is_called = _CALLED_START.match(document.statements[index].text, it.end)
        is_said = _STARTS.search(before) and _OF_THE_JOB.search(before)
        return bool(is_near and (is_called or is_said))

    agreed = next((place for place in places if is_agreement(*place)), None)
    awards = (place for place in places if _AWARDED.search(_before(document, *place)))
    first = next((place for place in places if is_start(*place)), agreed) or next(awards, None)
    if not first:
        return None
    index, it = first
    return Cited(it.day, document.statements[index].text[it.start : it.end], cite(document, index))


def _before(document: Document, index: int, it: Dated) -> str:
    return f"{label(document, index)} {document.statements[index].text[: it.start]}"[-120:]
