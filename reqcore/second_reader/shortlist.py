"""The few statements that the second reader is shown, out of a whole bid."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from reqcore.catalogue.types import TYPES
from reqcore.language.frequency import mentions
from reqcore.language.patterns import Cued
from reqcore.language.words import IMPERATIVE, MODAL
from reqcore.model.documents import Citation, Document, Form, Place, Statement, cite
from reqcore.model.duties import Deliverable, Extraction, Finding, Kind
from reqcore.register.anchors import wording
from reqcore.register.rulings import is_in_remit
from reqcore.register.testimony import belief_of, best_first
from reqcore.text import clean, shorten

SHARE = 0.145  # of the text, headings and lead-ins included
ALWAYS_ALLOWED = 3_000  # characters; a short addendum may be nothing but duties
MOST_CHARACTERS = 300_000
_TEXT, _STEM, _BEFORE, _HEADING = 700, 200, 70, 50  # characters of each
_FIRST_FEW = 3
_WORTH_A_LOOK = 0.1

_REPORTING = re.compile(
    r"\b(?:report\w*|log(?:s|ged|books?)?|record\w*|register|schedules?|programm?e?s?|minutes"
    r"|photo\w*|invoic\w+|bill(?:s|ed|ing)?|payrolls?|diar(?:y|ies)|look[- ]?aheads?|updat\w+"
    r"|forecasts?|returns?|statements?|summar(?:y|ies)|submi\w+|meetings?|requisitions?"
    r"|applications? for payment|pay(?:ment)? (?:applications?|requests?|estimates?))\b",
    re.I,
)
_LOOSE_PERIOD = Cued(
    "periodic|regular|date|current",
    r"\b(?:periodic\w*|regular(?:ly)?|up[- ]to[- ]date|kept current)\b",
)
_USUAL_NAME = re.compile(
    "|".join(re.escape(name.lower()) for it in TYPES.values() if it.checked for name in it.names)
)
_KEPT = (
    r"\b(?:reports?|logs?|records?|registers?|minutes|photographs|invoices?|diar(?:y|ies)"
    r"|(?:updated|revised) (?:\w+ )?(?:schedule|programme)|payment requests?)\b"
)
_HANDLING = r"\b(?:submit|furnish|provid|prepar|deliver|keep|kept|maintain|issu|distribut)"
_KEEPING = re.compile(
    rf"{_HANDLING}[^.;]{{0,80}}{_KEPT}|{_KEPT}[^.;]{{0,60}} (?:be|is|are) {_HANDLING}"
    rf"|(?:^|\b{MODAL} )(?:log|record|report|document) ",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A statement, and all of its surroundings that is sent with it."""

    citation: Citation
    text: str
    heading: str
    stem: str  # that introduces its list or table
    before: str  # the start of the statement before it
    subject: str  # keeps related statements in one request


def shortlist(
    documents: Sequence[Document],
    extractions: Mapping[str, Extraction],
    rows: Sequence[Deliverable],
    is_open: Callable[[Citation], bool],
) -> list[Excerpt]:
    """In reading order. When there is no room for all, the likeliest to move the price get it."""
    by_hash = {it.hash: it for it in documents}
    size = sum(map(characters, documents))
    room = min(MOST_CHARACTERS, max(ALWAYS_ALLOWED, SHARE * size))
    chosen: dict[Place, Excerpt] = {}
    said = set()
    for (digest, index), type_id in _candidates(documents, extractions, rows):
        if digest not in by_hash or (digest, index) in chosen:
            continue
        excerpt = _excerpt(by_hash[digest], index, type_id)
        words = wording(excerpt.text), excerpt.stem, excerpt.heading
        cost = _cost(excerpt, chosen.get((digest, index - 1)))
        if cost <= room and words not in said and is_open(excerpt.citation):
            room -= cost
            chosen[digest, index] = excerpt
            said.add(words)
    position = {digest: at for at, digest in enumerate(by_hash)}
    return [chosen[it] for it in sorted(chosen, key=lambda it: (position[it[0]], it[1]))]


def characters(document: Document) -> int:
    return sum(len(it.text) for it in document.statements)


def surroundings(excerpt: Excerpt, previous: Excerpt | None) -> dict[str, str]:
    """What the excerpt that is shown just before it has not said already."""
    digest, index = excerpt.citation.statement
    follows = previous and previous.citation.statement == (digest, index - 1)
    known = (previous.stem, shorten(previous.text, _STEM)) if follows and previous else ()
    given = {
        "heading": "" if previous and previous.heading == excerpt.heading else excerpt.heading,
        "list": "" if excerpt.stem in known else excerpt.stem,
        "before": "" if follows else excerpt.before,
    }
    return {key: text for key, text in given.items() if text}


def _cost(excerpt: Excerpt, previous: Excerpt | None) -> int:
    return len(excerpt.text) + sum(map(len, surroundings(excerpt, previous).values()))


def _excerpt(document: Document, index: int, type_id: str) -> Excerpt:
    statement = document.statements[index]
    titles = dict.fromkeys(filter(None, (statement.section, *statement.headings[-2:])))
    stem = statement.stems[-1] if statement.stems else ""
    previous = document.statements[index - 1] if index else None
    tells = previous and previous.form is not Form.HEADING and not stem
    type = TYPES.get(type_id)
    return Excerpt(
        citation=cite(document, index),
        text=shorten(_with_headers(statement), _TEXT),
        heading=" > ".join(shorten(it, _HEADING) for it in titles),
        stem=shorten(stem, _STEM),
        before=shorten(previous.text, _BEFORE) if previous and tells else "",
        subject=(type.subject or TYPES[type.goes_with or type.id].subject or type.id)
        if type
        else "",
    )


def _with_headers(statement: Statement) -> str:
    cells = [f"{header}: {text}" if header else text for header, text in statement.cells if text]
    return clean(" | ".join(cells)) or statement.text


def _candidates(
    documents: Sequence[Document],
    extractions: Mapping[str, Extraction],
    rows: Sequence[Deliverable],
) -> Iterator[tuple[Place, str]]:
    """Statements in order of their claim to a place, each with the type that it seems to have."""
    ranked = [(row, best_first(row)) for row in rows if is_in_remit(row)]
    costly = [it for row, it in ranked if TYPES[row.type].checked or row.frequency.value.per_year]
    read = [extractions[it.hash] for it in documents]
    evidence = sorted((it for of in read for it in of.evidence), key=lambda it: -it.confidence)
    worded = _by_words(documents)

    def placed(findings: Iterable[Finding]) -> Iterator[tuple[Place, str]]:
        return ((it.citation.statement, it.type) for it in findings)

    yield from placed(it for findings in costly for it in findings[:_FIRST_FEW])
    yield from placed(it for _, findings in ranked for it in findings[:1])
    yield from placed(evidence)
    periods = (period.frequency.citation for of in read for period in of.periods)
    yield from ((it.statement, "") for it in periods if it)
    yield from ((it, "") for it in worded["period"])
    yield from placed(it for _, findings in ranked for it in findings)
    yield from placed(it for of in read for it in of.possible if it.kind is Kind.REPORT)
    yield from ((it, "") for it in (*worded["usual"], *worded["keeping"]))
    yield from placed(it for of in read for it in (*of.findings, *of.possible) if _may_report(it))


def _may_report(finding: Finding) -> bool:
    """Whether what was taken for a submittal or a notice could well be a report."""
    chances = (chance for it, chance in belief_of(finding).types if TYPES[it].kind is Kind.REPORT)
    return sum(chances) >= _WORTH_A_LOOK


def _by_words(documents: Sequence[Document]) -> dict[str, list[Place]]:
    """Statements that look like duties whatever the classifier made of them, shortest first."""
    found: dict[str, list[tuple[int, Place]]] = defaultdict(list)
    for document in documents:
        for index, statement in enumerate(document.statements):
            if sign := _sign(statement):
                found[sign].append((len(statement.text), (document.hash, index)))
    return defaultdict(list, {sign: [at for _, at in sorted(it)] for sign, it in found.items()})


def _sign(statement: Statement) -> str:
    text, stem = statement.text, "".join(statement.stems[-1:])
    if not _REPORTING.search(text):
        return "keeping" if IMPERATIVE.match(text) and mentions(text) else ""
    if mentions(text) or _LOOSE_PERIOD.search(text) or (mentions(stem) and _REPORTING.search(stem)):
        return "period"
    if statement.form is Form.HEADING:  # with a period, it may be an entry in a list of reports
        return ""
    return (
        "usual" if _USUAL_NAME.search(text.lower()) else "keeping" if _KEEPING.search(text) else ""
    )
