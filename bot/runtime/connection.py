"""The process that hears from Slack. It does no other work, so its acks are always prompt."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.adapter.wsgi import SlackRequestHandler

from bot import checks
from bot.listeners import build_app
from bot.requests import Bells, Queue
from bot.runtime.presence import BEAT_SECONDS, beat
from bot.settings import Settings
from reqcore.model.errors import InvalidInputError
from reqcore.store.database import Store

MAX_REQUEST_BYTES = 2**20

log = logging.getLogger(__name__)


def listen(settings: Settings, bells: Bells) -> None:
    log.info("Signed in: %s", checks.bot_token(settings))
    checks.scopes(settings)
    app = build_app(settings, Queue(Store(settings.store), bells))
    with (_http if settings.listen else _socket_mode)(app, settings) as is_connected:
        while True:
            if is_connected():
                beat(settings.store)
            time.sleep(BEAT_SECONDS)


@contextmanager
def _socket_mode(app: App, settings: Settings) -> Iterator[Callable[[], bool]]:
    url = checks.socket_url(settings)
    handler = SocketModeHandler(app, settings.app_token)
    with closing(handler.client) as client:
        client.wss_uri = url
        client.connect()
        log.info("Listening in Socket Mode")
        yield client.is_connected


@contextmanager
def _http(app: App, settings: Settings) -> Iterator[Callable[[], bool]]:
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
    yield serving.is_alive
