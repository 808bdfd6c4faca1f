"""Reads what follows `/reqcost`."""

import difflib
import html
import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Command:
    usage: str
    help: str
    takes_text: bool = False  # otherwise, any words after it name a bid
    aliases: tuple[str, ...] = ()


COMMANDS = {
    "summary": Command("summary", "The summary again. /reqcost alone does the same."),
    "percentile": Command("P90", "Hours and cost at any percentile.", True),
    "set": Command("set months 18 rate 95 EUR", "Set assumptions. Alone, it opens a form.", True),
    "defaults": Command("defaults save", "Show, save or set the rates for new bids here.", True),
    "review": Command("review", "Confirm, reject and correct, costliest doubt first."),
    "rows": Command("rows", "The register, costliest first.", aliases=("register",)),
    "row": Command("row R3", "One row, with its quotes and its buttons.", True, ("edit",)),
    "search": Command("search site diary", "Find a missed duty and add it.", True, ("add", "find")),
    "whatif": Command("whatif drop R3", "What a change saves. Alone, the best to ask for.", True),
    "export": Command("export client", "Post the docx, client, xlsx, charts or all.", True),
    "compare": Command("compare", "Check the register against your own list."),
    "history": Command("history", "Who changed what.", aliases=("log",)),
    "undo": Command("undo 4", "Take back a revision. Alone, your own latest.", True),
    "list": Command("list", "This channel's bids.", aliases=("bids",)),
    "rename": Command("rename Harbour works", "Name the bid.", True),
    "lock": Command("lock", "Freeze the revision that you submit."),
    "unlock": Command("unlock", "Allow changes again."),
    "reprice": Command("reprice", "Price again with the channel's latest actuals."),
    "actuals": Command("actuals forget", "Empty the channel's recorded minutes.", True),
    "reread": Command("reread", "Find the duties again with today's classifier."),
    "learn": Command("learn", "Teach the classifier: ask, update, rollback, export or forget."),
    "delete": Command("delete", "Remove the bid's files, text and figures, after asking."),
    "help": Command("help", "This list.", aliases=("?", "-h", "--help")),
}
LEARNING_STEPS = ("ask", "update", "rollback", "export", "forget")
_NAMES = {word: name for name, command in COMMANDS.items() for word in (name, *command.aliases)}
_NAMED_BID = re.compile(r"""(?<!\S)bid\s*=\s*(?:["“]([^"”]*)["”]|(\S+))""", re.IGNORECASE)


def parse(typed: str) -> tuple[str, dict[str, str]]:
    """The name of an action, and its arguments."""
    text, bid = _take_bid(html.unescape(typed))
    text = re.sub(r"^what[\s_-]+if\b", "whatif", text, flags=re.IGNORECASE)
    word, _, rest = text.partition(" ")
    name = _NAMES.get(word.lower() or "summary")
    if name is None:
        return "guess", {"bid": bid, "text": text}
    if name == "learn":
        return _learning_step(rest, bid)
    if name in ("help", "list", "compare"):
        return name, {}
    if name in ("set", "search") and not rest:
        return f"{name}_form", {"bid": bid}
    if COMMANDS[name].takes_text:
        return name, {"bid": bid, "text": rest}
    return name, {"bid": bid or rest.strip('"“”')}


def nearest(text: str) -> str | None:
    """The command that a mistyped one most resembles, with the rest of its words."""
    word, _, rest = text.partition(" ")
    close = difflib.get_close_matches(word.lower(), [*_NAMES, "p50", "p80", "p90"], 1, 0.6)
    return f"{close[0]} {rest}".strip() if close else None


def _learning_step(text: str, bid: str) -> tuple[str, dict[str, str]]:
    step, _, named = text.lower().replace("roll back", "rollback").partition(" ")
    if step == "ask":
        return "learn_ask", {"bid": bid or named}
    return (f"learn_{step}" if step in LEARNING_STEPS else "learn"), {}


def _take_bid(text: str) -> tuple[str, str]:
    named = _NAMED_BID.search(text)
    bid = (named[1] or named[2] or "") if named else ""
    return " ".join(_NAMED_BID.sub(" ", text).split()), bid
