"""Tells English from other languages, and from the garbage that a broken font leaves."""

import re
from difflib import get_close_matches
from functools import lru_cache

_COMMON = frozenset(
    """the of and to shall be for or with by is are that this any all from will not which such
    must each at its been have has if within other work works contractor contract report reports
    submit provide section date project general services system schedule plan data name
    requirements equipment test total number daily weekly monthly""".split()  # noqa: SIM905
)
# The commonest words of French, Spanish, Portuguese, German, Italian, Dutch and Indonesian.
_OTHER = frozenset(
    """de la le les des du et est une dans pour par sur au aux doit el los las del en que por
    para con una se y da dos das em um uma não com der die und den ist von zu mit für ein eine
    di il che della delle è het een van yang dan untuk dengan""".split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+")
_UNLIKE_ENGLISH = re.compile("[\xa1-\xa6\xaa-\xac\xaf\xb4\xb8\xba\xbf-\u1fff\u2e80-\ud7ff]")
_UNSPEAKABLE = re.compile(r"^[^aeiouyAEIOUY]+$|[a-z][A-Z]|[b-df-hj-np-tv-xz]{5}|[a-z][;\[\]}][a-z]")
_SMALL_WORD = re.compile(r"(?<![\w'’-])[A-Za-z][a-z\d|!]{2,}[a-z\d](?![\w'’-])")
_KEY_WORDS = (
    "shall",
    "submit",
    "report",
    "daily",
    "weekly",
    "biweekly",
    "fortnightly",
    "month",
    "monthly",
    "bimonthly",
    "quarterly",
    "annual",
    "annually",
    "yearly",
)
_LOOKALIKES = str.maketrans("10|!5", "lolls")
_MOST_UNKNOWN = 0.05  # of a page's words; names and trade terms make up about half of that
_FEWEST_WORDS = 8
_PASSAGE = 60  # words, in which English prose always has some common ones


def is_english(text: str, by_default: bool) -> bool:
    """Whether it has English's common words; `by_default` where it is too short to tell."""
    words = _WORD.findall(text.lower())
    common = sum(word in _COMMON for word in words)
    if common and 12 * common >= len(words):
        return True
    return by_default and not is_foreign(text)


def is_foreign_script(text: str) -> bool:
    """Whether it is in another alphabet, or in an old font that maps one onto accented letters."""
    if text.isascii():
        return False
    unlike = len(_UNLIKE_ENGLISH.findall(text))
    return unlike > 2 and 4 * unlike > len(text)


def in_latin_script(text: str) -> str:
    """Of text that is largely in another script, the English words, if it has any."""
    if not is_foreign_script(text):
        return text
    rest = " ".join(word for word in text.split() if not _UNLIKE_ENGLISH.search(word))
    return rest.strip("/| ") if is_english(rest, by_default=False) else ""


def is_foreign(text: str) -> bool:
    """Whether it is plainly in another language. A list of names or figures is not."""
    if is_foreign_script(text):
        return True
    words = text.lower().split()
    if len(words) < _FEWEST_WORDS or (len(words) < _PASSAGE and _OTHER.isdisjoint(words)):
        return False
    common, other = sum(map(_COMMON.__contains__, words)), sum(map(_OTHER.__contains__, words))
    if 7 * other > len(words) and other > 2 * common:
        return True
    if len(words) < _PASSAGE or 40 * common > len(words):
        return False
    return 2 * sum(word.isalpha() and word.islower() for word in text.split()) > len(words)


def unknown_words(text: str) -> tuple[list[str], int]:
    """Those of its words in small letters that no dictionary has, and how many there are in all."""
    from simplemma import is_known

    words = [word.lower() for word in _SMALL_WORD.findall(text)]
    return [word for word in words if not is_known(word, lang="en")], len(words)


def is_misread(text: str) -> bool:
    """Whether OCR has spoilt many of its words, or one that a duty turns on."""
    unknown, count = unknown_words(text)
    if len(unknown) > max(2, _MOST_UNKNOWN * count):
        return True
    return any(_key_word_like(word, 0.66) for word in unknown)


def mended_key_word(text: str) -> str:
    """Turns OCR's "weckly" into "weekly". A word that a dictionary has is left alone."""
    found = _SMALL_WORD.match(text)
    key = _key_word_like(found[0].lower(), 0.8) if found else ""
    if not found or not key or key == found[0].lower() or not unknown_words(found[0])[0]:
        return text
    return (key.capitalize() if text[0].isupper() else key) + text[found.end() :]


@lru_cache(maxsize=4096)
def _key_word_like(word: str, likeness: float) -> str:
    plain = word.replace("rn", "m").translate(_LOOKALIKES)
    alike = [key for key in _KEY_WORDS if abs(len(key) - len(plain)) < 2]
    return "".join(get_close_matches(plain, alike, 1, likeness))


def is_gibberish(text: str) -> bool:
    """Whether many of its words could not be spoken. Capitals alone may be abbreviations."""
    words = [
        word for word in text.split() if len(word) > 3 and word.isascii() and word[0].isalpha()
    ]
    odd = sum(bool(_UNSPEAKABLE.search(word)) for word in words if not word[-1].isdigit())
    return odd > 3 and 4 * odd > len(words)
