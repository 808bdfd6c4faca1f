"""Blocks and messages that stay inside Slack's limits, whatever they are given."""

import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.ui.markup import Markup, bold, joined, plain
from reqcore.text import shorten

Block = dict[str, Any]

MAX_BLOCKS = 50
MAX_TEXT = 2900  # of 3,000, leaving room to say that lines were left out
MAX_SERIALISED = 9800  # Slack's own limit is undocumented, and it has refused 11,341


@dataclass(frozen=True, slots=True)
class Message:
    text: Markup  # for notifications and screen readers
    blocks: tuple[Block, ...]

    def arguments(self) -> dict[str, Any]:
        """As every method that posts takes them."""
        inert = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
        return {"text": self.text, "blocks": list(self.blocks)} | inert


@dataclass(frozen=True, slots=True)
class Listing:
    """Lines under a title. Where a message is full, the last are counted instead of shown."""

    title: str
    lines: Sequence[Markup]

    def room(self) -> int:
        """How many lines fit in one section."""
        ends = itertools.accumulate(len(line) + 1 for line in (bold(self.title), *self.lines))
        return sum(end <= MAX_TEXT for end in ends) - 1

    def block(self, shown: int) -> Block:
        hidden = len(self.lines) - shown
        more = plain(f"… and {hidden:,} more" if hidden else "")
        return section(bold(self.title), *self.lines[:shown], more)


Part = Block | Listing | None


def message(text: str, *parts: Part) -> Message:
    """The parts that are not empty, with the longest listings cut until all fit."""
    kept = [part for part in parts if (part.lines if isinstance(part, Listing) else part)]
    shown = {i: part.room() for i, part in enumerate(kept) if isinstance(part, Listing)}
    blocks = [p.block(shown[i]) if isinstance(p, Listing) else p for i, p in enumerate(kept) if p]
    while not _fits(blocks) and (longer := [i for i in shown if shown[i] > 0]):
        longest = max(longer, key=lambda i: len(json.dumps(blocks[i])))
        shown[longest] -= 1
        listing = kept[longest]
        assert isinstance(listing, Listing)
        blocks[longest] = listing.block(shown[longest])
    while not _fits(blocks):
        del blocks[max(range(len(blocks)), key=lambda i: len(json.dumps(blocks[i])))]
    return Message(plain(text, 1000), tuple(blocks))


def _fits(blocks: list[Block]) -> bool:
    return len(blocks) <= MAX_BLOCKS and len(json.dumps(blocks)) <= MAX_SERIALISED


def notice(text: str, *parts: Part) -> Message:
    """A sentence or a few lines, and perhaps buttons."""
    return message(text, Listing("", [plain(line) for line in text.splitlines()]), *parts)


def mrkdwn(text: Markup) -> Block:
    # Without `verbatim`, Slack makes a mention of a bare @channel and a link of a bare address.
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def label(text: str, limit: int) -> Block:
    return {"type": "plain_text", "text": shorten(text, limit) or "-", "emoji": False}


def header(text: str) -> Block:
    return {"type": "header", "text": label(text, 150)}


def section(*lines: Markup, beside: Block | None = None) -> Block:
    block = {"type": "section", "text": mrkdwn(joined(*lines, by="\n"))}
    return block | ({"accessory": beside} if beside else {})


def context(*parts: Markup) -> Block:
    return {"type": "context", "elements": [mrkdwn(joined(*parts))]}


def button(text: str, action: str, /, **args: object) -> Block:
    """Pressing it runs the action of that name with these arguments."""
    element = {"type": "button", "text": label(text, 75), "action_id": action}
    return element | {"value": json.dumps(args)}


def primary(element: Block) -> Block:
    return element | {"style": "primary"}


def danger(element: Block) -> Block:
    return element | {"style": "danger"}


def buttons(*elements: Block | None) -> Block | None:
    # An action_id must be unique in its block.
    row = [e | {"action_id": f"{e['action_id']}#{n}"} for n, e in enumerate(elements) if e]
    return {"type": "actions", "elements": row} if row else None
