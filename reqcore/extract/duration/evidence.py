"""What the words around a length of time say that it is the time for, as named features."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from reqcore.extract.duration.candidates import DurationCandidate, label
from reqcore.extract.duration.context import Context
from reqcore.language.dates import dates
from reqcore.language.lengths import lengths
from reqcore.language.words import MODAL
from reqcore.model.documents import Document, Form, Statement


def _patterns(words: Mapping[str, str], shape: str) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(shape.format(each), re.I) for name, each in words.items()}


_JOB = (
    r"(?:contract|agreement|works?|project|services|construction|performance|order|subcontract"
    r"|job|assignment|implementation)"
)
# Where two match at one place, the earlier counts: "warranty period" is no "period".
_TOPICS = {
    "warranty": r"warrant\w*(?! that)|guarantee (?:period|of|ends|expires)"
    r"|guarantee (?:all|the) work|guaranteed (?:for|against)|defect\w*|dlp|correction period"
    r"|rectification|design life|service life",
    "validity": r"(?<!contract shall be )(?<!contract is )(?<!contract will be )valid\w*"
    r"|irrevocable|remain (?:open|firm)|bonds?|securit(?:y|ies)|insur\w+"
    r"|confiden\w+|surviv\w+|lease|completed operations|bank guarantee|acceptance period"
    r"|letter of credit|pact|disclosure|licen[cs]e|permits?|wages?",
    "upkeep": r"maintenance(?! contractor)|maintain\w*|o ?& ?m|amc|establishment|storage|stored?"
    r"|cur(?:e|ing)",
    "option": r"option\w*|renew\w*|additional|further(?! agree| covenant)|successive"
    r"|consecutive (?:period|term)s|^thereafter|(?<![\w,] )and for"
    r"|(?:shall|will) (?:then|thereafter)"
    r"|^(?:after|following|upon|at|on) the (?:end|expir\w+|initial)",
    "extension": r"exten(?:sion|d)\w*(?! to\b| from\b)|delay\w*|suspen\w+|force majeure|late\b",
    "default": r"(?<!shall )(?<!will )(?<!and )terminat\w+(?! on\b)|default\w*|fail\w*|breach\w*"
    r"|debar\w*|abandon\w*|liquidated",
    "payment": r"pay\w*|paid|invoice\w*|retention|retainage|refund\w*|releas\w+|interest|advance"
    r"|price\w*|escalat\w+|fees?|bonus\w*|incentives?",
    "paperwork": r"submi\w+|notif\w++(?! of award)|reports?|records?|retain(?:ed)?|claims?"
    r"|review\w*|certif\w+|drawings?|manuals?|audit\w*|requests?|training|meeting|update\w*",
    "experience": r"experience\w*|ha(?:ve|s) (?:\w+ly )?completed|similar|age|turnover(?! date)"
    r"|eligib\w+|previous|past|preceding",
    "part": r"milestone(?! dates| schedule)"
    r"|(?:phase|stage|section|area|portion|part|zone|building|task|unit) (?:\w"
    r"|[ivx]+)|punch\w*|snag\w*|interim(?! acc)|intermediate|sectional|key date|mobili[sz]\w+"
    r"|design(?! ?[-/,]| and)|remaining|outstanding|corrective|repairs?|closures?|shutdown|outage"
    r"|preconstruction|^[a-z]+ (?:no\. )?\d\d?(?= shall)|(?:half|thirds?|quarters?|fourths?"
    r"|eighths?|per ?cent) of",
    "final": r"final(?:ly)?\W+(?:complet|accept|payment)\w*|total performance|(?:long[- ]?stop"
    r"|outside|sunset) date",
    "job time": rf"{_JOB} (?:times?|period|duration|length)|time (?:for|of|to) complet\w+"
    r"|(?:time|period|days) (?:allowed|allotted|limit)|(?-i:P[Oo]P)|number of (?:\w+ )?days"
    r"|(?:completion|execution|delivery|build) (?:period|time|schedule)|(?:period|duration|time"
    rf"|length) (?:of|for) (?:the |this )?(?:{_JOB}|completion|execution)|duration"
    r"|allot(?:s|ted)|(?:construction|project) schedule(?= of)|time ?(?:scale|frame|line|schedule)",
    "term": rf"(?:initial|base|basic|primary|operating|service|concession|{_JOB}) term"
    r"|(?:initial|base|service|concession|ordering) (?:period|year)|expir\w+ date"
    r"|^the term(?! [\"“]| of)|(?<!long.)(?<!short.)(?-i:Term"
    rf"|TERM)|term of (?:the |this )?{_JOB}|(?:for|have) an? (?:\w+ )?term"
    r"|(?:remain|continue|be)s? (?:in (?:full )?(?:force|effect)|effective)",
    "completion date": r"(?:completion|performance|operation|commissioning"
    r"|acceptance|in[- ]service)(?: guaranteed)? (?:date|deadline)"
    r"|date (?:for|of) (?:\w+ )?completion|by the following date",
    "handover": r"(?:substantial|practical|mechanical|physical)(?:ly)? (?:complet|perform)\w*"
    r"|commercial operation|tak(?:ing|en)[- ]over|hand(?:ed|ing)? ?over|ready[- ]for|occupancy"
    r"|(?:provisional|interim) acceptance|open(?:ed)? to traffic|in(?:to)?[- ]service"
    r"|commissioned|operational",
    "completing": r"complet(?:e[sd]?|ing|ion)|finish\w*|done|accomplished|carried out|executed",
    "whole": r"(?:whole|entire|all)(?: of)?(?: the)? (?:works?|project|scope|contract|services"
    r"|phases)|overall|in all respects|total|name of (?:the )?work"
    r"|testing,? (?:and|&) (?:pre-)?commissioning",
    "starting": r"commenc\w+|begin\w*|start\w*|proceed",
}
_TOPIC = re.compile(
    r"\b(?=\w)(?:{})\b".format(
        "|".join(f"(?P<t{at}>{words})" for at, words in enumerate(_TOPICS.values()))
    ),
    re.I,
)
_LEADS = _patterns(
    {
        "is": rf"is|are|be|means?|[:|=–-]|{MODAL} have|has|allow\w*",
        "at least": r"at least|(?:minimum|less than)(?: of)?|under|below|with",
        "more than": r"(?<!not )(?<!no )(?:more than|greater than|exceed\w*)|exceeding|excess of"
        r"|beyond|up ?to|(?<!not )(?<!no )longer than",
        "each": r"every|each|any|per|first|the last|next|past|preceding|such|said",
        "extended by": r"(?:extend|increas|reduc)\w* (?:by|for)|extension of|additional|plus"
        r"|further",
    },
    r"(?:(?<![a-z])(?:{}))(?: the| an?| about| approximately)?[ \"“_\[(]*$",
)
_SINCE = (
    r"(?:after|from|of|following|on|with|upon)\b(?:(?!complet|(?:later|earlier)(?! of)"
    r"| to (?!proceed|commence|start))[^,;.]){0,60}?\b"
)
_TAILS = _patterns(
    {
        "from the start": rf"[^;.]{{0,40}}?\b{_SINCE}(?:proceed|ntp|commenc|award|possession"
        r"|access|(?:letter|date) of (?:accept|intent)|lo[ai]\b|(?:work|purchase) order|signing"
        r"|start(?!-?up)|date hereof|signature|release|site hand|(?:com\w+|entry) into force"
        r"|advance payment|execution of|effective date|(?:contract|appointed) date|(?:financi"
        r"|commerci)al close|date of (?:this|the) (?:contract|agreement)"
        r"|hand\w* over (?:of )?(?:the )?site)",
        "from the end": rf"\W*{_SINCE}(?:complet|expir|terminat|final|taking|commission|substantial"
        r"|(?<! of )acceptance|end of|occupancy|guaranteed|last)",
        "before": r"\W*(?:before|prior|in advance|ahead|preceding)",
        "or more": r"\W*or (?:more|less|longer|greater)",
        "of something": r"['’]? ?(?:of )?(?:(?!the|from|after)\w+ ){0,2}(?:experience|age|old"
        r"|notice(?! to proceed)|warrant|guarant|strength|look|maint|storm|option|exten|operation"
        r"|correct|o ?& ?m)",
        "ends the value": r"[\"”)]?(?: ?\((?:the )?[\"“][^)]*\))?(?:\.?$| \|)",
        "seasons": r"[^;.]{0,40}?(?:monsoon|rainy|holidays|sundays)",
        "with the upkeep": r"\W*(?:includ|inclusive)[^;.]{0,50}?(?:maintenance|o ?& ?m|defect"
        r"|option)|[^;.]{0,12}\(\d+ (?:day|month|year)",
    },
    "(?:{})",
)
_THE_JOB = (
    r"(?:all(?: of)?(?: the)?|its|(?:the )?whole of the|the|this|each"
    rf"|entire)(?: (?!{_TOPICS['part']})[\w-]+){{0,5}}? (?:works?|project|contract|job|scope"
    r"|services|facilit(?:y|ies)|plant|agreement|order|system)\b(?! (?:sched|doc|plan|draw|rec|site"
    r"|off|price|sum|manual|man))"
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
        r"|contract|term|appointment|engagement)\b.*\b(?:continue|remain|expire|end|terminate|run"
        r"|awarded|is for)s?\b",
        "completes the job": r"(?:(?<!have )complet\w+|finish|perform|execute|deliver|provide"
        r"|furnish|bring"
        rf"|build|construct|operate(?: and maintain)?|hand over)(?: of)? (?:{_THE_JOB}|work\b|it\b"
        rf"|the same)|(?:{_THE_JOB}|^work)[^;]{{0,90}}? (?:{MODAL}|is to"
        r"|are to)(?: [\w,]+){0,9}? (?:be|stand) (?:\w+ )?(?:complete|finished|done|ready|executed"
        r"|carried|performed|provided|commissioned|handed)",
        "reaches handover": r"(?:achiev|attain|reach|brought|bring)\w*[^;]{0,40}?(?:completion"
        rf"|{_TOPICS['handover']})|(?:completion|{_TOPICS['handover']})[^;]{{0,40}}?"
        r"(?:achieved|attained|reached|occur|accomplished|take place)",
        "completes a part": rf"^(?:the |all |any )?+(?!{_JOB}|entire|whole|complete|contractor)"
        rf"(?:[\w/-]+ ){{1,6}}(?:{MODAL}|is to|are to) be (?:\w+ )?(?:complete|finished|ready)",
        "lasts": rf"^(?:the |this )?(?:\w+ )?{_JOB}\b[^;]{{0,80}}?\b(?:takes?|lasts?|(?<!to )runs?"
        rf"|valid)\b",
        "lets the job": r"\b(?:appoint\w*|award\w*|invit\w+|seek\w*|enter into|engages|retains"
        r"|hire[sd])\b.{0,160}\b(?:for|with|an?)(?: [\w-]+){0,4} ?$",
        "before handover": r"(?:mechanical(?:ly)?|interim|partial)\W+complet(?!.*substantial)",
        "follows the works": r"^(?:after|on|upon|following|from) (?:the |\w+ )?(?:complet"
        r"|commission|accept|tak|hand)",
        "signs": r"(?:contract|agreement) (?:\w+ ){1,3}(?:signed|executed)|(?:sign|execute) the "
        r"(?:contract|agreement)",
        "opens a duty": r"^\W*(?:within|(?:not?|or) later than|at least|by|after|for)(?: the)? $",
        "defines a unit": r"\b(?:year|month|quarter)\W+(?:shall )?means?\b",
        "of a class of jobs": r"\b(?:for|on|to|in) (?:all |any )?(?:projects|contracts|orders)\b"
        r"|^(?:projects|contracts|task orders)\b|(?<!the )\bworks (?:with|having|of an?)\b",
        "permitted": r"^(?:\S+ ){1,6}(?:may(?! \d)|right to|entitled to)\b",
        "another agreement": r"^\W*(?:the )?(?!this|the|master|sub|service|operat|construction)"
        r"(?-i:[A-Z]\w+ ){1,3}(?-i:Agreement)\W+(?:has|means|shall|is|will)\b|^whereas\b",
        "supposed": r"\b(?:if|in the event|in case|where|when|should|unless(?! \w* ?termin))\b",
        "illustration": r"\b(?:example|e\.g|say|illustrat\w+|assum\w+|sample|insert|based on)\b",
        "request": r"\b(?:question|query|(?<!you are )requests?(?:ed)? (?:you|that|to)|please"
        r"|kindly|can)\b",
    },
    "(?:{})",
)
_ALLOWED = re.compile(
    r"[^;]{0,140}?\b(?:are|is) (?:allowed|allotted)|['’]?[- ](?:contract|agreement|base|term"
    r"|duration|(?:construction|project) (?:period|schedule))\b| (?:allowed|allotted)\b"
    r"|[^;.,]{0,60}?\b(?:to|in which to|for) (?:(?!an? |with )[\w,]+ ){0,4}?(?:complet|finish"
    r"|deliver|carry out|build)",
    re.I,
)
_BASE = re.compile(r"\W*(?:base|initial) (?:year|period|term)", re.I)
_BREAK = re.compile(
    r";|\bprovided(?=,| that| however| further| always)|, (?:but|except|and that)\b"
    rf"|\band (?=the (?:entire )?(?:works?|project) {MODAL})",
    re.I,
)
# Provisos that drafters hang on every time for completion, and that say nothing of what it is.
_ASIDE = re.compile(
    r"\(?\b(?:subject (?:only )?to|unless(?: \w+)? (?:terminat|ended|extend|renew)|except as"
    r"|if (?:awarded|[\w ]{0,20}(?:bid|tender|proposal) (?:is|be) accepted)"
    r"|notwithstanding|as (?:such \w+|it|the same|they) may be|as (?:may be )?(?:extended|adjusted"
    r"|amended)|(?:in accordance with|pursuant to) (?:the )?(?:section|article|clause"
    r"|terms))[^,)]*[,)]?|, (?:including|inclusive of|all(?=[^,]* included,))(?![^,]*(?:option"
    r"|maint|exten))[^,]*,|\((?:the|each) [\"“](?![^)]*(?:term|complet))[^)]*\)",
    re.I,
)
# Drafters' flourishes, and what is left of a form's blanks.
_FLOURISH = re.compile(
    r" here(?:of|in|under|to)\b| at (?:midnight|noon|the close of business|[\d:]+ ?[ap]\.?m\.?)"
    r"|[«»] ?",
    re.I,
)
_CALLED = re.compile(r"[^;.(]{0,90}\((?:[\w ,]{0,40} )?[\"“]([^\"”]+)[\"”]\)")
_DEFINES = re.compile(r"[\"“]?((?:[A-Z][\w-]+ )+[A-Z]\w+)[\"”]?:? (?:shall|means?|is|has)\b")
_ENDS_THE_TERM = re.compile(rf"\W*{_SINCE}(?:expir|terminat|end of|last)", re.I)
_COMPLETED = re.compile(
    r"\bcomplet(?:e|ion of) (?:the|all) (.+?) (?:within|by|in|not? later|on or)\b", re.I
)
# The words in which the job's time is given. Any other word hints at another thing's.
_PLAIN = re.compile(
    rf"{_JOB}|{MODAL}|(?:complet|finish|substantial|practical|mechanical|physical|achiev|attain"
    r"|reach|guarantee[ds]|schedul|intend|expect|anticipat|estimat|stipulat|allow|allot|execut"
    r"|perform|commenc|begin|start|continu|remain|expir|commission|operat|propos|requir|agree"
    r"|undertak|diligent|prosecut|carr|hand|tak|occur|mean|caus|end|run|last|receiv|includ"
    r"|provid|terminat|appoint|engag|target|follow)\w*|(?:time|period|duration|term|date|day|week"
    r"|month|year|deadline|limit|service|respect)s?|the|this|that|which|and|for|are|not|later|than"
    r"|before|within|from|after|until|with|its|has|have|all|whole|entire|total|overall|full|fully"
    r"|initial|base|primary|calendar|working|consecutive|notice|proceed|effective|effect|force"
    r"|ready|use|out|over|under|about|scope|facility|plant|commercial|provisional|acceptance"
    r"|number|exceed|hereby|contractor|bidder|design|builder|successful|falling|through|done|pop"
    r"|nlt|subcontractor|tenderer|operator|provider|supplier|manager|undersigned|you|same|such"
    r"|said|each|maximum|approximately|thereafter|upon|more|longer|physically|bring|brought"
    r"|deliver|build",
    re.I,
)
_JOB_NOUN = re.compile(rf"\b(?:{_JOB}|contractor for|facility|plant|scope)\b", re.I)
_WORD = re.compile(r"[a-z]{3,}", re.I)
_OTHER_PARTY = re.compile(
    r"^(?:the )?(?:owner|employer|government|department|engineer|architect|utility)\b", re.I
)
# An agreement may call the contractor by its own name.
_NAMED_PARTY = re.compile(
    r"^(?:[A-Z][\w/-]+ ){1,3}(?=(?:shall|will) (?:achieve|attain|complete|deliver|perform) )"
)
_OWN_LABEL = re.compile(r": ([^:]+): $")  # an item of a list, after the list's stem
_VERB = re.compile(rf"\b(?:{MODAL}|is|are|was|were|has|have|means?)\b|:", re.I)
# Words on another time: "begin within 10 days and" before "finish", or "throughout the Term".
_OTHER_TIME = re.compile(
    rf"\b(?:during|throughout|for(?= the (?:duration|life) of)) the (?:{_JOB} )?(?:duration|life"
    rf"|term|period|time)(?: of (?:the|this) {_JOB})?\b(?! of)|\b(?:commence|begin|start"
    r"|mobili[sz]e|effective|effect)d?s? (?:(?!complet"
    r"|finish)[^;]){0,160}?\b(?:and|with),? (?:to )?(?=(?:\w+ ){0,6}?(?:complet|finish|deliver|end"
    r"|expire|terminate|continue|remain|achieve|attain|brought))",
    re.I,
)
_SIZES = (1.5, 2.5, 3.5, 7, 50, 100)  # months; 30, 60 and 90 days are mostly a notice's
LONG = "long document"
_LONG = 400  # statements
_REACH = 220  # characters
_OF_THE_JOB = {"job time", "term", "completion date", "handover", "completing"}

_OF_THE_WHOLE = {"gives the term", "completes the job", "lasts", "lets the job"}


class _Seen(NamedTuple):
    document: Document
    statement: Statement
    candidate: DurationCandidate
    before: str
    own: str
    topics: list[str]
    shapes: set[str]
    subject: str
    context: Context


def _names_the_job(seen: _Seen) -> bool:
    """Surveys and repairs are completed too, so that verb needs the job or its like beside it."""
    named = _OF_THE_JOB.intersection(seen.topics)
    if named == {"completing"} and _has_other_words(seen.before):
        return bool(_JOB_NOUN.search(seen.before))
    return bool(named)


_FACTS: dict[str, Callable[[_Seen], object]] = {
    "names only the job": lambda it: (
        _names_the_job(it) and {*_OF_THE_JOB, "whole", "starting"} >= {*it.topics}
    ),
    "plain": lambda it: not _has_other_words(it.before) and _OF_THE_JOB.intersection(it.topics),
    "other words": lambda it: _has_other_words(it.before),
    "qualified subject": lambda it: _has_other_words(it.subject[-40:]),
    "another subject": lambda it: (
        _has_other_words(it.subject)
        and not _JOB_NOUN.search(it.subject)
        and _OF_THE_JOB.isdisjoint(_topics(it.subject))
    ),
    "no word of an end": lambda it: (
        not (_OF_THE_JOB.intersection(it.topics) or it.shapes & _OF_THE_WHOLE)
    ),
    "completes another thing": lambda it: (
        (thing := _COMPLETED.search(it.before))
        and _has_other_words(thing[1])
        and "whole" not in it.topics
    ),
    "called the job's time": lambda it: (
        (name := _CALLED.match(it.statement.text, it.candidate.end))
        and {"job time", "term", "completion date"} & {*_topics(name[1])}
        and not _has_other_words(name[1])
    ),
    "withheld elsewhere": lambda it: it.context.is_withheld,
    "another party": lambda it: _OTHER_PARTY.match(it.subject) and "lets the job" not in it.shapes,
    "another label": lambda it: (
        (own := _OWN_LABEL.search(it.before)) and _has_other_words(own[1]) and not _topics(own[1])
    ),
    "names nothing of the job": lambda it: (
        not (_names_the_job(it) or it.shapes & _OF_THE_WHOLE or _JOB_NOUN.search(it.statement.text))
    ),
    "past": lambda it: re.search(r"\b(?:was|were|ha(?:s|ve) been|ran|had)\b", it.before, re.I),
    "allowed": lambda it: _ALLOWED.match(it.statement.text, it.candidate.end),
    "base period": lambda it: (
        _BASE.match(it.own) or _BASE.match(it.statement.text, it.candidate.end)
    ),
    "one year": lambda it: it.candidate.months == 12 and "year" in it.own.lower(),
    LONG: lambda it: len(it.document.statements) > _LONG,  # it has many other times
    "second in its sentence": lambda it: lengths(it.before) or dates(it.before, True),
    "row": lambda it: it.statement.form is Form.ROW,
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
    *("tail: from the start", "tail: ends the value", "size: 4", "size: 5", "size: 6"),
    *("gives the job's time", "gives the term", "completes the job", "reaches handover"),
    *("names only the job", "allowed", "base period", "span of dates", "replaces a figure"),
    *("plain", "lasts", "lets the job", "tail: seasons", "called the job's time"),
    *("lead: is", "after: option", "after: final", "after: starting", "under: starting"),
}


def features(document: Document, candidate: DurationCandidate, context: Context) -> set[str]:
    return set(_features(document, candidate, context))


def _features(document: Document, candidate: DurationCandidate, context: Context) -> Iterator[str]:
    statement = document.statements[candidate.index]
    text, above = statement.text, label(document, candidate.index)
    before = _in_plain_words(_BREAK.split(text[: candidate.start])[-1], context)
    after = _without_asides(_BREAK.split(text[candidate.end :])[0] + ",")[: _REACH // 2]
    after = after.removesuffix(",")
    own = text[candidate.start : candidate.end]
    column = " ".join(header for header, cell in _cells(document, candidate.index) if own in cell)
    if before.count("|") > 1 and _OF_THE_JOB.intersection(_topics(column)):
        before = f"{column}: {before.rpartition('|')[2]}"  # the other cells describe the job
    elif len(before) < 30 and (above or column):  # a bare value is about what its label says
        before = f"{above} {column}: {before}"
    topics, ahead = _topics(f"{before} {own}"), _topics(after)
    yield from (f"nearest: {topic}" for topic in topics[-1:])
    yield from (f"before: {topic}" for topic in topics)
    yield from (f"after: {topic}" for topic in ahead)
    titles = " | ".join((above, column, *statement.headings[-1:]))
    yield from (f"under: {topic}" for topic in _topics(titles))
    yield from (f"lead: {name}" for name, it in _LEADS.items() if it.search(before[-40:]))
    shapes = {name for name, it in _SHAPES.items() if it.search(before)}
    yield from shapes
    yield from (f"tail: {name}" for name in _tails(after, "gives the term" in shapes))
    if candidate.months:
        yield f"size: {bisect(_SIZES, candidate.months)}"
    subject = _VERB.split(before, maxsplit=1)[0]
    topics = topics or ahead[:1]
    seen = _Seen(document, statement, candidate, before, own, topics, shapes, subject, context)
    yield from (name for name, holds in _FACTS.items() if holds(seen))


def _in_plain_words(before: str, context: Context) -> str:
    """Without its asides, and with the usual names in place of the agreement's own."""
    before = _without_asides(_FLOURISH.sub("", before))
    if (name := _DEFINES.match(before)) and name[1] in context.deadlines:
        before = before.replace(name[1], "Guaranteed Completion Date", 1)
    before = _OTHER_TIME.sub("", before)[-_REACH:]
    return before if _OTHER_PARTY.match(before) else _NAMED_PARTY.sub("Contractor ", before)


def _tails(after: str, is_term: bool) -> set[str]:
    """An operator's term starts where the builder's time ends."""
    names = {name for name, it in _TAILS.items() if it.match(after)}
    if is_term and not _ENDS_THE_TERM.match(after):
        names.discard("from the end")
    return names


def _cells(document: Document, index: int) -> Iterable[tuple[str, str]]:
    """A wide row's header, where the reader knew of none, may be the row above."""
    row, above = document.statements[index], document.statements[max(0, index - 1)].text
    columns = row.text.count(" | ") + 1
    if row.cells or columns < 4 or above.count(" | ") + 1 != columns or re.search(r"\d", above):
        return row.cells
    return zip(above.split(" | "), row.text.split(" | "), strict=True)


def _has_other_words(text: str) -> bool:
    return not all(map(_PLAIN.fullmatch, _WORD.findall(text)))


def _without_asides(text: str) -> str:
    """One that runs on to the figure is no aside: the figure is a part of it."""
    return _ASIDE.sub(lambda it: "" if it[0].endswith((",", ")")) else it[0], text).lstrip(", ")


def _topics(text: str) -> list[str]:
    names = list(_TOPICS)
    return [names[int(str(it.lastgroup)[1:])] for it in _TOPIC.finditer(text)]
