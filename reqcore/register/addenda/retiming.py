"""Instructions that swap one frequency for another, as in: replace "monthly" with "weekly"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reqcore.extract.occasions import periods
from reqcore.language.frequency import is_ambiguous, mentions, parse_frequency
from reqcore.model.bids import Effect
from reqcore.model.documents import Document
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import Frequency
from reqcore.model.log import Instruction, Span

_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)")
# These read the instruction with a # in place of each of its two frequencies.
_INSTEAD = r"in (?:place|lieu) of|instead of|rather than"
_NEW_FIRST = re.compile(
    rf"#,? (?:(?:is|shall be) \w+ )?(?:for|{_INSTEAD}|replaces)(?: the words?)? #"
)
_OLD_FIRST = re.compile(r"replac|substitut|chang|delet|omit|strike|struck|remov|read|# to #")
_BESIDE = re.compile(r"\b(?:after|before)(?: the words?)? #")
_UNQUOTED = re.compile(
    rf"#,? (?:{_INSTEAD}) #|(?:chang|revis|amend|reduc|increas|replac)\w* .*# (?:to|with) #"
)
_HEDGED = re.compile(r"\?|\b(?:not|if|unless|may|can|please|when|whether)\b", re.I)
_NO_SUBJECT = re.compile(
    r"item|frequency|chang|revis|amend|reduc|increas|replac|shall|will|must|held|submi|contractor"
    r"|from|hereby|been|have|required|provid|issued|prepar|that|this|note|sent|made|kept|given"
)


@dataclass(frozen=True, slots=True)
class Swap:
    old_words: str
    old: Frequency
    new_words: str
    new: Frequency


def swap_in(text: str) -> Swap | None:
    """The change of frequency that the text makes, if that is all that it can mean."""
    quoted = {it[0]: it[1] or it[2] for it in _QUOTED.finditer(text)}
    stated = {at: (words, often) for at, words in quoted.items() if (often := _frequency(words))}
    shape = _QUOTED.sub(lambda it: "#" if it[0] in stated else "", text).lower()
    if not stated:
        stated = {it.words: (it.words, it.frequency) for it in mentions(text)}
        for words in stated:
            shape = shape.replace(words.lower(), "#", 1)
        if not _UNQUOTED.search(shape) or _HEDGED.search(shape) or is_ambiguous(text):
            return None
    if len(stated) != 2:
        return None
    first, second = stated.values()
    if _NEW_FIRST.search(shape):
        return Swap(*second, *first)
    return Swap(*first, *second) if _OLD_FIRST.search(shape) and not _BESIDE.search(shape) else None


def swap_between(old: str, new: str) -> Swap | None:
    """The same for a text that is given as it was, and as it is to be."""
    before, after = _frequency(old), _frequency(new)
    return Swap(old, before, new, after) if before and after and before != after else None


def retimed(
    instruction: Instruction, swap: Swap | None, documents: Sequence[Document]
) -> Instruction:
    if not swap or instruction.effect is not Effect.REWORDS:
        return instruction
    target = instruction.target
    clauses = (
        replace(it, statements=it.statements[target.start : target.stop])
        for it in documents
        if target and it.hash == target.hash
    )
    held = (it for clause in clauses for it in periods(clause) if it.frequency.value == swap.old)
    return replace(
        instruction,
        effect=Effect.RETIMES,
        old_frequency=swap.old,
        old_words=swap.old_words,
        new_frequency=swap.new,
        new_words=swap.new_words,
        occasion=next((it.occasion for it in held), None),
    )


def subject_of(text: str) -> list[str]:
    """What "Progress meetings are changed from weekly to fortnightly" is about."""
    opening = text[: min((it.start for it in mentions(text)), default=0)]
    return [it for it in re.findall(r"[a-z]{4,}", opening.lower()) if not _NO_SUBJECT.match(it)]


def stating(subject: Sequence[str], swap: Swap, documents: Sequence[Document]) -> Iterator[Span]:
    """The statements that give the subject its old frequency."""
    stems = [word.removesuffix("s") for word in subject]
    for document in documents if stems else ():
        for index, statement in enumerate(document.statements):
            lower = statement.text.lower()
            is_about = all(stem in lower for stem in stems)
            if is_about and any(it.frequency == swap.old for it in mentions(statement.text)):
                yield Span(document.hash, index, index + 1)


def _frequency(words: str) -> Frequency | None:
    try:
        return parse_frequency(words.strip(' .,"“”'))
    except InvalidInputError:  # it has two readings, so a person must weigh it
        return None
