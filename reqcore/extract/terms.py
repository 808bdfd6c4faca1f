"""What a contract says about a duty besides its frequency, each with its words."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from reqcore.language.dates import WEEKDAY
from reqcore.language.lengths import DAY_KIND, TIME_LIMIT
from reqcore.language.parties import DESIGNER, OWNER
from reqcore.language.patterns import Cued
from reqcore.model.documents import Document, Form, Statement, cite
from reqcore.model.duties import Cited, Phase, Terms
from reqcore.text import capitalised

T = TypeVar("T")
Finder = Callable[[str], tuple[T, str] | None]


def _patterns(cues: str, words: Mapping[T, str], shape: str = r"\b(?:{})\b") -> Finder[T]:
    """From a text to the first key that it has the words for. Stems and headings come often."""
    patterns = {key: Cued(cues, shape.format(pattern)) for key, pattern in words.items()}
    gate = next(iter(patterns.values()))

    @lru_cache(maxsize=1024)
    def find(text: str) -> tuple[T, str] | None:
        matches = ((key, it.search(text)) for key, it in patterns.items())
        found = ((key, match[0]) for key, match in matches if match)
        return next(found, None) if gate.is_cued(text) else None

    return find


_DAYWORK = (
    r"day[- ]?works?(?! ?week)|force[- ]account|time[- ](?:and|&)[- ]materials?|disputed work"
    r"|cost[- ]plus (?:basis|work)|extra work"
)
CONTINGENCIES = {
    "daywork": _DAYWORK,
    "force majeure": r"force[- ]majeure|(?:exceptional|relief|excusable) (?:event|delay)s?",
    "termination": r"(?<!cable )(?<!wire )terminat(?:ion|ed)(?! (?:box|point|kit|bar))",
    "suspension": r"suspension(?! system)|(?:is|are|been) suspended|stop[- ]work order",
    "claim": r"(?<!progress )(?<!payment )(?<!and )(?<!waiver of )(?<!release of )claims?"
    r"(?! (?:for payment|waiver))|disputes?|arbitration|indemni\w+",
    "delay": r"recovery (?:plan|schedule)|delay response|acceleration|behind (?:the )?(?:\w+ )?"
    r"(?:schedule|programme)|(?:falls?|fallen|lags?) behind",
}
_DAYWORK_CUES = "daywork|day work|day-work|force|material|disputed|plus|extra work"
_CONTINGENCY_CUES = (
    f"{_DAYWORK_CUES}|exceptional|relief|excusable|terminat|suspen|stop|claim|dispute|arbitration"
    "|indemni|recovery|delay|acceleration|behind"
)
_CONDITION_HEADINGS = _patterns(_CONTINGENCY_CUES, CONTINGENCIES)
# In a sentence the word alone proves nothing: "records shall be kept until termination".
_CONDITION_CLAUSES = _patterns(
    _CONTINGENCY_CUES,
    CONTINGENCIES,
    r"\b(?:if|in the event|in (?:the )?case|should|upon|when(?:ever)?|following|after|during"
    r"|of such)\b,?(?: at any time[^,]{{0,40}},)?(?:(?!expir|until|complet|accept|earlier)[^,;.])"
    r"{{0,70}}?\b(?:{})\b",
)
_PAID_AS_DAYWORK = _patterns(
    _DAYWORK_CUES,
    {"daywork": _DAYWORK},
    r"\b(?:on|for|as"
    r"|where) (?:\w+ ){{0,4}}(?:{})\b",
)
_BY_THE_DAY = Cued("day|daily|weekly", r"\bda(?:y|ily)\b|weekly")
_IS_COMPOUND = re.compile(r"[,;]| and ", re.I)
_ALSO_ROUTINE = re.compile(r"payment|record|audit|report|commence|progress|\bterm\b", re.I)
_PHASES = _patterns(
    "period|close|punch|final|commissioning|start|test|trial|design|phase|mobili",
    {
        Phase.WARRANTY: r"(?:warranty|guarantee|defects? (?:liability|notification)) period",
        Phase.CLOSEOUT: r"close-?out|punch ?list|final (?:completion|acceptance)",
        Phase.COMMISSIONING: r"commissioning|start-?up|(?:performance|acceptance) test(?:s|ing)?"
        r"|trial (?:run|operation)",
        Phase.DESIGN: r"design (?:phase|stage|period|progress|development)|pre-?construction phase",
        Phase.MOBILISATION: r"mobili[sz]ation",
    },
    r"(?:^|\b(?:during|throughout|while in) (?:the |any )?)(?:{})\b",
)
_ACTIVITY = Cued(
    "during|while|each ",
    r"\b(?:during|while|each (?:day|shift) (?:of|that|on which)) (?:the |all |any )?(?:\w+ ){0,2}?"
    r"(?:pil(?:e|ing)|excavat|blast|dewater|pav(?:ing|ement)|concret|demoli|abatement|dredg|div(?:e|ing)"
    r"|drill|tunnel|weld|erect|roofing|paint|coating|grout|earthwork|hot work)\w*",
)
_TRADE_SECTION = re.compile(r"(?!0[01])\d\d ?\d\d ?\d\d?\b")
_PARTY = (
    rf"(?:{OWNER}|{DESIGNER}"
    r"|[A-Z][\w&/]*(?:['’]s)?(?:[ -](?:in-)?[A-Z][\w&/]*(?:['’]s)?){0,3})(?:-in-charge)?"
)
_RECIPIENT = re.compile(
    r"\b(?:(?i:notify|inform|advise|give|furnish|provide|send)"
    r"|(?i:submit|furnish|provid|deliver|sen[dt]|report|giv|forward|transmit|issu|notic)\w*"
    r"\b[^;.]{0,120}?(?<!prior)(?<!pursuant)(?<!according)(?<!subject)(?<!respect)(?<!related) to)"
    r" (?:the )?(?!Notice|Section|Work|Contract\b|Contractor|Project\b(?!"
    rf" [A-Z]))(?P<party>{_PARTY})"
)
_NOT_A_PARTY = re.compile(
    r"(?:Report|Plan|Schedule|Drawing|Certificate|Data|Document|Record|Manual|Proceed|Completion"
    r"|Application|Payment|Sample|Site|Date|Law|Order|Form|List|Log|Submittal|Test)s?\b"
)
# The full stops of "8 a.m. each Monday" and of "Clause 9.1" end nothing.
INNER_STOP = r"\.(?:(?=\w| \d| (?-i:[a-z]))|(?<=\b[ap]\.m\.))"
IN_PHRASE = rf"(?:[^,;.(]|{INNER_STOP})"
PHRASE_END = rf"[,;(]|(?!{INNER_STOP})\."
_CLOCK = r"(?:noon|\d{1,2}(?:[:.]\d\d)? ?[ap](?:\.m\.?|m\b))"
DEADLINE = Cued(
    "hour|day|week|month|by |before |later than|immediately|forthwith",
    rf"\b(?:(?:within|not? later than|at least|not less than) {TIME_LIMIT}['’]?"
    rf"|{TIME_LIMIT}(?= (?:before|prior|after|in advance)))"
    rf"(?: (?:of|after|from|before|prior to|following|in advance of)\b{IN_PHRASE}{{0,70}}?"
    rf"(?={PHRASE_END}| (?:and|or|the \w+ shall|shall|(?:\w+ )?which|that|to the)\b|$))?"
    r"|\b(?:(?:by|on or before|not? later than) (?:the )?\d{1,2}(?:st|nd|rd|th)"
    rf"|(?:by|(?:on or )?before|not? later than) {_CLOCK}(?: local time)?)"
    r"(?: (?:(?:day )?(?:of|on) (?:the |each |every )?|each |every |the (?=following|next|same)"
    rf"|(?={WEEKDAY}))(?:following |next |same )?(?:{DAY_KIND} )?\w+)?"
    r"|\b(?:immediately|forthwith)\b",
)
_INTRODUCES_CONTENTS = re.compile(
    r"\b(?:includ(?:e|ing)|contain(?:ing)?|show(?:ing)?|detail(?:ing)?|record(?:ing)?|cover(?:ing)?"
    r"|indicat(?:e|ing)|identify(?:ing)?|describ(?:e|ing)|set(?:ting)? (?:out|forth))\b",
    re.I,
)
_LISTED = re.compile(r"\b(?:showing|detailing|covering|recording|listing|including):? ([^.]+)")
_REACH = 40  # statements after a duty in which its contents may stand


def terms(document: Document, index: int) -> Terms:
    statement, citation = document.statements[index], cite(document, index)

    def cited(found: tuple[T, str] | None) -> Cited[T] | None:
        return Cited(*found, citation) if found else None

    return Terms(
        condition=cited(_condition(statement)),
        phase=cited(_phase(statement)),
        recipient=cited(_first(_recipient, *_sentences(statement))),
        deadline=cited(_deadline(statement)),
        contents=tuple(_contents(document, index)),
    )


def is_trade_section(section: str) -> bool:
    """Whether a CSI section is past Division 01, and so binds one trade's work alone."""
    return bool(_TRADE_SECTION.match(section))


def _first(find: Finder[T], *texts: str) -> tuple[T, str] | None:
    return next(filter(None, map(find, texts)), None)


def _sentences(statement: Statement) -> tuple[str, ...]:
    return (statement.text, *reversed(statement.stems))


def _condition(statement: Statement) -> tuple[str, str] | None:
    sentences = _sentences(statement)
    stated = _first(_CONDITION_CLAUSES, *sentences)
    # Accounts of all costs may well mention daywork; a daywork sheet is due by the day.
    if not stated and _BY_THE_DAY.search(" ".join(sentences)):
        stated = _first(_PAID_AS_DAYWORK, *sentences)
    # "Payments, Claims and Changes" heads much that does not hang on a claim.
    headings = [
        heading
        for heading in reversed(statement.headings[-2:])
        if len(heading.split()) <= 7
        and not (_IS_COMPOUND.search(heading) and _ALSO_ROUTINE.search(heading))
    ]
    return stated or _first(_CONDITION_HEADINGS, *headings)


def _phase(statement: Statement) -> tuple[Phase, str] | None:
    if activity := _ACTIVITY.search(statement.text):
        return Phase.ACTIVITY, activity[0]
    title = statement.section_title
    if named := _first(_PHASES, *_sentences(statement), *reversed(statement.headings), title):
        return named
    return (Phase.ACTIVITY, statement.section) if is_trade_section(statement.section) else None


@lru_cache(maxsize=1024)
def _recipient(text: str) -> tuple[str, str] | None:
    for match in _RECIPIENT.finditer(text):
        if not _NOT_A_PARTY.search(party := match["party"]) and not party.endswith(("'s", "’s")):
            return capitalised(party), party
    return None


def _deadline(statement: Statement) -> tuple[str, str] | None:
    match = next(filter(None, map(DEADLINE.search, _sentences(statement))), None)
    return (match[0][0].lower() + match[0][1:], match[0]) if match else None


def _same_clause(document: Document, index: int) -> Iterator[tuple[int, Statement]]:
    headings = document.statements[index].headings
    for at, statement in enumerate(document.statements[index : index + _REACH], index):
        if at > index and (statement.form is Form.HEADING or statement.headings != headings):
            return
        yield at, statement


def _contents(document: Document, index: int) -> Iterator[Cited[str]]:
    """The items listed in the duty's own sentence, or under it, or under the sentence after it."""
    if listed := _LISTED.search(document.statements[index].text):
        for words in re.split(r"[,;] (?:and )?| and ", listed[1]):
            if 3 < len(words) < 80 and not re.search("limit|minimum|least", words):
                yield Cited(words, words, cite(document, index))
    stems = {
        statement.text
        for statement in document.statements[index : index + 2]
        if _INTRODUCES_CONTENTS.search(statement.text)
    }
    for at, statement in _same_clause(document, index) if stems else ():
        if statement.stems and statement.stems[-1] in stems:
            yield Cited(statement.text, statement.text, cite(document, at))
