"""The words for a duty's trigger and its deadline, and whether a text names it."""

import re
from functools import lru_cache

from reqcore.extract.terms import DEADLINE
from reqcore.language.lengths import TIME_LIMIT
from reqcore.language.words import MODAL
from reqcore.text import shorten

_LONGEST = 220  # characters
LIMIT = re.compile(TIME_LIMIT, re.I)
_LOOSE_DEADLINE = re.compile(
    rf"\b(?:not? (?:more than|event later than) |period of )?{TIME_LIMIT}['’]? (?:(?:prior|advance"
    r"|written) )*notice\b|\b(?:not? more than|no event later than|(?:within an? )?period of)"
    rf" {TIME_LIMIT}(?: (?:after|from|of|before)\b[^,;.(]{{0,70}}\b)?"
    r"|\bpromptly\b|\bas soon as (?:\w+ )?(?:practica\w+|possible)|\bwithout delay\b"
    r"|\b(?:before|prior to) (?:\w+ing|the start|commencement)\b[^,;.(]{0,50}\b",
    re.I,
)
_IF = r"(?:if|in the event(?: that| of)?|in case(?: of)?|should|when(?:ever)?|where|upon)"
_MAIN_CLAUSE = (
    rf",? (?:then )?(?:(?:the |such )?(?:(?-i:[A-Z])[\w/-]* ){{1,3}}|it |he |the \w+ )"
    rf"(?:{MODAL}|agrees|may)\b|, (?:\w+ly )?(?:notify|submit|give|inform|report|stop)\b"
)
_OPENING = re.compile(rf"(?:^|[.:] |^\w+, )({_IF}\b.{{22,}}?)(?:{_MAIN_CLAUSE}|:$)", re.I)
_LATER = re.compile(
    rf"(?<!agreed )(?<!based )(?<!conditional )(?<!conditioned )\b({_IF}\b"
    r"(?! (?:any|so|applicable|required|requested|necessary|possible|have)\b)[^,;.]{12,})",
    re.I,
)
_EVENT = re.compile(r"\b(?:after|of|from|following|before|prior to|in advance of)\b.{6,}", re.I)
_EVENTS_END = re.compile(rf"[,;(]|\.(?: |$)| and {MODAL}\b|{_MAIN_CLAUSE}")
_NOTICE_OF = re.compile(
    r"\b(?i:notice|notification|notif(?:y|ies)|inform|advise)\b[^,;.]{0,50}?"
    r" (?:of|about|that) ((?!the Owner|the Engineer)[^,;.]{8,}?)(?= within\b| not? later\b|[,;.]|$)"
)
_STEM_LETTERS = 5
_UNTELLING = frozenset(["of", "the", "and", "for", "to", "a", "an", "on", "in", "", "writt"])


def deadline_in(text: str) -> str:
    """One with a figure counts before "immediately" or "promptly"."""
    found = [it[0].strip() for cue in (DEADLINE, _LOOSE_DEADLINE) for it in cue.finditer(text)]
    return min(found, key=lambda words: not is_timed(words), default="")


def is_timed(deadline: str) -> bool:
    return bool(LIMIT.search(deadline) or re.search(r"\d|noon", deadline))


def trigger_in(text: str) -> str:
    """What starts the clock: "If ...", else the event in the deadline, else what is notified."""
    if opening := _OPENING.search(text):
        return shorten(opening[1], _LONGEST)
    deadline = deadline_in(text)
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
