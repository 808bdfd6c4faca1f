"""Turns bytes into text."""

from math import inf

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # No threshold: forms and tables are full of what it would take for noise.
    return str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf).best())
