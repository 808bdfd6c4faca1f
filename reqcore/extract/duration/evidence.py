"""What the words around a length of time say that it is the time for, as named features."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from reqcore.extract.duration.candidates import DurationCandidate, label
from reqcore.language.dates import dates
from reqcore.language.lengths import lengths
from reqcore.language.words import MODAL
from reqcore.model.documents import Document, Form, Statement


def _patterns(words: Mapping[str, str], shape: str) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(shape.format(each), re.I) for name, each in words.items()}


_JOB = r"(?:contract|agreement|works?|project|services|construction|performance|order|subcontract)"
# Where two match at one place, the earlier counts: "warranty period" is no "period".
_TOPICS = {
    "warranty": r"warrant\w*(?! that)|guarantee (?:period|of)|guaranteed (?:for|against)|defect\w*"
    r"|dlp"
    r"|correction period|rectification|design life|service life",
    "validity": r"valid\w*|irrevocable|remain (?:open|firm)|bonds?|securit(?:y|ies)|insur\w+"
    r"|confiden\w+|surviv\w+|lease|completed operations|bank guarantee|acceptance period"
    r"|letter of credit",
    "upkeep": r"maintenance|maintain\w*|o ?& ?m|amc|establishment|storage|stored?|cur(?:e|ing)",
    "option": r"option\w*|renew\w*|additional|further|successive",
    "extension": r"exten(?:sion|d)\w*(?! to\b| from\b)|delay\w*|suspen\w+|force majeure|late\b",
    "default": r"terminat\w+(?! on\b)|default\w*|fail\w*|breach\w*|debar\w*|abandon\w*|liquidated",
    "payment": r"pay\w*|paid|invoice\w*|retention|retainage|refund\w*|releas\w+|interest|advance"
    r"|price\w*|escalat\w+",
    "paperwork": r"submi\w+|notif\w+|furnish\w*|reports?|records?|retain\w*|claims?|review\w*"
    r"|certif\w+|drawings?|manuals?|audit\w*|request\w*|training|meeting|update\w*",
    "experience": r"experience\w*|ha(?:ve|s) (?:\w+ly )?completed|similar|age|turnover|eligib\w+"
    r"|previous|past|preceding",
    "part": r"milestones?|(?:phase|stage|section|area|portion|part|zone|building|task) (?:\w"
    r"|[ivx]+)"
    r"|punch\w*|snag\w*|interim|intermediate|sectional|key date|mobili[sz]\w+|design(?! ?[-/,]"
    r"| and)"
    r"|remaining|outstanding|corrective|repairs?|closures?|shutdown|outage",
    "final": r"final(?:ly)? (?:complet|accept|payment)\w*|total performance",
    "job time": rf"{_JOB} (?:times?|period|duration|length)|time (?:for|of|to) complet\w+"
    r"|(?:time|period|days) (?:allowed|allotted|limit)|(?:completion|execution|delivery|build)"
    r" (?:period|time|schedule)|(?:period|duration|time|length) (?:of|for) (?:the |this )?"
    rf"(?:{_JOB}|completion|execution)|duration|time ?(?:scale|frame|line)",
    "term": rf"(?:initial|base|basic|primary|operating|service|concession|{_JOB}) term"
    rf"|(?:initial|base|service|concession) (?:period|year)|(?-i:Term)|term of (?:the "
    rf"|this )?{_JOB}"
    r"|(?:for|have) an? (?:\w+ )?term|(?:remain|continue|be)s? (?:in (?:full )?(?:force|effect)"
    r"|effective)",
    "completion date": r"(?:completion|performance|operation)(?: guaranteed)? (?:date|deadline)"
    r"|date (?:for|of) (?:\w+ )?completion",
    "handover": r"(?:substantial|practical|mechanical|physical)(?:ly)? (?:complet|perform)\w*"
    r"|commercial operation|tak(?:ing|en)[- ]over|hand(?:ed|ing)? ?over|ready[- ]for|occupancy"
    r"|(?:provisional|interim) acceptance|open to traffic",
    "completing": r"complet(?:e[sd]?|ing|ion)|finish\w*|done|accomplished|carried out|performed",
    "whole": r"(?:whole|entire|all)(?: of)?(?: the)? (?:works?|project|scope|contract|services)"
    r"|overall|in all respects|total",
    "starting": r"commenc\w+|begin\w*|start\w*|proceed",
}
_TOPIC = re.compile(
    "|".join(rf"\b(?P<t{at}>{words})\b" for at, words in enumerate(_TOPICS.values())), re.I
)
_LEADS = _patterns(
    {
        "within": r"within(?: a (?:\w+ )?(?:period|time) of)?|inside|in",
        "by": r"(?:not?|or) later than|on or before|not? more than|not (?:to )?exceed|by|until",
        "is": rf"is|are|be|means?|[:|=–-]|{MODAL} have|has|allow\w*",
        "for": r"for|over|(?:period|term|total|duration) of",
        "at least": r"at least|(?:minimum|less than)(?: of)?|under|below|with",
        "more than": r"(?<!not )(?<!no )(?:more than|greater than|exceed\w*)|exceeding|excess of"
        r"|beyond|up ?to|longer than",
        "each": r"every|each|any|per|first|last|next|past|preceding|such|said",
        "extended by": r"(?:extend|increas|reduc)\w* (?:by|for)|extension of|additional|plus"
        r"|further",
        "after": r"after|following|than",
    },
    r"(?:(?<![a-z])(?:{}))(?: the| an?| about| approximately)?[ \"“_\[(]*$",
)
_SINCE = r"(?:after|from|of|following|on|with|upon)\b(?:(?!complet|later|earlier)[^,;.]){0,60}?\b"
_TAILS = _patterns(
    {
        "from the start": rf"[^;.]{{0,40}}?\b{_SINCE}(?:proceed|ntp|commenc|start|award|possession"
        r"|access|(?:letter|date) of (?:accept|intent)|lo[ai]\b|(?:work|purchase) order|signing"
        r"|execution of|effective date|(?:contract|appointed) date|financial close"
        r"|date of (?:this|the) (?:contract|agreement)|hand\w* over (?:of )?(?:the )?site)",
        "from the end": rf"\W*{_SINCE}(?:complet|expir|terminat|final|taking|commission|substantial"
        r"|(?<!letter of )(?<!date of )acceptance|end of)",
        "from a paper": rf"\W*{_SINCE}(?:receipt|receiv|request|notif|submi|invoice|demand|such"
        r"|opening|occurr|written notice)(?![^,;.]{0,30}(?:proceed|commence|award|order))",
        "before": r"\W*(?:before|prior|in advance|ahead|preceding)",
        "or more": r"\W*or (?:more|less|longer|greater)",
        "of something": r"['’]? ?(?:of )?(?:\w+ ){0,2}(?:experience|age|old|notice|warrant|guarant"
        r"|strength|look|maint|storm|option|exten|operation|o ?& ?m)",
        "ends the value": r"[\"”)]?(?:\.?$| \|)",
    },
    "(?:{})",
)
_THE_JOB = (
    r"(?:all(?: of)?(?: the)?|its|(?:the )?whole of the|the|this|each|entire)"
    rf"(?: (?!{_TOPICS['part']})[\w-]+){{0,5}}? "
    r"(?:works?|project|contract|job|scope|services|facilit(?:y|ies)|plant|agreement|order)\b"
    r"(?! (?:sched|doc|plan|draw|rec|site|off|price|sum|manual|man))"
)
_FILLER = (
    r"(?:[\W\d]|\b(?:is|are|be|shall|will|must|means?|of|for|the|an?|this|that|whole|entire|works?"
    r"|project|contract|agreement|date|day|period|total|hereby|now|to|by|on|or|not?|later|than"
    r"|which|set|fixed|before|within|about|execution|completion|complet\w+|carrying|out|revised"
    r"|changed)\b){0,60}$"
)
# Shapes of a whole sentence, where the topics are only its words.
_SHAPES = _patterns(
    {
        "gives the job's time": rf"(?:{_TOPICS['job time']}|{_TOPICS['completion date']}){_FILLER}",
        "gives the term": rf"(?:{_TOPICS['term']}){_FILLER}|^(?:the |this )(?:\w+ )?(?:agreement"
        r"|contract|term)\b.*\b(?:continue|remain|expire|end|terminate|run|awarded|is for)s?\b",
        "completes the job": rf"(?:(?<!have )complet\w+|finish|perform|execute|deliver|provide"
        rf"|bring"
        rf"|hand over)(?: of)? (?:{_THE_JOB}|work\b|it\b)|(?:{_THE_JOB}|^work)[^;]{{0,90}}?"
        rf" (?:{MODAL}|is to|are to)(?: [\w,]+){{0,9}}? (?:be|stand) (?:\w+ )?(?:complete|finished"
        r"|done|ready|executed|carried|performed|provided|commissioned|handed)",
        "reaches handover": r"(?:achiev|attain|reach|brought|bring)\w*[^;]{0,40}?(?:completion"
        rf"|{_TOPICS['handover']})|(?:completion|{_TOPICS['handover']})[^;]{{0,40}}?"
        r"(?:achieved|attained|reached|occur|accomplished|take place)",
        "completes a part": rf"^(?:the |all |any )?(?!{_JOB}|entire|whole|complete|contractor)"
        rf"(?:[\w/-]+ ){{1,6}}(?:{MODAL}|is to|are to) be (?:\w+ )?(?:complete|finished|ready)",
        "supposed": r"\b(?:if|in the event|in case|where|when|should|unless(?! \w* ?termin))\b",
        "illustration": r"\b(?:example|e\.g|say|illustrat\w+|assum\w+|sample|insert|based on)\b",
        "request": r"\b(?:question|query|requests?(?:ed)? (?:you|that|to)|please|kindly|can)\b",
    },
    "(?:{})",
)
_ALLOWED = re.compile(
    r"[^;]{0,140}?\b(?:are|is) (?:allowed|allotted)|[- ](?:contract|base|term)\b"
    r"|[^;.]{0,90}?\b(?:to|in which to|for) (?:[\w,]+ ){0,4}?(?:complet|finish|deliver|carry out)",
    re.I,
)
_BREAK = re.compile(r";|\bprovided\b|, (?:but|except)\b", re.I)
# Provisos that drafters hang on every time for completion, and that say nothing of what it is.
_ASIDE = re.compile(
    r"\(?\b(?:subject (?:only )?to|unless(?: \w+)? (?:terminat|extend|renew)|except as"
    r"|notwithstanding"
    r"|as (?:such \w+|it|the same|they) may be|as (?:may be )?(?:extended|adjusted|amended)"
    r"|(?:in accordance with|pursuant to) (?:the )?(?:section|article|clause|terms))[^,)]*[,)]?"
    r"|\((?:the|each) [\"“](?![^)]*(?:term|complet))[^)]*\)",
    re.I,
)
_SIZES = (1.5, 2.5, 3.5, 7, 50, 100)  # months; 30, 60 and 90 days are mostly a notice's
LONG = "long document"
_LONG = 400  # statements
_REACH, _NEAR = 220, 110  # characters
_OF_THE_JOB = {"job time", "term", "completion date", "handover", "completing"}


class _Seen(NamedTuple):
    document: Document
    statement: Statement
    candidate: DurationCandidate
    before: str
    own: str
    topics: list[str]


_FACTS: dict[str, Callable[[_Seen], object]] = {
    "names the job": lambda it: _OF_THE_JOB.intersection(it.topics),
    "names only the job": lambda it: (
        _OF_THE_JOB.intersection(it.topics) and {*_OF_THE_JOB, "whole", "starting"} >= {*it.topics}
    ),
    "allowed": lambda it: _ALLOWED.match(it.statement.text, it.candidate.end),
    "far from the job's name": lambda it: (
        _OF_THE_JOB.isdisjoint(_topics(it.before[-_NEAR:])) and len(it.before) > _NEAR
    ),
    "one year": lambda it: it.candidate.months == 12 and "year" in it.own.lower(),
    LONG: lambda it: len(it.document.statements) > _LONG,  # it has many other times
    "second in its sentence": lambda it: len(lengths(it.before)) + len(dates(it.before, True)),
    "row": lambda it: it.statement.form is Form.ROW,
    "date": lambda it: it.candidate.ends and not it.candidate.is_span,
    "span of dates": lambda it: it.candidate.is_span,
    "replaces a figure": lambda it: it.candidate.replaces,
    "hyphenated": lambda it: re.search(r"-(?:day|week|month|year)$", it.own, re.I),
    "long sentence": lambda it: len(it.statement.text) > 2 * _REACH,
}
_PLACES = ("nearest", "before", "after", "under")
FEATURES = (
    *(f"{place}: {topic}" for place in _PLACES for topic in _TOPICS),
    *(f"lead: {name}" for name in _LEADS),
    *(f"tail: {name}" for name in _TAILS),
    *(f"size: {size}" for size in range(len(_SIZES) + 1)),
    *_SHAPES,
    *_FACTS,
)
# With a few hundred right examples, a free fit gives some cues the wrong sign by accident.
SPEAK_FOR = {
    *(f"{place}: {topic}" for place in _PLACES for topic in (*_OF_THE_JOB, "whole")),
    *(f"lead: {name}" for name in ("within", "by", "is", "for")),
    *("tail: from the start", "tail: ends the value", "size: 4", "size: 5", "size: 6"),
    *("gives the job's time", "gives the term", "completes the job", "reaches handover"),
    *("names the job", "names only the job", "allowed", "span of dates", "replaces a figure"),
    *("date", "after: option", "after: starting", "under: starting"),
}


def features(document: Document, candidate: DurationCandidate) -> set[str]:
    return set(_features(document, candidate))


def _features(document: Document, candidate: DurationCandidate) -> Iterator[str]:
    statement = document.statements[candidate.index]
    text, above = statement.text, label(document, candidate.index)
    before = _without_asides(_BREAK.split(text[: candidate.start])[-1])[-_REACH:]
    after = _without_asides(_BREAK.split(text[candidate.end :])[0] + ",")[: _REACH // 2]
    after = after.removesuffix(",")
    own = text[candidate.start : candidate.end]
    column = " ".join(header for header, cell in statement.cells if own in cell)
    if len(before) < 30 and (above or column):  # a bare value is about what its label says
        before = f"{above} {column}: {before}"
    topics = _topics(f"{before} {own}")
    yield from (f"nearest: {topic}" for topic in topics[-1:])
    yield from (f"before: {topic}" for topic in topics)
    yield from (f"after: {topic}" for topic in _topics(after))
    titles = " | ".join((above, column, *statement.headings[-1:]))
    yield from (f"under: {topic}" for topic in _topics(titles))
    yield from (f"lead: {name}" for name, it in _LEADS.items() if it.search(before[-40:]))
    yield from (f"tail: {name}" for name, it in _TAILS.items() if it.match(after))
    yield from (name for name, it in _SHAPES.items() if it.search(before))
    if candidate.months:
        yield f"size: {bisect(_SIZES, candidate.months)}"
    seen = _Seen(document, statement, candidate, before, own, topics or _topics(after)[:1])
    yield from (name for name, holds in _FACTS.items() if holds(seen))


def _without_asides(text: str) -> str:
    """One that runs on to the figure is no aside: the figure is a part of it."""
    return _ASIDE.sub(lambda it: "" if it[0].endswith((",", ")")) else it[0], text).lstrip(", ")


def _topics(text: str) -> list[str]:
    names = list(_TOPICS)
    return [names[int(str(it.lastgroup)[1:])] for it in _TOPIC.finditer(text)]
