"""What the bot has posted follows its bid, whoever changes that and whatever Slack refuses."""

import pytest

from reqcore.store import posts
from reqcore.usecases import assumptions, bids
from tests.bot.contracts import CONTRACT, VOLUME_TWO, cost
from tests.bot.fake.people import Person, seen
from tests.bot.rig import Bot, eventually


@pytest.fixture
def upload(bot, ana):
    posted = ana.upload({"harbour.txt": CONTRACT})
    bot.settle()
    return posted


def test_a_change_or_a_deletion_outside_slack_reaches_the_thread(bot, ana, desk, upload):
    ana.wait_for(upload, cost(assumptions.assume(desk, "", "months 40").analysis, 90))
    bids.delete(desk, "")
    eventually(lambda: [seen(it) for it in ana.thread(upload)] == ["This bid has been deleted."])
    bot.settle()
    assert posts.listed(desk.store, desk.channel) == []


def test_an_undone_move_puts_the_summary_back(bot, ana, desk, upload):
    second = ana.upload({"volume-2.txt": VOLUME_TWO})
    bot.settle()
    summary, moved = ana.thread(second)[0], bids.show(desk, "volume")
    ana.start_click(summary, "Yes, add them to it")
    ana.wait_for(second, "now part of")
    bot.settle()
    ana.command("undo")
    bot.settle()
    assert cost(moved, 90) in seen(summary)


def test_a_message_that_cannot_be_edited_is_posted_afresh_or_deleted(bot, slack, ana, desk, upload):
    old = cost(bids.show(desk), 90)
    slack.refusals["chat.update"] = "edit_window_closed"
    ana.command("set months 40")
    bot.settle()
    shown = "\n".join(map(seen, ana.thread(upload)))
    assert cost(bids.show(desk), 90) in shown
    assert old not in shown

    assert "remain" not in seen(ana.click(ana.command("delete"), "Delete"))
    assert ana.thread(upload) == []


def test_what_slack_will_not_remove_is_named_logged_and_tried_again(own_slack, tmp_path):
    ana = Person(own_slack, own_slack.new_channel())
    with Bot(own_slack, tmp_path) as bot:
        upload = ana.upload({"harbour.txt": CONTRACT})
        bot.settle()
        own_slack.refusals |= {
            "chat.update": "edit_window_closed",
            "chat.delete": "compliance_exports_prevent_deletion",
            "files.delete": "cant_delete_file",
        }
        reply = seen(ana.click(ana.command("delete"), "Delete"))
        assert "2 messages and 2 files remain" in reply
        assert "Slack would not remove 4 posts" in bot.logged()
        bot.settle()
        bot.stop()

        own_slack.refusals.clear()
        bot.start()
        eventually(
            lambda: [seen(it) for it in ana.thread(upload)] == ["This bid has been deleted."]
        )
        assert [file.name for file in own_slack.files.values()] == ["harbour.txt"]
