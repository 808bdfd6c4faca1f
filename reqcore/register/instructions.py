"""Reading what an addendum says of the clauses that it names by number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqcore.extract.frequency import parse_frequency
from reqcore.model.bids import Effect
from reqcore.model.documents import Document, Form, Statement, cite
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import Frequency
from reqcore.model.log import Instruction, Span
from reqcore.register.clauses import Reference, find_clause, references

_REMOVE = r"delete|omit|strike(?: out)?|remove"
_SWAP = r"replace|substitute"
_REMOVED = r"deleted|omitted|struck(?: out)?|stricken|removed|withdrawn|not used"
_SWAPPED = r"replaced|substituted|superseded|(?:amended|revised|changed|modified) to read"
_WHOLLY = r"(?:,? in (?:its|their) entirety| entirely| in full| completely)?"
_IS = r"(?:(?:is|are|shall be|will be|to be|has been|have been|stands?) )?(?:hereby |now )?"
_IT = r"(?: (?:it|them|(?:this|the|the entire|the whole|entire) (?:sub-?)?(?:clause|paragraph|section|article)))?"  # noqa: E501
_ENDS = r"(?=\s*(?:$|[.,;:(]|and\b|with\b|by\b|as follows|to read|from\b|the following))"
# In these, § stands for the reference to the clause, with its title and its place.
_WHOLE_CLAUSE = re.compile(
    rf"^(?:\W*\w+\W+){{0,4}}?(?:{_REMOVE}|{_SWAP}){_WHOLLY},? (?:the )?"
    rf"(?:existing |entire |whole of |text of )?§{_WHOLLY}{_ENDS}"
    rf"|^(?:revise|amend|change|modify) §{_WHOLLY},? to read"
    rf"|^(?:(?:the )?(?:existing )?)§\W*{_IS}(?:{_REMOVED}|{_SWAPPED})\b"
    rf"|^(?:(?:in|re|refer to|reference) )?§\W*(?:{_REMOVE}|{_SWAP}){_IT}{_WHOLLY}{_ENDS}(?!\s*:)"
    rf"|^(?:(?:in|re|refer to|reference) )?§\W*(?:{_REMOVE}|{_SWAP}){_IT}"
    rf"(?:,? in its entirety| and| with)",
    re.IGNORECASE,
)
_NEW_TEXT = re.compile(rf"\b(?:{_SWAP}|{_SWAPPED}|insert(?:ed)?|to read)\b", re.IGNORECASE)
_ALTERS = re.compile(
    rf"\b(?:{_REMOVE}|{_SWAP}|{_REMOVED}|{_SWAPPED}|amend(?:ed)?|revise|change|modify)\b",
    re.IGNORECASE,
)
_NOT_AN_ORDER = re.compile(
    r"\?|\b(?:not(?! used)|no|neither|if|unless|whether|may)\b", re.IGNORECASE
)
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)")


def read_instructions(addendum: Document, others: Sequence[Document]) -> list[Instruction]:
    """What the addendum deletes, replaces or alters in the other documents."""
    orders = [
        order for index in range(len(addendum.statements)) for order in _orders(addendum, index)
    ]
    instructions = []
    for order in orders:
        following = (other.index for other in orders if other.index > order.index)
        text = Span(addendum.hash, order.index, next(following, len(addendum.statements)))
        statement = addendum.statements[order.index]
        context = " ".join((*statement.headings, *statement.stems, statement.text))
        target = find_clause(order.reference, context, others)
        citation = cite(addendum, order.index)
        instruction = Instruction(citation, order.reference.name, order.effect, text, target)
        instructions.append(_with_frequencies(instruction))
    return instructions


@dataclass(frozen=True, slots=True)
class _Order:
    index: int
    reference: Reference
    effect: Effect


def _orders(addendum: Document, index: int) -> Iterator[_Order]:
    statement = addendum.statements[index]
    if not _ALTERS.search(statement.text):
        return
    named, text = _naming(statement, addendum.statements[index - 1] if index else None)
    order = re.split(r"\b(?:following|follows|read)\b", text)[0]
    if _NOT_AN_ORDER.search(_QUOTED.sub("", order)) or not _ALTERS.search(order):
        return
    effect = Effect.REWORDS
    if _WHOLE_CLAUSE.search(text):
        next_text = "".join(it.text for it in addendum.statements[index + 1 : index + 2])
        goes_on = re.match(rf"(?:{_SWAP}|insert)\b[^\d]*(?:$|:)", next_text, re.IGNORECASE)
        effect = Effect.REPLACES if _NEW_TEXT.search(text) or goes_on else Effect.DELETES
    for reference in named:
        yield _Order(index, reference, effect)


def _naming(statement: Statement, before: Statement | None) -> tuple[list[Reference], str]:
    """The clauses that a statement is about, named in it or else just above it."""
    text = " ".join(cell for _, cell in statement.cells) or statement.text
    named, marked = references(text)
    if named and not re.search('["“]', marked.partition("§")[0]):  # not one inside quoted text
        return named, marked
    above = [*statement.stems[-1:], *statement.headings[-1:]]
    if before and (before.form is Form.HEADING or before.paragraph == statement.paragraph):
        above.insert(0, before.text)
    for line in above:
        inherited, rest = references(line)
        if inherited and not _ALTERS.search(rest) and re.match(r"\W*(?:\w+\W+){0,2}§", rest):
            return inherited, f"§: {text}"
    return named, marked


def _with_frequencies(order: Instruction) -> Instruction:
    """Recognise "in clause 4.2, replace 'monthly' with 'weekly'"."""
    quoted = [double or single for double, single in _QUOTED.findall(order.citation.quote)]
    stated = [(words, frequency) for words in quoted if (frequency := _frequency(words))]
    if order.effect is not Effect.REWORDS or len(stated) != 2:
        return order
    if re.search(r"\bsubstitute\b.*[\"”'’] for\b", order.citation.quote, re.IGNORECASE):
        stated.reverse()
    (_, old), (words, new) = stated
    return replace(
        order, effect=Effect.RETIMES, old_frequency=old, new_frequency=new, new_words=words
    )


def _frequency(words: str) -> Frequency | None:
    try:
        return parse_frequency(words.strip(" .,"))
    except InvalidInputError:  # it has two readings, so a person must weigh it
        return None
