import signal
import subprocess
import sys

import psutil
import pytest

from bot.runtime.liveness import work_folder
from bot.settings import load_settings
from reqcore.model.errors import InvalidInputError
from reqcore.store import originals
from reqcore.store.database import Store
from reqcore.usecases import bids
from tests.bot.contracts import CONTRACT, cost, desk_of, stored_bid
from tests.bot.fake.links import HttpLink
from tests.bot.fake.people import Person, seen
from tests.bot.fake.server import PATIENCE
from tests.bot.fake.workspace import CONFIG_TOKEN, SIGNING_SECRET
from tests.bot.rig import Bot, bot_environment, eventually, free_port

TOKENS = {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-1"}


def run(environment, *arguments):
    command = [sys.executable, "-m", "bot.main", *arguments]
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"SLACK_BOT_TOKEN": " "}, "SLACK_BOT_TOKEN is not set. Copy it from"),
        ({"SLACK_BOT_TOKEN": "xapp-1"}, "starts with xoxb-"),
        ({"SLACK_APP_TOKEN": "xapp-1\nsecond line"}, "one word"),
        ({"REQCOST_HTTP": "3000"}, "SLACK_SIGNING_SECRET is not set"),
        ({"REQCOST_HTTP": "yes"}, "HOST:PORT"),
        ({"SLACK_FILES_URL": "http://files.example.com"}, "should start with https://"),
        ({"REQCOST_SHARED_CHANNELS": "#bids"}, "channel ids"),
        ({"REQCOST_KEEP_DAYS": "-1"}, "number of days"),
    ],
)
def test_a_bad_setting_is_named(given, cause):
    with pytest.raises(InvalidInputError, match=cause):
        load_settings(TOKENS | given)


def test_the_defaults_are_safe():
    settings = load_settings(TOKENS)
    assert settings.file_origins == ("https://files.slack.com", "https://files-origin.slack.com")
    assert not settings.allows_sharing("C0123456789")
    assert "xoxb" not in repr(settings)
    # A token for another Slack is never sent to this one's file host.
    elsewhere = load_settings(TOKENS | {"SLACK_API_URL": "http://127.0.0.1:1/api"})
    assert elsewhere.file_origins == ("http://127.0.0.1:1/api",)


def test_check_passes_and_then_says_how_to_fix_each_fault(own_slack, tmp_path):
    environment = bot_environment(own_slack, tmp_path / "store.db")
    status, output = run(environment, "--check")
    assert (status, output.count("ok  ")) == (0, 5)

    own_slack.scopes.remove("files:read")
    (tmp_path / "other.db").write_text("not a database, but long enough to be taken for one" * 9)
    faults = {"PATH": "", "REQCOST_STORE": str(tmp_path / "other.db"), "SLACK_APP_TOKEN": "xapp-no"}
    status, output = run(environment | faults, "--check")
    assert status == 1
    for fix in ("apt-get install tesseract", "Check the path", "lacks files:read", "App-Level"):
        assert fix in output


@pytest.mark.parametrize("name", ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
def test_a_wrong_token_stops_the_bot_with_the_way_out(own_slack, tmp_path, name):
    environment = bot_environment(own_slack, tmp_path / "store.db")
    status, output = run(environment | {name: environment[name] + "-old"})
    assert status == 1
    assert f"Slack refused {name} (invalid_auth). Copy it from" in output


def test_sigterm_stops_cleanly_and_a_restart_carries_on(own_slack, tmp_path):
    ana = Person(own_slack, own_slack.new_channel())
    own_slack.fail("apps.connections.open", 503)  # Slack is down at first
    with Bot(own_slack, tmp_path) as bot, Store(bot.path) as store:
        first, _ = stored_bid(store, ana, tmp_path, "first.txt")
        eventually(lambda: run(bot.environment, "--health")[0] == 0)
        upload = ana.upload({"harbour.txt": CONTRACT}, deliver=False)
        gate = own_slack.hold(upload)
        ana.deliver(upload["event"])
        own_slack.wait(lambda: gate.reached)
        children = psutil.Process(bot.process.pid).children()
        assert [path for path in work_folder(bot.path).iterdir() if path.is_dir()]

        assert bot.stop(signal.SIGTERM) == 0
        assert not any(child.is_running() for child in children)
        assert not work_folder(bot.path).exists()
        assert run(bot.environment, "--health")[0] == 1

        gate.set()
        bot.start()
        assert cost(bids.show(desk_of(store, ana), first.id), 90) in seen(ana.command("P90 first"))
        bot.settle()
        assert len(ana.files(upload)) == 2


def test_original_files_expire_and_their_bid_stays(own_slack, tmp_path):
    ana = Person(own_slack, own_slack.new_channel())
    bot = Bot(own_slack, tmp_path, REQCOST_KEEP_DAYS="0")
    with Store(bot.path) as store:
        bid, _ = stored_bid(store, ana, tmp_path)
        assert originals.listed(store, bid.id)
        with bot:
            eventually(lambda: not originals.listed(store, bid.id))
            assert "P90: USD" in seen(ana.command("P90"))


def test_a_second_bot_on_one_store_is_refused(bot):
    status, output = run(bot.environment)
    assert status == 1
    assert "Another reqcost-bot is using" in output


def test_http_mode_serves_signed_requests_alone(own_slack, tmp_path):
    port = free_port()
    url, ana = f"http://127.0.0.1:{port}/slack/events", Person(own_slack, own_slack.new_channel())
    settings = {"REQCOST_HTTP": str(port), "SLACK_SIGNING_SECRET": SIGNING_SECRET}
    with Bot(own_slack, tmp_path, SLACK_APP_TOKEN="", **settings) as bot:
        own_slack.link = HttpLink(own_slack, url, secret="another secret")
        ana.start_command("list")
        assert (own_slack.link.status, bot.pending()) == (401, [])

        own_slack.link = HttpLink(own_slack, url)
        summary = ana.wait_for(ana.upload({"harbour.txt": CONTRACT}), "P90")
        form = ana.click(summary, "Set duration and rates")
        assert "months" in ana.submit(form, months="soon")["errors"]
        assert "Set months 6" in seen(ana.submit(form, months="6"))
        assert "over 6 months" in seen(ana.command("summary"))


def test_check_names_the_events_and_shortcuts_that_an_older_app_lacks(own_slack, tmp_path):
    environment = bot_environment(own_slack, tmp_path / "store.db")
    assert "?   Events: Slack lists them only" in run(environment, "--check")[1]
    environment["SLACK_CONFIG_TOKEN"] = CONFIG_TOKEN
    assert "ok  Events" in run(environment, "--check")[1]

    own_slack.manifest["settings"]["event_subscriptions"]["bot_events"].remove("file_shared")
    del own_slack.manifest["features"]["shortcuts"]
    status, output = run(environment, "--check")
    assert status == 1
    assert "lacks the event file_shared, the shortcut add_to_bid, the shortcut price_this" in output
