"""What a route is, and which one a typed command asks for."""

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.requests import JobKind

LONGEST = 4000  # characters, as Slack allows a command
_NAMED_BID = re.compile(r"""(?<!\S)bid\s*=\s*(?:"([^"]*)"|(\S+))""", re.IGNORECASE)
_MENTION = re.compile(r"<[@!][^<>]*>")
_ASSIGNEE = re.compile(r"(assign\b[^<]{0,200})<@([UW][A-Z0-9]+)[^<>]*>", re.IGNORECASE)
_LINK = re.compile(r"<(?:mailto:|tel:|#)?([^<>|]*)\|?([^<>]*)>")
_EMOJI = re.compile(r"(?<!\w):[a-z+][\w+-]*:(?!\w)")
_EMPHASIS = re.compile(r"`|(?<![\w*~])[*_~]{1,3}(?=[^\s*_~])|(?<=[^\s*_~])[*_~]{1,3}(?![\w*~])")
_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_GREETING = re.compile(
    r"^(?:(?:hey|hi|hello|hiya|yo|(?:good )?morning|ok|okay|so|and|pls|plz|please|just|sorry|there"
    r"|quick (?:one|q|question)|(?:can|could|would|will) (?:you|u)|[@/]?reqcost|bot)[\s,:!.—–-]+)+",
    re.IGNORECASE,
)
_THANKS = re.compile(r"[\s,]+(?:please|pls|plz|thanks|thank you|thx|cheers)[.!]*(\??)$", re.I)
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
    changes: bool = False  # it changes a bid, so a guess at it is only ever offered
    alone: str = ""  # the route that runs in its place when no words follow
    kind: JobKind = JobKind.ANSWER
    opens_form: bool = False
    check: Callable[[Mapping[str, str]], dict[str, str]] = lambda _: {}  # a form's field errors
    guarded: bool = True  # refused in a channel that is shared with another organisation
    members_only: bool = False  # refused even to a guest who may edit
    after_award: bool = False  # it is about a job that is won, and is not shown until one is


Routes = Mapping[str, Route]


def parse(routes: Routes, typed: str) -> tuple[str, dict[str, str]]:
    """The name of a route, and its arguments. A worker makes sense of all but a bare command."""
    text, bid = _take_bid(spoken(typed))
    name, rest = literally(routes, text or "summary")
    is_bare = name and not rest and not (routes[name].changes and text.endswith("?"))
    if is_bare or name == "learn" or (name and routes[name].kind is JobKind.READING):
        return request_for(routes, f"{name} {rest}", bid)
    return "guess", {"bid": bid, "text": text}


def spoken(typed: str) -> str:
    """The words without Slack's markup, and without the courtesies around them."""
    text = _MENTION.sub(" ", _ASSIGNEE.sub(r"\1@\2", typed[:LONGEST]))
    text = _LINK.sub(lambda link: link[2] or link[1], text)
    text = html.unescape(text).translate(_QUOTES)
    text = " ".join(_EMPHASIS.sub("", _EMOJI.sub(" ", text)).split())
    return _THANKS.sub(r"\1", _GREETING.sub("", text)).lstrip(",: ") or text


def literally(routes: Routes, text: str) -> tuple[str, str]:
    """The command that a text begins with, if any, and the rest."""
    word, _, rest = re.sub(r"^what[\s_-]+if\b", "whatif", text, flags=re.I).partition(" ")
    return command_names(routes).get(word.lower().rstrip("?!.,:") or word, ""), rest.strip()


def request_for(routes: Routes, command: str, bid: str) -> tuple[str, dict[str, str]]:
    name, rest = literally(routes, command)
    if name == "learn":
        return _learning_step(rest, bid)
    route = routes[name]
    if route.takes is Takes.NOTHING:
        return name, {}
    if route.alone and not rest:
        return route.alone, {"bid": bid}
    if route.takes is Takes.TEXT:
        return name, {"bid": bid, "text": rest}
    return name, {"bid": bid or re.sub(r"^(?:for|of|on) ", "", rest).strip('"?')}


def command_names(routes: Routes) -> dict[str, str]:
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
