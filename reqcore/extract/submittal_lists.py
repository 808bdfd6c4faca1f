"""Reads the submittals that a specification lists, from its structure and with no model.

A federal section lists them under numbered classes, and a commercial one as the paragraphs of its
Submittals article. Warranties, mock-ups, spare stock and meetings have articles of their own.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from reqcore.extract.terms import is_trade_section, terms
from reqcore.language.patterns import Cued
from reqcore.language.words import IMPERATIVE, has_document
from reqcore.model.documents import Document, Form, cite
from reqcore.model.submittals import ItemClass, SubmittalItem
from reqcore.read.segment.line_roles import introduces, is_title, stands_alone
from reqcore.text import capitalised, shorten

NUMBERED_CLASS = re.compile(r"SD[- ]?(0[1-9]|1[01])\b")
_BY_NUMBER = dict(enumerate(list(ItemClass)[:11], 1))  # SD-01 to SD-11, as UFGS 01 33 00 has them
_APPROVAL = re.compile(r"[;,] ?\[?[GS]\b(?!-)")
_ORDERS = re.compile(r"(?:Submit|Provide|Include|Furnish|See|Refer)\b")
_DEFINES = re.compile(r"^definitions|submittal descriptions", re.I)

_MOCK_UP = (
    r"mock[- ]?ups?|sample (?:panels?|walls?|installations?)"
    r"|(?:field|benchmark) samples?(?! and test)"
)
_SPARE_STOCK = (
    r"(?:extra|spare|attic|maintenance|replacement) (?:stock|materials?|parts|products)"
    r"(?! (?:lists?|data))|spares"
)
_MEETING = (
    r"pre(?:[- ](?!bid|award)\w+|install\w*|applic\w*|construction|roofing|pour|erection)"
    r" (?:meeting|conference)s?"
)
_WARRANTY = r"warrant(?:y|ies)|guarant(?:ee|y)s?"
_OWN_ARTICLES = {
    ItemClass.MEETING: _MEETING,
    ItemClass.MOCK_UP: _MOCK_UP,
    ItemClass.SPARE_STOCK: _SPARE_STOCK,
    ItemClass.WARRANTY: _WARRANTY,
}
_WORDS = {
    **_OWN_ARTICLES,
    ItemClass.QUALIFICATIONS: r"qualifications?|r[eé]sum[eé]s?",
    ItemClass.MANUALS: r"(?:maintenance|operat\w+) (?:data|manuals?|instructions)|O ?& ?M",
    ItemClass.FIELD_REPORTS: r"(?:field|inspection|start-?up)\b[\w -]{,25}reports?",
    ItemClass.SHOP_DRAWINGS: r"(?:shop|coordination|erection) drawings?|diagrams?|schedules?",
    ItemClass.CLOSEOUT: r"record (?:drawings|documents)|as-built",
    ItemClass.PRODUCT_DATA: r"(?:product|catalog|technical) data|data sheets?|literature",
    ItemClass.SAMPLES: r"samples?(?! (?:of )?(?:\w+ )?warrant)",
    ItemClass.DESIGN_DATA: r"calculations|(?:mix|delegated)[- ]designs?|design (?:data|mix\w*)",
    ItemClass.CERTIFICATES: r"certif\w+|affidavits?",
    ItemClass.TEST_REPORTS: r"reports?|test (?:results|data)",
    ItemClass.INSTRUCTIONS: r"instructions",
}
_CLASS = re.compile(
    "|".join(rf"\b(?P<{name.name}>{words})\b" for name, words in _WORDS.items()), re.I
)
_OWN_TITLE = {
    name: re.compile(
        rf"(?:[\w'’&/-]+ ){{,5}}(?:{words})(?: (?:on|for|and|&|of)\b.*| requirements| \(.*)?", re.I
    )
    for name, words in _OWN_ARTICLES.items()
}
_SUPPLIES = r"provide|furnish|submit|deliver|supply|turn over"
_FOR_THE_STORE = r"(?:spare|extra) \w+(?=.*\b(?:percent|for every|of each))"
_ASKED = {
    ItemClass.MEETING: (r"conduct|hold|convene|attend|schedule|arrange", _MEETING),
    ItemClass.MOCK_UP: (rf"{_SUPPLIES}|build|construct|erect|install|prepare", _MOCK_UP),
    ItemClass.SPARE_STOCK: (_SUPPLIES, f"{_SPARE_STOCK}|{_FOR_THE_STORE}"),
    ItemClass.WARRANTY: (_SUPPLIES, _WARRANTY),
}
_ALSO_ASKED = {
    ItemClass.SPARE_STOCK: r"|^(?:extra|spare) \w+: (?:deliver|furnish|turn over)",
    ItemClass.WARRANTY: r"|\bshall (?:be )?(?:warrant|guarant)\w*\b[^.]{,120}\byears?\b",
}
_OWN_SENTENCE = {
    name: Cued(
        f"{verbs}|warrant|guarant",
        rf"(?:^|[,:] |shall |must )(?:{verbs})\b[^.,;]{{,70}}?\b(?:{words})\b(?! period)"
        + _ALSO_ASKED.get(name, ""),
    )
    for name, (verbs, words) in _ASKED.items()
}
_SUBMITTALS = re.compile(
    r"(?:[\w/&-]+ ){,3}submittals?(?: (?:requirements|required|for [\w ]+))?[:.]?", re.I
)
_SUBMITS = re.compile(r"\b(?:submit|provid|furnish|deliver|prepar)|shall include", re.I)
_NO_ITEM = re.compile(r"continu|no |void", re.I)  # such as "Continuance of Warranty"
_NOT_WANTED = re.compile(r"\W*(?:none|not (?:used|required|applicable))\b", re.I)
_FOR_ACTION = re.compile(r"\baction\b|for (?:review|approval)", re.I)
_FOR_INFORMATION = re.compile(r"\binformational\b|for (?:information|record)|close-?out", re.I)
_POINTS_ELSEWHERE = re.compile(r"\b(?:section|division)s? \d|\bsubmittal procedures", re.I)
PAPERWORK = re.compile(
    r"\b(?:minutes|agenda|records?|reports?|lists?|drawings?|data|certif\w+|receipts?|photo\w+)\b",
    re.I,
)
_WORDS_IN_A_NAME = 8
_LONGEST_ENTRY, _LONGEST_TITLE, _LONGEST_DESCRIPTION = 200, 80, 1000  # characters


class _Paragraph(NamedTuple):
    start: int  # the index of its first statement
    stop: int
    clause: str
    text: str
    title: str  # what stands before its first colon or full stop


def listed_items(document: Document) -> tuple[SubmittalItem, ...]:
    items: list[SubmittalItem] = []
    statements = document.statements
    for section, run in groupby(range(len(statements)), lambda at: statements[at].section):
        paragraphs = [
            _paragraph(document, list(indexes))
            for _, indexes in groupby(run, lambda at: statements[at].paragraph)
        ]
        listed = list(_under_numbered_classes(document, paragraphs))
        if is_trade_section(section):  # in Division 01, such articles are mostly procedure
            listed = listed or list(_in_submittals_articles(document, paragraphs))
            items += _in_their_own_articles(document, paragraphs, listed)
        items += listed
    return tuple(sorted(items, key=lambda it: it.citation.index))


def class_of(text: str) -> ItemClass | None:
    """By the first words in it that name a class."""
    found = _CLASS.search(text)
    if not (found and found.lastgroup):
        return None
    item_class = ItemClass[found.lastgroup]
    # A list of spare parts, or a meeting's minutes, is paperwork.
    is_about_it = not item_class.is_paperwork and PAPERWORK.search(text, 0, found.start())
    return ItemClass.OTHER if is_about_it else item_class


def _paragraph(document: Document, indexes: list[int]) -> _Paragraph:
    first, *rest = (document.statements[at] for at in indexes)
    opening = first.text + "." * (first.form is Form.HEADING and bool(rest))
    text = " ".join([opening, *(it.text for it in rest)])
    title = first.text.partition(": ")[0].rstrip(".: ")
    return _Paragraph(indexes[0], indexes[-1] + 1, first.clause, text, title)


def _item(
    document: Document, paragraphs: list[_Paragraph], item_class: ItemClass, title: str
) -> SubmittalItem:
    start, stop = paragraphs[0].start, paragraphs[-1].stop
    said = [terms(document, at) for at in range(start, stop)]
    title = title.capitalize() if title.isupper() and len(title) > 5 else capitalised(title)
    return SubmittalItem(
        cite(document, start),
        stop,
        item_class,
        shorten(title, _LONGEST_TITLE),
        shorten(" ".join(it.text for it in paragraphs), _LONGEST_DESCRIPTION),
        approver=next((it.recipient.value for it in said if it.recipient), ""),
        deadline=next((it.deadline.value for it in said if it.deadline), ""),
    )


def _is_inside(clause: str, outer: str) -> bool:
    return clause.startswith((f"{outer}.", f"{outer}(")) if outer else False


def _under_numbered_classes(
    document: Document, paragraphs: list[_Paragraph]
) -> Iterator[SubmittalItem]:
    entries: list[tuple[ItemClass, list[_Paragraph]]] = []
    item_class, article, before, is_open = None, "", "", False
    for paragraph in paragraphs:
        statement = document.statements[paragraph.start]
        if found := NUMBERED_CLASS.match(paragraph.text):
            defines = any(map(_DEFINES.search, statement.headings))
            item_class = None if defines else _BY_NUMBER[int(found[1])]
            article, is_open = paragraph.clause, False
        elif not re.fullmatch(rf"{re.escape(article)}(?:\.?[a-z(].*)?", paragraph.clause):
            item_class, is_open = None, False
        elif item_class and _is_entry(statement.text, paragraph.clause not in (article, before)):
            entries.append((item_class, [paragraph]))
            is_open = True
        elif is_open:
            entries[-1][1].append(paragraph)
        before = paragraph.clause
    for item_class, own in entries:
        text = document.statements[own[0].start].text
        approval = _APPROVAL.search(text)
        title = text[: approval.start() if approval else None].rstrip(";,. _")
        yield replace(
            _item(document, own, item_class, title),
            needs_approval=bool(approval),
            approver="Government" if approval else "",
            is_numbered_class=True,
        )


def _is_entry(text: str, is_lettered: bool) -> bool:
    """Whether it names an item, or only says more about the one before."""
    if _APPROVAL.search(text):
        return True
    if is_lettered or _ORDERS.match(text) or text.endswith(":"):
        return False
    # A name may start with what looks like a verb, as "Record drawings" does.
    is_short = text.count(" ") < _WORDS_IN_A_NAME
    is_name = not text.endswith(".") or (is_short and not stands_alone(text))
    return is_title(text) or (is_name and len(text) <= _LONGEST_ENTRY)


def _branches(paragraphs: list[_Paragraph]) -> list[list[_Paragraph]]:
    """Each paragraph, with those that are numbered under it."""
    branches: list[list[_Paragraph]] = []
    for paragraph in paragraphs:
        if branches and _is_inside(paragraph.clause, branches[-1][0].clause):
            branches[-1].append(paragraph)
        else:
            branches.append([paragraph])
    return branches


def _article(document: Document, paragraphs: list[_Paragraph], at: int) -> list[_Paragraph]:
    """The paragraph, and what stands under its number or its heading."""
    first, end = paragraphs[at], at + 1
    while end < len(paragraphs):
        clause, headings = (
            paragraphs[end].clause,
            document.statements[paragraphs[end].start].headings,
        )
        is_under = first.title in headings or (
            clause == first.clause != "" and first.title == first.text
        )
        if not (_is_inside(clause, first.clause) or is_under):
            break
        end += 1
    return paragraphs[at:end]


def _in_submittals_articles(
    document: Document, paragraphs: list[_Paragraph]
) -> Iterator[SubmittalItem]:
    at = 0
    while at < len(paragraphs):
        is_article = _SUBMITTALS.fullmatch(paragraphs[at].text) and not IMPERATIVE.match(
            paragraphs[at].text
        )
        article = _article(document, paragraphs, at) if is_article else paragraphs[at : at + 1]
        yield from _listed(document, article[1:], article[0].text)
        at += len(article)


def _listed(document: Document, paragraphs: list[_Paragraph], lead: str) -> Iterator[SubmittalItem]:
    """`lead` is the titles and stems above them, which may say what is done with them."""
    for branch in _branches(paragraphs):
        first = branch[0]
        item_class = class_of(first.title) or class_of(first.text)
        is_group = _SUBMITTALS.fullmatch(first.text) or first.title.lower() == "general"
        if branch[1:] and (is_group or (not item_class and introduces(first.text))):
            yield from _listed(document, branch[1:], f"{lead} {first.text}")
            continue
        is_unasked = _is_sentence(first.title) and not _SUBMITS.search(first.text)
        is_general = not item_class and (
            _POINTS_ELSEWHERE.search(first.text) or introduces(first.text)
        )
        if is_unasked or is_general:
            continue  # it is procedure, or more about another item
        if not item_class and class_of(lead) is ItemClass.SPARE_STOCK:
            item_class = ItemClass.SPARE_STOCK
        if item_class or (has_document(first.title) and "submittal" not in first.title.lower()):
            item = _item(document, branch, item_class or ItemClass.OTHER, _title(first, item_class))
            yield replace(item, needs_approval=_needs_approval(f"{lead} {first.text}"))


def _title(paragraph: _Paragraph, item_class: ItemClass | None) -> str:
    """Its own, or its class where it is a sentence."""
    return item_class.value if item_class and _is_sentence(paragraph.title) else paragraph.title


def _is_sentence(text: str) -> bool:
    return bool(IMPERATIVE.match(text)) or stands_alone(text)


def _needs_approval(text: str) -> bool | None:
    return True if _FOR_ACTION.search(text) else False if _FOR_INFORMATION.search(text) else None


def _in_their_own_articles(
    document: Document, paragraphs: list[_Paragraph], listed: list[SubmittalItem]
) -> list[SubmittalItem]:
    taken = {at for it in listed for at in range(it.citation.index, it.stop)}
    free = [it for it in paragraphs if it.start not in taken]
    items: list[SubmittalItem] = []
    for item_class, title in _OWN_TITLE.items():
        same = [it for it in listed if item_class in (it.item_class, class_of(it.title))]
        if any(it.is_numbered_class for it in same):
            continue
        titled = list(_titled(document, free, title))
        for own in (it for article in titled for it in _items_of(article, item_class)):
            items.append(_item(document, own, item_class, _title(own[0], item_class)))
        # A sentence with no title is most often more about an item that is there already.
        if not (titled or same):
            asking = [it for it in free if _asks_for(item_class, it)]
            for it in asking if item_class is ItemClass.SPARE_STOCK else asking[:1]:
                items.append(_item(document, [it], item_class, item_class))
    return items


def _asks_for(item_class: ItemClass, paragraph: _Paragraph) -> bool:
    found = _OWN_SENTENCE[item_class].search(paragraph.text)
    return bool(found and (item_class.is_paperwork or not PAPERWORK.search(found[0])))


def _items_of(article: list[_Paragraph], item_class: ItemClass) -> list[list[_Paragraph]]:
    """One article may ask for several warranties, or several kinds of spare stock."""

    def is_item(first: _Paragraph) -> bool:
        is_titled = first.text.startswith(f"{first.title}: ") and not _is_sentence(first.title)
        return _asks_for(item_class, first) or (is_titled and item_class is ItemClass.SPARE_STOCK)

    own = [it for it in _branches(article[1:]) if is_item(it[0])]
    is_several = len(own) > 1 and item_class in (ItemClass.WARRANTY, ItemClass.SPARE_STOCK)
    return own if is_several else [article]


def _titled(
    document: Document, paragraphs: list[_Paragraph], title: re.Pattern[str]
) -> Iterator[list[_Paragraph]]:
    """The innermost parts with such a title: "Warranty" may hold several "Special Warranty"."""
    at = 0
    while at < len(paragraphs):
        first = paragraphs[at]
        if (
            not title.fullmatch(first.title)
            or _is_sentence(first.title)
            or _NO_ITEM.match(first.title)
        ):
            at += 1
            continue
        article = _article(document, paragraphs, at)
        at += len(article)
        body = " ".join(it.text for it in article).removeprefix(first.title).strip(".: ")
        is_reference = len(body) < _LONGEST_ENTRY and body.lower().startswith(("see ", "refer "))
        is_own_paragraph = len(first.text) > len(first.title) + 1
        inner = [] if is_own_paragraph else list(_titled(document, article[1:], title))
        is_wanted = body and not is_reference and not _NOT_WANTED.match(body)
        yield from inner or ([article] if is_wanted else [])
