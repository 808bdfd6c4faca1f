"""The two ways in which Slack reaches an app: Socket Mode and signed HTTP requests."""

import json
import threading
import time
import uuid
from dataclasses import dataclass, field
from urllib.parse import urlencode

import httpx
from slack_sdk.signature import SignatureVerifier
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.bot.fake.workspace import APP, SIGNING_SECRET

ACK_SECONDS = 3


@dataclass
class Envelope:
    type: str  # events_api, slash_commands or interactive
    payload: dict
    attempt: int = 0
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    sent: float | None = None
    ack_seconds: float | None = None
    answer: dict | None = None  # the ack's payload


class Link:
    def __init__(self, workspace):
        self.workspace = workspace

    def acknowledge(self, envelope, answer):
        with self.workspace.changed:
            envelope.ack_seconds, envelope.answer = time.monotonic() - envelope.sent, answer
            if envelope.ack_seconds > ACK_SECONDS:
                self.workspace.breaches.append(f"late ack of {envelope.type}")
            if answer and envelope.type == "events_api":
                self.workspace.breaches.append("an event's ack has a payload")
            self.workspace.changed.notify_all()


class SocketLink(Link):
    """Sends each envelope on the newest socket, and resends unacknowledged events on the next."""

    def __init__(self, workspace):
        super().__init__(workspace)
        self.socket, self.connections = None, 0
        self._tickets, self.unacknowledged, self._done = set(), {}, set()
        self._server = serve(self._talk, "127.0.0.1", 0, ping_interval=None, close_timeout=0)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def ticket(self):
        path = f"/link/?ticket={uuid.uuid4()}"
        self._tickets.add(path)
        return f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}{path}"

    def send(self, envelope):
        frame = {
            "type": envelope.type,
            "envelope_id": envelope.id,
            "payload": envelope.payload,
            "accepts_response_payload": envelope.type != "events_api",
        }
        if envelope.type == "events_api":
            reason = "timeout" if envelope.attempt else ""
            frame |= {"retry_attempt": envelope.attempt, "retry_reason": reason}
        with self.workspace.changed:
            self.unacknowledged[envelope.id] = envelope
            envelope.sent = time.monotonic()
            self._write(frame)

    def ask_to_reconnect(self, reason="refresh_requested"):
        self._write({"type": "disconnect", "reason": reason, "debug_info": {"host": "fake"}})

    def cut(self):
        """As when a router forgets the connection: nothing more arrives, not even a close frame."""
        self.socket.send_data = self.socket.protocol.data_to_send  # what it would send is dropped

    def _write(self, frame):
        try:
            if socket := self.socket:
                socket.send(json.dumps(frame))
        except ConnectionClosed:
            pass

    def _talk(self, socket):
        if socket.request.path not in self._tickets:
            self.workspace.breaches.append("a Socket Mode ticket was used twice")
            return
        self._tickets.remove(socket.request.path)
        self._welcome(socket)
        try:
            for frame in socket:
                self._receive(json.loads(frame))
        except ConnectionClosed:
            pass  # the client drops an old socket without a close frame
        with self.workspace.changed:
            if self.socket is socket:
                self.socket = None
                self.workspace.changed.notify_all()

    def _welcome(self, socket):
        with self.workspace.changed:
            old, self.socket = self.socket, socket
            self.connections += 1
            self._write(
                {
                    "type": "hello",
                    "num_connections": 1,
                    "connection_info": {"app_id": APP},
                    "debug_info": {"host": "fake", "approximate_connection_time": 18060},
                }
            )
            for envelope in list(self.unacknowledged.values()):
                if envelope.type == "events_api":
                    envelope.attempt = min(envelope.attempt + 1, 3)
                    self.send(envelope)
            self.workspace.changed.notify_all()
        if old:
            old.close()

    def _receive(self, ack):
        with self.workspace.changed:
            envelope = self.unacknowledged.pop(ack["envelope_id"], None)
            if envelope:
                self.acknowledge(envelope, ack.get("payload"))
                self._done.add(envelope.id)
            elif ack["envelope_id"] not in self._done:
                self.workspace.breaches.append("an ack of an unknown envelope")


class HttpLink(Link):
    def __init__(self, workspace, url, secret=SIGNING_SECRET):
        super().__init__(workspace)
        self.url, self.secret, self.status = url, secret, None

    def send(self, envelope):
        body, kind = json.dumps(envelope.payload), "application/json"
        if envelope.type != "events_api":
            form = {"payload": body} if envelope.type == "interactive" else envelope.payload
            body, kind = urlencode(form), "application/x-www-form-urlencoded"
        now = str(int(time.time()))
        signature = SignatureVerifier(self.secret).generate_signature(timestamp=now, body=body)
        headers = {"x-slack-request-timestamp": now, "x-slack-signature": signature}
        envelope.sent = time.monotonic()
        response = httpx.post(
            self.url, content=body, headers=headers | {"content-type": kind}, verify=False
        )
        self.status = response.status_code
        if response.status_code == 200:
            self.acknowledge(envelope, response.json() if response.content else None)
