"""Statements that are no duty of the contractor's, by a form that is surer than the classifier."""

import re

from reqcore.language.parties import BIDDER, BIDDERS, OFFICER, OWNER, PUBLIC_BODY
from reqcore.language.patterns import Cued
from reqcore.language.words import BINDS, MODAL
from reqcore.model.documents import Form, Statement

_EQUIPMENT_ACTS = re.compile(
    r"(?:(?:the|each|all) )?(?:[\w/-]+ ){0,4}(?:system|controller|software|panel|meter|plc"
    r"|scada|rtu"
    rf"|logger|inverter|device|server|portal|workstation|sensor|relay)s? (?:{MODAL}|should) "
    r"(?:also |automatically )?(?:log|record|generate|print|store|display|report|notify|send"
    r"|transmit"
    r"|produce|alarm|be (?:capable|able))\b",
    re.I,
)
_OWNER_ACTS = re.compile(
    rf"(?:^|, )(?:[Tt]he )?(?=[A-Z])(?i:{OWNER}|{PUBLIC_BODY}|{OFFICER})(?:['’]s Representative)? "
    r"(?:shall|will) (?!(?:\w+ )?(?:be|have|receive|require|pay|not)\b)"
)
_ABOUT_TENDERING = re.compile(
    r"instructions? (?:to|for) (?:\w+ )?(?:bid|tender|proponent|offer)|eligib|evaluation"
    r"|qualification (?:criteria|information|form)|comprising the (?:bid|tender)"
    r"|(?:preparation|submission|opening) of (?:the )?(?:bid|tender|proposal)"
    r"|(?:bid|tender|proposal)(?:ing)? (?:form|data|submission|security|price)",
    re.I,
)
_WAIVES = Cued(
    "not|no longer",
    rf"\b(?:(?:is|are|{MODAL}) (?:not|no longer)(?: be)? (?:required|obliged|obligated|needed)"
    rf"|need not|{MODAL} no longer)\b|^nothing\b[^,;]*\b(?:obliges|obligates|requires)\b",
)
_MAY_HAND_IN = Cued("may", r"\bmay(?:,[^,]+,)? (?:also )?(?:submit|provide|furnish|send|prepare)\b")
_AS_IT_LIKES = re.compile(
    r"\b(?:if it (?:so )?(?:wishes|chooses|elects|desires)|at its (?:own |sole )?"
    r"(?:option|discretion|election))\b",
    re.I,
)
_SAVES_A_DUTY = re.compile(
    r"[,;:]|\b(?:unless|except|but|until|before|other than|if|where|provided|more)\b", re.I
)
_BIDDER = Cued("|".join(BIDDERS), rf"\b{BIDDER}s?\b")
_HAS_WON = re.compile(r"successful|selected|award|contractor", re.I)
_MODAL = re.compile(rf"\b{BINDS}\b")


def is_excluded(statement: Statement) -> bool:
    rules = _is_the_owners, _is_a_bidders, _is_about_equipment, _is_waived, _is_a_choice
    return any(rule(statement) for rule in rules)


def _is_waived(statement: Statement) -> bool:
    """Whether all that it says is that something need not be done."""
    waiver = _WAIVES.search(statement.text)
    if waiver is None or _SAVES_A_DUTY.search(statement.text):
        return False
    return not _MODAL.search(statement.text[: waiver.start()] + statement.text[waiver.end() :])


def _is_a_choice(statement: Statement) -> bool:
    """A bare "may" is not enough: one who "may submit" an invoice each month will."""
    text = statement.text
    return bool(_MAY_HAND_IN.search(text) and _AS_IT_LIKES.search(text) and not _MODAL.search(text))


def _is_a_bidders(statement: Statement) -> bool:
    """What goes in with the tender is no part of the job."""
    words = " ".join((statement.text, *statement.stems))
    titles = " | ".join((statement.section, *statement.headings))
    return bool(
        _BIDDER.search(words) and _ABOUT_TENDERING.search(titles) and not _HAS_WON.search(words)
    )


def _is_about_equipment(statement: Statement) -> bool:
    """ "The system shall log each alarm" is a feature to build, not a report to write."""
    texts = (
        (statement.text, *statement.stems[-1:])
        if statement.form is Form.ITEM
        else (statement.text,)
    )
    return any(_EQUIPMENT_ACTS.match(text) and "contractor" not in text.lower() for text in texts)


def _is_the_owners(statement: Statement) -> bool:
    """Whether the owner is the one party that the statement, or its stem, puts under a duty."""
    is_bare_item = statement.form is Form.ITEM and not _MODAL.search(statement.text)
    text = statement.stems[-1] if is_bare_item and statement.stems else statement.text
    is_own_words = text is statement.text or text.endswith(":")
    return is_own_words and len(_MODAL.findall(text)) == 1 and bool(_OWNER_ACTS.search(text))
