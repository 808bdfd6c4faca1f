"""Finding the bid that a sentence names."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from bot.words.vocabulary import (
    DOCUMENT,
    GENERIC,
    WORD,
)
from reqcore.model.bids import ID_LETTERS, Bid

LONGEST_NAME = 12  # words
_ID = re.compile(f"B[{ID_LETTERS}]{{6}}", re.I)
_BEFORE = re.compile(
    r"""(?:(?<!rid )\b(for|on|in|of|from|about) )?(?:\bthe )?(?:\bbid )?["']?$""", re.I
)
_AFTER = re.compile(r"""^["']?(?: (?:bid|job|tender|project|one|contract)\b)?""", re.I)


class Place(Enum):
    """Where a name counts. The more words of its own a command has, the more care it needs."""

    ANYWHERE = auto()
    WHOLE = auto()  # a part of a name only as "for NAME" at the end; a whole one anywhere
    END = auto()
    FOR = auto()  # only as "for NAME" at the end, after words that are someone's own


def take_bid(text: str, bids: Sequence[Bid], place: Place) -> tuple[str, str]:
    """The text without the longest run of words that is part of a bid's name, and that bid.

    Where the run fits several bids it is returned in place of an id, for the lookup to refuse.
    """
    words = list(WORD.finditer(text))
    names = {bid.id: " ".join(WORD.findall(bid.name.casefold())) for bid in bids}
    for start, stop in _runs(len(words)):
        run = [word[0].casefold().removesuffix("'s") for word in words[start:stop]]
        said = " ".join(run)
        exact = [id for id, name in names.items() if said in (name, id.casefold())]
        found = exact or [id for id, name in names.items() if f" {said} " in f" {name} "]
        tells = any(it.isalpha() and it not in GENERIC and len(it) > 2 for it in run)
        if not found or not (tells or (exact and said not in GENERIC and not said.isdigit())):
            continue
        first, last = words[start].start(), words[stop - 1].end()
        link, after = _BEFORE.search(text[:first]), _AFTER.sub("", text[last:])
        assert link
        if not exact and re.match(rf" (?:\w+ )?{DOCUMENT}", after):
            continue  # "the pump test report" is a report, whatever the bids are called
        before = text[: link.start()]
        ends_it = link[1] and before.split()[1:] and not after.strip(" ?.")
        if place is Place.FOR and ((link[1] or "").lower() != "for" or before.count('"') % 2):
            continue
        if not (place is Place.ANYWHERE or ends_it or (place is Place.WHOLE and exact)):
            continue
        return " ".join(f"{before} {after}".split()).lstrip(":, "), text[first:last] if found[
            1:
        ] else found[0]
    # A mistyped id, or another channel's, must be refused rather than passed over.
    for word in words if place is Place.ANYWHERE else ():
        if _ID.fullmatch(word[0]) and (word[0].isupper() or not word[0].isalpha()):
            before = _BEFORE.sub("", text[: word.start()])
            return " ".join(f"{before} {text[word.end() :]}".split()), word[0]
    return text, ""


def _runs(count: int) -> Iterator[tuple[int, int]]:
    for length in range(min(count, LONGEST_NAME), 0, -1):
        yield from ((start, start + length) for start in range(count - length + 1))
