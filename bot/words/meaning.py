"""What someone means by the words that they typed: a command, a question, or only a guess."""

import difflib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.commands import Routes, Takes, command_names, literally
from bot.words.bid_names import Place, take_bid
from bot.words.fields import FIELD, TEXT_FIELD
from bot.words.slots import ARGUMENTS, SLOTS
from bot.words.vocabulary import (
    DOCUMENT,
    GENERIC,
    REVISION,
    ROW,
    THIS,
    WORD,
    any_of,
    content,
)
from reqcore.inputs.prose import settings_said, without_links
from reqcore.model.bids import Bid

LONGEST = 400  # characters of a sentence; anything longer is a command or nothing
# For a command that takes text and is not here, a bid's name counts only at the end.
_PLACES = dict.fromkeys(("percentile", "export", "needs", "undo", "merge"), Place.ANYWHERE)
_PLACES |= dict.fromkeys(("set", "whatif", "confirm", "reject", "row", "rows"), Place.WHOLE)
_PLACES |= dict.fromkeys(("award", "due"), Place.ANYWHERE)
_PLACES |= dict.fromkeys(("assign", "done", "undone"), Place.WHOLE)
_NAMING = re.compile(r"(?<![a-z])((?:firm|project)[ _-]name|firm)\b(?: (?:to|is|as)\b)?", re.I)
# Where a command's text turns into a name or a note, which is kept as it was typed.
_OWN_WORDS = {"edit": TEXT_FIELD, "set": _NAMING}
_TELLING = r"^(?!(?:what|what's|whats|which|who|when|where|why|how|is|are|do|does|did|was|show)\b)"
_PARTS = {
    "<ROW>": ROW,
    "<REVISION>": REVISION.pattern,
    "<THIS>": THIS,
    "<DOCUMENT>": DOCUMENT,
    "<TELLING>": _TELLING,
}


@dataclass(frozen=True, slots=True)
class Meaning:
    command: str  # as it would be typed, without the bid
    bid: str = ""
    guessed: bool = False  # it is offered as a button, and runs only when that is pressed


def _ways() -> list[tuple[re.Pattern[str], str]]:
    ways = []
    for way in tomllib.loads(Path(__file__).with_name("ways.toml").read_text("utf-8"))["way"]:
        words = [any_of(way["words"])] if "words" in way else []
        for pattern in (*words, *way.get("patterns", ())):
            whole = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], pattern)
            ways.append((re.compile(whole), way["command"]))
    return ways


_WAYS = _ways()
_KNOWN = GENERIC | {
    word
    for pattern, _ in _WAYS
    for word in re.findall(r"(?:(?<=\\b)|(?<![\\\w]))[a-z]{4,}", pattern.pattern)
}


def understand(routes: Routes, typed: str, bids: Sequence[Bid]) -> Meaning | None:
    """`typed` has been through `commands.spoken`."""
    if len(typed) > LONGEST:
        return Meaning(typed) if literally(routes, typed)[0] else None
    if meaning := _understood(routes, typed, bids):
        return meaning
    known = _KNOWN.union(command_names(routes), *(WORD.findall(it.name.lower()) for it in bids))
    respelt = WORD.sub(lambda word: _respelt(word[0], sorted(known)), typed)
    meaning = _understood(routes, respelt, bids) if respelt != typed else None
    if meaning is None and (bid := take_bid(typed, bids, Place.ANYWHERE)[1]):
        meaning = Meaning("summary", bid)
    return meaning and replace(meaning, guessed=True)


def _understood(routes: Routes, typed: str, bids: Sequence[Bid]) -> Meaning | None:
    name, rest = literally(routes, typed)
    if name == "rename":  # its words are a name, and may hold another bid's
        return Meaning(f"rename {rest.rstrip('?')}", guessed=rest.endswith("?"))
    if (command := _command(typed.strip(" ?.!,")) or "").startswith("rename "):
        return Meaning(command, guessed=True)
    text, bid = _without_bid(routes, name, typed, bids)
    if bid and not WORD.search(text) and "$" not in text:
        return Meaning("summary", bid)
    name, rest = literally(routes, text)
    is_unsure = bool(name) and routes[name].changes and typed.endswith("?")
    if name and (arguments := _arguments(routes, name, rest.strip(" ?!,"))) is not None:
        return Meaning(f"{name} {arguments}".strip(), bid, is_unsure)
    if plain := _command(text.strip(" ?.!,")):
        return Meaning(plain, bid, routes[literally(routes, plain)[0]].changes)
    if bid and not name and not content(text):
        return Meaning("summary", bid)
    # The command's own handler says what is wrong with the rest.
    return Meaning(f"{name} {rest}", bid, is_unsure) if name else None


def _without_bid(routes: Routes, name: str, typed: str, bids: Sequence[Bid]) -> tuple[str, str]:
    usual = Place.END if name and routes[name].takes is Takes.TEXT else Place.ANYWHERE
    place = _PLACES.get(name, usual)
    if not (own := name in _OWN_WORDS and _OWN_WORDS[name].search(typed)):
        return take_bid(typed, bids, place)
    head, bid = take_bid(typed[: own.start()], bids, place)
    if bid:
        return f"{head} {typed[own.start() :].lstrip()}", bid
    return take_bid(typed, bids, Place.FOR)


def _arguments(routes: Routes, name: str, rest: str) -> str | None:
    """None if the command's name only begins a sentence, as in "list the reports"."""
    lower = rest.lower().rstrip(".")
    if name in ("summary", "details") and REVISION.search(lower):
        return None
    if name == "search":
        if settings_said(f"add {lower}")[1]:  # "add 10% markup"
            return None
        return SLOTS["topic"](rest)
    if re.fullmatch(f"{THIS}?", lower):
        return ""
    if name == "edit" and (field := FIELD.search(rest)) and not _is_sentence(rest[: field.start()]):
        return rest
    if name == "set" and (naming := _NAMING.search(rest)):
        key = "firm" if naming[1].lower().startswith("firm") else "project name"
        return f"{without_links(rest[: naming.start()])}{key}{rest[naming.end() :]}"
    if name == "set":
        said, whole = settings_said(lower)
        is_of_a_row = re.search(ROW, lower) or lower.startswith(("the name", "name"))
        return None if is_of_a_row else ", ".join(said) if whole else without_links(rest)
    if name in ARGUMENTS:
        return ARGUMENTS[name](lower)
    takes = routes[name].takes
    return rest if takes is Takes.TEXT or (takes is Takes.BID and _is_a_name(lower)) else None


def _is_sentence(row: str) -> bool:
    """As in "R3 takes 2 hours each", where a key is no field's."""
    return bool(re.match(rf"{ROW} ", row.lower()))


def _is_a_name(text: str) -> bool:
    """With no bid of that name, "review docks" must not get another's answer."""
    words = re.sub(r"^(?:for|of|on) ", "", text).split()
    return _KNOWN.isdisjoint(words) and not words[3:] and not re.search(ROW, text)


def _command(text: str) -> str | None:
    for pattern, command in _WAYS:
        if match := pattern.search(text.lower()):
            name, _, slot = command.partition(" {")
            if not (slot := slot.rstrip("}")):
                return command
            said = match[slot] if slot in pattern.groupindex else match.string
            if slot == "name" and len(text) == len(match.string):  # it keeps its capitals
                said = text[slice(*match.span(slot))]
            if (filled := SLOTS[slot](said)) is not None:
                return f"{name} {filled}".strip()
    return None


def _respelt(word: str, known: Sequence[str]) -> str:
    """The nearest word that means something here, if this one does not."""
    if re.fullmatch(r"p\do", word.lower()):
        return word.lower().replace("o", "0")
    if word.lower() in known or len(word) < 4 or not word.isalpha():
        return word
    alike = [it for it in known if it[0] == word[0].lower()]  # the first letter seldom slips
    near = difflib.get_close_matches(word.lower(), alike, 1, 0.85)
    return next((it for it in alike if _is_one_slip(word.lower(), it)), near[0] if near else word)


def _is_one_slip(word: str, other: str) -> bool:
    """One wrong letter, or the right ones in another order."""
    return len(word) == len(other) and (
        sorted(word) == sorted(other) or sum(a != b for a, b in zip(word, other, strict=True)) == 1
    )
