"""Titles that start a specification section or an exhibit, and lines of a contents page."""

import re

from reqcore.read.cut.wording import is_title

_SPECIFICATION = re.compile(
    r"(?:SECTION|Section|DOCUMENT|Document) "
    r"(?P<name>\d\d ?\d\d ?\d\d(?:\.\d\d(?: \d\d)?)?|\d{5})(?: ?[-–—:] ?| |$)(?P<title>.*)"
)
_EXHIBIT = re.compile(
    r"(?P<name>(?i:exhibit|schedule|annexure|annex|appendix|attachment)(?: No\.)?(?: ?[-–—] ?| )"
    r"[\"“‘']?(?:[A-Z]{1,2}|[IVX]+|\d{1,2})(?:[-.]?\d{1,2}|[-.]?[A-Z])?[\"”’']?)"
    r"(?: ?[-–—:.] ?| |$)(?P<title>.*)"
)
_END = re.compile(r"\W*END OF (?:SECTION|DOCUMENT)\b[\W\d]*", re.I)
_LEADERS = re.compile(r"(?:[.…·] ?){4}\s*(?:[A-Z]{0,2}-?\d{1,4}|[ivx]{1,5})\s*$")


def section_title(text: str) -> tuple[str, str] | None:
    """The name and the title, such as ("01 33 00", "SUBMITTALS"). The title may be empty."""
    found = _SPECIFICATION.fullmatch(text) or _EXHIBIT.fullmatch(text)
    if not found or text.endswith((".", ",", ";")):
        return None
    title = found["title"]
    return (found["name"], title) if not title or is_title(title) else None


def ends_section(text: str) -> bool:
    return len(text) < 50 and bool(_END.fullmatch(text))


def is_contents_line(text: str) -> bool:
    """Whether it ends in a row of dots and a page number."""
    tail = text[-24:]
    return (".." in tail or ". ." in tail or "…" in tail) and bool(_LEADERS.search(tail))
