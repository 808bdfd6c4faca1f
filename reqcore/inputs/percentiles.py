"""Percentiles as people type them."""

import re

from reqcore.model.errors import InvalidInputError

BASICS = (50.0, 90.0)
MOST = 6  # in one question
_PERCENTILE = re.compile(
    r"(?:median|(?:p(?:ercentile)?[\s-]*)?(-?\d+(?:[.,]\d+)?)(?:\s*%|st|nd|rd|th)?(?:\s+percentile)?)"
    r"[?.]?(?:\s+(.*))?",
    re.IGNORECASE | re.DOTALL,
)


def split_percentile(text: str) -> tuple[float, str] | None:
    """The percentile that a text begins with, and the rest: "P 90 harbour" is 90 and "harbour"."""
    match = _PERCENTILE.fullmatch(text.strip())
    if not match:
        return None
    percent = float((match[1] or "50").replace(",", "."))
    if not 0 < percent < 100:
        raise InvalidInputError(
            f"P{percent:g} is no percentile. Give one between 0 and 100, as P90."
        )
    return percent, match[2] or ""


def split_percentiles(text: str) -> tuple[list[float], str]:
    """The same for any number of them, as in "P50 P90 harbour". Only the first may lack its P."""
    percents: list[float] = []
    while (not percents or re.match(r"p\d", text, re.I)) and (split := split_percentile(text)):
        percents.append(split[0])
        text = split[1]
    return percents[:MOST], text
