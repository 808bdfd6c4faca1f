"""Slack's limits on messages and modals. Each check yields the breaches that it finds."""

import json
import re
from collections import Counter

# The bot may name a person or a channel, or link to a thread, and do nothing else.
LIVE_MARKUP = re.compile(r"<(?!(@U|#[CG])[A-Z0-9]+>|https://home\.slack\.com/archives/)")
ELEMENT_COUNTS = {"context": 10, "actions": 25}
BLOCK_TYPES = {"section", "header", "context", "actions", "divider", "input"}


def nodes(tree):
    """Every object in a tree of JSON."""
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree:
        if isinstance(child, dict | list):
            yield from nodes(child)


def message_breaches(message):
    text, blocks = message.get("text") or "", message.get("blocks") or []
    yield from _length("text", text, 4000)
    yield from _length("serialised blocks", json.dumps(blocks), 10_000)
    yield from _block_breaches(blocks, 50)
    if LIVE_MARKUP.search(text):
        yield "live markup in text"
    if message.get("link_names"):
        yield "link_names is set"
    if any(block["type"] == "input" for block in blocks):
        yield "input block in a message"


def view_breaches(view):
    if (view["type"] == "modal") != ("title" in view):
        yield "a modal needs a title, and a Home tab takes none"
    for name in {"title", "submit", "close"} & set(view):
        yield from _length(name, view[name]["text"], 24)
    yield from _length("private_metadata", view.get("private_metadata", ""), 3000, least=0)
    yield from _length("view", json.dumps(view).encode(), 250_000)
    yield from _block_breaches(view["blocks"], 100)
    if "submit" not in view and any(block["type"] == "input" for block in view["blocks"]):
        yield "input blocks without a submit button"


def _length(name, value, most, least=1):
    if not least <= len(value) <= most:
        yield f"{name} has length {len(value)}, outside {least} to {most}"


def _repeats(name, values):
    yield from (f"{name} {value} is repeated" for value, n in Counter(values).items() if n > 1)


def _block_breaches(blocks, most):
    yield from _length("blocks", blocks, most, least=0)
    yield from _repeats("block_id", [block["block_id"] for block in blocks if "block_id" in block])
    for block in blocks:
        yield from _layout_breaches(block)
        yield from _repeats("action_id", [n["action_id"] for n in nodes(block) if "action_id" in n])
        for node in nodes(block):
            yield from _text_breaches(node)
            yield from _element_breaches(node)


def _layout_breaches(block):
    kind = block["type"]
    if kind not in BLOCK_TYPES:
        yield f"unknown block {kind}"
    if kind in ELEMENT_COUNTS:
        yield from _length(kind, block["elements"], ELEMENT_COUNTS[kind])
    if kind == "header":
        yield from _length("header", block["text"]["text"], 150)
    if kind == "section" and "text" not in block:
        yield from _length("fields", block.get("fields", []), 10)
    for text in [*block.get("fields", []), *(block[k] for k in ("label", "hint") if k in block)]:
        yield from _length("field, label or hint", text["text"], 2000)


def _text_breaches(node):
    kind = node.get("type")
    if kind in ("mrkdwn", "plain_text"):
        yield from _length(kind, node["text"], 3000)
    if kind == "mrkdwn" and not node.get("verbatim"):
        yield "mrkdwn without verbatim parses a bare @channel"
    if kind == "mrkdwn" and LIVE_MARKUP.search(node["text"]):
        yield "live markup in mrkdwn"


def _element_breaches(node):
    for name in {"block_id", "action_id"} & set(node):
        yield from _length(name, node[name], 255)
    if "placeholder" in node:
        yield from _length("placeholder", node["placeholder"]["text"], 150)
    if node.get("type") == "button":
        yield from _length("button text", node["text"]["text"], 75)
        yield from _length("button value", node.get("value", "-"), 2000)
    if "initial_value" in node:
        yield from _length("initial_value", node["initial_value"], 3000)
    if "options" in node:
        yield from _option_breaches(node)


def _option_breaches(node):
    options = node["options"]
    yield from _length("options", options, 100 if node["type"].endswith("select") else 10)
    yield from _repeats("option", [option["value"] for option in options])
    for option in options:
        yield from _length("option label", option["text"]["text"], 75)
        yield from _length("option value", option["value"], 150)
    chosen = [node["initial_option"]] if "initial_option" in node else []
    if any(option not in options for option in chosen + node.get("initial_options", [])):
        yield "an initial option is not among the options"
