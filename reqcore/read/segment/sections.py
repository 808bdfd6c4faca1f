"""Titles that start a specification section or an exhibit, and lines of a contents page."""

import re
from collections.abc import Sequence

from reqcore.language.clauses import EXHIBIT, SECTION_NUMBER
from reqcore.read.blocks import Block
from reqcore.read.segment.line_roles import is_title

_SPECIFICATION = re.compile(
    r"(?:SECTION|Section|DOCUMENT|Document) "
    rf"(?P<name>{SECTION_NUMBER})(?: ?[-–—:] ?| |$)(?P<title>.*)"
)
_EXHIBIT = re.compile(rf"(?P<name>{EXHIBIT})(?: ?[-–—:.] ?| |$)(?P<title>.*)")
_FILING = re.compile(r"exhibit (?:10|99)\.\d", re.I)  # an agreement's number in an SEC filing
_LIST_GAP = 3  # blocks between the entries of a list of sections
_SHORTEST_LIST = 3
_END = re.compile(r"\W*END OF (?:SECTION|DOCUMENT)\b[\W\d]*", re.I)
_LEADERS = re.compile(r"(?:[.…·] ?){4}\s*(?:[A-Z]{0,2}-?\d{1,4}|[ivx]{1,5})\s*$")


def section_title(text: str) -> tuple[str, str] | None:
    """The name and the title, such as ("01 33 00", "SUBMITTALS"). The title may be empty."""
    found = _SPECIFICATION.fullmatch(text) or _EXHIBIT.fullmatch(text)
    if not found or text.endswith((".", ",", ";")):
        return None
    title = found["title"]
    return (found["name"], title) if not title or is_title(title) else None


def section_starts(blocks: Sequence[Block]) -> dict[int, tuple[str, str]]:
    """The blocks that start a section, as against those that only list or cite one."""
    titles = {
        at: title
        for at, block in enumerate(blocks)
        if block.text[0] in "SDEA" and (title := section_title(block.text.replace(" | ", " ")))
    }
    runs: list[list[int]] = []
    for at, (name, _) in titles.items():
        if runs and at - runs[-1][-1] <= _LIST_GAP and titles[runs[-1][0]][0] != name:
            runs[-1].append(at)
        else:
            runs.append([at])
    alone = [at for run in runs for at in run if len(run) < _SHORTEST_LIST or _has_body(blocks, at)]
    return {at: titles[at] for at in alone if not _is_citation(blocks, at)}


def _has_body(blocks: Sequence[Block], at: int) -> bool:
    block = blocks[at]
    starts_page = at > 0 and block.page != blocks[at - 1].page and block.bold
    parts = any(after.text.startswith("PART 1") for after in blocks[at + 1 : at + 3])
    return bool(block.heading) or starts_page or (parts and block.text.startswith("SECTION"))


def _is_citation(blocks: Sequence[Block], at: int) -> bool:
    block = blocks[at]
    if block.is_row or _FILING.match(block.text):
        return True
    if block.heading or block.bold or block.text.startswith("SECTION"):
        return False
    if block.page and at > _LIST_GAP and blocks[at - _LIST_GAP].page == block.page:
        return True  # an exhibit starts a page
    if block.text[:5].isupper():
        return False
    return block.text.startswith("Section") or (at > 0 and blocks[at - 1].text.endswith(":"))


def ends_section(text: str) -> bool:
    return len(text) < 50 and bool(_END.fullmatch(text))


def is_contents_line(text: str) -> bool:
    """Whether it ends in a row of dots and a page number."""
    tail = text[-24:]
    return (".." in tail or ". ." in tail or "…" in tail) and bool(_LEADERS.search(tail))
