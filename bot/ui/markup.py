"""Slack's mrkdwn. Text becomes `Markup` only here, so mypy holds it to being escaped."""

import html
import re
from typing import NewType

from reqcore.text import shorten

Markup = NewType("Markup", str)

# mrkdwn has no escape for its own markers, so they give way to characters that look the same.
# An underscore or a tilde inside a word, as in a file's name, cannot open a span.
_MARKERS = re.compile(r"[*`]|(?<![A-Za-z0-9])[_~]|:(?=[\w+'-]+:)")
_STAND_INS = {"*": "∗", "`": "ˋ", "_": "ˍ", "~": "∼", ":": "꞉", ".": "․"}


def plain(text: str, limit: int = 600) -> Markup:
    """One line that cannot mention, link or format, in at most `limit` characters once escaped."""
    inert = _MARKERS.sub(lambda marker: _STAND_INS[marker[0]], shorten(text, limit))
    escaped = html.escape(inert, quote=False)
    if len(escaped) > limit:
        escaped = re.sub(r"&\w*$", "", escaped[: limit - 1]) + "…"
    return Markup(escaped)


def unlinked(text: str) -> Markup:
    """For a file's comment, which has no `verbatim`: Slack would link a name like plans.zip."""
    return Markup(re.sub(r"\.(?=[A-Za-z])|:(?=//)", lambda it: _STAND_INS[it[0]], plain(text)))


def bold(text: str, limit: int = 300) -> Markup:
    return Markup(f"*{plain(text, limit)}*" if plain(text) else "")


def code(text: str) -> Markup:
    return Markup(f"`{plain(text, 300)}`")


def blockquote(text: str, limit: int) -> Markup:
    return Markup(f">{plain(text, limit)}")


def person(author: str) -> Markup:
    """A Slack member as a mention; anyone else, such as a user of the command line, by name."""
    return Markup(f"<@{author}>") if re.fullmatch(r"[UW][A-Z0-9]{2,}", author) else plain(author)


def joined(*parts: Markup, by: str = " ") -> Markup:
    return Markup(by.join(filter(None, parts)))


def bullet(*parts: Markup) -> Markup:
    return joined(Markup("•"), *parts)


def fact(label: str, text: str) -> Markup:
    return bullet(bold(f"{label}:" if label and text else label), plain(text))


def channel_name(channel: str) -> Markup:
    return Markup(f"<#{channel}>")


def link(url: str, text: str) -> Markup:
    """Only for an address that Slack itself has given."""
    return Markup(f"<{html.escape(url, quote=False)}|{plain(text)}>")
