"""Turns what Slack sends into stored jobs. An event or a form is stored before its ack."""

import json
import logging
import re
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from slack_bolt import Ack, App, BoltContext
from slack_sdk import WebClient

from bot import commands
from bot.requests import JobKind, Queue, Request
from bot.routes import ROUTES
from bot.settings import Settings
from bot.slack.api import RefusedError, TryLaterError, call, web_client
from bot.ui.modals import FORM, loading_view, submitted
from reqcore.model.bids import Channel

Body = Mapping[str, Any]

STORE_WAIT_SECONDS = 0.1  # then a command is acknowledged, and stored when the store is free
CHECK_CHANNEL = Request("check_channel", user="")
ANY = re.compile(".*")
PEOPLES_MESSAGES = (None, "file_share", "thread_broadcast")
FILE_DETAILS = (
    *("id", "name", "size", "mimetype", "mode", "is_external", "file_access"),
    *("url_private", "url_private_download"),
)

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
    listeners = Listeners(queue, web_client(settings, timeout=3))
    app.event("message")(listeners.on_message)
    app.event("channel_shared")(listeners.on_channel_shared)
    app.command(ANY)(listeners.on_command)
    app.action(ANY)(listeners.on_button)
    app.view(FORM)(listeners.on_form)
    return app


class Listeners:
    def __init__(self, queue: Queue, client: WebClient) -> None:
        self.queue, self.client = queue, client
        self.openers, self.writer = ThreadPoolExecutor(8), ThreadPoolExecutor(1)

    def on_message(self, body: Body, event: Body, context: BoltContext) -> None:
        channel = Channel(str(context.team_id), event["channel"])
        if body.get("is_ext_shared_channel"):  # the channel_shared event may have been missed
            hourly = f"{channel.workspace}/{channel.id}/shared/{time.time() // 3600}"
            self._put(hourly, channel, CHECK_CHANNEL).result()
        if event.get("subtype") not in PEOPLES_MESSAGES:
            return
        home = event.get("user_team") or event.get("team") or channel.workspace
        thread = event.get("thread_ts") or event["ts"]
        asker = Request(
            "", event.get("user", ""), outsider=home != channel.workspace, thread=thread
        )
        mention = f"<@{context.bot_user_id}>"
        if event.get("files"):
            self._take_files(channel, asker, event)
        elif (text := event.get("text") or "").startswith(mention) and "bot_id" not in event:
            action, args = commands.parse(ROUTES, text.removeprefix(mention))
            where = thread if "thread_ts" in event else ""
            request = replace(asker, action=action, args=args, thread=where)
            self._put(f"{channel.workspace}/{channel.id}/{event['ts']}", channel, request).result()

    def _take_files(self, channel: Channel, asker: Request, event: Body) -> None:
        files = [{k: file[k] for k in FILE_DETAILS if k in file} for file in event["files"]]
        # One upload can come as several events, so it is known by its files, not by an event_id.
        ids = ",".join(sorted(file["id"] for file in files))
        key = f"{channel.workspace}/{channel.id}/{event.get('thread_ts', '')}/{ids}"
        request = replace(asker, action="take_upload", args={"files": files})
        self._put(key, channel, request, after=asker.thread).result()

    def on_channel_shared(self, body: Body, event: Body, context: BoltContext) -> None:
        channel = Channel(str(context.team_id), event["channel"])
        self._put(body["event_id"], channel, CHECK_CHANNEL).result()

    def on_command(self, ack: Ack, body: Body) -> None:
        action, args = commands.parse(ROUTES, body.get("text", ""))
        request = Request(action, body["user_id"], args, response_url=body["response_url"])
        self._ask(body["trigger_id"], Channel(body["team_id"], body["channel_id"]), request)
        ack("This takes a moment…" if ROUTES[action].kind is JobKind.READING else "")

    def on_button(self, ack: Ack, body: Body, action: Body, context: BoltContext) -> None:
        channel = Channel(str(context.team_id), body["channel"]["id"])
        private = bool(body["container"].get("is_ephemeral"))
        request = Request(
            action["action_id"].partition("#")[0],
            body["user"]["id"],
            json.loads(action["value"]),
            outsider=_is_outsider(body, channel),
            thread=body.get("message", body["container"]).get("thread_ts") or "",
            response_url=body["response_url"] if private else "",
            replace=private,
        )
        self._ask(body["trigger_id"], channel, request)
        ack()

    def on_form(self, ack: Ack, body: Body, view: Body, context: BoltContext) -> None:
        channel_id, request = submitted(view)
        if errors := ROUTES[request.action].check(request.args["values"]):
            ack(response_action="errors", errors=errors)
            return
        channel = Channel(str(context.team_id), channel_id)
        request = replace(request, user=body["user"]["id"], outsider=_is_outsider(body, channel))
        self._put(view["id"], channel, request).result()
        ack()

    def _ask(self, trigger: str, channel: Channel, request: Request) -> None:
        """Slack never resends a command or a click, so holding back its ack would save nothing."""
        if ROUTES[request.action].opens_form:
            done = self.openers.submit(self._open_modal, trigger, channel, request)
        else:
            done = self._put(trigger, channel, request)
            wait([done], STORE_WAIT_SECONDS)
        done.add_done_callback(Future.result)  # the executor logs what this raises

    def _open_modal(self, trigger: str, channel: Channel, request: Request) -> None:
        """A trigger lasts 3 seconds, so an empty modal opens now and a worker fills it."""
        try:
            opened = call(self.client.views_open, trigger_id=trigger, view=loading_view())
            request = replace(request, view=opened["view"]["id"])
        except (TryLaterError, RefusedError) as error:
            log.warning("A form did not open, and is offered as a button instead: %s", error)
        self._put(trigger, channel, request).result()

    def _put(self, key: str, channel: Channel, request: Request, after: str = "") -> Future[None]:
        """One thread does all the storing, so jobs keep their order and do not vie for the lock."""
        after, kind = after or request.user, ROUTES[request.action].kind
        return self.writer.submit(self.queue.put, key, channel, request, after=after, kind=kind)


def _is_outsider(body: Body, channel: Channel) -> bool:
    return bool(body["user"].get("team_id", channel.workspace) != channel.workspace)
