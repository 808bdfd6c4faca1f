"""Names deliverables as an estimator would."""

import re
from functools import cache
from pathlib import Path

from reqcore.catalogue.types import Type
from reqcore.extract.name_phrases import Phrase
from reqcore.language.words import ADJECTIVE, DOCUMENT, LINKING, MODAL, has_document
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind
from reqcore.text import capitalised

SENTENCE_WORDS = "sentence-words.txt"  # those that duties use, and deliverables' names do not
WORD = re.compile(r"\b([a-z]{3,}?(?=s\b)|[a-z]+)")  # in the singular

_OF_WHAT = re.compile(
    r" (?:of|on|for) (?:(?:the|all|any|each|its|such|an?) )*"
    rf"(?:(?!{LINKING}\b)[a-z][\w/-]+ ?){{1,4}}",
    re.I,
)
_OPENING = re.compile(
    rf"(?:\W|\d+(?:\.\d+)+|(?:{LINKING}(?![-]| built)|said|this|these|other|following|foregoing"
    r"|written|detailed|complete|accurate|required|signed|duly|(?:fully )?executed|cop(?:y|ies) of"
    r"|maintain(?:ed)?|recorded|keep|deliver|discuss|make"
    r"|(?:record|report|document|list|certify) (?:the|all|any)"
    r"|contractor['’]s|(?:architect|engineer|owner|employer)(?= ))\b)*",
    re.I,
)
_AFTER_THE_NAME = re.compile(
    rf" \| |[;:] | (?:{MODAL}|which|within|and (?:deliver|submit|send|furnish|provide)"
    r"|(?:for|on|at) (?:each|every) (?:\w+ )?(?:day|week|month|shift))\b",
    re.I,
)
_BEFORE_A_VERB = re.compile(rf"\b(?:to|{MODAL}) $", re.I)
_DETERMINER = re.compile(r"(?<= )(?:(?:the|an?|all|any|each|every|its|such|their) )+", re.I)
_ENDING = re.compile(rf"(?:[^\w)]|\b(?:{LINKING}|where|{ADJECTIVE}(?:ly)?)\b)*$", re.I)
_GENERIC = re.compile(
    rf"(?:(?:{ADJECTIVE}|final|updated|revised|completed?|first|initial) ?)*"
    rf"(?:{DOCUMENT}|notif\w+|submi\w+|reported|recorded|work|listing|deliverables?|items?"
    r"|contractor|employer|owner|date|article|month|week|day)?",
    re.I,
)
_EMPTY_HEADING = re.compile(
    r"(?:general(?: \w+)?|miscellaneous|(?:\w+ )?submittals?|summary|part \d.*|requirements|notes?"
    r"|execution|products|scope.*|exhibit.*|sd-\d.*|reports?|reporting|deliverables"
    r"|.*responsibilities)\W*",
    re.I,
)
_UPDATES = re.compile(r"^(?:(?:revise|update)(?: and)? )+(?:the |its )?(.+)", re.I)
_LISTS_A_TYPE = re.compile(r"SD-\d\d (.+)")
_SHORT_WORD = re.compile(rf"{LINKING}|{DOCUMENT}|pay|use|no|up|out|off|day", re.I)
# Capitals that spell a syllable, as WORK does and SWPPP does not.
_SPOKEN = re.compile(r"(?=.{4})(?!HV)[^AEIOU]{1,2}[AEIOU]{1,2}[^AEIOU]{1,3}[EY]?S?")
_MOST_WORDS, _MOST_HEADING_WORDS = 9, 6
_FAINT = 0.45


def name(statement: Statement, phrase: Phrase, type: Type, model: Path) -> tuple[str, bool]:
    """The contract's own title, else the type's with its subject; and whether it is vague."""
    words = _lower(_UPDATES.sub(r"\1 update", _words(statement, phrase)))
    heading = _lower(topic(statement))
    heading = heading if _is_nominal(heading, model) and not _GENERIC.fullmatch(heading) else ""
    is_verb = _BEFORE_A_VERB.search(statement.text, max(0, phrase.start - 7), phrase.start)
    is_guess = not has_document(words) and bool(is_verb or phrase.chance < _FAINT)
    vague = is_guess or bool(_GENERIC.fullmatch(words)) or not _is_nominal(words, model)
    if type.kind is Kind.NOTICE:
        about = heading if vague else words
        titled = about if re.search(r"\bnoti[cf]", about) else f"notice of {about}"
        return capitalised(titled if about else type.title), vague
    if not vague:
        noun = "" if has_document(words) else _noun(statement, type, words)
        return capitalised(f"{words} {noun}".strip()), vague
    if type.rows != "many" or not heading:
        return type.title, vague
    noun = "" if has_document(heading) else _noun(statement, type, heading)
    return capitalised(f"{heading} {noun}".strip()), vague


def subject(statement: Statement, phrase: Phrase) -> str:
    """The words that say most of what the phrase names, however clumsily."""
    words = _words(statement, phrase)
    listed = _LISTS_A_TYPE.match(statement.stems[-1]) if statement.stems else None
    if listed:
        return f"{words} {listed[1]}"
    return f"{topic(statement)} {words}" if _GENERIC.fullmatch(words) else words


def _words(statement: Statement, phrase: Phrase) -> str:
    words = _trimmed(statement.text[phrase.start : phrase.end])
    if _GENERIC.fullmatch(words) and (more := _OF_WHAT.match(statement.text, phrase.end)):
        return _trimmed(statement.text[phrase.start : more.end()])
    return words


def _is_nominal(words: str, model: Path) -> bool:
    return _sentence_words(model).isdisjoint(WORD.findall(words.lower()))


@cache
def _sentence_words(model: Path) -> frozenset[str]:
    return frozenset((model / SENTENCE_WORDS).read_text("utf-8").split())


def _noun(statement: Statement, type: Type, words: str) -> str:
    """UFGS lists bare subjects under a type, such as "Respirators" under "SD-03 Product Data"."""
    listed = _LISTS_A_TYPE.match(statement.stems[-1]) if statement.stems else None
    noun = _lower(listed[1]) if listed else type.noun
    said = {word.rstrip("s") for word in words.split()}
    return " ".join(word for word in noun.split() if word.rstrip("s") not in said)


def topic(statement: Statement) -> str:
    """The nearest heading that says something."""
    titles = (*reversed(statement.headings), statement.section_title)
    telling = (
        title
        for title in titles
        if len(title.split()) <= _MOST_HEADING_WORDS and not _EMPTY_HEADING.fullmatch(title)
    )
    return _trimmed(next(telling, ""))


def _trimmed(words: str) -> str:
    words = re.sub('["“”]', "", _AFTER_THE_NAME.split(_OPENING.sub("", words, count=1))[0])
    words = " ".join(_DETERMINER.sub("", words).split()[:_MOST_WORDS])
    if words.count("(") != words.count(")"):
        words = re.sub(r" ?\([^)]*$|\)", "", words)
    return _ENDING.sub("", words)


def _lower(words: str) -> str:
    """Lower case, but for abbreviations. In a text all in capitals only short words can be one."""
    longest = 3 if words.isupper() and " " in words else 5

    def cased(word: re.Match[str]) -> str:
        is_abbreviation = 1 < sum(map(str.isupper, word[0])) <= longest
        is_word = _SHORT_WORD.fullmatch(word[0]) or _SPOKEN.fullmatch(word[0])
        return word[0] if is_abbreviation and not is_word else word[0].lower()

    return re.sub(r"[\w&]+", cased, words)
