"""Which model is the second reader, as an administrator has named it."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import urlsplit

from reqcore.hosts import is_loopback
from reqcore.model.errors import InvalidInputError, ReqcostError
from reqcore.text import shorten

URL, MODEL, KEY = "REQCOST_READER_URL", "REQCOST_READER_MODEL", "REQCOST_READER_KEY"
CONTEXT, TIMEOUT = "REQCOST_READER_CONTEXT", "REQCOST_READER_TIMEOUT"
LEAST_CONTEXT, DEFAULT_CONTEXT = 8_000, 64_000
DEFAULT_SECONDS = 600
UNHEARD = "The second reader was not used"


class ReaderError(ReqcostError):
    """The second reader gave nothing to go by. Its message never quotes the endpoint's answer."""


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    context: int = DEFAULT_CONTEXT  # in tokens, for a request and its answer
    seconds: int = DEFAULT_SECONDS  # for all of a bid's requests

    @property
    def name(self) -> str:
        return shorten(self.model, 60)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    def unheard(self, cause: object) -> str:
        """The one line that says why the register stays as it was."""
        return f"{UNHEARD} ({self.name}): {cause}. The local reading stands."


def configured(environment: Mapping[str, str] = os.environ) -> Endpoint | None:
    """None unless an endpoint is named."""
    url, model, key = (environment.get(it, "").strip() for it in (URL, MODEL, KEY))
    if not url:
        return None
    url = _checked(url)
    if not model:
        raise InvalidInputError(f"{URL} is set, and {MODEL} is not. Give the model's name.")
    if not re.fullmatch("[!-~]*", key):
        raise InvalidInputError(f"{KEY} should be one word. Copy it again.")
    if not find_spec("openai"):
        raise InvalidInputError(f"{URL} needs a client. Run `pip install 'reqcost[reader]'`.")
    context = _number(environment, CONTEXT, "tokens", DEFAULT_CONTEXT, LEAST_CONTEXT)
    seconds = _number(environment, TIMEOUT, "seconds", DEFAULT_SECONDS, 1)
    return Endpoint(url, model, key, context, seconds)


def _checked(text: str) -> str:
    """The base of the API. No message repeats the URL, since a key may have been put in it."""
    try:
        url = urlsplit(text)
        is_sound = url.hostname and url.port != 0 and re.fullmatch(r"[!-\[\]-~]+", text)
    except ValueError:
        is_sound = False
    if not is_sound or url.scheme not in ("http", "https"):
        raise InvalidInputError(f"{URL} should be a URL, such as http://127.0.0.1:11434/v1.")
    if "@" in url.netloc or url.query or url.fragment:
        raise InvalidInputError(f"{URL} takes no password or query. Put the key in {KEY}.")
    if url.scheme == "http" and not is_loopback(url.hostname or ""):
        raise InvalidInputError(
            f"{URL} should start with https://, since contract text leaves this machine for it."
        )
    path = url.path.rstrip("/") or "/v1"
    return f"{url.scheme}://{url.netloc}{path.removesuffix('/chat/completions')}"


def _number(environment: Mapping[str, str], name: str, unit: str, default: int, least: int) -> int:
    text = environment.get(name, "").strip() or str(default)
    if not re.fullmatch("[0-9]{1,8}", text) or int(text) < least:
        raise InvalidInputError(f"{name} should be a whole number of {unit}, from {least}.")
    return int(text)
