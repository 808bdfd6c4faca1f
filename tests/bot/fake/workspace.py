"""What the fake Slack holds, and the Web API methods that act on it."""

import copy
import itertools
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

import yaml

from tests.bot.fake.limits import message_breaches, view_breaches

MANIFEST = yaml.safe_load((Path(__file__).parents[3] / "manifest.yml").read_text())
TEAM, APP, BOT_USER, BOT_ID = "T0HOME", "A0REQCOST", "U0BOT", "B0BOT"
BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-fake-bot", "xapp-fake-app", "fake-signing-secret"
CONFIG_TOKEN, ENTERPRISE = "xoxe.xoxp-fake-config", "E0GROUP"
PAGE = 15  # Slack may return fewer items than were asked for
TRIGGER_SECONDS, RESPONSE_SECONDS, RESPONSE_USES = 3, 1800, 5

# {} stands for "channels", "groups" or "im", by the kind of conversation.
METHOD_SCOPES = {
    "apps.connections.open": None,
    "apps.manifest.export": None,
    "auth.test": None,
    "bots.info": "users:read",
    "chat.delete": "chat:write",
    "chat.getPermalink": None,
    "chat.postEphemeral": "chat:write",
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.history": "{}:history",
    "conversations.info": "{}:read",
    "conversations.members": "{}:read",
    "conversations.replies": "{}:history",
    "files.completeUploadExternal": "files:write",
    "files.delete": "files:write",
    "files.getUploadURLExternal": "files:write",
    "files.info": "files:read",
    "users.conversations": "{}:read",
    "users.info": "users:read",
    "views.open": None,
    "views.publish": None,
    "views.update": None,
}
EVENT_SCOPES = {
    "app_home_opened": None,
    "channel_id_changed": "groups:history",
    "channel_shared": "channels:read",
    "file_shared": "files:read",
    "member_joined_channel": "{}:read",
    "member_left_channel": "{}:read",
    "message.channels": "channels:history",
    "message.groups": "groups:history",
    "message.im": "im:history",
}
TOKENS = {"apps.connections.open": APP_TOKEN, "apps.manifest.export": CONFIG_TOKEN}


class RefusalError(Exception):
    """An answer of `ok: false`."""


@dataclass
class Channel:
    id: str
    team: str = TEAM
    private: bool = False
    shared: bool = False
    member: bool = True
    messages: list = field(default_factory=list)
    whispers: list = field(default_factory=list)  # ephemeral messages, each with its `user`
    people: set = field(default_factory=set)

    @property
    def kind(self):
        return "im" if self.id.startswith("D") else "groups" if self.private else "channels"


@dataclass
class File:
    id: str
    name: str
    data: bytes | None
    details: dict = field(default_factory=dict)  # what files.info says besides the usual
    length: int = 0
    complete: bool = True


@dataclass
class ResponseUrl:
    channel: Channel
    user: str
    message: dict | None  # the one whose button was pressed
    issued: float = field(default_factory=time.monotonic)
    uses: int = 0


class Workspace:
    def __init__(self):
        self.url = ""
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.channels, self.files, self.views = {}, {}, {}
        self.triggers, self.response_urls = {}, {}
        self.users = {BOT_USER: {"id": BOT_USER, "team_id": TEAM, "is_bot": True}}
        self.homes = {}  # each person's Home tab
        self.manifest = copy.deepcopy(MANIFEST)  # the installed app's
        self.refusals = {}  # method -> the error that the workspace's settings give it
        self.breaches = []  # what real Slack would refuse, or accept and get wrong
        self.changed = threading.Condition()  # guards all of the above
        self._numbers, self._latest = itertools.count(1), 0

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):09d}"

    def new_ts(self):
        with self.changed:
            self._latest = max(self._latest + 1, time.time_ns() // 1000)
            return "{}.{:06d}".format(*divmod(self._latest, 10**6))

    def new_trigger(self, user):
        trigger = self.new_id("trigger")
        self.triggers[trigger] = user, time.monotonic()
        return trigger

    def breach(self, error, *details):
        self.breaches.extend(f"{error}: {detail}" for detail in details)
        if details:
            raise RefusalError(error)

    def call(self, method, token, args):
        if token != TOKENS.get(method, BOT_TOKEN):
            raise RefusalError("invalid_auth" if token else "not_authed")
        if method not in METHOD_SCOPES:
            self.breach("unknown_method", method)
        channel = self.channels.get(args.get("channel"))
        scope = METHOD_SCOPES[method]
        if scope and scope.format(channel.kind if channel else "channels") not in self.scopes:
            raise RefusalError("missing_scope")
        if method in self.refusals:
            raise RefusalError(self.refusals[method])
        return getattr(self, method.replace(".", "_").lower())(**args) or {}

    def describe(self, file):
        url = f"{self.url}/files-pri/{file.id}"
        usual = {"id": file.id, "name": file.name, "size": len(file.data), "mode": "hosted"}
        return usual | {"is_external": False, "url_private_download": url} | file.details

    def _joined(self, channel_id):
        channel = self.channels.get(channel_id)
        if channel is None or (channel.private and not channel.member):
            raise RefusalError("channel_not_found")
        if not channel.member:
            raise RefusalError("not_in_channel")
        return channel

    def _message(self, channel, ts):
        for message in self._joined(channel).messages:
            if message["ts"] == ts:
                return message
        raise RefusalError("message_not_found")

    def _post(self, channel, thread_ts, content):
        if thread_ts and self._message(channel, thread_ts).get("thread_ts"):
            self.breach("invalid_arguments", "thread_ts is a reply's, not its parent's")
        message = {"ts": self.new_ts(), "user": BOT_USER, "bot_id": BOT_ID, "thread_ts": thread_ts}
        self._joined(channel).messages.append(message | content)
        return {"channel": channel, "ts": message["ts"]}

    def whisper(self, channel, user, content):
        self.breach("invalid_blocks", *message_breaches(content))
        channel.whispers.append({"ts": self.new_ts(), "user": user, "ephemeral": True} | content)

    def respond(self, key, content):
        target = self.response_urls[key]
        target.uses += 1
        if time.monotonic() - target.issued > RESPONSE_SECONDS:
            raise RefusalError("expired_url")
        if target.uses > RESPONSE_USES:
            self.breach("used_url", key)
        if content.get("response_type") == "in_channel":
            self.breach("invalid_arguments", "in_channel bypasses the check on shared channels")
        # Slack replaces the pressed message unless it is told not to.
        if target.message and content.get("replace_original", True):
            if not target.message.get("ephemeral"):
                self.breach("invalid_arguments", "a private reply replaced a public message")
            if target.message in target.channel.whispers:
                target.channel.whispers.remove(target.message)
        self.whisper(target.channel, target.user, content)

    def auth_test(self, **_):
        return {
            "team": "Home",
            "team_id": TEAM,
            "user_id": BOT_USER,
            "bot_id": BOT_ID,
            "enterprise_id": ENTERPRISE,
        }

    def bots_info(self, bot, **_):
        return {"bot": {"id": bot, "app_id": APP}}

    def apps_manifest_export(self, app_id, **_):
        if app_id != APP:
            raise RefusalError("app_not_found")
        return {"manifest": self.manifest}

    def users_info(self, user, **_):
        if user not in self.users:
            raise RefusalError("user_not_found")
        return {"user": self.users[user]}

    def users_conversations(self, user=BOT_USER, types="public_channel", cursor="0", **_):
        """Another's private channels are listed only where the bot is a member too."""
        kinds = {"public_channel": "channels", "private_channel": "groups", "im": "im"}
        wanted = {kinds[name] for name in types.split(",")}
        if any(f"{kind}:read" not in self.scopes for kind in wanted):
            raise RefusalError("missing_scope")
        listed = [
            {"id": it.id, "is_ext_shared": it.shared}
            for it in self.channels.values()
            if it.kind in wanted and user in self._members(it) and (it.member or not it.private)
        ]
        return _page("channels", listed, cursor)

    def _members(self, channel):
        return sorted(channel.people) + [BOT_USER] * channel.member

    def conversations_members(self, channel, cursor="0", **_):
        self.conversations_info(channel)
        return _page("members", self._members(self.channels[channel]), cursor)

    def chat_getpermalink(self, channel, message_ts, **_):
        self._message(channel, message_ts)
        return {
            "permalink": f"https://home.slack.com/archives/{channel}/p{message_ts.replace('.', '')}"
        }

    def chat_postmessage(self, channel, thread_ts=None, **content):
        self.breach("invalid_blocks", *message_breaches(content))
        return self._post(channel, thread_ts, content)

    def chat_postephemeral(self, channel, user, **content):
        found, thread = self._joined(channel), content.get("thread_ts")
        if user not in found.people:
            raise RefusalError("user_not_in_channel")
        if thread and not any(message.get("thread_ts") == thread for message in found.messages):
            self.breach(
                "invalid_arguments", "an ephemeral in a thread with no replies is not shown"
            )
        self.whisper(found, user, content)

    def chat_update(self, channel, ts, **content):
        self.breach("invalid_blocks", *message_breaches(content))
        message = self._message(channel, ts)
        message.setdefault("earlier", []).append(message["text"])
        message.update(content)
        return {"channel": channel, "ts": ts}

    def chat_delete(self, channel, ts, **_):
        self._joined(channel).messages.remove(self._message(channel, ts))

    def conversations_info(self, channel, **_):
        found = self.channels.get(channel)
        if found is None or (found.private and not found.member):
            raise RefusalError("channel_not_found")
        flags = {"is_ext_shared": found.shared, "is_member": found.member}
        return {"channel": {"id": channel, "is_shared": found.shared} | flags}

    def conversations_history(self, channel, cursor="0", **span):
        top = [m for m in self._between(channel, **span) if not m.get("thread_ts")]
        replies = Counter(m.get("thread_ts") for m in self.channels[channel].messages)
        counted = [m | {"reply_count": n} if (n := replies[m["ts"]]) else m for m in top]
        return _page("messages", counted[::-1], cursor)

    def conversations_replies(self, channel, ts, cursor="0", **span):
        """The parent comes first, whatever span is asked for."""
        parent = [m for m in self._joined(channel).messages if m["ts"] == ts]
        if not parent:
            raise RefusalError("thread_not_found")
        replies = [m for m in self._between(channel, **span) if m.get("thread_ts") == ts]
        return _page("messages", parent + replies, cursor)

    def _between(self, channel, oldest="0", latest="inf", inclusive="0", **_):
        ends = Decimal(oldest), Decimal(latest)
        return [
            message
            for message in self._joined(channel).messages
            if ends[0] < (at := Decimal(message["ts"])) < ends[1]
            or (inclusive in ("1", "true") and at in ends)
        ]

    def files_info(self, file, **_):
        if file not in self.files or not self.files[file].complete:
            raise RefusalError("file_not_found")
        if self.files[file].details.get("file_access") == "access_denied":
            raise RefusalError("access_denied")
        shares = {}
        for channel in self.channels.values():
            for message in channel.messages:
                if any(it["id"] == file for it in message.get("files", ())):
                    place = {k: message[k] for k in ("ts", "thread_ts") if message.get(k)}
                    by_channel = shares.setdefault("private" if channel.private else "public", {})
                    by_channel.setdefault(channel.id, []).append(place)
        return {"file": self.describe(self.files[file]) | {"shares": shares}}

    def files_delete(self, file, **_):
        self.files_info(file)
        del self.files[file]

    def files_getuploadurlexternal(self, filename, length, **extra):
        if "alt_txt" in extra:
            self.breach("invalid_arguments", "alt_txt can lose the file")
        file = File(self.new_id("F"), filename, None, length=int(length), complete=False)
        self.files[file.id] = file
        return {"file_id": file.id, "upload_url": f"{self.url}/upload/{file.id}"}

    def receive(self, file_id, data):
        if len(data) != self.files[file_id].length:
            self.breach("invalid_arguments", "the upload's length is not the one declared")
        self.files[file_id].data = data

    def files_completeuploadexternal(self, files, channel_id=None, thread_ts=None, **extra):
        sent = [self.files[file["id"]] for file in files]
        if any(file.complete for file in sent):
            raise RefusalError("file_update_failed")  # it may be called only once
        if any(file.data is None for file in sent) or not channel_id:
            self.breach("invalid_arguments", "an upload without bytes or without a channel")
        text = extra.get("initial_comment", "")
        self.breach("invalid_arguments", *(message_breaches({"text": text}) if text else ()))
        self._post(channel_id, thread_ts, {"text": text, "files": files})
        for file in sent:
            file.complete = True
        return {"files": files}

    def views_open(self, trigger_id, view, **_):
        user, issued = self.triggers.pop(trigger_id, (None, None))
        if user is None:
            self.breach("exchanged_trigger_id", trigger_id)
        if time.monotonic() - issued > TRIGGER_SECONDS:
            self.breach("expired_trigger_id", trigger_id)
        view_id = self.new_id("V")
        self.views[view_id] = {"user": user}
        return self.views_update(view_id, view)

    def views_publish(self, user_id, view, **_):
        self.breach("invalid_arguments", *view_breaches(view))
        if view["type"] != "home" or not self.manifest["features"]["app_home"]["home_tab_enabled"]:
            raise RefusalError("not_enabled")
        self.homes[user_id] = view

    def views_update(self, view_id, view, **_):
        self.breach("invalid_arguments", *view_breaches(view))
        if view_id not in self.views:
            raise RefusalError("not_found")
        self.views[view_id] = view | {"id": view_id, "user": self.views[view_id]["user"]}
        return {"view": self.views[view_id]}


def _page(name, items, cursor):
    end = int(cursor) + PAGE
    more = {"next_cursor": str(end) if end < len(items) else ""}
    return {name: items[int(cursor) : end], "response_metadata": more}
