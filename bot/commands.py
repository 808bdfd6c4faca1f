"""What a route is, and which one a typed command asks for."""

import difflib
import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.requests import JobKind

_NAMED_BID = re.compile(r"""(?<!\S)bid\s*=\s*(?:["“]([^"”]*)["”]|(\S+))""", re.IGNORECASE)
LEARNING_STEPS = ("ask", "update", "rollback", "export", "forget")


class Takes(Enum):
    """What the words after a command are."""

    NOTHING = auto()
    BID = auto()  # the bid's name, passed as `bid`
    TEXT = auto()  # passed as `text`, beside `bid`


@dataclass(frozen=True, slots=True)
class Route:
    run: Callable[..., None]  # takes the task, then the request's arguments by name
    usage: str = ""  # an example of the command; without one, nobody can type it
    help: str = ""
    takes: Takes = Takes.BID
    aliases: tuple[str, ...] = ()
    alone: str = ""  # the route that runs in its place when no words follow
    kind: JobKind = JobKind.ANSWER
    opens_form: bool = False
    check: Callable[[Mapping[str, str]], dict[str, str]] = lambda _: {}  # a form's field errors
    guarded: bool = True  # refused in a channel that is shared with another organisation
    members_only: bool = False  # refused even to a guest who may edit


Routes = Mapping[str, Route]


def parse(routes: Routes, typed: str) -> tuple[str, dict[str, str]]:
    """The name of a route, and its arguments."""
    text, bid = _take_bid(html.unescape(typed))
    text = re.sub(r"^what[\s_-]+if\b", "whatif", text, flags=re.IGNORECASE)
    word, _, rest = text.partition(" ")
    name = _names(routes).get(word.lower() or "summary")
    if name is None:
        return "guess", {"bid": bid, "text": text}
    if name == "learn":
        return _learning_step(rest, bid)
    route = routes[name]
    if route.takes is Takes.NOTHING:
        return name, {}
    if route.alone and not rest:
        return route.alone, {"bid": bid}
    if route.takes is Takes.TEXT:
        return name, {"bid": bid, "text": rest}
    return name, {"bid": bid or rest.strip('"“”')}


def nearest(routes: Routes, text: str) -> str | None:
    """The command that a mistyped one most resembles, with the rest of its words."""
    word, _, rest = text.partition(" ")
    close = difflib.get_close_matches(word.lower(), [*_names(routes), "p50", "p80", "p90"], 1, 0.6)
    return f"{close[0]} {rest}".strip() if close else None


def _names(routes: Routes) -> dict[str, str]:
    return {word: name for name, it in routes.items() if it.usage for word in (name, *it.aliases)}


def _learning_step(text: str, bid: str) -> tuple[str, dict[str, str]]:
    step, _, named = text.lower().replace("roll back", "rollback").partition(" ")
    if step == "ask":
        return "learn_ask", {"bid": bid or named}
    return (f"learn_{step}" if step in LEARNING_STEPS else "learn"), {}


def _take_bid(text: str) -> tuple[str, str]:
    named = _NAMED_BID.search(text)
    bid = (named[1] or named[2] or "") if named else ""
    return " ".join(_NAMED_BID.sub(" ", text).split()), bid
