"""Classes of words that several rules share, as regular expressions."""

import re

DOCUMENT = (
    r"(?:reports?|logs?|logbooks?|records?|registers?|schedules?|programmes?|plans?|drawings?"
    r"|certificat\w+|statements?|summar(?:y|ies)|minutes|photo\w*|invoices?|bills?|waivers?"
    r"|releases?|updates?|forecasts?|estimates?|results|manuals?|lists?|data|samples?|returns?"
    r"|warrant(?:y|ies)|payrolls?|diar(?:y|ies)|analys[ie]s|documentation|documents?|information"
    r"|details|forms?|affidavits?|declarations?|bonds?|calculations|procedures?|charts?|sheets?"
    r"|tickets?|applications?|requests?|proposals?|narratives?|agendas?|look-?aheads?|inventory"
    r"|budgets?|evidence|submittals?|notices?|copies|copy|diagrams?|checklists?|qualifications"
    r"|securit(?:y|ies)|instructions|guarantees?|policies|permits?|licen[cs]es?|receipts|vouchers"
    r"|challans?"
    r"|projections?|reconciliations?|statistics|designs?|sketch(?:es)?|curves?|recordings?)"
)
ADJECTIVE = (
    r"(?:(?:bi|semi|half)[- ]?)?(?:daily|weekly|fortnightly|monthly|quarterly|annual|yearly)"
)
# The verbs that bind a party. Some contracts say "agrees to" throughout instead.
MODALS = ("shall", "will", "must")
MODAL = rf"(?:{'|'.join(MODALS)})"
BINDS = rf"(?:{MODAL}|agrees)"
# Any verb that makes a sentence of what might have been a title.
FINITE_VERB = rf"(?:{MODAL}|may|should|agrees?|means|is|are|has|have)"
LINKING = (
    rf"(?:an?|the|and|or|of|to|in|for|at|as|by|on|with|within|from|{MODAL}|is|are|be|that"
    r"|which|each|every|all|any|its|his|their|such|basis|thereafter|submit|provide|furnish|prepare)"
)

IMPERATIVE = re.compile(
    r"(?:submit|provide|prepare|furnish|notify|maintain|keep|include|comply|deliver|install|do"
    r"|see|use|obtain|perform|remove|indicate|show|send|refer|protect|verify|ensure)\b",
    re.I,
)
FIRST_OR_LAST = re.compile(r"\b(?:baseline|initial|preliminary|final|completion)\b", re.I)

_DOCUMENT = re.compile(rf"\b{DOCUMENT}\b", re.I)


def has_document(words: str) -> bool:
    return bool(_DOCUMENT.search(words))
