"""Turns what Slack sends into jobs. Each is stored before its ack, so a kill loses none."""

import json
import logging
import re
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from slack_bolt import Ack, App, BoltContext
from slack_sdk import WebClient

from bot import commands
from bot.requests import JobKind, Queue, Request, about
from bot.routes import ROUTES
from bot.settings import Settings
from bot.slack.access import is_direct
from bot.slack.api import SHORTCUTS, RefusedError, TryLaterError, call, web_client
from bot.slack.downloads import files_in
from bot.ui.modals import FORM, loading_view, submitted
from reqcore.model.bids import Channel

Body = Mapping[str, Any]

OPEN_SECONDS = 3  # the life of a trigger
MESSAGE_SECONDS = 3  # a file's message usually comes too, and then says all that is needed
CHECK_CHANNEL = Request("check_channel", user="")
ANY = re.compile(".*")
PEOPLES_MESSAGES = (None, "file_share", "thread_broadcast")

log = logging.getLogger(__name__)


def build_app(settings: Settings, queue: Queue) -> App:
    # With process_before_response, a listener that fails withholds the ack, and Slack retries.
    app = App(
        name="reqcost",
        client=web_client(settings),
        signing_secret=settings.signing_secret,
        request_verification_enabled=bool(settings.listen),
        process_before_response=True,
    )
    listeners = Listeners(queue, web_client(settings, timeout=OPEN_SECONDS))
    app.event("message")(listeners.on_message)
    app.event("file_shared")(listeners.on_file_shared)
    app.event("channel_shared")(listeners.on_channel_shared)
    app.event("channel_id_changed")(listeners.on_id_changed)
    app.event("member_joined_channel")(listeners.on_joined)
    app.event("member_left_channel")(listeners.on_left)
    app.event("app_home_opened")(listeners.on_home)
    app.command(ANY)(listeners.on_command)
    app.action(ANY)(listeners.on_button)
    for name in SHORTCUTS:
        app.message_shortcut(name)(listeners.on_shortcut)
    app.view(FORM)(listeners.on_form)
    return app


class Listeners:
    def __init__(self, queue: Queue, client: WebClient) -> None:
        self.queue, self.client = queue, client
        # One thread does all the storing, so jobs keep their order and do not vie for the lock.
        self.openers, self.writer = ThreadPoolExecutor(8), ThreadPoolExecutor(1)

    def on_message(self, body: Body, event: Body, context: BoltContext) -> None:
        channel = _channel(context, event["channel"])
        if body.get("is_ext_shared_channel"):  # the channel_shared event may have been missed
            hourly = f"{channel.workspace}/{channel.id}/shared/{time.time() // 3600}"
            self._put(hourly, channel, CHECK_CHANNEL)
        if event.get("subtype") == "message_changed":
            self._take_files(channel, _added_by_edit(event), context)
        elif event.get("subtype") in PEOPLES_MESSAGES:
            if files_in(event):
                self._take_files(channel, event, context)
            elif "bot_id" not in event:
                self._take_words(channel, event, f"<@{context.bot_user_id}>")

    def _take_files(self, channel: Channel, message: Body, context: BoltContext) -> None:
        if files_in(message) and message.get("user") != context.bot_user_id:
            self.writer.submit(self.queue.put_upload, channel, message).result()

    def _take_words(self, channel: Channel, event: Body, mention: str) -> None:
        text = event.get("text") or ""
        if mention in text or is_direct(channel.id):
            action, args = commands.parse(ROUTES, text.replace(mention, " "))
            request = Request(action, event["user"], args, thread=event.get("thread_ts") or "")
            self._put(f"{channel.workspace}/{channel.id}/{event['ts']}", channel, request)

    def on_file_shared(self, body: Body, event: Body, context: BoltContext) -> None:
        channel, file = _channel(context, event["channel_id"]), event["file_id"]
        request = Request("file_shared", "", {"file": file})
        self._put(body["event_id"], channel, request, after=file, delay=MESSAGE_SECONDS)

    def on_channel_shared(self, body: Body, event: Body, context: BoltContext) -> None:
        self._put(body["event_id"], _channel(context, event["channel"]), CHECK_CHANNEL)

    def on_id_changed(self, body: Body, event: Body, context: BoltContext) -> None:
        request = Request("follow_id", "", {"new_id": event["new_channel_id"]})
        self._put(body["event_id"], _channel(context, event["old_channel_id"]), request)

    def on_joined(self, body: Body, event: Body, context: BoltContext) -> None:
        action = "greet" if event["user"] == context.bot_user_id else "members_changed"
        request = Request(action, event.get("inviter") or "")
        self._put(body["event_id"], _channel(context, event["channel"]), request, after=action)

    def on_left(self, body: Body, event: Body, context: BoltContext) -> None:
        channel, key = _channel(context, event["channel"]), body["event_id"]
        self._put(key, channel, Request("members_changed", ""), after="members_changed")
        self._put(f"{key}/home", _channel(context, ""), Request("home", event["user"]))

    def on_home(self, body: Body, event: Body, context: BoltContext) -> None:
        key, user, direct = body["event_id"], event["user"], event["channel"]
        if event.get("tab") == "home":
            self._put(key, _channel(context, ""), Request("home", user, {"direct": direct}))
        else:
            self._put(key, _channel(context, direct), Request("greet", user))

    def on_command(self, ack: Ack, body: Body, context: BoltContext) -> None:
        action, args = commands.parse(ROUTES, body.get("text", ""))
        request = Request(action, body["user_id"], args, response_url=body["response_url"])
        self._ask(body["trigger_id"], _channel(context, body["channel_id"]), request)
        ack("This takes a moment…" if ROUTES[action].kind is JobKind.READING else "")

    def on_button(self, ack: Ack, body: Body, action: Body, context: BoltContext) -> None:
        private = bool(body["container"].get("is_ephemeral"))
        request = Request(
            action["action_id"].partition("#")[0],
            body["user"]["id"],
            json.loads(action["value"]),
            thread=body.get("message", body["container"]).get("thread_ts") or "",
            response_url=body["response_url"] if private else "",
            replace=private,
        )
        self._ask(body["trigger_id"], _channel(context, body["channel"]["id"]), request)
        ack()

    def on_shortcut(self, ack: Ack, body: Body, context: BoltContext) -> None:
        message, channel = body["message"], _channel(context, body["channel"]["id"])
        request = about(message, body["callback_id"], files=[it["id"] for it in files_in(message)])
        request = replace(request, user=body["user"]["id"], response_url=body["response_url"])
        self._ask(body["trigger_id"], channel, request)
        self.writer.submit(self.queue.claim_files, channel, message).result()
        ack()

    def on_form(self, ack: Ack, body: Body, view: Body, context: BoltContext) -> None:
        channel_id, request = submitted(view)
        if errors := ROUTES[request.action].check(request.args["values"]):
            ack(response_action="errors", errors=errors)
            return
        request = replace(request, user=body["user"]["id"])
        self._put(view["id"], _channel(context, channel_id), request)
        ack()

    def _ask(self, trigger: str, channel: Channel, request: Request) -> None:
        if ROUTES[request.action].opens_form:
            self._put(trigger, channel, request, delay=2 * OPEN_SECONDS)
            opened = self.openers.submit(self._open_modal, trigger, request)
            opened.add_done_callback(Future.result)  # the executor logs what this raises
        else:
            self._put(trigger, channel, request)

    def _open_modal(self, trigger: str, request: Request) -> None:
        """A trigger is short-lived, so an empty modal opens now and the waiting job fills it."""
        try:
            opened = call(self.client.views_open, trigger_id=trigger, view=loading_view())
            request = replace(request, view=opened["view"]["id"])
        except (TryLaterError, RefusedError) as error:
            log.warning("A form did not open, and is offered as a button instead: %s", error)
        self.writer.submit(self.queue.hasten, trigger, request).result()

    def _put(
        self, key: str, channel: Channel, request: Request, after: str = "", delay: float = 0
    ) -> None:
        after, kind = after or request.user, ROUTES[request.action].kind
        put = self.queue.put
        self.writer.submit(put, key, channel, request, after=after, kind=kind, delay=delay).result()


def _channel(context: BoltContext, channel: str) -> Channel:
    """On Enterprise Grid, a colleague's request names their own workspace rather than the bot's."""
    own = context.authorize_result
    if own and own.enterprise_id and own.enterprise_id == context.enterprise_id:
        return Channel(str(own.team_id), channel)
    return Channel(str(context.team_id), channel)


def _added_by_edit(event: Body) -> Body:
    """The edited message, with only those files that it did not have before."""
    message = event.get("message") or {}
    old = {it["id"] for it in files_in(event.get("previous_message") or {})}
    return {
        **message,
        "attachments": (),
        "files": [it for it in files_in(message) if it["id"] not in old],
    }
