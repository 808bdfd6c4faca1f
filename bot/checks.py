"""What the bot needs in order to work. Each check says what it found, or raises with the fix."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from slack_sdk.web import SlackResponse

from bot.settings import Settings, load_settings, where_to_find
from bot.slack.api import (
    EVENTS,
    SCOPES,
    SHORTCUTS,
    TOKEN_ERRORS,
    RefusedError,
    TryLaterError,
    call,
    web_client,
)
from reqcore.model.errors import InvalidInputError, ReqcostError
from reqcore.store import jobs
from reqcore.store.database import Store, default_path

INSTALL_TESSERACT = "Run `sudo apt-get install tesseract-ocr`, or `brew install tesseract`."
UNSEEN = "Slack lists them only to a configuration token. To check them, set SLACK_CONFIG_TOKEN."


def run_checks() -> Iterator[tuple[bool | None, str, str]]:
    """Whether each passed (None if it cannot be told), its name, and what it found."""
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
        if settings.config_token:
            yield _attempt("Events", lambda: events(settings))
        else:
            yield None, "Events", f"{UNSEEN} {where_to_find('SLACK_CONFIG_TOKEN')}"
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
    from reqcore.read.pages.tesseract import OcrError, data_folder

    try:
        english = data_folder() / "eng.traineddata"
    except OcrError:
        fault = f"It is not installed, so scans go unread. {INSTALL_TESSERACT}"
        raise InvalidInputError(fault) from None
    if not english.exists():
        raise InvalidInputError(f"It has no English data ({english.name}). {INSTALL_TESSERACT}")
    return f"it reads English with {english}"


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
        raise _lacking(missing)
    return f"all {len(SCOPES)} are granted"


def events(settings: Settings) -> str:
    client = web_client(settings)
    bot = _ask("SLACK_BOT_TOKEN", client.auth_test)["bot_id"]
    app = call(client.bots_info, bot=bot)["bot"]["app_id"]
    export = web_client(replace(settings, bot_token=settings.config_token)).apps_manifest_export
    manifest = _ask("SLACK_CONFIG_TOKEN", export, app_id=app)["manifest"]
    features = manifest.get("features", {})
    subscribed = manifest.get("settings", {}).get("event_subscriptions", {}).get("bot_events", ())
    shortcuts = {it["callback_id"] for it in features.get("shortcuts", ())}
    tabs = features.get("app_home", {})
    missing = [
        *(f"the event {it}" for it in EVENTS - set(subscribed)),
        *(f"the shortcut {it}" for it in SHORTCUTS - shortcuts),
        *(f"the {it} tab" for it in ("home", "messages") if not tabs.get(f"{it}_tab_enabled")),
    ]
    if missing:
        raise _lacking(missing)
    return f"all {len(EVENTS)} are subscribed to, and the shortcuts and tabs are there"


def _lacking(missing: Iterable[str]) -> InvalidInputError:
    return InvalidInputError(
        f"The app lacks {', '.join(sorted(missing))}. Paste manifest.yml under App Manifest at "
        "api.slack.com/apps, then reinstall the app to the workspace."
    )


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
