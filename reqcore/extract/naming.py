"""Names deliverables as an estimator would."""

import re
from functools import cache, lru_cache
from pathlib import Path

from reqcore.catalogue.types import Type
from reqcore.extract import name_type
from reqcore.extract.name_phrases import Phrase, trimmed, words_of
from reqcore.extract.terms import is_trade_section
from reqcore.extract.titles import (
    Title,
    ends_in_paper,
    is_empty,
    is_generic,
    is_unfinished,
    lower_case,
    title_in,
)
from reqcore.language.numbers import NUMBER
from reqcore.language.parties import OWNER, WORKER
from reqcore.language.words import DOCUMENT, MODAL
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind
from reqcore.model.submittals import ItemClass
from reqcore.text import capitalised

SENTENCE_WORDS = "sentence-words.txt"  # those that duties use, and deliverables' names do not
WORD = re.compile(r"\b([a-z]{3,}?(?=s\b)|[a-z]+)")  # in the singular

_BEFORE_A_VERB = re.compile(rf"\b(?:to|{MODAL}) $", re.I)
_EMPTY_HEADING = re.compile(
    r"(?:general(?: \w+)?|miscellaneous|(?:\w+ )?submittals?|summary|part \d.*|requirements|notes?"
    r"|execution|products|scope.*|exhibit.*|sd-\d.*|reports?|reporting|deliverables"
    r"|.*responsibilities)\W*",
    re.I,
)
_UPDATES = re.compile(r"^(?:(?:revise|update)(?: and)? )+(?:the |its )?(.+)", re.I)
_LISTS_A_TYPE = re.compile(r"SD-\d\d (.+)")
_NOTICE = re.compile(r"\bnoti[cf]")
# Alone, "water releases" or "customer information" could be anything.
_AMBIGUOUS = re.compile(r"\b(?:releases?|recording|updates?|information|details|data|document\w*)$")
# How a thing is handed in, or by whom, and not what it is.
_MEDIUM = re.compile(
    r"(?:.* )?(?:cop(?:y|ies)|spreadsheets?)|(?:program|table|listing|package|letter|note|binder"
    rf"|description|(?:{WORKER}|{OWNER}) {DOCUMENT})s?"
)
# Words that read as a subject before a noun, as "pile driving" and "dewatering" do.
_MODIFIES = re.compile(r"^\S+ \S*[^s]$|ing$")
_PARTICIPLE = re.compile(r"\w{2,}[^e]ed ")
_COUNT = re.compile(rf"\b{NUMBER}-")  # as in "six-week"
_SUFFIX = re.compile(r"(?:ing|s)$")
_NOUNS = {
    ItemClass.PRECONSTRUCTION: "submittal",
    ItemClass.INSTRUCTIONS: "instructions",
    ItemClass.CLOSEOUT: "closeout submittal",
}
_MOST_HEADING_WORDS = 6
_FAINT = 0.45
_SAYS_ITS_TYPE = 0.25


def name(statement: Statement, phrase: Phrase, type: Type, model: Path) -> tuple[str, bool]:
    """The contract's own title, else the type's with its subject; and whether it is vague."""
    title = title_in(_UPDATES.sub(r"\1 update", words_of(statement.text, phrase)))
    is_verb = _BEFORE_A_VERB.search(statement.text, max(0, phrase.start - 7), phrase.start)
    is_guess = not title.is_paper and (is_verb or phrase.chance < _FAINT)
    own = "" if is_guess else _by_phrase(title, type, model)
    return capitalised(own or _by_heading(statement, title, type, model)), not own


def of_entry(entry: str, item_class: ItemClass) -> str:
    """UFGS lists bare subjects under a class, such as "Respirators" under "SD-03 Product Data"."""
    words = lower_case(entry)
    title, noun = title_in(words), _NOUNS.get(item_class, item_class.lower())
    if title.is_paper or ends_in_paper(words):
        return capitalised(words)
    return capitalised(_compound(words, noun) if title.core == words else f"{noun}: {words}")


def subject(statement: Statement, phrase: Phrase) -> str:
    """The words that say most of what the phrase names, however clumsily."""
    words = words_of(statement.text, phrase)
    listed = _LISTS_A_TYPE.match(statement.stems[-1]) if statement.stems else None
    if listed:
        return f"{words} {listed[1]}"
    return f"{topic(statement)} {words}" if is_generic(words) else words


def topic(statement: Statement) -> str:
    """The nearest heading that says something."""
    return _first_telling(*reversed(statement.headings), statement.section_title)


@lru_cache(maxsize=2**10)
def _first_telling(*titles: str) -> str:
    telling = (
        title
        for title in titles
        if len(title.split()) <= _MOST_HEADING_WORDS and not _EMPTY_HEADING.fullmatch(title)
    )
    return trimmed(next(telling, ""))


def _by_phrase(title: Title, type: Type, model: Path) -> str:
    """Empty where the phrase is too general, or too doubtful, to name anything."""
    is_thin = title.is_paper and title.complement.isalpha()  # "Report of seats"
    kept = title.core if is_thin and not _says(str(title), type, model) else str(title)
    words = lower_case(trimmed(kept))
    if not _is_telling(words, model):
        return ""
    if type.kind is Kind.NOTICE:
        return words if _NOTICE.search(words) else f"notice of {words}"
    is_ambiguous = _AMBIGUOUS.search(words) and not _says(words, type, model)
    if title.is_paper and " " in words and not is_ambiguous:
        return words
    if type.rows != "many" or title.complement or _PARTICIPLE.match(words):
        return words if title.is_paper and _says(words, type, model) else ""
    compound = _compound(words, type.noun)
    is_clear = not title.is_paper and _MODIFIES.search(words) and _says(compound, type, model)
    return compound if is_clear else _qualified(type, words)


def _by_heading(statement: Statement, phrase: Title, type: Type, model: Path) -> str:
    """A heading may be about much else, so but for a trade's it only follows the type's title."""
    heading = lower_case(topic(statement).partition("(")[0].strip())
    if type.rows != "many" or not _is_telling(heading, model):
        return type.title
    title = title_in(heading)
    if not (title.is_paper and heading.startswith(title.core)):
        is_subject = is_trade_section(statement.section) and title.core == heading
        return _compound(heading, type.noun) if is_subject else _qualified(type, heading)
    is_meant = not _unsaid(title.core.split()[-1], phrase.core) or _says(str(title), type, model)
    is_same_kind = bool(_NOTICE.search(title.core)) is (type.kind is Kind.NOTICE)
    if is_meant and is_same_kind and _is_telling(str(title), model):
        return str(title)
    # It names another document, which is better than nothing only after "Request" or the like.
    is_better = " " not in type.title and _is_telling(str(title), model)
    return _qualified(type, heading) if is_better else type.title


@lru_cache(maxsize=2**12)
def _is_telling(words: str, model: Path) -> bool:
    is_idle = is_generic(words) or is_empty(words) or _MEDIUM.fullmatch(words)
    is_nominal = _sentence_words(model).isdisjoint(WORD.findall(_COUNT.sub("", words.lower())))
    return is_nominal and not is_idle and not is_unfinished(words)


@cache
def _sentence_words(model: Path) -> frozenset[str]:
    return frozenset((model / SENTENCE_WORDS).read_text("utf-8").split())


def _says(words: str, type: Type, model: Path) -> bool:
    """Whether the words alone would tell a reader the type."""
    return name_type.load(model).chance_of(words, type.id) >= _SAYS_ITS_TYPE


def _qualified(type: Type, subject: str) -> str:
    return f"{type.title}: {subject}" if _unsaid(subject, type.title) else type.title


def _compound(subject: str, noun: str) -> str:
    return " ".join([subject, *_unsaid(noun, subject)])


def _unsaid(words: str, said: str) -> list[str]:
    stems = {_SUFFIX.sub("", word) for word in re.findall(r"\w+", said.lower())}
    return [word for word in words.split() if _SUFFIX.sub("", word.lower()) not in stems]
