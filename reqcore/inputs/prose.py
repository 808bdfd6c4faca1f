"""The settings in ordinary sentences, such as "Tender attached. 9 months, our rate is 95 EUR"."""

import re

from reqcore.catalogue.types import TYPES
from reqcore.inputs.settings import parse_settings
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Assumptions

LONGEST = 2000  # characters of a message that are looked at

_CLAUSE_END = re.compile(
    r"[;\n!?]|[.:,](?:\s|$)|\s[-–—]\s|\s(?:and|with|but)\s|(?:(?<=s)|(?<=job))\s(?=at\s)"
)
_LEAD_IN = re.compile(
    r"^(?:(?:please|pls|let'?s|we'?re|we'?ll|we|i'?d|it'?s|it|this|is|will|be|should|can|you|an?"
    r"|job|project|actually|set|change|update|make|use|using|assume|assuming|price|put|say|try"
    r"|runs?|lasts?|takes?|work|working(?! days)|charge|pay|about|roughly|around|for|over|at|to"
    r"|and|switch|bump|raise|lower|increase|reduce) )+"
)
_LINK = re.compile(
    r"(?<=[a-z]) (?:(?:is|are|to|of|at|as|be|should|will|now|up|down|about|around) )+"
    r"(?=\S+$|[\d$€£])"
)
_TAIL = re.compile(
    r"(?: (?:(?:not|instead of|rather than) .+"
    r"|please|pls|instead|long|job|project|contract|now|thanks|on site))+$"
)
_REWORDINGS = (
    (r"([\d.]+)[- ](month|year)s?(?: duration| programme| program)?", r"\1 \2s"),
    (r"((?:[a-z]{3} ?|[$€£])?[\d.,]+ ?[a-z$€£]*?) ?(?:an |per |/ ?)h(?:ou)?r?", r"rate \1"),
    (r"(rate .+?|.+ rate .+?) ?(?:an |per |/ ?)h(?:ou)?r?", r"\1"),
    (r"(?:worth|valued at|job value|project value) (.+)", r"contract value \1"),
    (r"(?:programme|program|length|time for completion|contract period) (.+)", r"duration \1"),
    (r"(?:add )?([\d.]+ ?%) (markup|escalation)", r"\2 \1"),
    (r"(\d) shifts?(?: a day)?", r"shifts \1"),
    (r"(\d)[- ]days? (?:a |per )?weeks?", r"days per week \1"),
    (r"(\d+) (?:people|workers|men)", r"crew \1"),
    (
        r"(?:(?:everything )?in )?(euros?|pounds|rupees|usd|eur|gbp|cad|aud|inr)",
        r"currency \1",
    ),
)
_WITHOUT_FIGURES = re.compile(r"(?:currency|include|exclude) ")
_ROLES = {role.name for it in TYPES.values() for role in it.roles}


def settings_said(text: str) -> tuple[list[str], bool]:
    """The clauses that are wholly settings, and whether the text holds nothing else.

    "Bids close in 2 months" holds a duration, and is none.
    """
    clauses = [it.strip() for it in _CLAUSE_END.split(text[:LONGEST].lower()) if it.strip()]
    settings = [setting for setting in map(_as_setting, clauses) if _is_sound(setting)]
    return settings, len(settings) == len(clauses)


def without_links(text: str) -> str:
    """As the grammar of settings has it: "the rate to 95" is "rate 95"."""
    return _LINK.sub(" ", re.sub(r"\b(?:the|our|my) ", "", text))


def _as_setting(clause: str) -> str:
    clause = _TAIL.sub("", _LEAD_IN.sub("", without_links(clause)))
    for pattern, setting in _REWORDINGS:
        if match := re.fullmatch(pattern, clause):
            return match.expand(setting)
    return clause


def _is_sound(setting: str) -> bool:
    if not (re.search(r"\d", setting) or _WITHOUT_FIGURES.match(setting)):
        return False
    if re.fullmatch(r"\d+ weeks", setting):  # more often the time that is left to bid
        return False
    try:
        return _ROLES.issuperset(parse_settings([("", setting)], Assumptions()).roles)
    except InvalidInputError:
        return False
