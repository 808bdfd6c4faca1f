"""Cuts a phrase down to a well-formed title: modifiers, a head, and at most one complement."""

import re
from dataclasses import dataclass
from functools import lru_cache

from reqcore.language.numbers import NUMBER, ORDINAL
from reqcore.language.parties import DESIGNER, OWNER, WORKER
from reqcore.language.words import ADJECTIVE, DOCUMENT, FINITE_VERB, LINKING

# Besides documents, these are handed in too. They are too often something else to be a sign of one.
_PAPER = (
    rf"(?:{DOCUMENT}|programs?|proofs?|notes?|books?|claims?|specifications|letters?|readings"
    r"|notifications?|accounts|surveys?|packages?|listings?|breakdowns?|tables?|justifications?"
    r"|manifests?|journals?|rosters?|requisitions?|videos?|assessments?|evaluations?|ledgers?"
    r"|memo(?:s|rand\w+)?|r[eé]sum[eé]s?|timetables?|itinerar(?:y|ies)|briefs?|quotations?"
    r"|layouts?|filings|registry|matrix|stud(?:y|ies)|protocols?|consents?|slips|trackers?"
    r"|binders?|databases?|spreadsheets?|voucher|receipt|billings?|timesheets?|maps?|descriptions?)"
)
_PREPOSITION = (
    r"(?:of|for|on|to|in|with|at|by|from|upon|under|after|before|during|per|as|about|against"
    r"|between|into|over|than|without|regarding|concerning|due to|prior to)"
)
# They say how a thing is wanted, or which one is meant, and not what it is.
_QUALIFIER = (
    r"(?:written|formal|full|complete[d]?|comprehensive|detailed|brief|accurate|separate|standard"
    r"|regular|periodic|current|existing|critical|necessary|relevant|corresponding|appropriate"
    r"|applicable|additional|further|other|various|designated|approved|proposed|required|signed"
    r"|original|itemi[sz]ed|supporting|prior|previous|next|same|new|actual|one|single"
    r"|adequate|sufficient|suitable|proper|continuous|certain)"
)
_EMPTY = re.compile(
    rf"(?:(?:{_QUALIFIER}|{ADJECTIVE}|{NUMBER}|{ORDINAL}|{OWNER}|{WORKER}|{DESIGNER}|{LINKING}"
    r"|part(?:y|ie)|amount|number|hour|day|week|month|year|period|time|date|work|item|matter|operation|finding"
    r"|approval|review|request|record|project|contract|agreement|site|part|type|effect|purpose"
    r"|dut(?:y|ie)|obligation|requirement|general|job|result|condition|arrangement|definition"
    r"|interpretation|counterpart|responsibilit(?:y|ie))s?(?: |$))*",
    re.I,
)
_GENERIC = re.compile(
    rf"(?:(?:{ADJECTIVE}|final|updated|revised|completed?|first|initial) ?)*"
    rf"(?:{DOCUMENT}|notif\w+|submi\w+|reported|recorded|work|listing|deliverables?|items?"
    r"|contractor|employer|owner|date|article|month|week|day)?",
    re.I,
)
_HEAD = re.compile(rf"(?<![\w-]){_PAPER}(?![\w'’-])", re.I)
_ENDS_IN_HEAD = re.compile(rf"(?<![\w-]){_PAPER}$", re.I)
_QUALIFIERS = re.compile(
    rf"(?<![\w-])(?<!and ){_QUALIFIER} (?!(?:and|or|line|week|month|path)\b)", re.I
)
_BEFORE_THE_COMPLEMENT = re.compile(rf" ({_PREPOSITION})(?:[ ,]+{LINKING})*[ ,]+(?!built)", re.I)
# What ends a title: a clause, or a participle such as that of "parts made" or "data showing".
_BEYOND = re.compile(
    rf" (?:{FINITE_VERB}|that|if|when\w*|where\w*|whether|who\w?\w?)\b"
    rf"|(?:(?<=[^s]s)|(?<=data)) \w{{3,}}(?:ed|ing)\b(?! {_PAPER}$)",
    re.I,
)
# These are seldom modifiers, as "design" is in "design review", so a title is whole with them.
_SURE_HEAD = re.compile(
    rf"(?<![\w-])(?={_PAPER}\b)"
    rf"(?:\w+[^s\W]s(?! {_PAPER}$)|(?<= )(?:report|log|plan|schedule)(?!.* (?!data){_PAPER}$))"
    r"(?=[ ,])(?!(?: [\w&-]+)? (?:and|or|&) )",
    re.I,
)
_SECOND_PAPER = re.compile(rf",? (?:and|or) ({_PAPER})$", re.I)
_LAST_COMMA = re.compile(r",(?!.*(?:,|\b(?:and|or)\b|&))")
_UNFINISHED = re.compile(
    r"(?:\w{3}(?:(?<!ov|os|ew|tt|er|iv|ss|aw)(?<!teri)al|ous|[ai]ble|[^r]tive|(?<!ff|br)ic|(?<!e)ed|ful"
    r"|(?<!pp|mb)ly|['’]s))$",
    re.I,
)
_LOWER_CASE_WORD = re.compile(rf"(?<![\w'’-])(?!(?:{LINKING}|{_PREPOSITION})\b)[a-z]")
_SHORT_WORD = re.compile(rf"{LINKING}|{DOCUMENT}|pay|use|no|up|out|off|day", re.I)
# Capitals that spell a syllable, as WORK does and SWPPP does not.
_SPOKEN = re.compile(
    r"(?=.{4})(?:[^AEIOU]|[BCDFGPTW][HLR]|S[CHKLMNPTW])[AEIOU]{1,2}[^AEIOU]{1,3}[EY]?S?"
)
_LABEL = re.compile(r"[A-Z]|\w*\d\w*")  # as in "Class B" and "ASTM F959"


@dataclass(frozen=True, slots=True)
class Title:
    core: str  # "Application", in "Application for payment"
    preposition: str = ""
    complement: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.core, self.preposition, self.complement)))

    @property
    def is_paper(self) -> bool:
        """Whether it names what is handed in, as "Piling log" does and "Piling" does not."""
        return ends_in_paper(self.core)


@lru_cache(maxsize=2**12)
def ends_in_paper(words: str) -> bool:
    return bool(_ENDS_IN_HEAD.search(words))


def is_generic(words: str) -> bool:
    """Whether it says no more than "the monthly report" does."""
    return bool(_GENERIC.fullmatch(words))


def is_empty(words: str) -> bool:
    """Whether words such as "the prior day" or "the amount" name no subject."""
    return bool(_EMPTY.fullmatch(words))


def is_unfinished(words: str) -> bool:
    """Whether it ends in an adjective or a possessive."""
    return bool(_UNFINISHED.search(words)) and not ends_in_paper(words)


@lru_cache(maxsize=2**12)
def title_in(words: str) -> Title:
    core, *rest = _BEFORE_THE_COMPLEMENT.split(_QUALIFIERS.sub("", _BEYOND.split(words)[0]))
    is_defined_term = not words.isupper() and not _LOWER_CASE_WORD.search(words)
    if is_defined_term and ends_in_paper(words) and not (rest and ends_in_paper(core)):
        core, rest = words, []  # "Maintenance of Traffic Plan", "Standard Operating Procedures"
    # In "review of design documents", it is the documents that are handed in.
    while rest and not _HEAD.search(core) and _HEAD.search(" ".join(rest)):
        _, core, *rest = rest
    if head := _SURE_HEAD.search(core):
        core, rest = core[: head.end()], []
    core = _LAST_COMMA.sub(" and", core)
    if (last := _SECOND_PAPER.search(core)) and not ends_in_paper(core[: last.start()]):
        core = last[1]  # "keep the costs and report" names no "costs and report"
    preposition, complement = (rest[0], _SECOND_PAPER.sub("", rest[1])) if rest else ("", "")
    is_aside = ends_in_paper(core) and preposition.lower() not in ("of", "for", "on")
    if is_aside or is_empty(complement) or is_unfinished(complement):
        return Title(core)
    return Title(core, preposition, _LAST_COMMA.sub(" and", complement))


@lru_cache(maxsize=2**12)
def lower_case(words: str) -> str:
    """But for abbreviations. In a text all in capitals only short words can be one."""
    longest = 3 if words.isupper() and " " in words else 5

    def cased(word: re.Match[str]) -> str:
        is_abbreviation = 1 < sum(map(str.isupper, word[0])) <= longest or _LABEL.fullmatch(word[0])
        is_word = _SHORT_WORD.fullmatch(word[0]) or _SPOKEN.fullmatch(word[0])
        return word[0] if is_abbreviation and not is_word else word[0].lower()

    return re.sub(r"[\w&]+(?:['’][sS]\b)?", cased, words)
