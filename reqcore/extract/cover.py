"""The project's name and number, from a document's cover."""

import re
from collections.abc import Iterator, Sequence

from reqcore.language.clauses import ADDENDUM, CLAUSE_WORD, EXHIBIT
from reqcore.language.words import FINITE_VERB, LINKING
from reqcore.model.bids import Project
from reqcore.model.documents import Document
from reqcore.text import shorten

_COVER, _TITLES = 30, 12  # statements
_LONGEST = 120
_NUMBERED = r"(?i:contract|project|tender|solicitation|bid|rf[pqt]|i[ft]b|nit|job)"
_NUMBER = re.compile(
    rf"(?:\b{_NUMBERED}(?= \d\d-\d\d)"
    rf"|\b{_NUMBERED}[ -]?(?i:(?:(?:reference|ref\.?|id) ?)?(?:no\b|number|#|ref(?:erence)?\b"
    rf"|id\b))"
    rf"|(?:^|(?<=[-–—] )){_NUMBERED}(?=:| [A-Z]+-?\d| \d+-\d))[.:#| ]+"
    r"((?=[A-Z/.-]{0,30}(?: - )?\d)[A-Z\d]+(?:(?:[/.-]| - (?=\d+\b(?!-)))[A-Z\d]+)*)(?![a-z]"
    r"|/[A-Za-z])"
)
_LABEL = re.compile(
    r"(?:.*\bfor the following project|(?:the )?project(?: name| title| is)?|name of (?:the )?"
    r"(?:works?|project|contract)|(?:contract|tender|job) (?:name|title))\s*[:|][-:| ]*(.*)",
    re.I,
)
_DEFINED = re.compile(r"\(the [\"“]Project[\"”]\)", re.I)
_WORKS = re.compile(
    r"\b(?:project|building|plant|facility|station|bridge|road|highway|street|tunnel|pipeline|main"
    r"|sewer|wall|quay|wharf|harbou?r|port|airport|terminal|dam|reservoir|school|college|hospital"
    r"|hall|library|cent(?:re|er)|park|tower|depot|factory|farm|line|railway|substation|network"
    r"|renovation|replacement|rehabilitation|refurbishment|upgrade|upgrading|expansion|extension"
    r"|addition|improvement|renewal|reconstruction|redevelopment|widening)s?\b"
    r"|\b(?:construction|provision|repair) of\b",
    re.I,
)
_PAPER = (
    r"(?:(?:engineering|procurement|construction|design|build|turn ?key|epc|general|special"
    r"|performance|particular|supplementary|technical|detailed|tender|bid(?:ding)?|project|and"
    r"|works)[ ,/-]+)*"
    r"(?:contract|agreement|conditions|specifications?|provisions|documents?|manual|tender|deed"
    r"|statement of work|work statement|work order"
    rf"|(?:request|invitation) (?:for|to) \w+|{ADDENDUM}(?: no\.?)? ?\d*)"
)
_AROUND = re.compile(
    rf"^(?:{_PAPER}(?: of contract)?(?: (?:for|to)(?: the)?|:| [-–—]) |(?:for|of)(?: the| an?)? )"
    rf"|(?:[,:]| [-–—])? (?:{_PAPER}|between .*)$",
    re.I,
)
_NO_NAME = re.compile(
    rf"^\W*(?:{EXHIBIT}|(?i:{CLAUSE_WORD}|part|volume|\d+ \w+ (?:road|street)|table of)\b)| \| "
    r"|(?i:\b(?:inc|llc|l\.?p|ltd|limited|corporation|company|department|ministry|authority|box"
    r"|requirements|procedures|information|description|summary|manager|management|meetings?"
    r"|particulars|version|army|tender no|the project"
    rf"|schedule|reports?|contents|general|{FINITE_VERB})\b)|\d{{5}}|__|[.,:;]$|^[a-z]"
    rf"|^(?i:{_PAPER}"
    rf")$"
)


def project_of(document: Document) -> Project:
    cover = [it.text for it in document.statements[:_COVER]]
    numbers = (it[1] for text in cover if len(text) < 200 for it in _NUMBER.finditer(text))
    # A section's or a clause's title names no job.
    titles = [
        it.text for it in document.statements[:_TITLES] if not (it.clause or _is_part(it.section))
    ]
    names = (*_labelled(cover), *_titled(titles))
    return Project(
        _in_title_case(shorten(next(filter(None, names), ""), _LONGEST)),
        next((it for it in numbers if len(it) > 2), ""),
    )


def is_named_in(project: Project, document: Document) -> bool:
    """Whether its cover gives the project's number, or its name and no other number."""
    cover = _letters(" ".join((document.name, *(it.text for it in document.statements[:_COVER]))))
    own = project_of(document).number
    if own and project.number:
        return _letters(own) == _letters(project.number)
    return any(len(it) > 6 and _letters(it) in cover for it in (project.number, project.name))


def _is_part(section: str) -> bool:
    return section[:1].isdigit() and not section.startswith("00")


def _labelled(cover: Sequence[str]) -> Iterator[str]:
    for before, text, after in zip(("", *cover), cover, (*cover[1:], ""), strict=False):
        if label := _LABEL.fullmatch(text):
            name = _NUMBER.split(label[1] or after)[0].strip(' .,|"“”')
            yield "" if name.startswith("(") or "__" in name else name
        elif _DEFINED.fullmatch(text):
            yield before


def _titled(titles: Sequence[str]) -> Iterator[str]:
    for text in titles:
        name = _AROUND.sub("", _AROUND.sub("", _NUMBER.sub("", text).strip(" ,-–—“”")))
        name = re.sub(r"^[\s–—-]+|(?: [-–—])+(?= [-–—])", "", name)
        if _WORKS.search(name) and " " in name and not _NO_NAME.search(name):
            yield name.strip(" -–—")


def _in_title_case(name: str) -> str:
    """Covers shout. A short word with no vowel is an abbreviation, and stays."""

    def word(match: re.Match[str]) -> str:
        is_letter = match[0] == "A" and not match.string.endswith(
            (" OF ", " FOR "), 0, match.start()
        )
        if match.start() and not is_letter and re.fullmatch(LINKING, match[0].lower()):
            return match[0].lower()
        is_short = len(match[0]) < 5 and re.fullmatch(r"[^AEIOUY]+|[IVX]+|[A-Z]", match[0])
        return match[0] if is_short or not match[0].isupper() else match[0].capitalize()

    is_shouted = sum(map(str.isupper, name)) > 8 * sum(map(str.islower, name))
    return re.sub(r"[^\W\d_]+(?:['’]S)?", word, name) if is_shouted else name


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", " ", f" {text.casefold()} ")
