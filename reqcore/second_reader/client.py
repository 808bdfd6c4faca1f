"""The one place that talks to the second reader's endpoint."""

import re
import ssl
import threading
import time
from concurrent.futures import Future
from typing import Any, Self

import httpx2
import msgspec
import openai

from reqcore.second_reader.endpoint import KEY, MODEL, TIMEOUT, URL, Endpoint, ReaderError

RETRIES = 2
CONNECT_SECONDS = 10
MAX_ANSWER_BYTES = 8_000_000
# The client fills other headers from OPENAI_* variables, which are meant for somebody else.
_HEADERS = ("accept", "content-type", "content-length", "x-stainless-raw-response")
_TOO_LONG = re.compile(r"context|too (?:long|large)|too many tokens", re.I)


class TooLongError(ReaderError):
    """A request, or its answer, does not fit in the model's context."""

    def __init__(self) -> None:
        super().__init__("its context is too short for the question and the answer")


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class Conversation:
    """Requests that share one time limit."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._deadline = time.monotonic() + endpoint.seconds
        self._client = openai.OpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key or "none",
            max_retries=RETRIES,
            timeout=httpx2.Timeout(endpoint.seconds + 1, connect=CONNECT_SECONDS),
            # Neither a redirect nor a proxy may take the text to another host.
            http_client=httpx2.Client(
                follow_redirects=False,
                trust_env=False,
                verify=ssl.create_default_context(),
                event_hooks={"request": [self._before_sending]},
            ),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def ask(self, body: dict[str, Any]) -> str:
        """The model's answer. The client's own limit is on each silence, and not on the whole."""
        answer: Future[str] = Future()

        def wait_for_it() -> None:
            try:
                answer.set_result(self._answer(body))
            except BaseException as error:
                answer.set_exception(error)

        threading.Thread(target=wait_for_it, daemon=True).start()
        try:
            return answer.result(self._deadline - time.monotonic())
        except TimeoutError:
            raise self._too_slow() from None

    def _too_slow(self) -> ReaderError:
        return ReaderError(f"it took more than {self._endpoint.seconds} s ({TIMEOUT})")

    def _before_sending(self, request: httpx2.Request) -> None:
        if time.monotonic() > self._deadline:
            raise self._too_slow()
        for name in [it for it in request.headers if it not in _HEADERS]:
            del request.headers[name]
        request.headers.update({"host": request.url.netloc.decode(), "user-agent": "reqcost"})
        if self._endpoint.key:
            request.headers["authorization"] = f"Bearer {self._endpoint.key}"

    def _answer(self, body: dict[str, Any]) -> str:
        try:
            choice = msgspec.json.decode(self._post(body), type=_Completion).choices[0]
        except openai.APIStatusError as error:
            # Reasoning models refuse any temperature but their own.
            if error.status_code == 400 and "temperature" in body and "temperature" in str(error):
                return self._answer({it: body[it] for it in body if it != "temperature"})
            raise _refusal(error) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error.__cause__)
            cause = "has a certificate that is not trusted" if untrusted else "cannot be reached"
            raise ReaderError(f"{self._endpoint.host} {cause}") from None
        except (ValueError, IndexError, RecursionError):
            raise ReaderError(f"its answer is no chat completion; check {URL}") from None
        if choice.finish_reason == "length":
            raise TooLongError
        return choice.message.content or ""

    def _post(self, body: dict[str, Any]) -> bytes:
        received = bytearray()
        with self._client.chat.completions.with_streaming_response.create(**body) as response:
            for chunk in response.iter_bytes():
                received += chunk
                if len(received) > MAX_ANSWER_BYTES:
                    raise ReaderError("its answer does not end")
        return bytes(received)


def _refusal(error: openai.APIStatusError) -> ReaderError:
    """In our own words, since an endpoint's may repeat the key or the contract."""
    status = error.status_code
    if status == 413 or (status in (400, 422) and _TOO_LONG.search(str(error))):
        return TooLongError()
    causes = {
        400: "it refused the request; it must support JSON schemas",
        401: f"it refused {KEY}",
        403: f"it refused {KEY}",
        404: f"it knows no such path or model; check {URL} and {MODEL}",
        429: "it is rate-limited",
    }
    other = f"it redirects; put the final address in {URL}" if status < 400 else "it failed"
    return ReaderError(f"{causes.get(status, other)} (HTTP {status})")
