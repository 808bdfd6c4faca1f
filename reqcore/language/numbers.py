"""Whole numbers as contracts write them: "14", "fourteen (14)", "1,095" or "twenty-sixth"."""

import re

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: at for at, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * at for at, word in enumerate(_TENS.split(), 2)
}
_IRREGULAR = {
    1: "first",
    2: "second",
    3: "third",
    5: "fifth",
    8: "eighth",
    9: "ninth",
    12: "twelfth",
}
_PLACES = {
    _IRREGULAR.get(value, re.sub("y$", "ie", word) + "th"): value for word, value in _VALUES.items()
}


def _any_of(*words: str) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_WORD = _any_of(*_VALUES, "hundred", "thousand")
_SPELLED = rf"{_WORD}(?:[- ](?:and )?{_WORD}){{0,5}}"
_DIGITS = r"(?:\d,\d{3}|\d{1,4})"
_NTH = r"\d{1,4} ?(?:st|nd|rd|th)"
_IN_WORDS = r"(?: ?\([a-z &,-]{3,50}\))?"

NUMBER = rf"(?:{_SPELLED}(?: ?\({_DIGITS}\))?|{_DIGITS}{_IN_WORDS})"
ORDINAL = rf"(?:(?:{_SPELLED}[- ](?:and )?)?{_any_of(*_PLACES)}(?: ?\({_NTH}\))?|{_NTH}{_IN_WORDS})"


def number(words: str) -> int:
    """The value of text that matches NUMBER or ORDINAL."""
    if digits := re.search(r"\d+(?:[, ]\d{3})?", words):
        return int(re.sub(r"\D", "", digits[0]))
    thousands = total = 0
    for word in re.findall("[a-z]+", words.lower()):
        if word == "thousand":
            thousands, total = 1000 * (total or 1), 0
        elif word == "hundred":
            total = 100 * (total or 1)
        else:
            total += _VALUES.get(word) or _PLACES.get(word, 0)
    return thousands + total
