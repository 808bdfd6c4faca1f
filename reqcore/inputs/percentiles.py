"""Percentiles as people type them."""

import re

from reqcore.model.errors import InvalidInputError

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
