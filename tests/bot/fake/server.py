"""A strict fake of Slack on loopback sockets, with faults on demand."""

import json
import sys
import threading
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.bot.fake.links import SocketLink
from tests.bot.fake.workspace import APP_TOKEN, BOT_TOKEN, Channel, RefusalError, Workspace

PATIENCE = 120  # seconds; only a failing test waits so long
SIGN_IN_PAGE = b"<!DOCTYPE html><html><title>Slack</title>Sign in to your workspace</html>"


@dataclass
class Fault:
    route: str  # a method's name, or "download", "upload" or "response"
    status: int | str  # HTTP's, or an error of the Web API
    after: bool = False  # the call takes effect, and then fails


class Gate(threading.Event):
    reached = 0


class FakeSlack(Workspace):
    def __init__(self):
        super().__init__()
        self.faults, self.calls = [], Counter()
        self.redirects = {}  # file id -> where its download is sent
        self.gates = {}  # by file id for a download, or by method
        self.link = self.sockets = SocketLink(self)
        self._server = start_server(_Handler, slack=self)
        self.url = self._server.url

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.sockets.close()
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        """Points a bot at this server, and at nothing else."""
        return {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_APP_TOKEN": APP_TOKEN,
            "SLACK_API_URL": f"{self.url}/api/",
            "SLACK_FILES_URL": self.url,
        }

    def new_channel(self, prefix="C", **details):
        """Direct messages start with D, and private channels from before March 2021 with G."""
        channel = Channel(self.new_id(prefix), **details)
        self.channels[channel.id] = channel
        return channel

    def fail(self, route, status, *, times=1, after=False):
        self.faults.extend([Fault(route, status, after)] * times)

    def hold(self, upload):
        """Its download hangs until the gate that this returns is set."""
        gate = self.gates[upload["files"][0]["id"]] = Gate()
        return gate

    def wait(self, condition, patience=PATIENCE):
        """The condition's first true value. A breach ends the wait at once."""
        with self.changed:
            result = self.changed.wait_for(lambda: self.breaches or condition(), patience)
        assert not self.breaches, self.breaches
        assert result, "Slack waited in vain"
        return result

    def apps_connections_open(self, **_):
        return {"url": self.sockets.ticket()}

    def serve(self, route, key, token, body):
        """The status, headers and body that answer one request."""
        if gate := self.gates.get(key):
            with self.changed:
                gate.reached += 1
                self.changed.notify_all()
            gate.wait(PATIENCE)
        with self.changed:
            self.calls[route] += 1
            self.changed.notify_all()
            fault = next((fault for fault in self.faults if fault.route == route), None)
            if fault is None:
                return self._answer(route, key, token, body)
            self.faults.remove(fault)
            if fault.after:
                self._answer(route, key, token, body)
            if isinstance(fault.status, str):
                return 200, {}, {"ok": False, "error": fault.status}
            if fault.status == 429:
                return 429, {"Retry-After": "1"}, {"ok": False, "error": "ratelimited"}
            return fault.status, {}, b"<html>Server error</html>"

    def _answer(self, route, key, token, body):
        try:
            if route == "download":
                return self._download(key, token)
            if route == "upload":
                self.breach("invalid_arguments", *["a token was sent with an upload"] * bool(token))
                self.receive(key, body)
            elif route == "response":
                self.respond(key, body)
            else:
                scopes = {"x-oauth-scopes": ",".join(sorted(self.scopes))}
                return 200, scopes, {"ok": True} | self.call(route, token, body)
        except RefusalError as error:
            status = 404 if route in ("upload", "response") else 200
            return status, {}, {"ok": False, "error": str(error)}
        return 200, {}, b"ok"

    def _download(self, key, token):
        if key == "sign-in":
            return 200, {"Content-Type": "text/html"}, SIGN_IN_PAGE
        if token != BOT_TOKEN or "files:read" not in self.scopes:
            return 302, {"Location": f"{self.url}/files-pri/sign-in"}, b""
        if key in self.redirects:
            return 302, {"Location": self.redirects[key]}, b""
        return (200, {}, self.files[key].data) if key in self.files else (404, {}, b"")


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, headers, body):
        if isinstance(body, dict):
            headers, body = (
                headers | {"Content-Type": "application/json"},
                json.dumps(body).encode(),
            )
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class _Handler(QuietHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        _, area, key = url.path.split("/", 2)
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            return  # the bot was killed in mid-request
        if area in ("api", "response"):
            body = self._arguments(url.query, body)
        route = {"api": key, "files-pri": "download"}.get(area, area)
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        self.reply(*self.server.slack.serve(route, key, token, body))

    do_POST = do_GET  # noqa: N815

    def _arguments(self, query, body):
        if body and self.headers.get("Content-Type", "").startswith("application/json"):
            return json.loads(body)
        form = dict(parse_qsl(query) + parse_qsl(body.decode()))
        return {k: json.loads(v) if k in ("files", "view") else v for k, v in form.items()}


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


def start_server(handler, **attributes):
    server = _Server(("127.0.0.1", 0), handler)
    vars(server).update(attributes, url=f"http://127.0.0.1:{server.server_port}")
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    return server
