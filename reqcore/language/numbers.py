"""Whole numbers as contracts write them: "14", "fourteen" or "fourteen (14)"."""

import re

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: at for at, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * at for at, word in enumerate(_TENS.split(), 2)
}
_WORD = "|".join(sorted([*_VALUES, "hundred"], key=len, reverse=True))
_SPELLED = rf"(?:{_WORD})(?:[- ](?:and )?(?:{_WORD})){{0,3}}"

NUMBER = rf"(?:{_SPELLED}(?: ?\(\d{{1,4}}\))?|\d{{1,4}}(?: ?\([a-z -]{{3,40}}\))?)"


def number(words: str) -> int:
    """The value of text that matches NUMBER."""
    if digits := re.search(r"\d+", words):
        return int(digits[0])
    total = 0
    for word in re.findall("[a-z]+", words.lower()):
        total = 100 * (total or 1) if word == "hundred" else total + _VALUES.get(word, 0)
    return total
