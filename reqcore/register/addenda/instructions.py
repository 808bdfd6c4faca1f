"""Reading what an addendum says of the clauses that it names by number.

Striking a clause lowers the price, so it takes an instruction made only of known words. Any other
instruction about a clause is shown to a person, and changes nothing.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reqcore.language.clauses import CLAUSE_WORD
from reqcore.model.bids import Effect
from reqcore.model.documents import Document, Statement, cite
from reqcore.model.log import Instruction, Span
from reqcore.register.addenda.clauses import (
    MARK,
    Reference,
    find_clause,
    find_item,
    item_reference,
    page_reference,
    references,
    section_in,
    spelled_out,
)
from reqcore.register.addenda.errata import erratum_at, quoted_place
from reqcore.register.addenda.retiming import retimed, stating, subject_of, swap_between, swap_in
from reqcore.register.addenda.titles import addendum_number
from reqcore.text import quoted


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_REMOVE = (
    r"deleted?|omit(?:ted)?|strike|struck|stricken|removed?|withdrawn|cancell?ed|rescinded|not used"
    r"|(?:not|no longer) appl(?:y|ies|icable)(?: to this (?:contract|project))?(?=\W*$)"
)
_SWAP = r"replaced?|substituted?|superseded|insert(?:ed)?|to read|reads?"
_AMEND = r"amend(?:ed)?|revised?|changed?|modif(?:y|ied)"
_LEFT_TO_A_PERSON = r"reinstated?|restored|replaces|supersedes|add(?:ed)?|supplement(?:ed)?"
_VERB = _pattern(rf"\b(?:{_REMOVE}|{_SWAP}|{_AMEND}|{_LEFT_TO_A_PERSON})\b")
_REMOVES, _SWAPS = _pattern(rf"\b(?:{_REMOVE})\b"), _pattern(rf"\b(?:{_SWAP})\b")
_KNOWN = _pattern(
    rf"\b(?:{_REMOVE}|{_SWAP}|{_AMEND}|in|its|their|entire(?:ty|ly)?|whole|full|completely|the|of"
    r"|text|existing|is|are|shall|will|to|be|been|has|have|stands?|hereby|now|out|and|with|by|as"
    rf"|it|them|this|{CLAUSE_WORD}s?|new|attached|following|follows"
    r"|place|lieu|thereof|therefor|does|do)\b|\W"
)
_LABEL = _pattern(rf"^(?:[^\w{MARK}]*(?:item|no|refer to|reference|re|\w?\d+|\w)\b)*")
# Where the instruction ends and its new text, or its reason, begins.
_END = _pattern(r"[\"“:]|(?<!\w)['‘]|\band renumber|\b(?:because|since)\b")
_INTRODUCES = _pattern(
    r"(?:\b(?:with|by|read)|\band (?:substituted?|insert(?:ed)?|replaced?)(?: in its place)?)"
    rf"(?: (?:the following|as follows))?(?: new| text| \w*clause| paragraph| {MARK})*\W*$"
)
_NEW_TEXT = _pattern(r"\b(?:with|by|read|and (?:substitute|insert|renumber))\b")
_WITHIN = _pattern(rf"\b(?:in|from) (?:the )?{MARK}")
_PLAINLY_ABOUT_TEXT = _pattern(r"[\"“‘]|\s'|\b(?:deleted?|amend(?:ed)?|sentence|words?|phrase)\b")
_ABOUT_TEXT = _pattern(rf"{_PLAINLY_ABOUT_TEXT.pattern}|\b(?:line|following|read)\b")
_ABOUT_THE_CLAUSE = _pattern(
    rf"^\W*(?:{_VERB.pattern}(?: (?:to|a|new|the|end|of|at))* {MARK}"
    rf"|(?:in )?{MARK}\W*(?:(?:is|are|shall|be|has|been|hereby|now) )*{_VERB.pattern})"
)
_NO_INSTRUCTION = _pattern(r"\?|\b(?:not|no(?!\W*\d)|neither|if|unless|whether|may|please)\b")
_PAGE_SWAP = _pattern(
    rf"^(?:[^:]{{0,20}}[.:] )?(?:please )?{_VERB.pattern} (?:\w+ ){{0,2}}(?:page|sheet)"
    r"|(?:pages?|sheets?) \S+.{0,40}? (?:is|are|be|been) (?:hereby )?(?:replaced|deleted|reissued)"
)
# It touches nothing that stands, and its duties count like any others.
_NEW_CLAUSE = _pattern(
    rf"\b(?:add|insert)(?: the following| an?)? (?:as(?: an?)?(?: new)?|new) {MARK}"
)
_FOLLOWING_CLAUSES = _pattern(rf"following {CLAUSE_WORD}s")
# "Amended to read 'weekly'" gives a few new words, and not a new clause.
_FEW_WORDS = _pattern(
    r"[:\s]*[\"“'‘](?!not used|reserved|deleted|intentionally)\w+(?:[ -]\w+){0,3}[\"”'’]\W*$"
)
_QUOTES = "\"“”'‘’ ."
_ANSWER = _pattern(r"(?:answer|ans|response|reply|a)\b ?\d* ?:")


class _Found(NamedTuple):
    reference: Reference
    effect: Effect


def read_instructions(
    addendum: Document,
    others: Sequence[Document],
    addenda: Sequence[Document] = (),
    only: Collection[int] | None = None,
) -> list[Instruction]:
    """What the addendum, or `only` some statements, delete, replace or alter in the others."""
    count = len(addendum.statements)
    indexes = range(count) if only is None else sorted(only)
    read = [it for at in indexes for it in _instructions_at(addendum, at, others, addenda)]
    inside, starts = set(indexes), {it.text.start for it in read}

    def with_its_text(instruction: Instruction) -> Instruction:
        following = range(instruction.text.stop, count)
        stop = next((at for at in following if at in starts or at not in inside), count)
        return replace(instruction, text=replace(instruction.text, stop=stop))

    return list({it.key: with_its_text(it) for it in read}.values())


def _instructions_at(
    addendum: Document, index: int, others: Sequence[Document], addenda: Sequence[Document]
) -> Iterator[Instruction]:
    statement = addendum.statements[index]
    above = " ".join((*statement.stems[::-1], *statement.headings[::-1], statement.section))
    erratum = erratum_at(addendum, index)
    swap = swap_between(erratum.old, erratum.new) if erratum else swap_in(statement.text)
    is_request = _ANSWER.match(_after(addendum, index))  # a bidder's, and perhaps refused

    def made(name: str, effect: Effect, target: Span | None) -> Instruction:
        text = Span(addendum.hash, index, index + 1)
        instruction = Instruction(cite(addendum, index), name, effect, text, target)
        return (
            replace(instruction, effect=Effect.REWORDS)
            if is_request
            else retimed(instruction, swap, others)
        )

    found = [] if erratum else list(_found_in(addendum, index))
    if not found and (erratum or swap):
        named = references(erratum.place if erratum else statement.text)[0]
        found = [_Found(it, Effect.REWORDS) for it in named or _named_above(addendum, index)]
    for reference, effect in found:
        if reference.addendum:
            meant = [it for it in addenda if addendum_number(it) == reference.addendum]
            yield made(reference.name, effect, find_item(reference, meant[0]) if meant else None)
        else:
            placed = replace(reference, section=reference.section or section_in(above))
            context = f"{above} {statement.text}"
            yield made(placed.name, effect, find_clause(placed, context, others))
    if erratum and not found:
        name = f"the words {quoted(erratum.old.strip(_QUOTES))}"
        yield made(name, Effect.REWORDS, quoted_place(erratum.old, others))
    elif swap and not found:
        subject = subject_of(statement.text)
        places = list(stating(subject, swap, others))
        yield from (made(_name_of(it, others), Effect.REWORDS, it) for it in places)
        if subject and not places:
            yield made(f"the {' '.join(subject)}", Effect.REWORDS, None)


def _name_of(span: Span, documents: Sequence[Document]) -> str:
    statement = next(it for it in documents if it.hash == span.hash).statements[span.start]
    name = Reference(statement.clause, section_in(f"Section {statement.section}")).name
    return name if statement.clause else f"the words {quoted(statement.text)}"


def _found_in(addendum: Document, index: int) -> Iterator[_Found]:
    statement = addendum.statements[index]
    text = spelled_out(" ".join(cell for _, cell in statement.cells) or statement.text)
    yield from (_Found(it, Effect.DELETES) for it in _listed_for_deletion(statement))
    if not _VERB.search(text) or text.endswith("?"):
        return
    items, about_items = item_reference(text)
    _, marked = references(text)
    is_earlier = items and items[0].addendum != addendum_number(addendum)
    if is_earlier and (items[0].clause or MARK not in marked):
        yield from _about_item(items[0], _LABEL.sub("", about_items))
        return
    if MARK not in marked and (pages := page_reference(text)) and _PAGE_SWAP.search(text):
        yield _Found(pages[0], Effect.REWORDS)
        return
    verb = _VERB.search(marked)
    if not verb:  # it was only a word of a title, as in "Clause 13 (Change Orders)"
        return
    end = _END.search(marked, verb.end())
    words, rest = (marked[: end.start()], marked[end.start() :]) if end else (marked, "")
    named, above = _named(text, words), _named_above(addendum, index)
    if (
        not (named or above)
        or _NEW_CLAUSE.search(words)
        or _NO_INSTRUCTION.search(_REMOVES.sub("", words))
    ):
        return
    words = _LABEL.sub("", words)
    effect = _effect(words, rest, _after(addendum, index))
    if above and named and named[0].clause.isdigit() and not above[0].holds(named[0]):
        named, effect = above, Effect.REWORDS  # "paragraph 2" under the heading "Clause 4.2"
    if above and named:
        named = [replace(it, section=it.section or above[0].section) for it in named]
    # A section that is issued again says "remove the following" of things, not of its text.
    cue = _ABOUT_TEXT if named or above[0].clause else _PLAINLY_ABOUT_TEXT
    if effect is not Effect.REWORDS or cue.search(marked) or _ABOUT_THE_CLAUSE.match(words):
        yield from (_Found(reference, effect) for reference in named or above)


def _about_item(item: Reference, words: str) -> Iterator[_Found]:
    """Any word on an earlier addendum's item but its plain withdrawal is left to a person."""
    if _NO_INSTRUCTION.search(_REMOVES.sub("", words)):
        return
    if _effect(words, "", "") is Effect.DELETES:
        yield _Found(item, Effect.DELETES)
    elif item.clause or _ABOUT_THE_CLAUSE.match(words) or "supersedes" in words:
        yield _Found(item, Effect.REWORDS)


def _after(addendum: Document, index: int) -> str:
    return "".join(it.text for it in addendum.statements[index + 1 : index + 2])


def _named(text: str, words: str) -> list[Reference]:
    """The clauses that the instruction names, and none that its new text mentions."""
    if MARK not in words:
        return []
    verb = _VERB.search(text)
    end = _NEW_TEXT.search(text, verb.end() if verb else 0)
    quote = _END.search(text, verb.end() if verb else 0)
    stop = min((it.start() for it in (end, quote) if it), default=None)
    return references(text[:stop])[0] or references(text)[0]


def _named_above(addendum: Document, index: int) -> list[Reference]:
    """An item may name its clause in a line of its own, and give the instruction below."""
    statement = addendum.statements[index]
    before = [it.text for it in addendum.statements[max(index - 1, 0) : index]]
    lines = (*before, *statement.stems[-1:], *statement.headings[-1:])
    return next(filter(None, map(_named_alone, lines)), [])


def _named_alone(line: str) -> list[Reference]:
    """The clauses that a line names, if it says nothing else."""
    named, marked = references(line)
    return [] if _VERB.search(marked) or _KNOWN.sub("", _LABEL.sub("", marked)) else named


def _listed_for_deletion(statement: Statement) -> list[Reference]:
    """An item under "The following clauses are deleted:"."""
    stem = "".join(statement.stems[-1:])
    words = _FOLLOWING_CLAUSES.sub(MARK, stem).rstrip(": ")
    if MARK in words and _effect(_LABEL.sub("", words), "", "") is Effect.DELETES:
        return _named_alone(statement.text)
    return []


def _effect(words: str, rest: str, next_statement: str) -> Effect:
    has_new_text = rest.startswith((":", '"', "“", "'", "‘"))
    if (
        _KNOWN.sub("", words)
        or _WITHIN.search(words)
        or _FEW_WORDS.match(rest)
        or _NEW_TEXT.split(words)[0].count(MARK) > 1
        or (has_new_text and not _INTRODUCES.search(words))
        or (re.search("follow", words, re.IGNORECASE) and not _INTRODUCES.search(words))
    ):
        return Effect.REWORDS
    if re.search(
        r"replace|substitute|superseded|to read|shall read as follows", words, re.IGNORECASE
    ):
        return Effect.REPLACES
    if not _REMOVES.search(words):
        return Effect.REWORDS
    goes_on = _pattern(r"(?:replace(?: it)? with|substitute|insert)\b").match(next_statement)
    if _SWAPS.search(words) or goes_on:
        return Effect.REPLACES
    quotes_what_goes = next_statement.startswith(('"', "“")) and not words.endswith(".")
    return Effect.REWORDS if quotes_what_goes else Effect.DELETES
