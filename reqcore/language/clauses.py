"""How contracts name their exhibits, specification sections and clauses."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from reqcore.language.patterns import Cued

EXHIBIT_WORDS = ("exhibit", "appendix", "annexure", "annex", "attachment", "schedule")
CLAUSE_WORDS = ("clause", "paragraph", "para", "article", "section")
EXHIBIT_WORD = rf"(?i:{'|'.join(EXHIBIT_WORDS)})"
CLAUSE_WORD = rf"(?i:(?:sub-?\s?)?(?:{'|'.join(CLAUSE_WORDS)}))"

# After Z come AA and BB. Any other two capitals are a word, as in "SCHEDULE OF VALUES".
_LETTERS = "|".join(letter * 2 for letter in ascii_uppercase) + "|[A-Z]"
_MARK = rf"(?:[IVX]+[A-H]?|{_LETTERS}|\d{{1,2}})(?:[-.]?\d{{1,2}}|[-.][A-Z]|(?<=\d)[A-Z]){{0,2}}"
_BEFORE_MARK = r"(?: N[oO]\.)?(?: ?[-–—] ?| )[\"“‘']?"
EXHIBIT = rf"{EXHIBIT_WORD}{_BEFORE_MARK}{_MARK}(?!\w)[\"”’']?(?!\w)"
# MasterFormat's "01 33 00", with an agency's suffix, or the five digits of its 1995 edition.
SECTION_NUMBER = r"(?:\d\d ?\d\d ?\d\d(?:\.\d\d(?: \d\d)?)?|\d{5})(?!\.?\d)"
CLAUSE_NUMBER = (
    r"(?:[A-Z]{1,3}[ .-]?)?\d+(?:-\d+)?"
    r"(?:\.\d+|\.?[A-Za-z](?![A-Za-z])|\s?\((?:\d+|[a-zA-Z]{1,4})\))*"
)
ADDENDUM = r"(?i:addend(?:um|a)|amendment|corrigend(?:um|a))"
ADDENDUM_NUMBER = rf"{ADDENDUM}[\W_]*(?i:(?:no|number)[\W_]*)?0*(\d{{1,3}})"
SUPPLEMENTARY = (
    r"(?i:(?:supplementa(?:ry|l)|special|particular|additional) (?:general )?conditions"
    r"|special provisions|conditions of particular application)"
)
# The headers of a table of errata.
OLD_COLUMN = re.compile(r"for\W*$|(?:as )?(?:existing|original|published)|instead of", re.I)
NEW_COLUMN = re.compile(r"(?:\w+ ){0,2}(?:read|amended|revised|modified)\b", re.I)

_EXHIBIT = Cued(
    "|".join(EXHIBIT_WORDS), rf"\b({EXHIBIT_WORD}){_BEFORE_MARK}({_MARK})(?![\w’'])", re.NOFLAG
)
_SECTION = re.compile(r"(?:^|\b(?i:section) )(\d\d) ?(\d\d) ?(\d\d)\b")


def parts_named(text: str) -> Iterator[tuple[str, str]]:
    """Each exhibit and section that a text names: its name in one spelling, and the words."""
    for match in _EXHIBIT.finditer(text):
        yield f"{match[1].capitalize()} {match[2]}", match[0]
    for match in _SECTION.finditer(text):
        yield f"Section {' '.join(match.groups())}", match[0]
