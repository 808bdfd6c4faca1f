"""A row and its new fields in one line, as in "R3 frequency weekly minutes 45"."""

import re
from collections.abc import Iterable, Iterator

from bot.words.vocabulary import ROW
from reqcore.inputs.edits import KEYS, parse_edit
from reqcore.model.errors import InvalidInputError
from reqcore.register.fields import Notation
from reqcore.text import quoted

_NAMES = "|".join(key.replace("-", "[-_ ]") for key in KEYS)
_TEXTS = [key for key, field in KEYS.items() if field.notation is Notation.TEXT]
_KEY = re.compile(rf'"[^"]*"|[,;]? (?:and )?(--)?({_NAMES})(?=[ :=]+\S)[:=]?', re.IGNORECASE)
# These also end a value or a name, as in "2 hours" and "Meeting minutes".
_NOUNS = "minutes", "hours", "count"
_AS_NOUN = rf"(?:{'|'.join(_NOUNS)}) (?![.\d]|none|default)"
FIELD = re.compile(rf",? (?:and )?(?:--)?(?!{_AS_NOUN})(?:{_NAMES})[ :=]+\S", re.IGNORECASE)
TEXT_FIELD = re.compile(rf" (?:--)?(?:{'|'.join(_TEXTS)})[ :=]", re.IGNORECASE)


def split_fields(text: str, names: Iterable[str] = ()) -> tuple[str, dict[str, str]]:
    """`names` are those of the rows, whose words are no keys. A note runs to the end."""
    start = max((len(it) for it in names if text.lower().startswith(f"{it.lower()} ")), default=0)
    found = list(_keys(text, start))
    taken: list[re.Match[str]] = []
    for key, after in zip(found, [*found[1:], None], strict=False):
        value = _value(text, key, after)
        if not taken:
            if value or re.fullmatch(ROW, text[: key.start()], re.IGNORECASE):
                taken.append(key)
        elif key[1] or _ends(_name(taken[-1]), text[taken[-1].end() : key.start()], key, value):
            taken.append(key)
    pairs = zip(taken, [*taken[1:], None], strict=False)
    values = {_name(key): _value(text, key, after) for key, after in pairs}
    return text[: taken[0].start()] if taken else text, values


def _keys(text: str, start: int) -> Iterator[re.Match[str]]:
    for key in _KEY.finditer(text, start):
        if key[2] and not (_name(key) in _NOUNS and FIELD.match(text, key.end())):
            yield key


def _ends(current: str, so_far: str, key: re.Match[str], value: str) -> bool:
    """Whether a key ends the value before it, or is only a word of that."""
    if not so_far.strip():
        return False
    if current not in _TEXTS or re.fullmatch(r'[ :=]*"[^"]*"', so_far):
        return True
    if current == "note":
        return False
    if _name(key) in _TEXTS:
        raise InvalidInputError(
            f"{quoted(key[2])} may be a word of the {current}. Put that in quotation marks."
        )
    try:
        parse_edit({_name(key): value})
    except InvalidInputError:
        return False
    return True


def _name(key: re.Match[str]) -> str:
    return re.sub("[_ ]", "-", key[2].lower())


def _value(text: str, key: re.Match[str], after: re.Match[str] | None) -> str:
    value = text[key.end() : after.start() if after else None].strip(" :=")
    return re.sub(r'^"([^"]*)"$', r"\1", value)
