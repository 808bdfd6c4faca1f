"""What one part of a document says that changes the meaning of a time in another."""

import re
from dataclasses import dataclass

from reqcore.model.documents import Document

_DONE = r"(?:substantial(?:ly)? complet\w+|commercial operation|provisional acceptance)"
_BY = r"(?:by|before|prior to|later than|within)"
_BOUND_BY = re.compile(
    rf"(?i:\b(?:shall|will|must|guarantees)\b[^.;]{{0,60}}?\b(?:{_DONE}|complete the (?:works?"
    rf"|project|facility|plant)\b)(?:(?!final|days)[^.;,]){{0,50}}? {_BY} the) "
    r"((?:[A-Z][\w-]+ ){1,4}(?:Date|Deadline))"
)
_STRUCK_OUT = r"(?:\[[* ]+\]|\* ?\* ?\*|\[(?:redacted|omitted)\])"
_WITHHOLDS = re.compile(
    rf"^\W*(?:\w+ ){{0,3}}(?:{_DONE}|completion) date\W* (?:shall )?(?:means?|is|be)\b"
    rf"[^.;$]{{0,40}}{_STRUCK_OUT}"
    rf"|\bshall (?:achieve )?{_DONE}[^.;]{{0,60}} {_BY} (?:\w+ )?{_STRUCK_OUT}"
    rf"|\b(?:initial term|term of this \w+)[^.;]{{0,80}}{_STRUCK_OUT} (?:years|anniversary)",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Context:
    deadlines: frozenset[str]  # the defined terms by which the job must be done
    is_withheld: bool  # a public filing has the job's time struck out


def context_of(document: Document) -> Context:
    texts = [it.text for it in document.statements]
    dated = (it for it in texts if " Date" in it or " Deadline" in it)
    return Context(
        frozenset(name for it in dated for name in _BOUND_BY.findall(it)),
        any(_WITHHOLDS.search(it) for it in texts if "*" in it or "[" in it),
    )
