"""An OpenAI-compatible endpoint on loopback, for tests and benchmarks."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    """`body` is bytes, or chunks of them that are sent as they come."""

    status: int = 200
    body: object = b"{}"
    headers: dict = field(default_factory=dict)


def completion(content, finish_reason="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return Response(body=json.dumps({"object": "chat.completion", "choices": [choice]}).encode())


def refusal(status, message="No.", **headers):
    body = json.dumps({"error": {"message": message}}).encode()
    return Response(status, body, {"retry-after-ms": "1", **headers})


class FakeEndpoint:
    """`respond` takes a request's body, and gives a Response or else the model's answer."""

    def __init__(self, respond, tls=None):
        self.respond, self.bodies, self.headers = respond, [], []
        self.closing = threading.Event()
        endpoint = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                with suppress(OSError):  # the client may have given up
                    endpoint._serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        return {"REQCOST_READER_URL": self.url, "REQCOST_READER_MODEL": "heron-70b"}

    def _serve(self, handler):
        body = json.loads(handler.rfile.read(int(handler.headers["content-length"])))
        self.bodies.append(body)
        self.headers.append({name.lower(): value for name, value in handler.headers.items()})
        given = self.respond(body) if handler.path == "/v1/chat/completions" else refusal(404)
        response = given if isinstance(given, Response) else completion(given)
        handler.send_response(response.status)
        for name, value in {"content-type": "application/json", **response.headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        for chunk in [response.body] if isinstance(response.body, bytes) else response.body:
            handler.wfile.write(chunk)
