"""Whether a document is part of a tender at all.

Leaving out a contract loses its duties, so it takes both another kind's voice and no contract's.
"""

import re

from reqcore.language.parties import BIDDER, WORKER
from reqcore.language.patterns import Cued
from reqcore.language.words import IMPERATIVE
from reqcore.model.documents import Document, Form

_OPENING = 8  # statements
_LONGEST_TITLE = 90
_TITLES = {
    "a quotation": r"(?:\w+['’]?s? ){0,3}(?:quotation|quote)\b(?! request| form)|estimate (?:no|#)",
    "an invoice": r"(?:tax |pro ?forma )?invoice\b",
    "a report": r"(?:[\w&-]+ ){0,4}(?:geotechnical|ground|soils?|site|subsurface|survey|assessment"
    r"|investigation|feasibility|annual) (?:\w+ )?(?:report|study)\b",
    "a brochure": r".*\b(?:brochure|company profile|capability statement|about us|why choose)\b",
    "a CV": r"curriculum vitae|r[eé]sum[eé]\b",
}
_TITLED = {kind: re.compile(rf"(?:re: |subject: )?(?:{it})", re.I) for kind, it in _TITLES.items()}
_INVITES = re.compile(r"(?:request|invit\w+|call|notice|instructions?)\b.*\bquot|\brfq\b", re.I)
_OFFERS = Cued(
    "pleased to|our |quot|exclude|thank you",
    r"\b(?:pleased to (?:quote|offer|submit our|provide (?:our|you))|our (?:price|quot\w+|offer"
    r"|rates)"
    r"|(?:this|the) (?:quote|quotation) (?:is|remains)|we (?:hereby )?(?:quote|exclude)"
    r"|thank you for (?:your (?:enquiry|inquiry)|the opportunity))",
)
_DISCLAIMS = re.compile(
    r"\bthis (?:\w+ )?(?:report|document) (?:is not|does not form) (?:a |part of the )?contract",
    re.I,
)
_SPEECH = re.compile(r"[\"“][^\"“”]*[\"”]")
_BINDS = re.compile(
    rf"\b(?:shall|must|(?:is|are) (?:required|instructed|directed|requested|to) \w+|you will"
    rf"|(?:{WORKER}|{BIDDER}) (?:will|should|agrees|\w+s\b)|we (?:require|instruct|direct)"
    r"|(?:please|kindly) (?:submit|send|provide|furnish|report|keep))",
    re.I,
)
_TELLS = re.compile(r"\b(?:[Ww]e|[Oo]ur|I|[Hh]e|[Ss]he|[Ww]as|[Ww]ere|had|said|recommend\w*)\b")
_FEWEST_TELLING = 4
# The most that may bind, as a share of its sentences. A quotation has its own terms.
_BINDING = {"titled": 0.2, "offered": 0.5, "untitled": 0.08}


def other_kind(document: Document) -> str:
    """What it seems to be, such as "a quotation"; empty for a part of a tender."""
    texts = [it.text for it in document.statements if it.form is not Form.HEADING]
    sentences = [_SPEECH.sub("", it) for it in texts if it.endswith((".", ":", '"', "”"))]
    count = max(len(sentences), 1)

    def binds_little(case: str) -> bool:
        binding = sum(bool(_BINDS.search(it) or IMPERATIVE.match(it)) for it in sentences)
        return binding / count <= _BINDING[case]

    opening = [it.text for it in document.statements[:_OPENING]]
    titles = [it for it in opening if len(it) < _LONGEST_TITLE and not it.endswith(".")]
    kind = next((kind for kind, it in _TITLED.items() if any(map(it.match, titles))), "")
    if any(map(_INVITES.search, titles)):
        return ""
    offers = sum(map(bool, map(_OFFERS.search, texts))) + (kind == "a quotation")
    # A tender's own form of offer is a small part of it.
    if offers >= max(2, len(texts) / 100) and binds_little("offered"):
        return "a quotation"
    if (kind or any(map(_DISCLAIMS.search, opening))) and binds_little("titled"):
        return kind or "information"
    telling = sum(map(bool, map(_TELLS.search, sentences)))
    is_told = telling >= max(_FEWEST_TELLING, count / 3) and binds_little("untitled")
    return "a narrative" if is_told else ""
