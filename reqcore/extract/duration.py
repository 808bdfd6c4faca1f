"""How long a contract says that the job lasts."""

import re
from collections import Counter

from reqcore.language.lengths import WORKING
from reqcore.language.numbers import NUMBER, number
from reqcore.language.words import MODAL
from reqcore.model.documents import Document, cite
from reqcore.model.duties import Cited

_MONTHS_IN = {"day": 12 / 365, "week": 12 / 52, "month": 1.0, "year": 12.0}
_MONTHS_IN_WORKING_DAY = 12 / 260
_SHORTEST, _LONGEST = 2, 360
_LENGTH = (
    rf"\b(?P<number>{NUMBER})[- ](?:consecutive )?"
    rf"(?:(?P<working>{WORKING}) |calendar )?(?P<unit>day|week|month|year)s?\b"
)
_SUBJECTS = (
    r"contract (?:time|period|duration|term)|time (?:for|of) completion"
    r"|time allowed for (?:comple|carry)"
    r"|(?:completion|construction|performance) (?:period|time)|(?:initial|base) (?:term|period)"
    r"|(?:period|duration) of (?:completion|performance|(?:the |this )?(?:contract|works?|project))"
    r"|term of (?:this|the) (?:agreement|contract)(?= shall (?:be|commence|begin))"
    r"|complete (?:all (?:of )?)?the (?:entire |whole of the )?(?:works?|project)"
    rf"|(?:works?|project) (?:{MODAL}|is to|are to) be (?:\w+ )?complete"
    r"|(?:achieve|attain|reach) substantial (?:completion|performance)"
)
_STATED = re.compile(rf"\b(?:{_SUBJECTS})[^;]{{0,90}}?{_LENGTH}", re.I)
_OTHER_PERIOD = re.compile(
    r"warrant|guarantee|defect|valid|exten|delay|exceed|more than|retain|retention|insur|notice of"
    r"|and for|example|e\.g|\bif\b|\bsay\b|beyond|plus|thereafter|additional|option|up ?to"
    r"|less than|submit|suspen",
    re.I,
)
_RUNS_FROM_THE_END = re.compile(
    r"\W*(?:after|from|of|following|beyond) (?:the )?(?:date of )?(?:\w+ )?"
    r"(?:complet|expir|termin|accept)|\W*(?:before|prior|or (?:more|less))",
    re.I,
)
_HAS_LENGTH = re.compile("day|week|month|year", re.I)
_BECOMES = (
    r"(?:is|are|has been) (?:hereby )?(?:changed|extended|increased|reduced|revised|amended)"
    r"(?: from [^;]{3,45}?)? to(?: read| a total of)?|replace [^;]{3,45}? (?:with|by)"
)
_CHANGED = re.compile(rf"\b(?:{_SUBJECTS})\b[^;]{{0,40}}?\b(?:{_BECOMES}) [\"“]?{_LENGTH}", re.I)


def duration(document: Document) -> Cited[float] | None:
    """The length in months that the document gives most often; of equals, the longest."""
    found: dict[float, Cited[float]] = {}
    votes: Counter[float] = Counter()
    for index, statement in enumerate(document.statements):
        match = _stated(statement.text) if _HAS_LENGTH.search(statement.text) else None
        if not match:
            continue
        unit = _MONTHS_IN_WORKING_DAY if match["working"] else _MONTHS_IN[match["unit"].lower()]
        months = round(number(match["number"]) * unit, 1)
        if _SHORTEST <= months <= _LONGEST:
            found.setdefault(months, Cited(months, match[0], cite(document, index)))
            votes[months] += 1
    return found[max(found, key=lambda months: (votes[months], months))] if found else None


def _stated(text: str) -> re.Match[str] | None:
    if changed := _CHANGED.search(text):
        return changed
    match = _STATED.search(text)
    if not match or _RUNS_FROM_THE_END.match(text, match.end()):
        return None
    return (
        None
        if _OTHER_PERIOD.search(text, max(0, match.start() - 60), match.start("number"))
        else match
    )
