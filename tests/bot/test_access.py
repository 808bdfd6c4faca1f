import json
from dataclasses import replace

import pytest

from reqcore.store.database import Store
from reqcore.usecases import bids
from tests.bot.contracts import CONTRACT, cost, desk_of, stored_bid
from tests.bot.fake.limits import nodes
from tests.bot.fake.people import SIBLING, Person, buttons, seen
from tests.bot.fake.server import Gate, QuietHandler, start_server
from tests.bot.fake.workspace import APP_TOKEN, BOT_TOKEN
from tests.bot.rig import Bot

SHARED = "shared with another organisation"


def everything_shown(channel):
    return "\n".join(seen(message) for message in channel.messages + channel.whispers)


@pytest.mark.parametrize("team", ["T0HOME", "T0OTHER"])
def test_nothing_reaches_a_bid_from_another_channel_or_workspace(bot, slack, ana, now, team):
    before = now()
    card, form = ana.command("review"), ana.command("set")
    menus = [ana.command(text) for text in ("", "delete", "export xlsx", "list", "search daily")]
    # Another workspace is tried with the very same ids, so Ana must be known by now.
    elsewhere = slack.new_channel() if team == "T0HOME" else replace(ana.channel, team=team)
    stranger = Person(slack, elsewhere, home=team)

    commands = ("P90", "export", "review", "lock", "delete", "history", "summary", "reprice")
    replies = [stranger.command(f"{text} {before.bid.id}") for text in commands]
    replies.append(stranger.command(f"set months 3 bid={before.bid.id}"))
    for message in (card, *menus):
        labels = dict.fromkeys(label for label, it in buttons(message) if "bid" in it["value"])
        replies += [stranger.click(message | {"ts": "copy"}, label) for label in labels]
    if team == "T0OTHER":
        replies.append(stranger.submit(form, months="3"))

    assert len(replies) > 20
    assert all("No bid here is called" in seen(reply) for reply in replies)
    bot.settle()
    assert now() == before


def test_a_form_acts_only_in_the_channel_that_it_was_opened_in(
    ana, bot_store, slack, now, tmp_path
):
    stranger = Person(slack, slack.new_channel(), "U0STRANGER")
    own, _ = stored_bid(bot_store, stranger, tmp_path)
    form = stranger.command("set")
    form = form | {"private_metadata": form["private_metadata"].replace(own.id, now().bid.id)}
    assert "No bid here is called" in seen(stranger.submit(form, months="3"))
    assert now().bid.revision == 1


def test_a_spreadsheet_is_read_only_for_its_own_channel(slack, ana):
    question = ana.wait_for(ana.upload({"ours.csv": b"Report,Minutes\nDiary,5\n"}), "What is")
    stranger = Person(slack, slack.new_channel(), "U0STRANGER")
    reply = stranger.click(question | {"thread_ts": None}, "Recorded minutes")
    assert "not posted in this channel" in seen(reply)


def test_a_shared_channel_gets_no_answer_to_an_upload(bot, slack, ana, desk):
    ana.channel.shared = True
    client = Person(slack, ana.channel, "U0CLIENT", home="T0CLIENT")
    uploads = [person.upload({"harbour.txt": CONTRACT}) for person in (ana, client)]
    bot.settle()
    [whisper] = ana.channel.whispers
    assert whisper["user"] == ana.user
    assert SHARED in seen(whisper)
    assert [ana.thread(upload) for upload in uploads] == [[], []]
    assert bids.listing(desk) == []


def test_commands_buttons_and_forms_stop_when_a_channel_becomes_shared(bot, ana, thread, now):
    summary, form = ana.command(""), ana.command("set")
    ana.channel.whispers.clear()
    ana.share_channel(announce=False)  # as when the bot was down at the time

    replies = [ana.command(text) for text in ("", "P90", "list", "export", "review", "set")]
    replies += [ana.click(summary, label) for label, _ in buttons(summary)]
    replies.append(ana.submit(form, months="3"))
    assert all(SHARED in seen(reply) and "USD" not in seen(reply) for reply in replies)
    assert (ana.thread(thread), now().bid.revision) == ([], 1)


@pytest.mark.parametrize("announce", [True, False])
def test_figures_are_withdrawn_when_a_channel_becomes_shared(bot, ana, desk, announce):
    upload = ana.upload({"harbour.txt": CONTRACT})
    bot.settle()
    ana.command("lock")
    bot.settle()
    ana.channel.whispers.clear()
    assert "USD" in everything_shown(ana.channel)

    ana.share_channel(announce=announce)
    if not announce:
        ana.say("Welcome!")
    bot.settle()
    assert "USD" not in everything_shown(ana.channel)
    assert ana.files(upload) == []
    assert len(bids.listing(desk)) == 1


def test_a_channel_that_becomes_shared_during_the_reading_gets_no_figures(bot, slack, ana):
    upload = ana.upload({"harbour.txt": CONTRACT}, deliver=False)
    gate = slack.hold(upload)
    ana.deliver(upload["event"])
    slack.wait(lambda: gate.reached)
    ana.share_channel(announce=False)
    gate.set()
    bot.settle()
    [message] = ana.thread(upload)
    assert SHARED in seen(message)
    assert "USD" not in json.dumps(message)


def test_an_administrator_can_allow_one_shared_channel(own_slack, tmp_path):
    allowed, other = (own_slack.new_channel(shared=True) for _ in range(2))
    ana, client = Person(own_slack, allowed), Person(own_slack, allowed, "U0CLIENT", "T0CLIENT")
    with Bot(own_slack, tmp_path, REQCOST_SHARED_CHANNELS=allowed.id) as bot:
        upload = ana.upload({"harbour.txt": CONTRACT})  # it comes as a stub, without name or URL
        bot.settle()
        summary = ana.thread(upload)[0]
        with Store(bot.path) as store:
            assert cost(bids.show(desk_of(store, ana)), 90) in seen(summary)
        assert "Only members of the workspace" in seen(client.click(summary, "Review"))
        colleague = Person(own_slack, allowed, "U0SIBLING", SIBLING)
        assert "Confirm" in dict(buttons(colleague.click(summary, "Review")))
        assert SHARED in seen(Person(own_slack, other).command("list"))


@pytest.mark.parametrize("announce", [True, False])
def test_a_private_channel_is_followed_to_the_id_that_sharing_gives_it(
    own_slack, tmp_path, announce
):
    """Unannounced, as when the bot is down, it is found at the next start."""
    Person(own_slack, own_slack.new_channel(private=True))
    ana = Person(own_slack, own_slack.new_channel("G", private=True))
    with Bot(own_slack, tmp_path) as bot, Store(bot.path) as store:
        upload = ana.upload({"harbour.txt": CONTRACT})
        bot.settle()
        assert "USD" in everything_shown(ana.channel)
        ana.share_channel(announce=announce)
        if not announce:
            bot.stop()
            bot.start()
        ana.wait_for(upload, SHARED)
        bot.settle()
        assert ana.channel.id.startswith("C")
        assert ("USD" in everything_shown(ana.channel), ana.files(upload)) == (False, [])
        assert bids.in_thread(desk_of(store, ana), upload["ts"])


def test_a_guest_sees_nothing_until_a_full_member_has_said_so_once(bot, slack, ana, desk):
    guest = Person(slack, ana.channel, "U0GUEST", guest=True)
    theirs = guest.upload({"quote.txt": CONTRACT})
    upload = ana.upload({"harbour.txt": CONTRACT})
    bot.settle()
    [question] = ana.channel.whispers
    assert (question["user"], "<@U0GUEST> is a guest" in seen(question)) == (ana.user, True)
    assert ana.thread(upload) == ana.thread(theirs) == []
    assert "no bids yet" in seen(ana.command("list"))  # the held upload is in nobody's way
    for reply in (guest.command("P90"), guest.click(question | {"ts": "copy"}, "Let them see")):
        assert "A guest cannot" in seen(reply)

    ana.click(question, "Let them see")
    summary = ana.wait_for(upload, "P90")
    ana.command("export xlsx")
    bot.settle()
    assert (len(ana.files(upload)), len(bids.listing(desk))) == (3, 1)
    assert "A guest cannot" in seen(guest.click(summary, "Review"))

    ana.click(ana.command("guests"), "Let them see and edit")
    assert "USD" in seen(guest.command("P90"))
    for text in ("delete", "actuals forget", "learn forget", "guests"):
        assert "A guest cannot" in seen(guest.command(text))
    assert "A guest cannot" in seen(guest.click(ana.command("delete") | {"ts": "copy"}, "Delete"))


def test_figures_are_hidden_while_a_new_guest_is_there_and_return_when_they_leave(bot, slack, ana):
    upload = ana.upload({"harbour.txt": CONTRACT})
    bot.settle()
    guest = Person(slack, ana.channel, "U0GUEST", guest=True)
    ana.invite(guest.user)
    bot.settle()
    assert "<@U0GUEST> is a guest" in seen(ana.channel.whispers[0])
    ana.command("set months 9")
    ana.command("lock")
    bot.settle()
    assert not any("USD" in seen(it) or it.get("files") for it in ana.thread(upload))

    guest.leave()
    ana.wait_for(upload, "locked this bid")
    bot.settle()
    assert "9 months" in seen(ana.thread(upload)[0])


def test_an_upgrade_deletes_nothing_that_a_guest_could_already_see(bot, slack, ana, bot_store):
    upload = ana.upload({"harbour.txt": CONTRACT})
    bot.settle()
    with bot_store.writing() as db:
        db.execute("DELETE FROM marks WHERE channel = ?", [ana.channel.id])
    Person(slack, ana.channel, "U0GUEST", guest=True)
    for _ in range(2):
        assert "is a guest" in seen(ana.command("export xlsx"))
    assert len(ana.files(upload)) == 2
    ana.invite(Person(slack, ana.channel, "U0NEWGUEST", guest=True).user)
    bot.settle()
    assert ana.files(upload) == []


class _Recorder(QuietHandler):
    def do_GET(self):  # noqa: N802
        self.server.requests.append(self.headers)
        self.reply(200, {}, CONTRACT)


def test_the_token_goes_to_slacks_file_host_alone(bot, slack, ana):
    other = start_server(_Recorder, requests=[])
    direct = ana.upload({"a.txt": CONTRACT}, details={"url_private_download": f"{other.url}/a"})
    uploads = [direct]
    for target in (f"{other.url}/b", f"{slack.url}/files-pri/sign-in", None):
        uploads.append(ana.upload({"b.txt": CONTRACT}, deliver=False))
        [file] = uploads[-1]["files"]
        slack.redirects[file["id"]] = target or file["url_private_download"]  # the last is a loop
        ana.deliver(uploads[-1]["event"])

    for upload in uploads:
        ana.wait_for(upload, "Slack would not let me download it")
    other.shutdown()
    other.server_close()
    assert other.requests == []


def test_tokens_and_contract_text_stay_out_of_the_log(bot, slack, ana, now):
    slack.fail("chat.postMessage", 500)
    ana.wait_for(ana.upload({"walrus.pdf": b"%PDF-1.4 walrus"}), "walrus.pdf: ")
    ana.command("search herons")
    ana.command("set walrus 4")
    ana.submit(ana.click(ana.command("review"), "Edit"), name="Walrus count")
    bot.settle()
    log = bot.logged().lower()
    assert "(edit_submitted) done" in log
    for secret in (BOT_TOKEN, APP_TOKEN, "walrus", "heron", "harbour", "contractor", "usd"):
        assert secret not in log


def test_contract_text_and_file_names_cannot_mention_link_or_format(bot, ana):
    trap = "<!channel> <@U0BOSS> @here <https://example.com|click> *bold* _slant_ `code` :fire:"
    text = f"1.1 The Contractor shall submit a daily report to the Engineer, marked {trap} on top."
    upload = ana.upload({f"{trap}.txt": text.encode()})
    bot.settle()
    for command in ("review", "search daily", "list", "history", "rows", "whatif", trap):
        ana.command(command)

    posted = ana.thread(upload) + ana.channel.whispers
    [comment] = [message["text"] for message in posted if message.get("files")]
    assert not any(live in comment for live in ("example.com", "://"))
    assert sum("&lt;!channel&gt;" in json.dumps(message) for message in posted) >= 6
    for message in posted:
        marked_up = [node["text"] for node in nodes(message) if node.get("type") == "mrkdwn"]
        for live in ("<!", "<@U0BOSS", "<http", "*bold*", " _slant_", "`code`", ":fire:"):
            assert live not in "\n".join([message["text"], *marked_up])


def test_an_export_that_is_overtaken_by_deletion_is_taken_back(bot, slack, ana, ben, thread, now):
    bid, asked = now().bid.id, ben.command("delete")
    gate = slack.gates["files.completeUploadExternal"] = Gate()
    ana.start_command("export xlsx")
    slack.wait(lambda: gate.reached)
    ben.click(asked, "Delete")
    del slack.gates["files.completeUploadExternal"]
    gate.set()
    bot.settle()
    assert ana.thread(thread) == []
    assert not any(file.complete for file in slack.files.values() if bid in file.name)
