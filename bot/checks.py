"""What the bot needs in order to work. Each check says what it found, or raises with the fix."""

import shutil
import subprocess
from collections.abc import Callable, Iterator

from slack_sdk.web import SlackResponse

from bot.settings import Settings, load_settings, where_to_find
from bot.slack.api import SCOPES, TOKEN_ERRORS, RefusedError, TryLaterError, call, web_client
from reqcore.model.errors import InvalidInputError, ReqcostError
from reqcore.store import jobs
from reqcore.store.database import Store, default_path

INSTALL_TESSERACT = "Run `sudo apt-get install tesseract-ocr`, or `brew install tesseract`."


def run_checks() -> Iterator[tuple[bool, str, str]]:
    """Whether each passed, its name, and what it found."""
    yield _attempt("Tesseract", tesseract)
    yield _attempt("Store", store)
    try:
        settings = load_settings()
    except ReqcostError as error:
        yield False, "Settings", str(error)
        return
    signed_in = _attempt("Bot token", lambda: bot_token(settings))
    yield signed_in
    if signed_in[0]:
        yield _attempt("Scopes", lambda: scopes(settings))
    if not settings.listen:
        yield _attempt("App token", lambda: socket_url(settings) and "it can open Socket Mode")


def _attempt(name: str, check: Callable[[], str]) -> tuple[bool, str, str]:
    try:
        return True, name, check()
    except ReqcostError as error:
        return False, name, str(error)
    except TryLaterError as error:
        return False, name, f"Slack cannot be reached ({error}). Check the network or HTTPS_PROXY."


def tesseract() -> str:
    program = shutil.which("tesseract")
    if program is None:
        raise InvalidInputError(f"It is not installed, so scans go unread. {INSTALL_TESSERACT}")
    listing = subprocess.run([program, "--list-langs"], capture_output=True, text=True, check=False)
    if "eng" not in listing.stdout.split():
        raise InvalidInputError(f"It has no English data (eng.traineddata). {INSTALL_TESSERACT}")
    return f"{program} reads English"


def store() -> str:
    with Store(default_path()) as opened, opened.writing():
        return f"{opened.path} is writable; jobs waiting: {len(jobs.pending(opened))}"


def bot_token(settings: Settings) -> str:
    identity = _ask("SLACK_BOT_TOKEN", web_client(settings).auth_test)
    return f"{identity['user_id']} in the workspace {identity['team']}"


def scopes(settings: Settings) -> str:
    headers = _ask("SLACK_BOT_TOKEN", web_client(settings).auth_test).headers
    listed = next((v for name, v in headers.items() if name.lower() == "x-oauth-scopes"), None)
    if listed is None:
        return "the server does not list them"
    if missing := SCOPES - {scope.strip() for scope in listed.split(",")}:
        raise InvalidInputError(
            f"The app lacks {', '.join(sorted(missing))}. Paste manifest.yml under App Manifest at "
            "api.slack.com/apps, then reinstall the app to the workspace."
        )
    return f"all {len(SCOPES)} are granted"


def socket_url(settings: Settings) -> str:
    method = web_client(settings).apps_connections_open
    return str(_ask("SLACK_APP_TOKEN", method, app_token=settings.app_token)["url"])


def _ask(token: str, method: Callable[..., SlackResponse], **arguments: str) -> SlackResponse:
    try:
        return call(method, **arguments)
    except (TryLaterError, RefusedError) as error:
        if isinstance(error, TryLaterError) and error.cause not in TOKEN_ERRORS:
            raise
        fix = where_to_find(token)
        raise InvalidInputError(f"Slack refused {token} ({error.cause}). {fix}") from None
