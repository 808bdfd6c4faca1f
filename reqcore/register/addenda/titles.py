"""Telling an addendum, and supplementary conditions, by their titles."""

import re
from pathlib import PurePosixPath

from reqcore.language.clauses import ADDENDUM, ADDENDUM_NUMBER, SUPPLEMENTARY
from reqcore.model.documents import Document, Form, Statement

_TITLE_STATEMENTS = 6
_LONGEST_TITLE = 120
_CONFORMED = re.compile(
    rf"(?<![a-z])(?:conformed|incorporat|incl|consolidat)[a-z]*[\W_]+(?:[a-z]+[\W_]+){{0,2}}"
    rf"{ADDENDUM}"
)
# Soil has amendments too, so that word needs a number, or the thing that is amended.
_AMENDED = r"(?:contract|tender|bid|solicitation|rf[pq]|itb|first|second|third|fourth|fifth)"
_PLAIN = rf"addend(?:um|a)|corrigend(?:um|a)|(?:^[\W\d_]*|{_AMENDED}[\W_]+)amendment"
_NUMBERED = re.compile(rf"{ADDENDUM_NUMBER}(?![\d.]|[ _]?\d\d)|{ADDENDUM_NUMBER}\.?$")
_IN_A_NAME = re.compile(_PLAIN)
_IN_A_TITLE = re.compile(rf"^\W*(?:\w+ )?(?:{_PLAIN})\b")
_LEAD = r"(?:(?:section|document|part|volume|chapter)\b[\W_]*(?:[ivx]+\b|[a-z]\b)?)?[\W\d_]*"
_SUPPLEMENTARY = re.compile(rf"{_LEAD}(?:[\w'’]+ ){{0,2}}{SUPPLEMENTARY}", re.I)
_ANOTHER_PART = re.compile(
    rf"{_LEAD}(?:general conditions|(?:technical |general )?specifications?|bills? of quantities"
    r"|instructions to|contract forms|(?:employer['’]s|works['’]?) requirements)",
    re.I,
)


def is_addendum(document: Document) -> bool:
    """A contract that is "conformed to Addendum 2" is none."""
    name, *titles = _titles(document)
    numbered = any(map(_NUMBERED.search, (name, *titles)))
    return numbered or bool(_IN_A_NAME.search(name)) or any(map(_IN_A_TITLE.search, titles))


def addendum_number(document: Document) -> int:
    """0 where neither its title nor its name gives one."""
    name, *titles = _titles(document)
    opening = (it for it in titles if _IN_A_TITLE.search(it))
    others = (it for it in titles if not it.endswith("."))  # a sentence may name another
    found = next(filter(None, map(_NUMBERED.search, (*opening, name, *others))), None)
    return int(found[1] or found[2]) if found else 0


def supplementary_part(document: Document) -> set[int]:
    """The statements of special or supplementary conditions, which amend the general ones."""
    name = PurePosixPath(document.name).stem.replace("_", " ").replace("-", " ")
    inside, section = bool(_SUPPLEMENTARY.match(name)), ""
    indexes = set()
    titled = set(filter(_SUPPLEMENTARY.match, {it.section for it in document.statements}))
    for index, statement in enumerate(document.statements):
        if section and statement.section != section:
            inside = False
        section = statement.section
        if _is_main_title(statement):
            is_other = _ANOTHER_PART.match(statement.text)
            inside = bool(_SUPPLEMENTARY.match(statement.text)) or (inside and not is_other)
        if inside or section in titled:
            indexes.add(index)
    return indexes


def _is_main_title(statement: Statement) -> bool:
    """Not a defined term, nor "General Conditions, clause 4.2" above an instruction."""
    text = statement.text
    stands_out = text.isupper() or (statement.form is Form.HEADING and not statement.headings)
    return stands_out and len(text) < _LONGEST_TITLE and not re.search(r"\d\.\d|[.:]$", text)


def _titles(document: Document) -> list[str]:
    opening = (it.text for it in document.statements[:_TITLE_STATEMENTS])
    titles = (
        PurePosixPath(document.name).stem,
        *(it for it in opening if len(it) < _LONGEST_TITLE),
    )
    return [_CONFORMED.sub("", it.lower()) for it in titles]
