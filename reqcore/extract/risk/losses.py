"""What a sanction says is lost."""

import re

from reqcore.extract.risk import cues
from reqcore.extract.terms import INNER_STOP
from reqcore.language.words import MODAL
from reqcore.model.duties import Loss
from reqcore.text import shorten

_LONGEST = 220  # characters
_CLAUSE_START = re.compile(r"[;:] |, (?:then |and )?|failing which,? |otherwise,? ")
_CLAUSE_END = re.compile(rf";|,? (?:provided|except)\b|(?!{INNER_STOP})\.", re.I)
_VERB = re.compile(rf"\b(?:{MODAL}|may|results?|constitutes?|is|are)\b")
_KINDS = {loss.name.lower(): loss for loss in Loss}


def losses_named(lower: str) -> dict[str, re.Match[str]]:
    """By the names of their cues, in a text in lower case."""
    return {name: it for name, cue in cues.LOSSES.items() if (it := cue.search(lower))}


def loss_in(text: str) -> tuple[Loss, str] | None:
    """The gravest kind of loss that the text names, and the clause that does."""
    lower = text.lower()
    found = losses_named(lower).items()
    if not found:
        return None
    # "No payment until a release of claims is given" bars no claim.
    name, match = min(
        found, key=lambda it: ("other" in it[0], not it[0].endswith(cues.DECISIVE), it[1].start())
    )
    start = max((it.end() for it in _CLAUSE_START.finditer(lower, 0, match.start())), default=0)
    if "fail" in lower[start : match.start()]:
        verbs = _VERB.finditer(lower, start, match.start() + len("constitutes"))
        start = max((it.start() for it in verbs), default=start)
    if is_cut := match.start() - start > _LONGEST // 2:
        start = lower.rfind(" ", 0, match.start() - _LONGEST // 4) + 1
    end = _CLAUSE_END.search(text, match.end())
    words = "…" * is_cut + text[start : end.start() if end else None]
    return _KINDS[name.partition(":")[0]], shorten(words.rstrip(": "), _LONGEST)
