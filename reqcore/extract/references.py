"""The exhibits, sections and standards that a document refers to, and those that it contains."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from reqcore.language.clauses import EXHIBIT, SECTION_NUMBER, parts_named
from reqcore.language.patterns import Cued
from reqcore.model.documents import Citation, Document, Form, Statement, cite
from reqcore.model.duties import Cited

_STANDARD = re.compile(
    r"\b(?:(?:ASTM|AASHTO|ACI|AISC|ANSI|API|ASHRAE|ASME|AWS|AWWA|BS|CSA|EM|EN|ER|IEC|IEEE|IS|ISO"
    r"|NFPA|UFC)[ :]{1,2}[A-Z]{0,2} ?\d[\w./-]*\w|\d\d CFR (?:Part )?\d[\d.]*\d|FAR \d[\d.-]*\d)"
)
_WITHHELD = re.compile(
    r"\[ ?\*+ ?\]|\*{3,}|\[(?:redacted|omitted)|confidential (?:treatment|portion)", re.I
)
_NOT_ATTACHED = Cued(
    "intentionally|to be ", r"\b(?:intentionally omitted|to be (?:provided|inserted|agreed))"
)

CONDITIONS = "General conditions of contract"
_CONDITIONS = r"general (?:terms and )?conditions(?: of (?:the )?contract)?|conditions of contract"
_NAMES_CONDITIONS = Cued(
    "conditions|gcc|fidic|a201|ccdc|nec3|nec4|jct",
    rf"\b(?:(?i:{_CONDITIONS})|GCC|FIDIC|A201|CCDC 2|NEC[34]|JCT)\b",
    re.NOFLAG,
)
_TITLES_CONDITIONS = re.compile(rf"(?:(?:section|part) \w+)?[\W\d_]*(?:{_CONDITIONS})\W*", re.I)
# What the main conditions deal with, under whatever title.
_MATTERS = [
    re.compile(words)
    for words in (
        r"erminat\w+ (?:of )?(?:the|this) (?:[Cc]ontract|[Aa]greement)|TERMINAT",
        r"ndemnif|INDEMNIF",
        r"rbitrat|ispute|DISPUTE",
        r"orce [Mm]ajeure|iquidated|uspension of|LIQUIDATED",
    )
]
_OFTEN = 3  # statements
_CONTENTS = Cued(
    "contents|index|list of", r"\b(?:contents|index|list of (?:specification )?sections)\b"
)
_ENTRY = re.compile(r"(?i:section |document )?(\d\d) ?(\d\d) ?(\d\d)\b[\d. |:–—-]*[A-Z]")
_LIST_GAP = 4  # statements between entries, such as a division's title and a page's header


def is_standard(name: str) -> bool:
    return bool(_STANDARD.fullmatch(name))


def references(document: Document, duties: Iterable[int]) -> Iterator[Cited[str]]:
    for index in duties:
        text, citation = document.statements[index].text, cite(document, index)
        yield from (Cited(name, words, citation) for name, words in parts_named(text))
        whole = re.sub(r"(?<=\d-) (?=\d)", "", text)  # as "EM 385-1- 1" at a line's end
        yield from (Cited(words, words, citation) for words in _STANDARD.findall(whole))
    listed = list(_listed(document))
    yield from (
        listed if len({it.value for it in listed}) >= _OFTEN else ()
    )  # fewer may be any figures
    yield from islice(_needing_conditions(document), 1)


def parts(document: Document) -> tuple[str, ...]:
    """Exhibits and sections with text of their own. A line on a contents page is not one."""
    titles = dict.fromkeys(
        title
        for statement in document.statements
        if statement.form is not Form.HEADING and not _NOT_ATTACHED.search(statement.text)
        for title in (statement.section, *statement.headings)
    )
    own_name = re.sub(r"[_]|\.\w+$", " ", document.name.rpartition("/")[2]).title()
    names = (name for title in (*titles, own_name) for name, _ in parts_named(title))
    conditions = [CONDITIONS] * _has_conditions(document, own_name)
    return tuple(dict.fromkeys((*names, *_headed(document), *conditions)))


def _headed(document: Document) -> Iterator[str]:
    """Parts whose title the outline missed: one that stands apart from any list, or "END OF"."""
    statements = document.statements
    opened = [_opened(it) for it in statements]
    for index, name in enumerate(opened):
        if not name:
            continue
        after = opened[index + 1 : index + 3]
        text = " ".join(it.text for it in statements[index : index + 2])
        if _NOT_ATTACHED.search(text):
            continue
        is_apart = after and set(after) <= {"", name} and not any(opened[max(index - 1, 0) : index])
        is_repeated = name in opened[max(index - 6, 0) : index]  # as a footer repeats a title
        if is_apart or is_repeated or text.startswith("END OF"):
            yield name


def _opened(statement: Statement) -> str:
    text = statement.text.removeprefix("END OF ")
    is_title = statement.form is Form.HEADING or (text[:7].isupper() and not text.endswith("."))
    named = next(parts_named(text[:40]), None) if is_title else None
    return named[0] if named and text.startswith(named[1]) else ""


def _listed(document: Document) -> Iterator[Cited[str]]:
    """The specification sections in a table of contents."""
    for line in document.contents:
        if entry := _ENTRY.match(line):
            yield Cited(f"Section {' '.join(entry.groups())}", line)
    reach = -1
    for index, statement in enumerate(document.statements):
        if len(statement.text) < 60 and _CONTENTS.search(statement.text):
            reach = index + 2 * _LIST_GAP
        elif index <= reach and (entry := _ENTRY.match(statement.text)):
            reach = index + _LIST_GAP
            if not re.search("not used|omitted|deleted", statement.text, re.I):
                yield Cited(f"Section {' '.join(entry.groups())}", entry[0], cite(document, index))


def _needing_conditions(document: Document) -> Iterator[Cited[str]]:
    """A specification presumes the conditions, even where it never names them."""
    for index, statement in enumerate(document.statements):
        if named := _NAMES_CONDITIONS.search(statement.text):
            yield Cited(CONDITIONS, named[0], cite(document, index))
    if any(re.match(SECTION_NUMBER, it.section) for it in document.statements):
        yield Cited(CONDITIONS)


def _has_conditions(document: Document, own_name: str) -> bool:
    statements = document.statements
    covers = (own_name, *(it.text for it in statements[:3]))
    if any(map(_TITLES_CONDITIONS.fullmatch, covers)):
        return True
    for index, statement in enumerate(statements):
        if len(statement.text) < 80 and _TITLES_CONDITIONS.fullmatch(statement.text):
            # A line of the contents has other such lines after it, and no clauses.
            after = [it.text for it in statements[index + 1 : index + 1 + _LIST_GAP]]
            if statement.form is Form.HEADING and any(it.endswith(".") for it in after):
                return True
    texts = [it.text for it in statements]
    often = (len(list(islice(filter(it.search, texts), _OFTEN))) for it in _MATTERS)
    return sum(count >= _OFTEN for count in often) >= len(_MATTERS) - 1


def redactions(document: Document, duties: Iterable[int]) -> Iterator[Citation]:
    """Duties with words withheld, and exhibits whose text is withheld altogether."""
    wanted = set(duties)
    for index, statement in enumerate(document.statements):
        if index in wanted:
            withheld = _WITHHELD.search(statement.text)
        else:
            is_first = index > 0 and document.statements[index - 1].form is Form.HEADING
            opens_exhibit = is_first and re.match(EXHIBIT, statement.section)
            withheld = _WITHHELD.match(statement.text) if opens_exhibit else None
        if withheld:
            yield cite(document, index)
