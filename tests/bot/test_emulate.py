"""The bot's Web API calls against `emulate`, a Slack emulator by Vercel Labs (needs Node 24).

It has no Socket Mode and no commands, so the test relays each request to the bot's HTTP mode.
"""

import shutil
import subprocess

import httpx
import pytest
import yaml
from slack_sdk import WebClient

from bot.slack import messages
from bot.slack.api import SCOPES
from tests.bot.contracts import CONTRACT
from tests.bot.fake.links import HttpLink
from tests.bot.fake.people import Person, seen
from tests.bot.fake.workspace import SIGNING_SECRET, Channel
from tests.bot.rig import Bot, eventually, free_port

pytestmark = pytest.mark.skipif(not shutil.which("emulate"), reason="emulate is not on PATH")

BOT_TOKEN, USER_TOKEN = "xoxb-emulated", "xoxp-emulated"
SEED = {
    "slack": {
        "strict_scopes": True,
        "users": [{"name": "estimator"}, {"name": "reqcost"}],
        "channels": [{"name": "tenders"}],
        "tokens": [
            {"token": BOT_TOKEN, "user": "reqcost", "scopes": sorted(SCOPES)},
            {"token": USER_TOKEN, "user": "estimator", "scopes": sorted(SCOPES)},
        ],
    }
}


@pytest.fixture
def emulator(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    (seed := tmp_path / "seed.yaml").write_text(yaml.safe_dump(SEED))
    command = [
        "emulate",
        "start",
        "-s",
        "slack",
        "-p",
        str(port),
        "--seed",
        seed,
        "--base-url",
        url,
    ]

    def is_up():
        try:
            return httpx.post(f"{url}/api/auth.test")
        except httpx.ConnectError:
            assert process.poll() is None, "emulate stopped; it needs Node 24"

    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(is_up)
            yield url
        finally:
            process.terminate()


def test_a_bid_from_upload_to_deletion(emulator, own_slack, tmp_path):
    user = WebClient(USER_TOKEN, f"{emulator}/api/")
    me, channels = user.auth_test(), user.conversations_list()["channels"]
    channel = next(channel["id"] for channel in channels if channel["name"] == "tenders")
    user.files_upload_v2(channel=channel, filename="harbour.txt", content=CONTRACT)
    [posted] = user.conversations_history(channel=channel)["messages"]

    def replies():
        return user.conversations_replies(channel=channel, ts=posted["ts"])["messages"][1:]

    port = free_port()
    own_slack.link = HttpLink(own_slack, f"http://127.0.0.1:{port}/slack/events")
    relay = Person(own_slack, Channel(channel, me["team_id"]), me["user_id"], me["team_id"])
    settings = {
        "SLACK_API_URL": f"{emulator}/api/",
        "SLACK_FILES_URL": emulator,
        "SLACK_BOT_TOKEN": BOT_TOKEN,
        "SLACK_SIGNING_SECRET": SIGNING_SECRET,
        "REQCOST_HTTP": str(port),
    }
    with Bot(own_slack, tmp_path, **settings) as bot:
        stubs = [{"id": file["id"], "file_access": "check_file_info"} for file in posted["files"]]
        relay.say("", subtype="file_share", files=stubs, ts=posted["ts"])
        bot.settle()
        summary, attached = replies()
        assert "P90" in seen(summary)
        assert [file["name"].rpartition(".")[2] for file in attached["files"]] == ["png", "docx"]

        own_slack.new_trigger = lambda _: user.api_call("views.generateTriggerId")["trigger_id"]
        relay.start_click(summary, "Set duration and rates")  # views.open and views.update
        eventually(lambda: "(set_form) done" in bot.logged())
        relay.start_click(summary, "Review")  # chat.postEphemeral
        relay.command("lock")
        bot.settle()
        marker = replies()[-1]["blocks"][0]["block_id"]
        assert messages.find(user, channel, posted["ts"], marker) == replies()[-1]["ts"]

        relay.click(relay.command("delete"), "Delete")
        bot.settle()
        assert "deleted" in seen(replies()[0])
        assert [file["name"] for file in user.files_list()["files"]] == ["harbour.txt"]
        assert "WARNING" not in bot.logged()
        assert "refused" not in bot.logged()
