"""The two halves of a sanction: a duty that is missed, and what is lost. Texts are lower case."""

import re

from reqcore.language import parties
from reqcore.language.words import DOCUMENT, MODAL


def _any(*choices: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(choices)})\b")


def _gap(most: int) -> str:
    """Up to so many words, within one clause."""
    return rf"[,:-]? (?:[^ ;]+ ){{0,{most}}}?"


_OWNERS_SIDE = (
    rf"(?:{parties.OFFICER}|{parties.OWNER}|{parties.PUBLIC_BODY}|{parties.DESIGNER}|company"
    r"|agency|project manager|bank|surety|guarantor|indemnified party|indemnitee|lender)"
)
_PAPER = (
    rf"(?!contract doc|notice to proc|(?:confidential|security) (?:info|elem|clear|viol))"
    rf"(?:{DOCUMENT}|notifications?|claims?|objections?|protests?|particulars|proof|deliverables?"
    r"|warning|demand|credit support|assurance|papers|letters? of credit|written(?! (?:consent"
    r"|approval|permission))|writing)"
)
# Verbs that are about paperwork whatever follows them, and those that need a paper beside them.
_TELLS = (
    r"(?:(?:re)?submi(?:t|ts|tted|tting|ssion|ttal)|notif(?:y|ies|ied|ying)|report(?:s|ed|ing)?"
    r"|object(?:s|ed|ing)?|protest\w*|appeal\w*|inform(?:s|ed)?|assert\w*|lodge[sd]?|invoiced"
    r"|appl(?:y|ies) for|(?<!a )(?<!the )disputes? (?:the|such|them|it)|documented|refers?|certify"
    r"|transmit\w*|raised|demand arbitration|disclose|communicated|advise[sd]?|intimate[sd]?"
    r"|upload\w*|propose|counter-?sign|contest|respon(?:ds?|ded)|repl(?:y|ies)|challenge[sd]?)"
)
_HANDS = (
    r"(?:furnish\w*|deliver\w*|provid(?:e|es|ed|ing)|produc(?:e|es|ed|tion)|suppl(?:y|ied)"
    r"|receive[sd]?"
    r"|receipt|giv(?:e|es|en|ing)|gave|file[sd]?|ma[dk]es?|send|sent|maintain\w*|keep\w*|kept"
    r"|issue[sd]?|updat\w+|prepar\w+|present\w*|accompanied|supported|enclosed|renew\w*|included"
    r"|request\w*|demand|deposit\w*|accept(?:s|ed)|current|shown|record(?:ed)?|serve[sd]?|extend"
    r"|turn(?:s|ed)? in|hand(?:s|ed)? (?:in|over)|forward\w*|includes?|identified)"
)
_ACT = rf"(?:{_TELLS}|{_HANDS}{_gap(7)}{_PAPER}|respond in writing)"
_FAIL = r"(?:fail(?:s|ed|ing|ure)?|neglects?|refus(?:es?|al)|omits?)"
_FAILS_TO = (
    rf"(?:(?<!entitled to ){_FAIL}(?:,? (?:of|by|or|on)(?: [^ ;]+){{1,6}}?)?(?: \w+ly)? (?:to|in)"
    r"|(?:do|does|did|has|have|by|having) not|(?:not able|unable) to"
    r"|without(?=(?: first| having)* \w+(?:ing|en|ed)\b))"
    r"(?: so| \w+ly| first| having)?(?: \w+(?: \w+){0,2},| \w+ (?:and|or)(?: to)?)?"
)
_UNLESS = (
    r"(?:unless(?! (?:\w+ )?otherwise)|until|till|only (?:if|after|when|upon|on|to the extent)"
    r"|except (?:and only )?(?:for )?(?:those|claims)|only(?: be)?(?: \w+){1,3} (?:if|after|when"
    r"|where|upon|on|against)|only (?:where|against)|provided(?:,? however)?,? that|so long as"
    r"|on condition that|pending)"
)
_NOT = rf"(?:(?:{MODAL}|may|is|are|can|need) ?not|(?:in|under) no \w+ {MODAL})"
_RELIEF = (
    r"(?:claims?|extensions?|adjustments?|increase|compensation|relief|entitlement|rights?"
    r"|change orders?|recovery|disputes?|arbitration|suit|litigation|proceedings|damages"
    r"|remedy|recourse|reimbursement|(?:extra|additional) (?:pay|cost|time|work|comp)\w*)"
)
_MONEY = (
    r"(?:payments?|pay|invoices?|bills?|retainage|retention|voucher|security deposit|mon(?:ey|ie)s?"
    r"|estimates?|requisitions?|holdback|funds|instal+ments?)"
)
_END = (
    r"(?:(?:substantial|final|mechanical) (?:completion|acceptance|inspection)|taking[- ]over"
    r"|completion certificate|acceptance of the (?:project|works?))"
)
_CONDITION = (
    r"(?:(?:conditions?|a) precedents?|pre-?conditions?|pre-?requisites?"
    r"|(?:as|is|be) an? (?:\w+ )?condition (?:of|to|for)|conditions? to)"
)

# That a paper is late or missing, in so many words.
PLAIN_MISSES = {
    "fails to hand in": _any(rf"{_FAILS_TO} (?:{_ACT}|furnish|deliver|provide an?|renew)"),
    "is not handed in": _any(
        rf"{_PAPER}{_gap(7)}not (?:been |so |\w+ly )?(?=\w+(?:ed|en|de|nt|pt|wn)\b)"
        rf"(?:{_TELLS}|{_HANDS})",
        r"not (?:been |so |\w+ly )?(?:submitted|notified|reported|invoiced|raised|asserted)",
        rf"non-? ?(?:submi|furnish)\w+|(?:absent|absence of|without|gives no){_gap(2)}{_PAPER}",
        rf"(?:if|and) no{_gap(1)}{_PAPER}{_gap(6)}(?:{_TELLS}|{_HANDS})",
    ),
    "is late": _any(
        r"(?:late|untimely|overdue|delinquent|missing|incomplete|(?:delay|tardiness) in)"
        rf"{_gap(3)}(?:{_ACT}|{_PAPER})",
        rf"{_PAPER}{_gap(2)}(?:is|are|remains?) (?:late|overdue|delinquent|missing|outstanding"
        r"|delayed)",
        rf"(?:{_TELLS}|received|made|presented|delivered|filed|brought|given)(?: by \w+)?"
        r" (?:after|later than|more than|late|beyond|out of time)",
        rf"(?:incurred|accrue|began|done|period|disturbs){_gap(5)}(?:before|prior to){_gap(5)}"
        r"(?:noti\w+|request)|after (?:submission of )?(?:the )?final (?:payment|bill)",
    ),
    "unless handed in": _any(
        rf"{_UNLESS}{_gap(14)}(?:{_ACT}|so made|(?:made|forth) in writing"
        rf"|compli\w+ with{_gap(7)}notice|(?:commenced|brought|made|filed) within)",
        rf"{_UNLESS}{_gap(8)}{_PAPER}{_gap(6)}(?:{_HANDS}|approved|complete)",
        rf"{_UNLESS} (?:it|he|(?:the )?contractor){_gap(30)}(?:submits?|noti(?:ce|f\w+))",
    ),
    "breaks a duty to report": _any(
        rf"{_FAILS_TO} (?:comply|meet|follow){_gap(14)}"
        r"(?:noti(?:ce|f\w+)|submi\w+|reporting|documentation)",
    ),
    "depends on handing in": _any(
        rf"(?:{_ACT}|{_PAPER}){_gap(25)}{_CONDITION}",
        rf"(?:{_CONDITION}|(?:conditioned|conditional|contingent) (?:up)?on){_gap(25)}"
        rf"(?:{_ACT}|furnished|deliver\w*)",
        rf"(?:preserve|be eligible|be entitled){_gap(14)}must{_gap(3)}{_ACT}|preserve its rights?",
    ),
    "or else": _any(r"failing (?:which|that)|(?:^|(?<=[;,] ))otherwise|or (?:they|it) shall"),
}
MISSES = {
    **PLAIN_MISSES,
    "breaks this clause": _any(
        rf"(?:{_FAILS_TO} (?:comply|meet|follow|observe)|non-?compliance|{_UNLESS}{_gap(5)}compli"
        rf"\w+){_gap(6)}(?:this|these|such|above|foregoing|procedures?|sub-?clause|{_PAPER})",
        rf"{_FAILS_TO} do so|(?:such|this) failure",
    ),
    "fails": _any(_FAIL),
    "unless": _any(_UNLESS),
}

# By name, each of which says first what kind of loss it is. The gravest kinds come first.
LOSSES = {
    "claim: condition": _any(rf"{_CONDITION}{_gap(7)}{_RELIEF}"),
    "claim: waived": _any(
        r"waive[sd]?|(?:be|constitutes?|deemed|as) (?:an? |\w+['’]s )(?:\w+ ){0,3}?(?:waiver"
        r"|release(?! of lien))|(?<!de)barred|bar (?:the|any)|(?<!to )lapse[sd]?|loses?"
        r"|relinquish\w+"
        r"|extinguish\w+|preclude\w*|disentitle\w*|abandoned|void|nullity|estopped|forgo\w*",
        rf"(?:forfeit|depriv|defeat|invalidat|loss of|negat|surrender)\w*{_gap(6)}{_RELIEF}",
    ),
    "claim: refused": _any(
        rf"{_NOT}{_gap(3)}(?:entitled|extended|granted|liable|excused|recoverable|admissible"
        r"|entertained|compensate|reimburse\w*|allowed(?! to)|changed|eligible|basis)",
        rf"(?:(?<!at )no|{_NOT}){_gap(7)}{_RELIEF}|reject{_gap(1)}claims?",
        rf"{_RELIEF}{_gap(12)}(?:{_NOT} be (?:considered|valid|accepted)|be rejected|be limited)",
        rf"disallowed|(?:be|to) den(?:y|ied)|denial|(?:entitlement|right|relief){_gap(30)}reduced"
        rf"|discharged from|relieves? (?:the )?owner|(?:entitled|excused|adjust){_gap(16)}only if",
        rf"(?:no obligation|not be obli\w+){_gap(2)}(?:compensate|reimburse)",
        rf"(?:{_RELIEF}|excus\w+){_gap(14)}only (?:if|where|to the extent|from)",
    ),
    "claim: allowed if": _any(
        rf"(?:entitled to|excused|be (?:\w+ly )?(?:extended|adjusted)){_gap(60)}"
        r"(?:provided(?:,? however)?,? that|so long as|on condition that)",
    ),
    "claim: bound": _any(
        r"final(?:,| and) (?:binding|conclusive)|binding (?:up)?on|conclusively"
        r"|(?:be|becom\w+|remain) final|amount as (?:he|it) (?:\w+ )?(?:determines|considers|deems)"
        r"|may (?:determine|fix)|accepted as|(?:deemed|taken|considered|treated|held|constitutes?"
        r"|stand)(?: \w+){0,4}? (?:accept|agree|correct|acknowledg)\w*",
    ),
    "payment: condition": _any(
        rf"{_CONDITION}{_gap(24)}{_MONEY}",
        rf"{_MONEY}{_gap(8)}(?:conditioned|conditional|contingent) (?:up)?on",
    ),
    "payment: withheld": _any(
        r"(?<!unreasonably )(?<!unreasonably be )with ?h[eo]ld\w*(?! action)"
        r"|h[eo]ld (?:back|up|over)|on hold|non-?payment|returned unpaid",
        rf"(?:suspen[ds]|delay|declin|refus|stop|reject|retain|retention of|defer)\w*{_gap(7)}"
        rf"{_MONEY}|(?:is|be) (?:retained|held) (?:by|until|from)",
        rf"{_MONEY}{_gap(3)}be (?:held|delayed|suspended|deferred|rejected|returned|stopped)",
    ),
    "payment: not made": _any(
        rf"{_NOT}{_gap(2)}(?:paid|payable|due|processed|released|refunded|passed)|no amount",
        rf"deemed not{_gap(10)}{_MONEY}",
        rf"{_MONEY}{_gap(10)}{_NOT} be (?:made|approved|accepted|certified)",
        rf"(?:no(?! separate| additional| extra)|neither|{_NOT}){_gap(6)}{_MONEY}",
        rf"(?:paid|released|due|payable|{_MONEY}{_gap(6)}made) only",
        rf"{_MONEY}{_gap(6)}only (?:be )?(?:\w+ed|made|after|when|if|on|upon)",
    ),
    "payment: afterwards": _any(rf"(?:before|prior to){_gap(7)}payments?"),
    "charge: sum": _any(
        r"penalt(?:y|ies)(?! of perjury)|fine of|a fine|liquidated damages|deduct(?:s|ed|ions?)?"
        r"|recovered|recover(?:y of)? (?:the|rs)|levied|attracts?|be charged|late fee|encash\w*"
        r"|service credits?|draw (?:down|on|upon|its|the)|(?:rs|inr|usd)\.? ?\d+|liable to pay"
        r"|reduced by|per (?:calendar )?(?:day|occurrence|instance)",
    ),
    "default: ended": _any(
        r"terminat(?:e|ed|ion)|(?:event of|in|a) default|material breach|cancel(?:l?ed|l?ation)"
        r"|(?<!authority to )(?:stop|suspen[ds])\w*(?: \w+){0,2}? work|annul\w*|forfeit\w*"
        r"|debar\w*|blacklist\w*|unsatisfactory performance",
    ),
    "completion: condition": _any(
        rf"{_CONDITION}{_gap(6)}{_END}",
        rf"(?:no|{_NOT}|delay|withh[eo]ld){_gap(3)}{_END}|{_END}{_gap(3)}{_NOT}",
        rf"{_NOT} be (?:considered|deemed) (?:to be )?(?:\w+ly )?(?:complete|fit)\w*",
    ),
    "charge: cost": _any(
        r"(?:be|held|contractor) (?:\w+ly )?(?:liable|responsible) for|bear (?:all|the|any)"
        r"|(?:own|contractor['’]s|its|his) (?:sole )?(?:risk|cost|expense)|no additional costs?",
        r"borne by|shall,? (?:[^.;]{0,50} )?(?:uncover|reperform|replace)|result in the contractor",
    ),
    "other: rejected": _any(
        rf"reject\w*|disapprov\w+|refusal|{_NOT} (?:be )?(?:consider(?:ed)?|accept(?:ed)?)"
    ),
    "other: follows": _any(
        r"results? in|(?:grounds?|cause) for|lead to|shall (?:constitute|render|entitle|mean)"
        r"|be (?:deemed|treated|considered)|subject to|entitled to"
    ),
}

# The losses that say what kind a sanction is, whatever else its sentence mentions.
DECISIVE = "condition", "waived", "refused", "allowed if", "bound", "withheld", "not made", "sum"

HANDS_IN = _any(_ACT, rf"{_PAPER}{_gap(5)}{_HANDS}")
TENDER = _any(
    rf"(?<!successful )(?:{parties.BIDDER}s?|bids?(?! security| price| item)|quoters?|quotations?"
    r"|tenders?|offers?|disqualif\w+)"
)
PAPER = _any(_PAPER)
# What else speaks for a sanction, or against.
OTHERS = {
    "their loss": _any(
        rf"{_OWNERS_SIDE} (?:waives|shall waive|shall be deemed|{_NOT} be entitled)",
        rf"(?:rights? of|claims? by|waiver by) (?:the )?{_OWNERS_SIDE}",
        rf"{parties.WORKER} (?:may(?! not)|shall (?:still )?be entitled to(?!.* only)"
        rf"|{_NOT} be (?:liable|responsible|oblig\w+))",
    ),
    "harmless": _any(
        rf"{_NOT}{_gap(3)}(?:reliev|affect|alter|limit|prevent|constitut|operat|constru|prejudic"
        r"|impair|waive)\w*|not (?:be )?(?:deemed )?(?:to be )?a (?:waiver|bar)"
        r"|no (?:waiver|failure)|nothing",
    ),
    "about the work": _any(
        rf"{_FAILS_TO} (?:complete|correct|remedy|cure|repair|perform|pay|carry|commence|achieve"
        r"|prosecute|remove|proceed|execute|agree)",
    ),
    "surety": _any(
        r"surety|obligee|guarantor|bank ltd|the bank|this (?:bank )?(?:guarantee|bond)|we|our"
    ),
    "indemnity": _any(r"indemni\w+|warranty period|lien and claim waiver|this document"),
    "definition": _any(r"means|shall mean|deemed (?:to have been )?(?:received|served|given)"),
    "consent": _any(r"consent|mediation|(?:sign|execut)ed by|amendments?|assign\w*|subrogation"),
    "owner pays": _any(r"interest penalty|contractor may (?:terminate|suspend|stop|proceed)"),
    "notice": _any(r"noti(?:ce(?! to proceed)|f)\w*|objection|in writing"),
    "in time": _any(r"timely|within|on time|in time|promptly|stipulated"),
    "money": _any(_MONEY),
    "relief": _any(_RELIEF),
    "ours": _any(parties.WORKER),
    "tender": TENDER,
    "paper": PAPER,
    "hands in": HANDS_IN,
}

# A miss is not the contractor's if one of these ends at its start, or begins there.
_NOT_OURS = rf"(?:{_OWNERS_SIDE}|(?<!successful )(?:{parties.BIDDER}|quoter)s?(?:\(s\))?)"
OTHERS_BEFORE = re.compile(
    rf"(?<!to the )(?<!to ){_NOT_OURS}(?:['’]s)?(?: representative)?(?: has| have| shall| that)? $"
)
OTHERS_AFTER = re.compile(
    rf"(?:{_FAIL} (?:of|by|on the part of)|{_UNLESS}) (?:the |an? )?(?:\w+ )??{_NOT_OURS}"
    r"(?!(?: has| shall have)? (?:receive|review|accept|approve))"
)
