"""The deliverables that nearly every contract asks for, each under many names."""

import re
from enum import StrEnum
from functools import lru_cache

from reqcore.model.duties import Occasion


class Family(StrEnum):
    LIEN_WAIVERS = "Lien waivers"
    PAYMENT = "Application for payment"
    LOOK_AHEAD = "Look-ahead schedule"
    SCHEDULE_UPDATE = "Schedule update"
    PROGRESS = "Progress report"
    DAILY = "Daily report"
    MINUTES = "Meeting minutes"
    PHOTOGRAPHS = "Progress photographs"
    PAYROLL = "Certified payroll"
    ACCIDENT = "Accident report"
    AS_BUILTS = "As-built drawings"
    MANUALS = "Operation and maintenance manuals"
    INSURANCE = "Insurance certificates"


_SCHEDULE = r"(?:schedule|programme|program)s?"
_OF_WORK = r"(?:project|construction|progress|cpm|work|contract|master|network|critical path)"
# Each must match a whole name, so that "final payment application" and "noise monitoring
# progress report" stay things of their own.
_NAMES = {
    Family.LIEN_WAIVERS: r"(?:(?:partial|interim|conditional|unconditional|progress) )*"
    r"(?:(?:mechanic'?s'? )?liens? (?:and claim )?(?:waiver|release)s?(?: and releases?)?"
    r"|(?:waiver|release)s? (?:and (?:waiver|release)s? )?of (?:mechanic'?s'? )?liens?)",
    Family.PAYMENT: r"(?:(?:progress|interim|itemized|milestone|formal) )?(?:invoices?"
    r"|(?:application|request|requisition|claim)s? for (?:progress |interim )?payments?"
    r"(?: certificates?)?|pay(?:ment)? (?:application|request|requisition|invoice|estimate)s?"
    r"|pay(?:ment)? statements?|(?:running (?:account )?|ra |on account )bills?)"
    r"|progress (?:claim|billing)s?|(?:monthly|interim) statements?",
    Family.LOOK_AHEAD: r"(?:[\w()-]+ ){0,3}(?:look[- ]?ahead|short[- ]interval)s?"
    rf"(?: {_SCHEDULE})?",
    Family.SCHEDULE_UPDATE: rf"(?:periodic )?(?:{_OF_WORK} )*{_SCHEDULE} (?:update|revision)s?"
    rf"|(?:update|revision)s? (?:of|to) the (?:{_OF_WORK} )+{_SCHEDULE}"
    rf"|(?:updated?|revised)(?: the)? (?:{_OF_WORK} )*{_SCHEDULE}",
    Family.PROGRESS: rf"(?:{_OF_WORK} |job )?(?:progress|status)(?: (?:and \w+|status))? reports?"
    r"|(?:(?:bi-?)?weekly|fortnightly|monthly|quarterly) (?:project )?reports?",
    Family.DAILY: r"daily (?:(?:construction|site|work|field|job|progress|activity) )?"
    r"(?:report|log|diary)s?(?: for each .*day)?|site diary",
    Family.MINUTES: r"(?:(?:progress|site|project|job|construction) )?(?:meetings? )?"
    r"(?:(?:agendas? and )?minutes(?: of (?:\w+ ){0,3}meetings?)?|agendas?)",
    Family.PHOTOGRAPHS: r"(?:(?:progress|construction|digital|colou?r|periodic) )*photo(?:graph)?s",
    Family.PAYROLL: r"(?:certified )?payrolls?(?: (?:record|report)s?)?",
    Family.ACCIDENT: r"(?:accident|incident|injury)(?: \w+){0,2} reports?",
    Family.AS_BUILTS: r"(?:project )?(?:as[- ]built|record) (?:drawing|document|plan)s?"
    r"|as[- ]builts",
    Family.MANUALS: r"(?:operati(?:ons?|ng) (?:and|&) maintenance|o ?& ?m) manuals?",
    Family.INSURANCE: r"insurance certificates?"
    r"|(?:certificates?|evidence|proof) of (?:\w+ )?insurance",
}
_ADJECTIVE = r"(?:(?:daily|(?:bi-?)?weekly|fortnightly|(?:semi-?)?monthly|quarterly|annual) )?"
_COMPILED = {each: re.compile(f"{_ADJECTIVE}(?:{names})") for each, names in _NAMES.items()}

ANY_FAMILY = re.compile(
    rf"\b(?:{'|'.join(names for each, names in _NAMES.items() if each is not Family.LOOK_AHEAD)}"
    rf"|[\w-]+ look[- ]?ahead(?: {_SCHEDULE})?)\b",
    re.I,
)
CUSTOMARY = (
    Family.DAILY,
    Family.PROGRESS,
    Family.SCHEDULE_UPDATE,
    Family.LOOK_AHEAD,
    Family.PAYMENT,
    Family.MINUTES,
    Family.PHOTOGRAPHS,
    Family.ACCIDENT,
    Family.AS_BUILTS,
)
# The deliverable that is handed in on each occasion.
MARKS: dict[Family | None, Occasion] = {
    Family.PAYMENT: Occasion.PAYMENT,
    Family.PROGRESS: Occasion.PROGRESS_REPORT,
    Family.SCHEDULE_UPDATE: Occasion.SCHEDULE_UPDATE,
    Family.PAYROLL: Occasion.PAYROLL,
}


@lru_cache(maxsize=2**14)
def family(name: str) -> Family | None:
    plain = re.sub('["“”]', "", name.lower().replace("’", "'"))
    matches = (each for each, pattern in reversed(_COMPILED.items()) if pattern.fullmatch(plain))
    return next(matches, None)
