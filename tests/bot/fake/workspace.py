"""What the fake Slack holds, and the Web API methods that act on it."""

import itertools
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from tests.bot.fake.limits import message_breaches, view_breaches

MANIFEST = yaml.safe_load((Path(__file__).parents[3] / "manifest.yml").read_text())
TEAM, APP, BOT_USER, BOT_ID = "T0HOME", "A0REQCOST", "U0BOT", "B0BOT"
BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-fake-bot", "xapp-fake-app", "fake-signing-secret"
TRIGGER_SECONDS, RESPONSE_SECONDS, RESPONSE_USES = 3, 1800, 5

# {} stands for "channels" or "groups", by the channel's privacy.
METHOD_SCOPES = {
    "apps.connections.open": None,
    "auth.test": None,
    "chat.delete": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.postMessage": "chat:write",
    "chat.update": "chat:write",
    "conversations.info": "{}:read",
    "conversations.replies": "{}:history",
    "files.completeUploadExternal": "files:write",
    "files.delete": "files:write",
    "files.getUploadURLExternal": "files:write",
    "files.info": "files:read",
    "views.open": None,
    "views.update": None,
}
EVENT_SCOPES = {
    "channel_shared": "channels:read",
    "message.channels": "channels:history",
    "message.groups": "groups:history",
}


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
        self.breaches = []  # what real Slack would refuse, or accept and get wrong
        self.changed = threading.Condition()  # guards all of the above
        self._numbers = itertools.count(1)

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):09d}"

    def new_ts(self):
        return f"1700000000.{next(self._numbers):06d}"

    def new_trigger(self, user):
        trigger = self.new_id("trigger")
        self.triggers[trigger] = user, time.monotonic()
        return trigger

    def breach(self, error, *details):
        self.breaches.extend(f"{error}: {detail}" for detail in details)
        if details:
            raise RefusalError(error)

    def call(self, method, token, args):
        if token != (APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN):
            raise RefusalError("invalid_auth" if token else "not_authed")
        if method not in METHOD_SCOPES:
            self.breach("unknown_method", method)
        channel = self.channels.get(args.get("channel"))
        scope = METHOD_SCOPES[method]
        kind = "groups" if channel and channel.private else "channels"
        if scope and scope.format(kind) not in self.scopes:
            raise RefusalError("missing_scope")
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
        return {"team": "Home", "team_id": TEAM, "user_id": BOT_USER, "bot_id": BOT_ID}

    def chat_postmessage(self, channel, thread_ts=None, **content):
        self.breach("invalid_blocks", *message_breaches(content))
        return self._post(channel, thread_ts, content)

    def chat_postephemeral(self, channel, user, **content):
        self.whisper(self._joined(channel), user, content)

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

    def conversations_replies(self, channel, ts, cursor="0", **_):
        thread = [m for m in self._joined(channel).messages if ts in (m["ts"], m.get("thread_ts"))]
        end = int(cursor) + 15
        more = {"next_cursor": str(end) if end < len(thread) else ""}
        return {"messages": thread[int(cursor) : end], "response_metadata": more}

    def files_info(self, file, **_):
        if file not in self.files or not self.files[file].complete:
            raise RefusalError("file_not_found")
        return {"file": self.describe(self.files[file])}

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

    def views_update(self, view_id, view, **_):
        self.breach("invalid_arguments", *view_breaches(view))
        if view_id not in self.views:
            raise RefusalError("not_found")
        self.views[view_id] = view | {"id": view_id, "user": self.views[view_id]["user"]}
        return {"view": self.views[view_id]}
