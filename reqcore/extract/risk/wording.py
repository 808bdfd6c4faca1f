"""The words for a duty's trigger and its deadline, and whether a text names it."""

import math
import re
from functools import lru_cache

from reqcore.extract.terms import DEADLINE, IN_PHRASE, INNER_STOP, PHRASE_END
from reqcore.language.lengths import TIME_LIMIT, lengths
from reqcore.language.words import MODAL
from reqcore.text import shorten

_LONGEST = 220  # characters
LIMIT = re.compile(TIME_LIMIT, re.I)
_LOOSE_DEADLINE = re.compile(
    rf"\b(?:not? (?:more than|event later than) |period of )?{TIME_LIMIT}['’]? (?:(?:prior|advance"
    r"|written) )*notice\b|\b(?:not? more than|no event later than|(?:within an? )?period of)"
    rf" {TIME_LIMIT}(?: (?:after|from|of|before)\b{IN_PHRASE}{{0,70}}\b)?"
    r"|\bpromptly\b|\bas soon as (?:\w+ )?(?:practica\w+|possible)|\bwithout delay\b"
    rf"|\b(?:before|prior to) (?:\w+ing|the start|commencement)\b{IN_PHRASE}{{0,50}}\b",
    re.I,
)
_IF = r"(?:if|in the event(?: that| of)?|in case(?: of)?|should|when(?:ever)?|where|upon)"
_MAIN_CLAUSE = (
    rf",? (?:then )?(?:(?:the |such )?(?:(?-i:[A-Z])[\w/-]* ){{1,3}}|it |he |the \w+ )"
    rf"(?:{MODAL}|agrees|may)\b|, (?:\w+ly )?(?:notify|submit|give|inform|report|stop)\b"
)
_OPENING = re.compile(rf"(?:^|[.:] |^\w+, )({_IF}\b.{{22,}}?)(?:{_MAIN_CLAUSE}|:$)", re.I)
_IN_CLAUSE = rf"(?:[^,;.]|{INNER_STOP})"
_LATER = re.compile(
    rf"(?<!agreed )(?<!based )(?<!conditional )(?<!conditioned )\b({_IF}\b"
    rf"(?! (?:any|so|applicable|required|requested|necessary|possible|have)\b){_IN_CLAUSE}{{12,}})",
    re.I,
)
_EVENT = re.compile(r"\b(?:after|of|from|following|before|prior to|in advance of)\b.{6,}", re.I)
_EVENTS_END = re.compile(rf"{PHRASE_END}| and {MODAL}\b|{_MAIN_CLAUSE}")
_NOTICE_OF = re.compile(
    r"\b(?i:notice|notification|notif(?:y|ies)|inform|advise)\b[^,;.]{0,50}?"
    rf" (?:of|about|that) ((?!the Owner|the Engineer){_IN_CLAUSE}{{8,}}?)"
    rf"(?= within\b| not? later\b|(?!{_IN_CLAUSE}))"
)
# "A delay of at least 5 days" is a length, and no limit.
_ONLY_A_LENGTH = re.compile(
    rf"(?:at least|not? (?:less|more) than|period of) {TIME_LIMIT}['’]?(?: of .*)?", re.I
)
_STEM_LETTERS = 5
_UNTELLING = frozenset(["of", "the", "and", "for", "to", "a", "an", "on", "in", "", "writt"])


def deadline_in(text: str) -> str:
    """One with a figure counts before "immediately" or "promptly"."""
    return next(iter(deadlines_in(text)), "")


def deadlines_in(text: str) -> list[str]:
    """Each that has a figure, or else the first of the others."""
    found: list[re.Match[str]] = []
    for match in (it for cue in (DEADLINE, _LOOSE_DEADLINE) for it in cue.finditer(text)):
        timed = (it for it in found if is_timed(it[0]))
        if not any(it.start() < match.end() and match.start() < it.end() for it in timed):
            found.append(match)
    said = list(dict.fromkeys(it[0].strip() for it in found))
    limits = [it for it in said if is_timed(it) and not _ONLY_A_LENGTH.fullmatch(it)]
    return limits or sorted(said, key=lambda words: not is_timed(words))[:1]


def is_timed(deadline: str) -> bool:
    return bool(LIMIT.search(deadline) or re.search(r"\d|noon", deadline))


def months_in(deadline: str) -> float:
    """Infinite without a limit. An hour is read as a day, and then scaled."""
    limit = "".join(LIMIT.findall(deadline)[:1]).lower()
    found = lengths(limit.replace("hour", "day"))
    return found[0].months / (24 if "hour" in limit else 1) if found else math.inf


def trigger_in(text: str, deadline: str = "") -> str:
    """What starts the clock: "If ...", else the event in the deadline, else what is notified."""
    if opening := _OPENING.search(text):
        return shorten(opening[1], _LONGEST)
    deadline = deadline or deadline_in(text)
    limit = LIMIT.search(deadline)
    if limit and (event := _EVENT.search(text, text.find(deadline) + limit.end())):
        follows_limit = event.start() - text.find(deadline) - limit.end() <= len(
            "' written notice "
        )
        if follows_limit:
            words = _EVENTS_END.split(event[0])[0]
            return shorten(re.sub("^(?:of|from) ", "", words), _LONGEST)
    found = _LATER.search(text) or _NOTICE_OF.search(text)
    return shorten(found[1], _LONGEST) if found else ""


def mention(name: str, text: str) -> float:
    """The share of a name's words that the text has."""
    wanted = _stems(name) - _UNTELLING
    return len(wanted & _stems(text)) / len(wanted) if wanted else 0


@lru_cache(maxsize=2**13)
def _stems(text: str) -> frozenset[str]:
    return frozenset(it.rstrip("s")[:_STEM_LETTERS] for it in re.findall("[a-z]+", text.lower()))
