"""Instructions that swap one frequency for another, as in: replace "monthly" with "weekly"."""

import re
from dataclasses import replace

from reqcore.language.frequency import parse_frequency
from reqcore.model.bids import Effect
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import Frequency
from reqcore.model.log import Instruction

_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)")
# These read the instruction with a # in place of each of its two frequencies.
_NEW_FIRST = re.compile(
    r"# (?:(?:is|shall be) \w+ )?(?:for|in (?:place|lieu) of|instead of|replaces)(?: the words?)? #"
)
_OLD_FIRST = re.compile(r"replac|substitut|chang|delet|omit|strike|struck|remov|read|# to #")
_BESIDE = re.compile(r"\b(?:after|before)(?: the words?)? #")


def with_frequencies(instruction: Instruction) -> Instruction:
    """The instruction as a change of frequency, if that is all that it can mean."""
    text = instruction.citation.quote
    quoted = {it[0]: it[1] or it[2] for it in _QUOTED.finditer(text)}
    stated = {at: (words, often) for at, words in quoted.items() if (often := _frequency(words))}
    if instruction.effect is not Effect.REWORDS or len(stated) != 2:
        return instruction
    shape = _QUOTED.sub(lambda it: "#" if it[0] in stated else "", text).lower()
    swap = list(stated.values())
    if _NEW_FIRST.search(shape):
        swap.reverse()
    elif _BESIDE.search(shape) or not _OLD_FIRST.search(shape):
        return instruction
    (old_words, old), (new_words, new) = swap
    return replace(
        instruction,
        effect=Effect.RETIMES,
        old_frequency=old,
        old_words=old_words,
        new_frequency=new,
        new_words=new_words,
    )


def _frequency(words: str) -> Frequency | None:
    try:
        return parse_frequency(words.strip(" .,"))
    except InvalidInputError:  # it has two readings, so a person must weigh it
        return None
