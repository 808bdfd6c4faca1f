"""The exhibits and standards that duties refer to, and the exhibits that a document contains."""

import re
from collections.abc import Iterable, Iterator

from reqcore.language.clauses import EXHIBIT, parts_named
from reqcore.model.documents import Citation, Document, Form, cite
from reqcore.model.duties import Cited

_STANDARD = re.compile(
    r"\b(?:(?:ASTM|AASHTO|ACI|AISC|ANSI|API|ASHRAE|ASME|AWS|AWWA|BS|CSA|EM|EN|ER|IEC|IEEE|IS|ISO"
    r"|NFPA|UFC)[ :]{1,2}[A-Z]{0,2} ?\d[\w./-]*\w|\d\d CFR (?:Part )?\d[\d.]*\d|FAR \d[\d.-]*\d)"
)
_WITHHELD = re.compile(
    r"\[ ?\*+ ?\]|\*{3,}|\[(?:redacted|omitted)|confidential (?:treatment|portion)", re.I
)
_NOT_ATTACHED = re.compile(r"\b(?:intentionally omitted|to be (?:provided|inserted|agreed))", re.I)


def is_standard(name: str) -> bool:
    return bool(_STANDARD.fullmatch(name))


def references(document: Document, duties: Iterable[int]) -> Iterator[Cited[str]]:
    for index in duties:
        text, citation = document.statements[index].text, cite(document, index)
        yield from (Cited(name, words, citation) for name, words in parts_named(text))
        yield from (Cited(words, words, citation) for words in _STANDARD.findall(text))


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
    return tuple(dict.fromkeys(names))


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
