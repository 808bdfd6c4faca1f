"""Small helpers for text, for every layer."""

import re
from collections.abc import Sequence

_COLOUR_CODES = re.compile(r"\x1b\[[\d;]*m")
# What XML cannot hold, what a terminal would obey, and what reverses the text after it.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with a space for each control character."""
    return text if text.isprintable() else _CONTROLS.sub(" ", _COLOUR_CODES.sub("", text))


def clean(text: str) -> str:
    """The printable text, on one line and with single spaces."""
    return " ".join(printable(text).split())


def shorten(text: str, limit: int) -> str:
    """The clean text in at most `limit` characters, cut at a word where one ends near the limit."""
    text = clean(text)
    if len(text) <= limit:
        return text
    space = text.rfind(" ", limit * 2 // 3, limit)
    return text[: space if space > 0 else limit - 1].rstrip(" ,;:") + "…"


def quoted(text: str) -> str:
    """Someone's text, short enough for a one-line message."""
    return f'"{shorten(text, 60)}"'


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves "QC manager" alone."""
    return text[:1].upper() + text[1:]


def plural(count: float, noun: str) -> str:
    rounded = round(count, 1 if abs(count) >= 1 else 2)
    return f"{rounded:,.10g} {noun}{'' if rounded == 1 else 's'}"


def listed(items: Sequence[str], limit: int | None = None, last: str = "and") -> str:
    """The items as "a, b and c", or past the limit as "a, b and 4 more"."""
    if limit is not None and len(items) > limit:
        items = [*items[:limit], f"{len(items) - limit:,} more"]
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def natural_order(name: str) -> list[str]:
    """A key that sorts "Addendum 2" before "Addendum 10"."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]
