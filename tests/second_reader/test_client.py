import logging
import ssl
import subprocess

import pytest

from reqcore.second_reader.client import Conversation, TooLongError
from reqcore.second_reader.endpoint import ReaderError
from tests.second_reader.builders import endpoint_of
from tests.second_reader.server import FakeEndpoint, Response, completion, refusal

BODY = {"model": "heron-70b", "temperature": 0, "messages": [{"role": "user", "content": "Hello"}]}


def ask(server, **options):
    with Conversation(endpoint_of(server, **options)) as conversation:
        return conversation.ask(BODY)


@pytest.mark.parametrize("key", ["", "s3cret"])
def test_nothing_of_the_environment_is_used_or_sent(server, monkeypatch, caplog, key):
    server.respond = lambda _: "Hi"
    caplog.set_level(logging.DEBUG)
    with FakeEndpoint(lambda _: "Wrong") as other:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "foreign")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Own: foreign\nAuthorization: foreign")
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        assert ask(server, key=key) == "Hi"
    assert (server.bodies, other.bodies) == ([BODY], [])
    assert "foreign" not in str(server.headers)
    assert server.headers[0].get("authorization") == (f"Bearer {key}" if key else None)
    assert "s3cret" not in caplog.text


def test_a_redirect_is_not_followed(server):
    with FakeEndpoint(lambda _: "Wrong") as other:
        server.respond = lambda _: Response(
            307, headers={"location": f"{other.url}/chat/completions"}
        )
        with pytest.raises(ReaderError, match="redirects"):
            ask(server)
    assert not other.bodies


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (refusal(401, "The key s3cret is wrong"), "refused REQCOST_READER_KEY"),
        (refusal(404), "no such path or model"),
        (refusal(429), "rate-limited"),
        (refusal(500, "s3cret"), r"failed \(HTTP 500\)"),
        (refusal(400), "JSON schemas"),
        (Response(body=b"<html>Sign in</html>"), "no chat completion"),
        (Response(body=b'{"choices": []}'), "no chat completion"),
        (Response(body=b" " * 9_000_000), "does not end"),
        (Response(body=b"{", headers={"content-length": "99"}), "cannot be reached"),
    ],
)
def test_a_fault_is_named_in_our_own_words(server, response, cause):
    server.respond = lambda _: response
    with pytest.raises(ReaderError, match=cause) as failed:
        ask(server, key="s3cret")
    assert "s3cret" not in str(failed.value)


@pytest.mark.parametrize(
    "response", [refusal(400, "exceeds the available context size"), completion("{", "length")]
)
def test_a_full_context_is_told_apart(server, response):
    server.respond = lambda _: response
    with pytest.raises(TooLongError):
        ask(server)


def test_a_passing_limit_is_waited_out_and_a_refused_temperature_left_off(server):
    responses = [refusal(429), refusal(400, "Unsupported value: 'temperature'"), "Hi"]
    server.respond = lambda _: responses.pop(0)
    assert ask(server) == "Hi"
    assert ["temperature" in it for it in server.bodies] == [True, True, False]


def test_an_answer_that_trickles_for_ever_meets_the_time_limit(server):
    def trickle():
        while not server.closing.wait(0.05):
            yield b" "

    server.respond = lambda _: Response(body=trickle())
    with pytest.raises(ReaderError, match="more than 1 s"):
        ask(server, seconds=1)


def test_tls_is_verified_against_the_systems_authorities(tmp_path, monkeypatch):
    pem, key = tmp_path / "own.pem", tmp_path / "own.key"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=own -addext"
    files = "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", pem
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, key)
    with FakeEndpoint(lambda _: "Hi", tls) as server:
        with pytest.raises(ReaderError, match="not trusted"):
            ask(server)
        assert not server.bodies
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert ask(server) == "Hi"
