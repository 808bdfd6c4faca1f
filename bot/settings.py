"""The bot's settings, all from the environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from reqcore.model.errors import InvalidInputError
from reqcore.second_reader.endpoint import Endpoint, configured
from reqcore.store.database import default_path
from reqcore.usecases.originals import keep_days

SLACK_API_URL = "https://slack.com/api/"
SLACK_FILES_URL = "https://files.slack.com"
SLACK_MAIL_URL = "https://files-origin.slack.com"  # the attachments of emails
LOOPBACK = ("127.0.0.1", "::1", "localhost")

# Each secret's prefix, and where an administrator finds it at api.slack.com/apps.
SECRETS = {
    "SLACK_BOT_TOKEN": ("xoxb-", "OAuth & Permissions, as the Bot User OAuth Token"),
    "SLACK_APP_TOKEN": ("xapp-", "Basic Information, App-Level Tokens (scope connections:write)"),
    "SLACK_CONFIG_TOKEN": ("xoxe", "Your App Configuration Tokens, as the access token"),
    "SLACK_SIGNING_SECRET": ("", "Basic Information, App Credentials"),
}


@dataclass(frozen=True, slots=True)
class Settings:
    store: Path
    bot_token: str = field(repr=False)
    app_token: str = field(repr=False)  # empty in HTTP mode
    signing_secret: str = field(repr=False)  # empty in Socket Mode
    config_token: str = field(repr=False)  # optional, and for --check alone
    listen: str  # HOST:PORT in HTTP mode
    api_url: str
    files_url: str
    shared_channels: frozenset[str]  # externally shared, and yet allowed figures
    keep_days: float
    reader: Endpoint | None = None

    @property
    def file_origins(self) -> tuple[str, ...]:
        """The only ones that a download may send the token to."""
        return (self.files_url, *[SLACK_MAIL_URL] * (self.files_url == SLACK_FILES_URL))

    def allows_sharing(self, channel: str) -> bool:
        return bool({channel, "ALL"} & self.shared_channels)


def load_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    given = {name: value.strip() for name, value in environment.items() if value.strip()}
    listen = _listen(given.get("REQCOST_HTTP", ""))
    api_url = _url("SLACK_API_URL", given.get("SLACK_API_URL", SLACK_API_URL)) + "/"
    files_url = SLACK_FILES_URL if api_url == SLACK_API_URL else api_url
    return Settings(
        store=default_path(),
        bot_token=_secret("SLACK_BOT_TOKEN", given),
        app_token="" if listen else _secret("SLACK_APP_TOKEN", given),
        signing_secret=_secret("SLACK_SIGNING_SECRET", given) if listen else "",
        config_token=given.get("SLACK_CONFIG_TOKEN", ""),
        listen=listen,
        api_url=api_url,
        files_url=_url("SLACK_FILES_URL", given.get("SLACK_FILES_URL", files_url)),
        shared_channels=_channels(given.get("REQCOST_SHARED_CHANNELS", "")),
        keep_days=keep_days(given),
        reader=configured(given),
    )


def where_to_find(name: str) -> str:
    return f"Copy it from api.slack.com/apps, under {SECRETS[name][1]}."


def _secret(name: str, given: Mapping[str, str]) -> str:
    prefix = SECRETS[name][0]
    if name not in given:
        raise InvalidInputError(f"{name} is not set. {where_to_find(name)}")
    if not re.fullmatch(f"{prefix}[!-~]+", given[name]):
        shape = f"one word that starts with {prefix}" if prefix else "one word"
        raise InvalidInputError(f"{name} should be {shape}. {where_to_find(name)}")
    return given[name]


def _listen(text: str) -> str:
    address = re.fullmatch(r"(?:(.+):)?(\d{1,5})", text)
    if address and int(address[2]) < 2**16:
        return f"{address[1] or '127.0.0.1'}:{address[2]}"
    if text:
        raise InvalidInputError("REQCOST_HTTP should be a port or HOST:PORT, such as 0.0.0.0:3000.")
    return ""


def _url(name: str, text: str) -> str:
    url = urlsplit(text)
    if url.scheme != "https" and not (url.scheme == "http" and url.hostname in LOOPBACK):
        raise InvalidInputError(
            f"{name} should start with https://, since the token is sent to it."
        )
    return text.rstrip("/")


def _channels(text: str) -> frozenset[str]:
    channels = frozenset(text.upper().replace(",", " ").split())
    if not all(re.fullmatch(r"ALL|[CG][A-Z0-9]{6,}", channel) for channel in channels):
        raise InvalidInputError(
            "REQCOST_SHARED_CHANNELS should be channel ids, such as C0123456789, or the word all."
        )
    return channels
