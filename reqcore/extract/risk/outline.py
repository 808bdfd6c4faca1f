"""The part that each word plays in a sanction, so that unseen wordings look like seen ones.

"No invoice is paid until the log is filed" is "not invoice be pay unless paper be hand".
"""

import re
from functools import lru_cache

from reqcore.language import parties
from reqcore.language.words import DOCUMENT, MODAL

# A word plays the first part that fits it.
_MISSES = {
    "fail": r"fail\w*|neglect\w*|omi(?:t\w*|ssions?)|refus(?:es|al)|unable|miss(?:es|ed)|silence"
    r"|non(?:compli|submi|receipt)\w*",
    "non": r"non",
    "not": r"no|not|nor|neither|never|cannot|nothing|none",
    "unless": r"unless|except|excepting|save|excluding",
    "until": r"until|till|pending",
    "only": r"only|solely",
    "provided": r"provided|subject",
    "without": r"without|absent|absence|lack\w*|want",
    "late": r"late|untimely|overdue|delinquen\w+|belated\w*|tard\w+|outstanding|missing|incomplete"
    r"|arrears|undelivered|unsigned|unreported|unsupported",
    "delay": r"delay\w*",
    "else": r"otherwise|else",
    "before": r"before|prior|advance|beforehand|first",
    "after": r"after|beyond|later|thereafter|afterwards|subsequent\w*|past",
    "condition": r"precedents?|pre(?:condition|requisite)s?|requisite|condition(?:ed|al)?"
    r"|contingent|depend\w+",
}
_LOSSES = {
    "waive": r"waive[sd]?|waiver|waiving|relinquish\w*|abandon(?:s|ed)?|forgo\w*|withdrawn",
    "bar": r"bars?|barred|forfeit\w*|los[et]s?|lapse[sd]?|extinguish\w*|preclud\w+|depriv\w+"
    r"|disentitl\w+|void|invalid\w*|null|nullity|estopped|defeat\w*|foreclos\w+|ineligible"
    r"|expires?",
    "release": r"release[sd]?|discharge[sd]?|reliev\w+|absolv\w+|refund\w*",
    "deemed": r"deemed|constitutes?|treated|presumed|construed|conclusively|considered|admit\w*"
    r"|signifies|taken",
    "binding": r"binding|conclusive|bound|stands?|final",
    "entitled": r"entitle\w*|eligib\w+|rights?|recourse|preserve|remedy|obligat\w+|obliged",
    "allowed": r"admissible|entertain\w*|allow(?:s|ed|able)?|grant(?:s|ed)?|excus\w+|recoverable"
    r"|valid|consider|honou?r(?:ed)?|recogni[sz]ed?|compensable|credited|evaluated|invoked?|rely",
    "relief": r"extensions?|extended|adjust\w*|compensat\w+|relief|increased?|extra|additional"
    r"|reimburs\w+|damages|recovery",
    "withhold": r"withh[eo]ld\w*|hold|held|holding|holdback|retain\w*|retention|defer\w*"
    r"|nonpayment|unpaid|offset",
    "pay": r"pay|paid|payable|payments?|process(?:ed|ing)?|due|disburs\w+",
    "charge": r"penal\w*|punitive|sanctions?|fine[sd]?|liquidated|deduct\w*|recover(?:ed)?"
    r"|lev(?:y|ied)"
    r"|debited|(?:back)?charge[sd]?|abate\w*|attracts?|reduc\w+|encash\w*|assess(?:ed|ment)?"
    r"|impos\w+"
    r"|disincentive|draw|credits?|points?",
    "sum": r"\$|£|€|%|rs|inr|usd|dollars?|rupees|percent",
    "cost": r"costs?|expenses?|risk",
    "liable": r"liable|liability|responsib\w+|bears?|borne|assumes?",
    "end": r"terminat\w+|default|breach|suspen[ds]\w*|stop\w*|cancel\w*|annul\w*|debar\w*|shut"
    r"|blacklist\w*|rescind\w*|halt\w*",
    "reject": r"reject\w*|den(?:y|ies|ied|ial)|disallow\w*|disapprov\w+|returned|declin\w+"
    r"|refus\w+|dismissed",
    "result": r"results?|cause|grounds?|leads?|render|invite",
    "completion": r"completion|complete|acceptance|accepted",
}
# These name what is lost as often as what is handed in.
_EITHER = {
    "claim": r"claims?|claimed|claiming|disputes?|suit|arbitration|litigation|proceedings",
    "invoice": r"invoic\w+|bills?|billed|billings?|estimates?|vouchers?|requisitions?"
    r"|applications?",
}
_PAPERS = {
    "notice": r"notices?|notifications?|intimation|warning",
    "notify": r"notif\w+|inform(?:s|ed|ing)?|intimate[sd]?|advis(?:e[sd]?|ing)|warn(?:ed)?"
    r"|report(?:ed|ing)"
    r"|disclose[sd]?|communicated|assert\w*|raised?",
    "object": r"object(?:s|ed|ing|ions?)?|protest\w*|appeal\w*|contest\w*|challenge[sd]?"
    r"|respon(?:ds?|se)|reply|exceptions?|dissatisfaction|disagree\w*|disputing",
    "request": r"request\w*|demands?|appl(?:y|ies|ied)",
    "writing": r"writing|written",
    "submit": r"(?:re)?submi(?!ttals)\w+|lodg\w+|file[sd]?|filing|upload\w*|transmit\w*",
    "security": r"bonds?|guarant(?:ee|y)s?|security|insurance|pbg|deposit",
    "paper": rf"{DOCUMENT}|deliverables?|particulars|proof|paperwork|program|worksheets?|slips?",
    "comply": r"compl(?:y|ies|ied|iance)|follow(?:ed)?|requirements?|adhere\w*",
}
_OTHERS = {
    "hand": r"furnish\w*|deliver\w*|provid\w+|suppl(?:y|ied|ies)|giv(?:e|es|en|ing)|gave"
    r"|produc(?:e[sd]?"
    r"|tion)|hand(?:ed)?|sen[dt]s?|present(?:s|ed)?|serve[sd]?|turn(?:ed)?|forward\w*|issue[sd]?",
    "receive": r"receiv\w+|receipt|reach\w*|arriv\w+",
    "enclose": r"accompan\w+|support\w+|includ(?:e[sd]?)|enclosed|attached|identif\w+|listed"
    r"|documented",
    "keep": r"updat\w+|renew\w*|current|maintain\w*|keep\w*|kept|prepar\w+|extend|recorded",
    "make": r"ma[dk]es?|making",
    "timely": r"timely|within|promptly|stipulated|deadlines?|prescribed|immediately|specified"
    r"|required",
    "time": r"time|days?|weeks?|months?|hours?|years?|period|date|fortnight",
    "if": r"if|should|where|when|whenever|while|case|event|extent",
    "accept": r"accept\w*|approv\w+|agree[sd]?|certif(?:y|ied)|acknowledg\w+",
    "consent": r"consent|permission|authori[sz]\w+|order(?:s|ed)?|direct(?:s|ed)",
    "decide": r"decisions?|determin\w+|decide[sd]?|findings?",
    "work": r"perform\w*|correct\w*|remedied|cure[sd]?|repair\w*|remov\w+|achiev\w+|rectif\w+"
    r"|completed|prosecute|clean|install\w*|restor\w+|replac\w+|conform\w*",
    "start": r"commenc\w+|begins?|proceed(?:s|ing)?|start\w*",
    "goods": r"works?|materials?|equipment|goods|services?|plant|defect\w*|products?|labou?r"
    r"|liens?",
    "money": r"amounts?|sums?|mon(?:ey|ies|eys)|fees?|dues|funds|price",
    "bidder": rf"{parties.BIDDER}s?|bids?|tenders?|quot(?:ers?|ations?)|offers?|disqualif\w+"
    r"|responsive",
    "bank": r"surety|guarantor|bank|we|our|us|undersigned|insurers?|indemni\w+",
    "contractor": rf"(?:sub)?{parties.WORKER}s?|you|your|concessionaire|seller",
    "owner": rf"{parties.OWNER}|{parties.PUBLIC_BODY}|{parties.DESIGNER}|{parties.POSSIBLE_OWNER}"
    r"|officer|company|principal|representative|superintendent|inspector|commission",
    "party": r"party|parties|claimant",
    "it": r"it|he|they|its|his|their",
    "such": r"such|this|these|said|so|foregoing|above|aforesaid|same",
    "clause": r"sections?|articles?|(?:sub)?clauses?|(?:sub)?paragraphs?|provisions?",
    "shall": rf"{MODAL}|may|can|need",
    "be": r"be|is|are|been|being|was|were|becomes?|remains?",
    "have": r"has|have|had|having|do|does|did",
    "number": r"\d+",
    "stop": r"[;:|]",
    "comma": r",",
    "and": r"and|or",
    "link": r"to|of|for|by|from|which|that|any|s",
}
_PARTS = _MISSES | _LOSSES | _EITHER | _PAPERS | _OTHERS
PARTS = ("", *_PARTS)
_PART = re.compile("|".join(f"({words})" for words in _PARTS.values()))
_WORD = re.compile(r"[a-z]+|\d+|[$£€%;:|,]")
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]|(?<=\d)[.,]\d+")
_UNTELLING = frozenset(["the", "a", "an"])


def _parts(*names: str) -> frozenset[int]:
    return frozenset(map(PARTS.index, names))


# A sanction has a word from each of these.
MISS = _parts(*_MISSES, "waive", "bar", "withhold")
LOSS = _parts(*_LOSSES, *_EITHER, "fail", "object")
PAPER = _parts(*_PAPERS, *_EITHER, "fail", "hand", "receive")
# A list's stem with one of these may be half of a sanction, which its items complete.
THREAT = _parts("waive", "bar", "withhold", "charge", "end", "reject", "entitled", "claim")
THREAT |= _parts("unless", "until", "only", "condition")


def words_of(text: str) -> list[str]:
    """Of a text in lower case, without what stands in brackets."""
    return [it for it in _WORD.findall(_ASIDE.sub(" ", text)) if it not in _UNTELLING]


@lru_cache(maxsize=2**16)
def part_of(word: str) -> int:
    """Its place in PARTS."""
    found = _PART.fullmatch(word)
    return (found.lastindex or 0) if found else 0
