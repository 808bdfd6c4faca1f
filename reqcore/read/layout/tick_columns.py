"""Puts words in place of the ticks of a table such as "Report | Daily | Weekly | Monthly"."""

import re
from collections.abc import Sequence

from reqcore.read.blocks import Block, BlockCell, BlockRow

# The private characters, "ü" and "þ" are Wingdings' ticks and boxes.
_TICK = re.compile(r"[(\[]?(?:[x×✓✔√✗✘✕✖☒☑✅●•■◆*üþ\uf0fb-\uf0fe\uf078\uf0b7]|y|yes)[)\]]?", re.I)
_NO_TICK = re.compile(r"[-–—☐□○\uf0a8\uf06f]*|n|no|n/a|\[ ?\]", re.I)
_PERIOD = re.compile(r"(?:dai|week|fortnight|month|quarter|year)ly|annual|\bonce\b", re.I)
_INITIALS = {"D": "Daily", "W": "Weekly", "M": "Monthly", "Q": "Quarterly", "A": "Annually"}
_INITIALS |= {"Y": "Yearly", "F": "Fortnightly"}
_DEEPEST_HEADER = 3  # rows
_LONGEST_OPTION = 40  # characters


def is_tick(text: str) -> bool:
    return bool(_TICK.fullmatch(text))


def with_ticks_named(rows: Sequence[BlockRow]) -> Sequence[BlockRow]:
    texts = [[cell.text for cell in row] for row in rows]
    for top in range(min(_DEEPEST_HEADER, len(rows) - 1)):
        if options := _options(texts[top:], texts[: top + 1]):
            break
    else:
        return rows
    title = "Frequency" if any(map(_PERIOD.search, options.values())) else "Marked"
    header = list(rows[top])
    # The other columns of a header in two tiers are named in its upper one.
    is_tiered = top > 0 and not texts[top][0] and len(rows[top - 1]) <= len(header)
    for n, cell in enumerate(rows[top - 1] if is_tiered else ()):
        header[n] = header[n] if header[n].blocks else cell
    named = [*rows[: top - is_tiered], _with_text(header, options, title)]
    for row, words in zip(rows[top + 1 :], texts[top + 1 :], strict=True):
        if len(row) != len(header):
            named.append(row)
        elif words not in texts[: top + 1]:
            ticked = ", ".join(name for n, name in options.items() if is_tick(words[n]))
            named.append(_with_text(row, options, ticked))
    return named


def _options(table: list[list[str]], header: list[list[str]]) -> dict[int, str]:
    """The columns that hold nothing but ticks, with what each tick means."""
    names = table[0]
    body = [row for row in table[1:] if len(row) == len(names) and row not in header]
    options = {
        n: name
        for n, name in enumerate(names)
        if n and name[:1].isalnum() and len(name) <= _LONGEST_OPTION
        if all(is_tick(row[n]) or _NO_TICK.fullmatch(row[n]) for row in body)
    }
    if len(options) < 2 or not any(is_tick(row[n]) for row in body for n in options):
        return {}
    initials = set(options.values())
    if initials <= _INITIALS.keys() and len(initials) == len(options) and "W" in initials:
        return {n: _INITIALS[name] for n, name in options.items()}
    return {} if any(map(is_tick, initials)) else options


def _with_text(row: BlockRow, options: dict[int, str], text: str) -> BlockRow:
    page = next((cell.blocks[0].page for cell in row if cell.blocks), None)
    first = min(options)
    cell = BlockCell([Block(text, page)] if text else [])
    return [
        cell if n == first else it for n, it in enumerate(row) if n == first or n not in options
    ]
