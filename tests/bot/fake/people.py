"""A person in a channel of the fake Slack: what they can do, and what they see."""

import html
import time

from tests.bot.fake.limits import nodes
from tests.bot.fake.links import Envelope
from tests.bot.fake.workspace import (
    APP,
    BOT_USER,
    ENTERPRISE,
    EVENT_SCOPES,
    MANIFEST,
    TEAM,
    File,
    ResponseUrl,
)

SIBLING = "T0SIBLING"  # another workspace of the same Enterprise Grid
TEXT_TYPES = ("mrkdwn", "plain_text")
SUBSCRIPTIONS = MANIFEST["settings"]["event_subscriptions"]["bot_events"]


def seen(message):
    """The words of a message or modal as Slack would show them."""
    texts = (n for n in nodes(message.get("blocks") or []) if n.get("type") in TEXT_TYPES)
    return html.unescape("\n".join(text["text"] for text in texts) or message["text"])


def buttons(message):
    found = (node for node in nodes(message.get("blocks") or []) if node.get("type") == "button")
    return [(button["text"]["text"], button) for button in found]


def has_button(message, label):
    return label in dict(buttons(message))


class Person:
    def __init__(self, slack, channel, user="U0ANA", home=TEAM, guest=False):
        self.slack, self.channel, self.user, self.home = slack, channel, user, home
        profile = {"id": user, "team_id": home, "is_restricted": guest}
        if home in (TEAM, SIBLING):
            profile["enterprise_user"] = {"enterprise_id": ENTERPRISE}
        with slack.changed:
            slack.users[user] = profile
            channel.people.add(user)

    # Events

    def stored(self, files, details=None):
        """Gives {name: bytes} to Slack. Returns them as a message would list them."""
        slack = self.slack
        stored = [
            File(slack.new_id("F"), name, data, details or {}) for name, data in files.items()
        ]
        slack.files.update((file.id, file) for file in stored)
        stubs = [{"id": file.id, "file_access": "check_file_info"} for file in stored]
        return stubs if self.channel.shared else [slack.describe(file) for file in stored]

    def upload(self, files, thread=None, *, details=None, deliver=True, text=""):
        """Posts {name: bytes}. Returns the message, whose `event` can be delivered again."""
        listed = self.stored(files, details)
        return self.say(text, thread, deliver=deliver, subtype="file_share", files=listed)

    def say(self, text, thread=None, *, deliver=True, **extra):
        message = {"type": "message", "ts": self.slack.new_ts(), "user": self.user, "text": text}
        message |= (
            {"user_team": self.home} | extra | ({"thread_ts": thread["ts"]} if thread else {})
        )
        self.channel.messages.append(message)
        event = self._event(message | self._place())
        if deliver:
            self.acknowledged(self.deliver(event))
        return message | {"event": event}

    def edit(self, message, **changes):
        [held] = [it for it in self.channel.messages if it["ts"] == message["ts"]]
        before = dict(held)
        held.update(changes)
        change = {"subtype": "message_changed", "message": held, "previous_message": before}
        self.announce("message", ts=self.slack.new_ts(), hidden=True, **change, **self._place())

    def share_channel(self, *, announce=True):
        channel, old = self.channel, self.channel.id
        with self.slack.changed:
            channel.shared = True
            if old.startswith("G"):
                channel.id = self.slack.new_id("C")
                self.slack.channels[channel.id] = self.slack.channels.pop(old)
        if announce and old != channel.id:
            self.announce("channel_id_changed", old_channel_id=old, new_channel_id=channel.id)
        if announce:
            self.announce("channel_shared", channel=channel.id, connected_team_id="T0CLIENT")

    def invite(self, user=BOT_USER):
        """Tells the app that this person has brought in someone who is now a member."""
        self.announce(
            "member_joined_channel", channel=self.channel.id, user=user, inviter=self.user
        )

    def leave(self):
        self.channel.people.remove(self.user)
        self.announce("member_left_channel", channel=self.channel.id, user=self.user)

    def open_home(self, direct, tab="home"):
        """`direct` is this person's direct message with the app."""
        self.slack.homes.pop(self.user, None)
        self.announce("app_home_opened", user=self.user, channel=direct.id, tab=tab)
        return tab == "home" and self.slack.wait(lambda: self.slack.homes.get(self.user))

    def announce(self, kind, **event):
        self.acknowledged(self.deliver(self._event({"type": kind} | event)))

    def _place(self):
        return {"channel": self.channel.id, "channel_type": self.channel.kind.removesuffix("s")}

    def _event(self, event):
        return {
            "type": "event_callback",
            "team_id": self.channel.team,
            "api_app_id": APP,
            "event_id": self.slack.new_id("Ev"),
            "event_time": int(time.time()),
            "is_ext_shared_channel": self.channel.shared,
            "authorizations": [{"team_id": self.channel.team, "user_id": BOT_USER, "is_bot": True}],
            "event": event,
        }

    def deliver(self, payload, attempt=0):
        name, kind = payload["event"]["type"], self.channel.kind
        name += f".{kind}" * (name == "message")
        assert name in SUBSCRIPTIONS
        assert not EVENT_SCOPES[name] or EVENT_SCOPES[name].format(kind) in self.slack.scopes
        return self._send("events_api", payload, attempt)

    # Commands, buttons and forms

    def start_command(self, text):
        assert "commands" in self.slack.scopes
        ids = {"team_id": self.channel.team, "channel_id": self.channel.id, "user_id": self.user}
        name = MANIFEST["features"]["slash_commands"][0]["command"]
        payload = {"command": name, "text": text, "api_app_id": APP} | ids
        return self._send("slash_commands", payload | self._handles(None))

    def start_click(self, message, label, nth=0):
        button = [button for text, button in buttons(message) if text == label][nth]
        container = {
            "type": "message",
            "message_ts": message["ts"],
            "channel_id": self.channel.id,
            "is_ephemeral": bool(message.get("ephemeral")),
        }
        payload = {"container": container, "channel": {"id": self.channel.id}}
        payload |= {} if message.get("ephemeral") else {"message": message}
        payload |= {"actions": [button | {"block_id": "auto"}]} | self._handles(message)
        return self._interact("block_actions", payload)

    def start_shortcut(self, message, name):
        [shortcut] = [it for it in MANIFEST["features"]["shortcuts"] if it["name"] == name]
        shown = {key: value for key, value in message.items() if key != "event"}
        payload = {"callback_id": shortcut["callback_id"], "message": shown}
        payload |= {"channel": {"id": self.channel.id}} | self._handles(None)
        return self._interact("message_action", payload)

    def shortcut(self, message, name):
        return self.reply_to(lambda: self.start_shortcut(message, name))

    def start_submit(self, view, **typed):
        """Fields are named by block id. Those left out keep the value that they opened with."""
        inputs = {b["block_id"]: b for b in view["blocks"] if b["type"] == "input"}
        assert set(typed) <= set(inputs), list(inputs)
        values = {name: _entered(block, typed.get(name)) for name, block in inputs.items()}
        payload = {"view": view | {"state": {"values": values}}, "trigger_id": self._trigger()}
        return self._interact("view_submission", payload)

    def command(self, text):
        return self.reply_to(lambda: self.start_command(text))

    def click(self, message, label, nth=0):
        return self.reply_to(lambda: self.start_click(message, label, nth))

    def submit(self, view, **typed):
        return self.reply_to(lambda: self.start_submit(view, **typed))

    def acknowledged(self, envelope):
        self.slack.wait(lambda: envelope.ack_seconds is not None)
        return envelope.answer

    def reply_to(self, act):
        """What this person is shown next: a private message, a loaded modal or a form's errors."""
        before = {item.get("ts") or item["id"] for item in self._shown_privately()}
        answer = self.acknowledged(act())
        if answer and answer.get("response_action") == "errors":
            return answer
        if answer:
            with self.slack.changed:
                self.slack.whisper(self.channel, self.user, answer)

        def news():
            return [i for i in self._shown_privately() if (i.get("ts") or i["id"]) not in before]

        return self.slack.wait(news)[0]

    def _shown_privately(self):
        with self.slack.changed:
            loaded = [view for view in self.slack.views.values() if view.get("callback_id")]
            return [item for item in self.channel.whispers + loaded if item["user"] == self.user]

    def _trigger(self):
        return self.slack.new_trigger(self.user)

    def _handles(self, message):
        key = self.slack.new_id("R")
        self.slack.response_urls[key] = ResponseUrl(self.channel, self.user, message)
        return {"trigger_id": self._trigger(), "response_url": f"{self.slack.url}/response/{key}"}

    def _interact(self, kind, payload):
        assert MANIFEST["settings"]["interactivity"]["is_enabled"]
        who = {"team": {"id": self.channel.team}, "user": {"id": self.user, "team_id": self.home}}
        if self.home == SIBLING:  # they act from their own workspace
            who |= {"team": {"id": SIBLING}, "enterprise": {"id": ENTERPRISE}}
        return self._send("interactive", {"type": kind, "api_app_id": APP} | who | payload)

    def _send(self, kind, payload, attempt=0):
        envelope = Envelope(kind, payload, attempt)
        self.slack.link.send(envelope)
        return envelope

    # What the channel shows

    def thread(self, parent):
        """The bot's messages under a message."""
        with self.slack.changed:
            posted = [m for m in self.channel.messages if m["user"] == BOT_USER]
        return [message for message in posted if message["thread_ts"] == parent["ts"]]

    def files(self, parent):
        """The bot's files under a message, as (name, bytes)."""
        ids = [file["id"] for message in self.thread(parent) for file in message.get("files", [])]
        return [(f.name, f.data) for f in map(self.slack.files.get, ids) if f]

    def wait_for(self, parent, words):
        return self.slack.wait(lambda: [m for m in self.thread(parent) if words in seen(m)])[-1]


def _entered(block, typed):
    element = block["element"]
    options = {option["value"]: option for option in element.get("options", [])}
    if element["type"] == "plain_text_input":
        state = {"value": (element.get("initial_value") if typed is None else typed) or None}
    elif element["type"] == "users_select":
        state = {"selected_user": (element.get("initial_user") if typed is None else typed) or None}
    elif element["type"] == "static_select":
        state = {"selected_option": options[typed] if typed else element.get("initial_option")}
    else:
        chosen = element.get("initial_options", []) if typed is None else map(options.get, typed)
        state = {"selected_options": list(chosen)}
    assert block.get("optional") or any(state.values()), f"Slack requires {block['block_id']}"
    return {element["action_id"]: {"type": element["type"]} | state}
