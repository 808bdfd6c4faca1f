import os
import random
import signal
import time

import pytest

from bot.runtime.liveness import is_healthy
from bot.runtime.workers import LANES, LIGHT_BYTES
from reqcore.store.database import Store
from reqcore.usecases import bids
from tests.bot.contracts import ADDENDUM, CONTRACT, VOLUME_TWO, cost, desk_of, stored_bid
from tests.bot.fake.people import Person, seen
from tests.bot.fake.server import Fault, Gate
from tests.bot.fake.workspace import BOT_USER
from tests.bot.rig import Bot, eventually

KILLS = 50


def assert_answered_once(person, desk, upload):
    analysis = bids.show(desk, bids.in_thread(desk, upload["ts"]).id)
    summary, _ = person.thread(upload)
    assert cost(analysis, 90) in seen(summary)
    assert [name.rpartition(".")[2] for name, _ in person.files(upload)] == ["png", "docx"]
    assert analysis.bid.revision == 1


def test_an_upload_is_acknowledged_only_once_it_is_stored(bot, ana, bot_store):
    upload = ana.upload({"broken.pdf": b"%PDF-1.7"}, deliver=False)
    gate = bot.slack.hold(upload)
    with bot_store.writing():  # while this holds the lock, the bot cannot store anything
        envelope = ana.deliver(upload["event"])
        time.sleep(0.3)
        assert envelope.ack_seconds is None
    ana.acknowledged(envelope)
    assert bot.pending()
    gate.set()


@pytest.mark.parametrize("text", ["list", "set"])
def test_a_command_is_acknowledged_only_once_it_is_stored(ana, bot_store, text):
    def ask():
        with bot_store.writing():
            envelope = ana.start_command(text)
            time.sleep(0.3)
            assert envelope.ack_seconds is None
        return envelope

    assert "no bid" in seen(ana.reply_to(ask))


def test_a_kill_straight_after_the_ack_loses_no_request_from_any_surface(own_slack, tmp_path):
    slack, bot = own_slack, Bot(own_slack, tmp_path)
    ana, direct = Person(slack, slack.new_channel()), Person(slack, slack.new_channel("D"))
    newcomer = Person(slack, slack.new_channel())
    with bot, Store(bot.path) as store:
        bid, _ = stored_bid(store, ana, tmp_path)
        card = ana.command("review")
        message = newcomer.upload({"volume-2.txt": VOLUME_TWO}, deliver=False)
        for lane in LANES:  # only the listener goes on
            os.kill(bot.pid_of(lane.name), signal.SIGSTOP)
        slack.gates["views.open"] = gate = Gate()
        slack.faults.append(Fault("views.open", 503))
        ana.acknowledged(ana.start_command("set months 7"))
        ana.acknowledged(ana.start_click(card, "Confirm"))
        ana.acknowledged(ana.start_command("set"))
        ana.announce("app_home_opened", user=ana.user, channel=direct.channel.id, tab="home")
        newcomer.invite()
        newcomer.acknowledged(newcomer.start_shortcut(message, "Price this"))
        direct.say("help")
        for name in ("listener", *(lane.name for lane in LANES)):
            os.kill(bot.pid_of(name), signal.SIGKILL)
        bot.stop(signal.SIGKILL)
        gate.set()

        bot.start().settle()
        after = bids.show(desk_of(store, ana), bid.id)
        assert (after.bid.revision, after.assumptions.months.likely) == (3, 7)
        assert any("That needs a form" in seen(it) for it in ana.channel.whispers)
        assert bid.name in seen(slack.homes[ana.user])
        assert sum("Post a contract here" in seen(it) for it in newcomer.channel.messages) == 1
        assert_answered_once(newcomer, desk_of(store, newcomer), message)
        assert [it["user"] for it in direct.channel.messages] == [direct.user, BOT_USER]


def test_a_cut_socket_is_replaced_and_health_tells_while_it_cannot_be(own_slack, tmp_path):
    slack, ana = own_slack, Person(own_slack, own_slack.new_channel())
    with Bot(slack, tmp_path) as bot:
        eventually(lambda: is_healthy(bot.path))
        gate = slack.gates["apps.connections.open"] = Gate()
        slack.sockets.cut()
        upload = ana.upload({"harbour.txt": CONTRACT}, deliver=False)
        slack.wait(lambda: gate.reached)
        eventually(lambda: not is_healthy(bot.path))
        gate.set()
        ana.wait_for(upload, "P90")
        assert is_healthy(bot.path)


def test_files_posted_while_the_bot_is_down_are_read_once_it_is_back(own_slack, tmp_path):
    slack, bot = own_slack, Bot(own_slack, tmp_path)
    ana, direct = Person(slack, slack.new_channel()), Person(slack, slack.new_channel("D"))
    unseen = Person(slack, slack.new_channel(private=True))
    ancient = ana.say(
        "", deliver=False, ts="1600000000.000001", files=ana.stored({"old.txt": CONTRACT})
    )
    with bot, Store(bot.path) as store:
        _, thread = stored_bid(store, ana, tmp_path)
        answered = ana.upload({"volume-2.txt": VOLUME_TWO})
        direct.open_home(direct.channel, tab="messages")
        bot.settle()
        bot.stop()
        ana.upload({"addendum-1.txt": ADDENDUM}, thread, deliver=False)
        missed = {it: it.upload({"lot.txt": CONTRACT}, deliver=False) for it in (direct, unseen)}
        for _ in range(20):
            unseen.say("Is it down?", deliver=False)

        bot.start()
        ana.wait_for(thread, "addendum-1.txt")
        unseen.acknowledged(unseen.deliver(missed[unseen]["event"], 3))  # Slack's own retry
        bot.settle()
        for person, upload in {**missed, ana: answered}.items():
            assert_answered_once(person, desk_of(store, person), upload)
        assert (len(bids.show(desk_of(store, ana), "harbour").documents), ana.thread(ancient)) == (
            2,
            [],
        )


@pytest.mark.parametrize(
    "code", ["team_added_to_org", "org_login_required", "external_channel_migrating"]
)
def test_a_job_outlasts_a_migration(slack, ana, code):
    slack.fail("conversations.info", code, times=2)
    assert "no bids yet" in seen(ana.command("list"))


def test_retries_and_duplicates_double_nothing(bot, ana, desk):
    upload = ana.upload({"harbour.txt": CONTRACT}, deliver=False)
    event = upload["event"]
    # A retry may be the first copy to arrive, and a duplicate may have another event_id.
    copies = [ana.deliver(event, 2), ana.deliver(event), ana.deliver(event | {"event_id": "Ev2"})]
    for envelope in copies:
        ana.acknowledged(envelope)
    bot.settle()
    ana.acknowledged(ana.deliver(event, 3))
    bot.settle()
    assert len(bids.listing(desk)) == 1
    assert_answered_once(ana, desk, upload)


ROUTES = (
    "conversations.info",
    "conversations.members",
    "chat.postMessage",
    "download",
    "chat.update",
    "files.getUploadURLExternal",
    "upload",
    "files.completeUploadExternal",
)


@pytest.mark.parametrize(("status", "after"), [(429, False), (503, False), (500, True)])
def test_a_failure_of_every_call_loses_and_doubles_nothing(bot, slack, ana, desk, status, after):
    parent = ana.say("The tender is coming.")
    for _ in range(20):  # so that a lost post has to be looked for beyond the first page
        ana.say("Any news?", parent, deliver=False)
    for route in ROUTES:
        slack.fail(route, status, after=after)
    ana.upload({"harbour.txt": CONTRACT}, parent)
    bot.settle()
    assert slack.faults == []
    assert len(bids.listing(desk)) == 1
    assert_answered_once(ana, desk, parent)


def test_a_correction_whose_reply_fails_is_made_once(slack, ana, now):
    card = ana.command("review")
    slack.fail("response", 502)
    assert "Rejected" in seen(ana.click(card, "Reject"))
    assert (slack.faults, now().bid.revision) == ([], 2)


def test_a_form_that_cannot_open_is_offered_again(slack, ana, now):
    slack.fail("views.open", 503)
    ana.submit(ana.click(ana.command("set"), "Duration and rates"), months="8")
    assert now().assumptions.months.likely == 8


def test_reconnects_lose_nothing(bot, slack, ana, desk):
    sockets = slack.sockets
    upload = ana.upload({"harbour.txt": CONTRACT}, deliver=False)
    for reason in ("warning", "refresh_requested", "too_many_websockets"):
        connections = sockets.connections
        sockets.ask_to_reconnect(reason)
        envelope = ana.deliver(upload["event"])  # it goes to the socket that is being dropped
        slack.wait(lambda: sockets.connections > connections)  # noqa: B023
        ana.acknowledged(envelope)
    bot.settle()
    assert_answered_once(ana, desk, upload)
    assert "harbour" in seen(ana.command("list"))


def test_a_short_contract_does_not_wait_for_large_files(bot, slack, ana):
    large = [
        ana.upload({"scan.pdf": b"%PDF"}, details={"size": LIGHT_BYTES + 1}, deliver=False)
        for _ in range(2)
    ]
    gates = [slack.hold(upload) for upload in large]
    for upload in large:
        ana.acknowledged(ana.deliver(upload["event"]))
    slack.wait(lambda: any(gate.reached for gate in gates))

    ana.wait_for(ana.upload({"harbour.txt": CONTRACT}), "P90")
    assert all("Starting on scan.pdf" in seen(ana.wait_for(upload, "scan")) for upload in large)
    for gate in gates:
        gate.set()


def test_every_surface_answers_a_crowd_while_the_readers_are_busy(bot, slack, ana, now):
    busy = [ana.upload({"scan.pdf": b"%PDF"}, deliver=False) for _ in range(2)]
    gates = [slack.hold(upload) for upload in busy]
    for upload in busy:
        ana.deliver(upload["event"])
    slack.wait(lambda: all(gate.reached for gate in gates))

    team = [Person(slack, ana.channel, f"U0TEAM{number}") for number in range(20)]
    directs = [Person(slack, slack.new_channel("D"), person.user) for person in team]
    chatter = ana.say("Lunch?")
    for person, direct in zip(team, directs, strict=True):  # the fake fails any late ack
        person.start_command("P90")
        person.start_shortcut(chatter, "Price this")
        direct.deliver(direct.say("list", deliver=False)["event"])
        person.announce("app_home_opened", user=person.user, channel=direct.channel.id, tab="home")
    slack.wait(lambda: len(ana.channel.whispers) == 2 * len(team))
    slack.wait(lambda: all(len(direct.channel.messages) == 2 for direct in directs))
    slack.wait(lambda: all(person.user in slack.homes for person in team))
    assert all(cost(now(), 90) in seen(slack.homes[person.user]) for person in team)
    for gate in gates:
        gate.set()


def test_sigkill_at_random_moments_leaves_one_answer_and_one_bid_for_each(own_slack, tmp_path):
    slack, chance = own_slack, random.Random(6)
    ana, bot, uploads, interrupted = Person(slack, slack.new_channel()), Bot(slack, tmp_path), [], 0
    for kill in range(KILLS):
        bot.start()
        if not bot.pending() or kill % (KILLS // 4) == 0:
            text = CONTRACT + f"\n2.3 This is lot {len(uploads)}.".encode()
            uploads.append(ana.upload({f"lot-{len(uploads)}.txt": text}, deliver=False))
            ana.deliver(uploads[-1]["event"])
        # Moments are counted in calls to Slack, so they spread over a job on any machine.
        calls = slack.calls.total() + chance.randrange(9)
        eventually(lambda: slack.calls.total() >= calls or len(ana.files(uploads[-1])) == 2)  # noqa: B023
        time.sleep(chance.uniform(0, 0.05))
        assert bot.stop(signal.SIGKILL) == -signal.SIGKILL
        interrupted += bool(bot.pending())

    with bot, Store(bot.path) as store:
        slack.wait(lambda: not slack.sockets.unacknowledged)
        bot.settle()
        desk = desk_of(store, ana)
        assert len(bids.listing(desk)) == len(uploads) > 3
        for upload in uploads:
            assert_answered_once(ana, desk, upload)
    assert interrupted > KILLS / 2


def test_a_job_that_keeps_killing_its_worker_is_given_up(own_slack, tmp_path):
    ana = Person(own_slack, own_slack.new_channel())
    upload = ana.upload({"scan.pdf": b"%PDF"}, details={"size": LIGHT_BYTES + 1}, deliver=False)
    gate = own_slack.hold(upload)
    with Bot(own_slack, tmp_path) as bot:
        ana.deliver(upload["event"])
        for attempt in (1, 2, 3):
            own_slack.wait(lambda: gate.reached == attempt)  # noqa: B023
            os.kill(bot.pid_of("reading"), signal.SIGKILL)
        ana.wait_for(upload, "I was stopped 3 times")
        assert "no bids yet" in seen(ana.command("list"))
    gate.set()
