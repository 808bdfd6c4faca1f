"""Reading what an addendum says of the clauses that it names by number.

Striking a clause lowers the price, so it takes an instruction made only of known words. Any other
instruction about a clause is shown to a person, and changes nothing.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqcore.language.clauses import CLAUSE_WORD
from reqcore.model.bids import Effect
from reqcore.model.documents import Document, Statement, cite
from reqcore.model.log import Instruction, Span
from reqcore.register.addenda.clauses import (
    MARK,
    Reference,
    find_clause,
    references,
    section_in,
    spelled_out,
)
from reqcore.register.addenda.retiming import with_frequencies


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_REMOVE = (
    r"deleted?|omit(?:ted)?|strike|struck|stricken|removed?|withdrawn|cancell?ed|rescinded|not used"
    r"|(?:not|no longer) appl(?:y|ies|icable)(?: to this (?:contract|project))?(?=\W*$)"
)
_SWAP = r"replaced?|substituted?|superseded|insert(?:ed)?|to read|reads?"
_AMEND = r"amend(?:ed)?|revised?|changed?|modif(?:y|ied)"
_LEFT_TO_A_PERSON = r"reinstated?|restored|replaces|supersedes"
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
    rf"^\W*(?:{_VERB.pattern} {MARK}"
    rf"|(?:in )?{MARK}\W*(?:(?:is|are|shall|be|has|been|hereby|now) )*{_VERB.pattern})"
)
_NO_INSTRUCTION = _pattern(r"\?|\b(?:not|no(?!\W*\d)|neither|if|unless|whether|may|please)\b")
_FOLLOWING_CLAUSES = _pattern(rf"following {CLAUSE_WORD}s")
# "Amended to read 'weekly'" gives a few new words, and not a new clause.
_FEW_WORDS = _pattern(
    r"[:\s]*[\"“'‘](?!not used|reserved|deleted|intentionally)\w+(?:[ -]\w+){0,3}[\"”'’]\W*$"
)
_ANSWER = _pattern(r"(?:answer|ans|response|reply|a)\b ?\d* ?:")


@dataclass(frozen=True, slots=True)
class _Found:
    index: int
    reference: Reference
    effect: Effect


def read_instructions(addendum: Document, others: Sequence[Document]) -> list[Instruction]:
    """What the addendum deletes, replaces or alters in the other documents."""
    statements = addendum.statements
    found = [each for index in range(len(statements)) for each in _found_in(addendum, index)]
    instructions = []
    for each in found:
        following = (other.index for other in found if other.index > each.index)
        text = Span(addendum.hash, each.index, next(following, len(statements)))
        statement = statements[each.index]
        above = " ".join((*statement.stems[::-1], *statement.headings[::-1], statement.section))
        reference = replace(each.reference, section=each.reference.section or section_in(above))
        target = find_clause(reference, f"{above} {statement.text}", others)
        citation = cite(addendum, each.index)
        instruction = Instruction(citation, reference.name, each.effect, text, target)
        if _ANSWER.match(_after(addendum, each.index)):  # a bidder's request, perhaps refused
            instructions.append(replace(instruction, effect=Effect.REWORDS))
        else:
            instructions.append(with_frequencies(instruction))
    return instructions


def _found_in(addendum: Document, index: int) -> Iterator[_Found]:
    statement = addendum.statements[index]
    text = spelled_out(" ".join(cell for _, cell in statement.cells) or statement.text)
    yield from (_Found(index, it, Effect.DELETES) for it in _listed_for_deletion(statement))
    if not _VERB.search(text) or text.endswith("?"):
        return
    _, marked = references(text)
    verb = _VERB.search(marked)
    if not verb:  # it was only a word of a title, as in "Clause 13 (Change Orders)"
        return
    end = _END.search(marked, verb.end())
    words, rest = (marked[: end.start()], marked[end.start() :]) if end else (marked, "")
    named, above = _named(text, words), _named_above(addendum, index)
    if not (named or above) or _NO_INSTRUCTION.search(_REMOVES.sub("", words)):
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
        yield from (_Found(index, reference, effect) for reference in named or above)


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
