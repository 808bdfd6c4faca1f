"""App Home, the direct message, the shortcuts and the greeting."""

import pytest

from reqcore.usecases import bids
from tests.bot.contracts import ADDENDUM, CONTRACT, cost, desk_of, stored_bid
from tests.bot.fake.people import Person, seen
from tests.bot.fake.workspace import BOT_USER


@pytest.fixture
def direct(slack, ana):
    """Ana, in her direct message with the bot."""
    return Person(slack, slack.new_channel("D"), ana.user)


def bots_messages(channel):
    return [seen(message) for message in channel.messages if message["user"] == BOT_USER]


def test_home_lists_the_live_bids_of_a_persons_own_channels(bot, slack, bot_store, tmp_path):
    def bid_in(name, user="U0CLEO", **details):
        person = Person(slack, slack.new_channel(**details), user)
        bid, _ = stored_bid(bot_store, person, tmp_path)
        bids.rename(desk_of(bot_store, person), bid.id, name)
        return person

    cleo, direct = bid_in("Harbour", private=True), bid_in("Trial", prefix="D")
    bids.lock(desk_of(bot_store, bid_in("Submitted")), "")
    bid_in("Connected", shared=True)
    bid_in("Public", "U0OTHER")
    bid_in("Private", "U0OTHER", private=True)
    bid_in("Theirs", "U0OTHER", prefix="D")
    bid_in("Elsewhere", team="T0OTHER")

    home, analysis = seen(cleo.open_home(direct.channel)), bids.show(desk_of(bot_store, cleo))
    assert {line for line in home.splitlines() if line.startswith("*")} == {"*Harbour*", "*Trial*"}
    assert f"P50 {cost(analysis, 50)}, P90 {cost(analysis, 90)} · 0% reviewed" in home
    assert f"/archives/{cleo.channel.id}/p{analysis.bid.thread.replace('.', '')}|" in home

    cleo.leave()
    bot.settle()
    assert "Harbour" not in seen(slack.homes[cleo.user])


def test_a_guests_home_shows_a_channel_only_once_they_are_allowed(slack, ana, now):
    guest, direct = Person(slack, ana.channel, "U0VISITOR", guest=True), slack.new_channel("D")
    assert "None of your channels" in seen(guest.open_home(direct))
    ana.click(ana.command("guests"), "Let them see")
    assert cost(now(), 90) in seen(guest.open_home(direct))


def test_a_direct_message_is_a_private_place_to_try_a_contract(bot, slack, ana, direct, bot_store):
    upload = direct.upload({"harbour.txt": CONTRACT})
    bot.settle()
    analysis = bids.show(desk_of(bot_store, direct))
    assert cost(analysis, 90) in seen(direct.thread(upload)[0])
    assert len(direct.files(upload)) == 2

    direct.say("P80")
    bot.settle()
    answer = direct.channel.messages[-1]
    assert (cost(analysis, 80) in seen(answer), answer["thread_ts"]) == (True, None)

    ben = Person(slack, slack.new_channel("D"), "U0BEN")
    for person in (ana, ben):
        assert "No bid here" in seen(person.command(f"P90 {analysis.bid.id}"))


def test_price_this_reads_a_message_that_the_bot_never_heard(bot, ana, ben, desk):
    message = ana.upload({"harbour.txt": CONTRACT}, deliver=False)
    ben.start_shortcut(message, "Price this")
    ana.wait_for(message, "P90")
    bot.settle()
    assert [it.author for it in bids.history(desk, "")] == [ben.user]
    assert cost(bids.show(desk), 90) in seen(ben.shortcut(message, "Price this"))
    assert len(bids.listing(desk)) == 1
    assert "has no file" in seen(ben.shortcut(ana.say("Lunch?"), "Price this"))


def test_add_to_bid_asks_which_and_adds_the_files_to_it(bot, ana, desk, now, bot_store, tmp_path):
    stored_bid(bot_store, ana, tmp_path)
    message = ana.upload({"addendum-1.txt": ADDENDUM}, deliver=False)
    ana.start_submit(ana.shortcut(message, "Add to bid"), into=now().bid.id)
    ana.wait_for(message, "Added addendum-1.txt")
    bot.settle()
    assert [bid.revision for bid, _ in bids.listing(desk)] == [1, 2]


def test_a_shortcut_reaches_no_bid_of_another_channel(bot, slack, now, bot_store, tmp_path):
    stranger = Person(slack, slack.new_channel(), "U0STRANGER")
    own, _ = stored_bid(bot_store, stranger, tmp_path)
    message = stranger.upload({"addendum-1.txt": ADDENDUM}, deliver=False)
    form = stranger.shortcut(message, "Add to bid")
    [option] = form["blocks"][0]["element"]["options"]
    assert option["value"] == own.id
    option["value"] = now().bid.id
    assert "No bid here is called" in seen(stranger.submit(form, into=now().bid.id))

    stranger.share_channel(announce=False)
    for name in ("Price this", "Add to bid"):
        assert "shared with another organisation" in seen(stranger.shortcut(message, name))
    assert now().bid.revision == 1


def test_a_channel_is_greeted_once_in_three_lines_and_a_shared_one_never(bot, slack, ana, direct):
    outside = Person(slack, slack.new_channel(shared=True))
    slack.fail("chat.postMessage", 500, after=True)
    for _ in range(2):
        ana.invite()
        outside.invite()
        direct.open_home(direct.channel, tab="messages")
    bot.settle()
    [greeting] = bots_messages(ana.channel)
    assert len(greeting.splitlines()) == 3
    assert (bots_messages(direct.channel), bots_messages(outside.channel)) == ([greeting], [])
