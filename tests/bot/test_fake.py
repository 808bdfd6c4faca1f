"""The other tests lean on the fake's strictness, so here it is shown to refuse things."""

import time

import httpx
import pytest
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from tests.bot.fake.links import Envelope
from tests.bot.fake.people import Person
from tests.bot.fake.server import FakeSlack
from tests.bot.fake.workspace import BOT_TOKEN

VIEW = {"type": "modal", "title": {"type": "plain_text", "text": "Title"}, "blocks": []}


@pytest.fixture
def fake():
    with FakeSlack() as slack:
        yield slack, WebClient(BOT_TOKEN, f"{slack.url}/api/"), slack.new_channel()


def section(text, **extra):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True} | extra}


@pytest.mark.parametrize(
    "blocks",
    [
        [section("x")] * 51,
        [section("x" * 3001)],
        [section("x" * 2900)] * 4,
        [section("<!channel>")],
        [section("@channel", verbatim=False)],
    ],
)
def test_it_refuses_blocks_that_slack_would_refuse_or_obey(fake, blocks):
    slack, client, channel = fake
    with pytest.raises(SlackApiError, match="invalid_blocks"):
        client.chat_postMessage(channel=channel.id, text="x", blocks=blocks)
    assert slack.breaches


def test_it_enforces_scopes_and_the_three_step_upload(fake):
    slack, client, channel = fake
    slot = client.files_getUploadURLExternal(filename="a.txt", length=1)
    with pytest.raises(SlackApiError, match="invalid_arguments"):
        client.files_completeUploadExternal(files=[{"id": slot["file_id"]}], channel_id=channel.id)
    client.files_upload_v2(channel=channel.id, filename="a.txt", content=b"a")
    slack.scopes.remove("files:write")
    with pytest.raises(SlackApiError, match="missing_scope"):
        client.files_upload_v2(channel=channel.id, filename="a.txt", content=b"a")


def test_it_limits_triggers_response_urls_and_the_time_to_ack(fake):
    slack, client, channel = fake
    payload = Person(slack, channel).start_command("").payload
    slack.triggers[payload["trigger_id"]] = "U0ANA", time.monotonic() - 4
    for error in ("expired_trigger_id", "exchanged_trigger_id"):
        with pytest.raises(SlackApiError, match=error):
            client.views_open(trigger_id=payload["trigger_id"], view=VIEW)

    with httpx.Client() as http:
        answers = [http.post(payload["response_url"], json={"text": "x"}) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [404]

    slack.link.acknowledge(Envelope("interactive", {}, sent=time.monotonic() - 4), None)
    assert slack.breaches[-1] == "late ack of interactive"
