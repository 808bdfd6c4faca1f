"""Joins lines into paragraphs, also across pages."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reqcore.read.blocks import Block
from reqcore.read.segment.line_roles import HAS_VERB, dangles, is_closed, is_title, refers
from reqcore.read.segment.markers import BULLET, DECIMAL, DIVISION, Marker, find_marker
from reqcore.read.segment.sections import is_contents_line, section_title

_BROKEN_WORD = re.compile(r"([A-Za-z]{2,})-$")
_CITED = ("Section", "Article", "Clause", "Part", "Chapter")
_FIRST_WORD = re.compile(r"[a-z]+")
_TITLE_END = re.compile(r"((?:\S+ ){0,5}?\S+)[.:](?: |$)")
# A hyphen after one of these, or before one of those, is the author's and not the typesetter's.
_PREFIXES = frozenset(
    "non self semi bi as on off look built lump one two three four six third long short high "  # noqa: SIM905
    "full part well in up to of day year site start close follow cross sign".split()
)
_SUFFIXES = frozenset("built based related site ahead up out in of to day week month year".split())  # noqa: SIM905


class Run(NamedTuple):
    """A line, and how it stands to the one before it."""

    text: str
    page: int | None
    indent: float | None
    bold: bool
    apart: bool  # there is space above it
    wrapped: bool  # the line before had no room for its first word
    turned: bool = False  # it starts a page or a column


def paragraphs(runs: Iterable[Run], vocabulary: str = "") -> Iterator[Block]:
    """`vocabulary` is nearby text that shows how hyphenated words are spelt."""
    lines: list[Run] = []
    opening: Marker | None = None
    for run in runs:
        marker = find_marker(run.text)
        if lines and not (
            _continues(lines, opening, run, marker) or _ends_name(lines, run, vocabulary)
        ):
            yield _join(lines, vocabulary)
            lines = []
        if not lines:
            opening = marker
        lines.append(run)
    if lines:
        yield _join(lines, vocabulary)


def _continues(lines: list[Run], opening: Marker | None, run: Run, marker: Marker | None) -> bool:
    last = lines[-1].text
    if len(lines) == 1 and opening:
        last = last[opening.end :]
        if not last:
            return not marker and opening.style != DIVISION
    if is_contents_line(last):
        return False
    if marker:
        return not is_closed(last) and _is_reference(last, opening, run, marker)
    if is_closed(last):
        return run.wrapped and not run.apart and _shares_paragraph(lines, last, run)
    if run.text[0].islower() or (refers(last) and run.wrapped):
        return True
    if run.wrapped and not run.apart and last.endswith("-") and last[-2:-1].isalnum():
        return True
    if dangles(last) and (run.wrapped or not last.endswith(",")):
        return not run.apart or run.turned or run.wrapped
    return _continues_unpunctuated(lines, last, run)


def _ends_name(lines: list[Run], run: Run, vocabulary: str) -> bool:
    """Whether a word or two on a line are no title, as "Project" above "Manager shall ..."."""
    last = lines[-1]
    if run.apart or run.bold != last.bold or last.text.count(" ") > 1:
        return False
    name = f"{last.text.rpartition(' ')[2]} {run.text.partition(' ')[0]}"
    is_name = name.istitle() and last.text[-1].isalpha() and not is_title(run.text)
    return is_name and f" {name} " in vocabulary


def _is_reference(last: str, opening: Marker | None, run: Run, marker: Marker) -> bool:
    """Whether a number at the start of a line is part of the sentence before it."""
    if marker.style.startswith(BULLET) or (run.apart and not run.turned):
        return False
    if (refers(last) or (run.wrapped and run.text.startswith(_CITED))) and not is_title(last):
        return not (opening and marker.follows(opening))
    if opening and marker.follows(opening):
        return False
    runs_on = run.text[marker.end : marker.end + 1].islower()
    if not run.wrapped:
        return runs_on and marker.style == DECIMAL
    if last.endswith((", and", ", or")) and marker.style not in (DECIMAL, DIVISION):
        return False
    return dangles(last) or (runs_on and not is_title(last))


def _shares_paragraph(lines: list[Run], last: str, run: Run) -> bool:
    """Whether a line that starts after a full stop goes on with the same paragraph."""
    if last.endswith((":", ";", ":-", "; and", "; or")):
        return run.text[0].islower() and not last.endswith((":", ":-"))
    return run.bold == lines[-1].bold and not section_title(run.text)


def _continues_unpunctuated(lines: list[Run], last: str, run: Run) -> bool:
    parted = run.apart and not run.turned
    if len(lines) == 1 and is_title(last):
        if run.bold != lines[-1].bold or run.apart or run.turned:
            return False
        rest = _TITLE_END.match(run.text)
        if rest and is_title(rest[1]) and rest.end() < len(run.text):
            return True  # a run-in heading that wraps
        return run.wrapped and (len(last) > 60 or last.isupper() == run.text.isupper())
    if (run.apart or run.turned) and (run.bold > lines[-1].bold or _is_new_title(last, run.text)):
        return False
    if run.wrapped and not parted:
        return True
    # The line ends early or has space below it, but its sentence is plainly unfinished.
    unfinished = " ".join([line.text for line in lines[-4:]]).rpartition(". ")[2]
    is_sentence = bool(HAS_VERB.search(unfinished)) or (". " in last and len(run.text) > 60)
    if not parted and len(last) > 60 and run.text.endswith(".") and not run.bold:
        is_sentence = is_sentence or not is_title(last)
    return is_sentence and (run.wrapped or not (parted or _is_new_title(last, run.text)))


def _is_new_title(last: str, text: str) -> bool:
    return len(text) < 60 and not is_closed(text) and not last.isupper() and is_title(text)


def _join(lines: list[Run], vocabulary: str) -> Block:
    first = lines[0]
    parts, turns = [first.text], []
    size, page = 0, first.page
    for line in lines[1:]:
        parts[-1] = _with_ending(parts[-1], line.text, vocabulary)
        size += len(parts[-1])
        if line.page != page and line.page:
            page = line.page
            turns.append((size, page))
        parts.append(line.text)
    bold = first.bold and lines[-1].bold
    return Block("".join(parts), first.page, tuple(turns), first.indent, bold)


def _with_ending(line: str, following: str, vocabulary: str) -> str:
    """The line with a space after it, or with the hyphen of a broken word kept or taken off."""
    if line[-1] != "-" or not line[-2:-1].isalnum():
        return line + " "
    head, tail = _BROKEN_WORD.search(line[-30:]), _FIRST_WORD.match(following)
    if not head or not tail:
        return line
    if tail[0] in ("and", "or"):
        return line + " "
    if head[1] + tail[0] in vocabulary:
        return line[:-1]
    compound = head[1].lower() in _PREFIXES or tail[0] in _SUFFIXES
    return line if compound or head[0] + tail[0] in vocabulary else line[:-1]
