"""Who is to act in a statement. Under a heading, the last party to be named carries on."""

import re
from collections.abc import Iterator, Mapping, Sequence

from reqcore.extract.parties import CONTRACTOR, OWNER
from reqcore.language import parties
from reqcore.language.words import BINDS
from reqcore.model.documents import Form, Statement

OWNERS_TESTER = "owner's tester"
_TESTER = (
    r"(?:laborator(?:y|ies)|(?:testing|inspecti(?:on|ng)) (?:agency|firm|company|service)"
    r"|special inspectors?|commissioning (?:authority|agent))"
)
_OWNERS_SIDE = (
    rf"(?:{parties.OWNER}|{parties.PUBLIC_BODY}|{parties.DESIGNER}|{parties.OFFICER}|district)"
)
_HIRES = re.compile(
    rf"\b(?:employ|engag|retain|hir|appoint|pay for|contract with)\w*\b[^.;]{{0,70}}?\b{_TESTER}"
    rf"|\b{_TESTER}[^.;]{{0,30}}? (?:employ|engag|retain|hir|appoint)ed by (?P<by>.{{3,25}})"
)
_MAY_BE_HIRED = re.compile(r"labor|agen|firm|compan|servic|inspector|authorit")
_ACTS = re.compile(rf" (?:{BINDS}|is to|ha(?:s|ve) (?=\w+ed\b|separately))(?! be\b)")
_TESTER_ALONE_ACTS = re.compile(
    rf"(?:the |an? )?(?:(?:owner['’]s|independent|testing) )*{_TESTER} {BINDS}\b"
    rf"(?!.*\b{BINDS}\b)"
)
_OF_A_PARTY = re.compile(r"duties|responsibilit|obligations|services|authority|\bby\b")
_REACH = 60  # characters before a modal


def doers(statements: Sequence[Statement], roles: Mapping[str, str]) -> list[str]:
    """CONTRACTOR, OWNER or "" for each statement. A laboratory is on the side that employs it.

    It is OWNERS_TESTER where the statement is about the owner's laboratory, and binds no one else.
    """
    names = "|".join(map(re.escape, sorted(roles, key=len, reverse=True))) or "(?!)"
    party = re.compile(
        rf"\b(?:(?P<named>{names})|(?P<{CONTRACTOR}>(?:sub)?{parties.WORKER})"
        rf"|(?P<{OWNER}>{_OWNERS_SIDE})|(?P<tester>{_TESTER}))\b"
    )

    def side(words: str, employer: str) -> str:
        """That of the first party named: "the Contractor's engineer" is the contractor's."""
        match = party.search(words)
        if match is None:
            return ""
        found = roles[match[0]] if match["named"] else match.lastgroup or ""
        return employer if found == "tester" else found

    def subjects(text: str) -> Iterator[str]:
        for modal in _ACTS.finditer(text):
            clause = re.split(r"[,;:.] ", text[max(0, modal.start() - _REACH) : modal.start()])[-1]
            yield " ".join(clause.split()[-4:])

    def employer_in(text: str) -> str:
        hires = _HIRES.search(text) if _MAY_BE_HIRED.search(text) else None
        if hires is None or " may " in text[: hires.start()]:
            return ""
        subject = hires["by"] or next(subjects(text[: hires.end()]), "")
        # An order to "engage a laboratory" is addressed to the contractor.
        return side(subject, "") if hires.start() or hires["by"] else CONTRACTOR

    texts = [each.text.lower() for each in statements]
    employers = [employer_in(text) for text in texts]
    employer = next(filter(None, employers), "")
    found: list[str] = []
    carried, headings = "", None
    for statement, text, hired_by in zip(statements, texts, employers, strict=True):
        employer = hired_by or employer
        if statement.headings != headings or statement.form is Form.HEADING:
            headings = statement.headings
            title = "".join(headings[-1:]).lower()
            is_partys = _OF_A_PARTY.search(title) or re.search(_TESTER, title)
            carried = side(title, employer) if is_partys else ""
        sides = [side(subject, employer) for subject in subjects(text)]
        carried = CONTRACTOR if CONTRACTOR in sides else next(filter(None, sides), carried)
        is_testers = employer == OWNER and _TESTER_ALONE_ACTS.match(text)
        found.append(OWNERS_TESTER if is_testers else carried)
    return found
