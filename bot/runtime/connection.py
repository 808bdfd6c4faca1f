"""The process that hears from Slack. It does no other work, so its acks are always prompt."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.adapter.wsgi import SlackRequestHandler

from bot import checks
from bot.listeners import build_app
from bot.requests import Bells, Queue, Request
from bot.runtime.liveness import BEAT_SECONDS, beat
from bot.settings import Settings
from bot.slack.api import identity
from reqcore.model.bids import Channel
from reqcore.model.errors import InvalidInputError
from reqcore.store.channels import load_mark, save_mark
from reqcore.store.database import Store

MAX_REQUEST_BYTES = 2**20
PING_SECONDS = 2  # the client gives a socket up when four pings have had no answer
NOTE_SECONDS = 60
OVERLAP_SECONDS = 300  # a socket is dead for a while before that is known, and clocks differ

Session = Callable[[], str]  # names the present connection, or gives "" while there is none

log = logging.getLogger(__name__)


def listen(settings: Settings, bells: Bells) -> None:
    log.info("Signed in: %s", checks.bot_token(settings))
    checks.scopes(settings)
    queue = Queue(Store(settings.store), bells)
    app = build_app(settings, queue)
    workspace = Channel(identity(app.client)["team_id"], "")
    with (_http if settings.listen else _socket_mode)(app, settings) as session:
        known, noted = "", 0.0
        while True:
            current = session()
            beat(settings.store, bool(current))
            if current and (current != known or time.time() - noted > NOTE_SECONDS):
                noted = time.time()
                _note_hearing(queue, workspace, after_gap=current != known)
                known = current
            time.sleep(BEAT_SECONDS)


def _note_hearing(queue: Queue, workspace: Channel, after_gap: bool) -> None:
    """Keep a time up to which Slack was surely heard, from which to catch up after a gap."""
    with queue.store.writing():
        since = float(load_mark(queue.store, workspace, "heard") or 0)
        if since and after_gap:
            request = Request("catch_up", "", {"since": since})
            queue.put(str(uuid.uuid4()), workspace, request, after="")
        # It never reaches back beyond the first start, before which files have no keys.
        heard = max(since, time.time() - OVERLAP_SECONDS) if since else time.time()
        save_mark(queue.store, workspace, "heard", str(heard))


@contextmanager
def _socket_mode(app: App, settings: Settings) -> Iterator[Session]:
    url = checks.socket_url(settings)
    handler = SocketModeHandler(app, settings.app_token, ping_interval=PING_SECONDS)
    with closing(handler.client) as client:
        client.wss_uri = url
        client.connect()
        log.info("Listening in Socket Mode")
        yield lambda: (client.is_connected() and client.session_id()) or ""


@contextmanager
def _http(app: App, settings: Settings) -> Iterator[Session]:
    from waitress.server import create_server

    try:
        server = create_server(
            SlackRequestHandler(app),
            listen=settings.listen,
            threads=10,
            max_request_body_size=MAX_REQUEST_BYTES,
        )
    except (OSError, ValueError) as error:
        raise InvalidInputError(
            f"I cannot listen on {settings.listen} ({error}). Change REQCOST_HTTP."
        ) from error
    serving = threading.Thread(target=server.run, daemon=True)
    serving.start()
    log.info("Listening on http://%s/slack/events", settings.listen)
    yield lambda: "http" if serving.is_alive() else ""
