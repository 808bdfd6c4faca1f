"""manifest.yml asks for what the code uses, and for nothing more."""

import ast
from pathlib import Path

from slack_sdk import WebClient

import bot
from bot.routes import ROUTES
from bot.slack.api import EVENTS, SCOPES, SHORTCUTS
from tests.bot.fake.workspace import EVENT_SCOPES, MANIFEST, METHOD_SCOPES

KINDS = ("channels", "groups")
NODES = [
    node
    for path in Path(bot.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text()))
]


def used_methods():
    names = {node.attr for node in NODES if isinstance(node, ast.Attribute)} & set(vars(WebClient))
    return {name.replace("_", ".") for name in names if not name.startswith("_")}


def used_events():
    calls = (node for node in NODES if isinstance(node, ast.Call))
    events = {call.args[0].value for call in calls if getattr(call.func, "attr", "") == "event"}
    return events - {"message"} | {
        f"message.{kind}" for kind in (*KINDS, "im") if "message" in events
    }


def test_the_events_are_those_with_listeners():
    assert set(MANIFEST["settings"]["event_subscriptions"]["bot_events"]) == used_events() == EVENTS


def test_each_shortcut_has_a_route():
    assert (
        {it["callback_id"] for it in MANIFEST["features"]["shortcuts"]} == SHORTCUTS < set(ROUTES)
    )


def test_the_scopes_are_those_that_the_calls_and_events_need():
    needs = [METHOD_SCOPES[method] for method in used_methods()]
    needs += [EVENT_SCOPES[event] for event in used_events()]
    needed = {scope.format(kind) for scope in filter(None, needs) for kind in KINDS} | {"commands"}
    assert set(MANIFEST["oauth_config"]["scopes"]["bot"]) == needed == SCOPES


def test_it_needs_no_public_url():
    assert MANIFEST["settings"]["socket_mode_enabled"]
    assert "url" not in str(MANIFEST)
