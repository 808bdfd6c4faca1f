"""What the words of a line say about its role: a title, a sentence, or half of one."""

import re

from reqcore.language.clauses import CLAUSE_WORD, EXHIBIT_WORD
from reqcore.language.patterns import Cued
from reqcore.language.words import FINITE_VERB, IMPERATIVE

# Words that a title leaves in lower case, and that no sentence or title ends with.
_SMALL_WORDS = frozenset(
    """a an the and or nor of to in on at by for from with without as into upon under over per
    between among against during after before within than that which its their his any all each
    such this these not be is are shall will must may etc via vs""".split()  # noqa: SIM905
)
_DANGLING = (_SMALL_WORDS - {"etc", "all", "each", "this", "these"}) | {
    "&",
    "including",
    "and/or",
}
_REFERRING = re.compile(
    rf"{CLAUSE_WORD}s?|(?!schedule){EXHIBIT_WORD}|item|no\.|far|dfars|cfr|one|two|three|four|five"
    r"|six|seven|eight|nine|ten|twelve|fourteen|fifteen|twenty|thirty|forty|forty-five|sixty"
    r"|ninety|hundred"
)
HAS_VERB = re.compile(rf"\b{FINITE_VERB}\b", re.I)
_ANNOUNCES = Cued(
    "follow|below|as under",
    r"\b(?:the following"
    r"(?! (?:(?:working|business|calendar) )?(?:\w*day|week|month|year|morning)\b)"
    r"|as follows|(?:listed|given|shown|table|described|identified|specified|set out) below"
    r"|as under)\b",
)
_CITES_A_TABLE = re.compile(r"\b(?:tables?|tabulated|matrix|chart|below|listed|marked)\b", re.I)
# A verb after "that" or "where" is the verb of a clause inside a fragment.
_FINITE = re.compile(
    r"^(?:(?!\b(?:that|which|who|where|when|if|as)\b)[^.:])*?"
    rf"(?:{HAS_VERB.pattern}|\b(?:do|does|remains?|applies)\b)|^(?:If|Where|When)\b",
    re.I,
)
_WORD = re.compile(r"[^\W\d_][\w'’/-]*")
_CLOSERS = "\"”’')]"
_LONGEST_TITLE = 14  # words


def is_title(text: str) -> bool:
    """Whether it is short, in capitals or Title Case, and says nothing."""
    if len(text) > 130 or text[:1].islower():
        return False
    words = _WORD.findall(text)
    if not words or len(words) > _LONGEST_TITLE:
        return False
    lower = sum(word[0].islower() and word not in _SMALL_WORDS for word in words)
    return 4 * lower < len(words) and not HAS_VERB.search(text)


def is_label(text: str) -> bool:
    """Whether it is a few words with no verb, such as a title in sentence case."""
    return (
        text.count(" ") < 6
        and text[:1].isupper()
        and not HAS_VERB.search(text)
        and not IMPERATIVE.match(text)
    )


def obliges(text: str) -> bool:
    """Whether it may state a duty, and so must never be dropped lightly."""
    return " shall " in text or " must " in text or bool(IMPERATIVE.match(text))


def is_closed(text: str) -> bool:
    """Whether it ends as a sentence, a list stem or a list item does."""
    return text.rstrip(_CLOSERS).endswith((".", ":", ";", "?", "!", ":-", "; and", "; or", "—"))


def dangles(text: str) -> bool:
    """Whether its last word needs a next one."""
    word = text.rpartition(" ")[2]
    return text.endswith(",") or (word.lower() if len(word) > 1 else word) in _DANGLING


def refers(text: str) -> bool:
    """Whether a number that comes next would be a cross-reference, or repeat one in words."""
    return bool(_REFERRING.fullmatch(text.rpartition(" ")[2].lower()))


def introduces(text: str) -> bool:
    """Whether it announces a list that it does not itself hold."""
    if text.endswith((":", ":-", ": -", ":–", "-", "—")):
        return True
    found = _ANNOUNCES.search(text)
    return found is not None and ": " not in text[found.end() :]


def cites_a_table(text: str) -> bool:
    return bool(_CITES_A_TABLE.search(text))


def stands_alone(text: str) -> bool:
    """Whether it has a subject and a verb of its own, and so completes no other sentence."""
    if not text[:1].isupper() or IMPERATIVE.match(text):
        return False
    return bool(_FINITE.search(text))
