"""Which of a contract's names stands for the contractor, and which for the owner."""

import re
from collections import Counter
from collections.abc import Sequence

from reqcore.language import parties
from reqcore.language.words import BINDS, MODAL
from reqcore.model.documents import Statement

CONTRACTOR, OWNER = "contractor", "owner"

_MODAL = re.compile(rf" {BINDS}\b")
_NAME_AT_END = re.compile(
    r"(?:\b(?:The|THE) )?((?:\b[A-Z][\w&/-]* ){0,2}\b[A-Z][\w&/-]*"
    r"|contractor|bidder)\.?$"
)
_OWNER_SIDE = re.compile(rf"(?:{parties.OWNER}|{parties.PUBLIC_BODY}|{parties.POSSIBLE_OWNER})$")
_WORKER_SIDE = re.compile(rf"{parties.WORKER}$")
# The owner's agents act often, but are never the party that does the work.
_NO_PARTY = re.compile(
    rf"(?:{parties.DESIGNER}|charge|officer|representative|administrator|supervisor"
    rf"|inspector|specialist|{parties.BIDDER}|part(?:y|ie)|agreement|contract"
    r"|work|payment|project|price|date|section|this|these|there|it|he|they|we|you|notice|plan"
    r"|report|schedule|system|equipment|material|service|facility|order|completion|test|sample"
    r"|submittal|drawing|bid|tender|proposal|guarantor|manufacturer|cor|co|ge)s?$"
)
_WINNERS = {
    f"{chosen} {bidder}": CONTRACTOR
    for chosen in ("successful", "selected")
    for bidder in parties.BIDDERS
}
# Fewer duties than this do not show that a name is a party: it may be a letter or an addendum.
_FEWEST_DUTIES = 8


def roles(statements: Sequence[Statement]) -> dict[str, str]:
    """The role of each party that is not simply called Contractor or Owner, by lower-case name.

    The party that does the work is by far the commonest subject of "shall", and the owner is
    the next. In a subcontract this makes the Contractor the owner, as it should.
    """
    subjects = Counter(subject for statement in statements for subject in _subjects(statement.text))
    parties = [
        name
        for name, duties in subjects.most_common()
        if duties >= _FEWEST_DUTIES and (name == "project co" or not _NO_PARTY.search(name))
    ]
    acting = (name for name in parties if not _OWNER_SIDE.search(name) and _acts(name, statements))
    worker = next(acting, None)
    if worker is None:
        return _WINNERS | _stand_in(subjects, statements)
    # Many Indian tenders go on calling the contractor the bidder.
    usual = subjects[CONTRACTOR] + (0 if _WORKER_SIDE.search(worker) else subjects["bidder"] / 2)
    if usual > subjects[worker] * 0.6:
        worker = CONTRACTOR
    others = [name for name in parties if name not in worker and worker not in name]
    if worker == "subcontractor" and CONTRACTOR in parties:
        return _WINNERS | {worker: CONTRACTOR, CONTRACTOR: OWNER}
    found = {worker: CONTRACTOR}
    if others and others[0] != CONTRACTOR and _is_owner(others[0], statements):
        found[others[0]] = OWNER
    return _WINNERS | {name: role for name, role in found.items() if name != role}


def _stand_in(subjects: Counter[str], statements: Sequence[Statement]) -> dict[str, str]:
    """A letter or an addendum that names no contractor means its Supplier, or the like."""
    if any(CONTRACTOR in statement.text.lower() for statement in statements):
        return {}
    workers = [name for name, _ in subjects.most_common() if _WORKER_SIDE.search(name)]
    return dict.fromkeys(workers[:1], CONTRACTOR)


def _subjects(text: str) -> list[str]:
    before = (text[max(0, modal.start() - 60) : modal.start()] for modal in _MODAL.finditer(text))
    return [name[1].lower() for words in before if (name := _NAME_AT_END.search(words))]


def _acts(name: str, statements: Sequence[Statement]) -> bool:
    """A piece of equipment can be the commonest subject too, but it submits and pays nothing."""
    verbs = "submit|furnish|deliver|notify|pay|indemnify|obtain|prepare"
    act = re.compile(rf"\b{re.escape(name)} (?:{MODAL}|agrees to) (?:\w+ )?(?:{verbs})\b", re.I)
    return any(act.search(statement.text) for statement in statements)


def _is_owner(name: str, statements: Sequence[Statement]) -> bool:
    """A second party with a name of its own is the owner if things are handed to it."""
    if _OWNER_SIDE.search(name):
        return True
    if _WORKER_SIDE.search(name):
        return False
    handed = re.compile(rf"\b(?:to|notify) (?:the )?{re.escape(name)}\b", re.I)
    return sum(bool(handed.search(statement.text)) for statement in statements) >= _FEWEST_DUTIES
