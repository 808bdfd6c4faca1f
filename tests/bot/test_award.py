import signal
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.requests import Queue, new_bells
from reqcore.model.award import Owner
from reqcore.store.database import Store
from reqcore.usecases import award, bids, done, registers, reminders
from tests.bot.contracts import desk_of
from tests.bot.fake.people import Person, buttons, has_button, seen
from tests.bot.fake.server import Fault, Gate
from tests.bot.rig import Bot, eventually
from tests.tracking.builders import REGISTER
from tests.usecases.builders import file

START = str(date.today() - timedelta(days=14))


def tendered(desk, person, register=REGISTER):
    parent = person.say("The tender", deliver=False)
    source = file(desk, "quay.csv", register)
    registers.start_from_register(desk, source, parent["ts"], settings_text="months 12")
    return parent


def ask_for_it_long_ago(desk):
    reminders.set_reminder(desk, "monday 8:00 UTC", datetime.now(UTC) - timedelta(weeks=3))


def weekly_messages(person):
    return [it for it in person.channel.messages if has_button(it, "All that is due")]


def weekly(bot, desk, person):
    ask_for_it_long_ago(desk)
    Queue(desk.store, new_bells()).put_reminders(datetime.now(UTC))
    bot.settle()
    [posted] = weekly_messages(person)
    return posted


@pytest.fixture
def won(desk, ana):
    parent = tendered(desk, ana)
    award.award(desk, "", {"start": START})
    return parent


def test_a_bid_is_awarded_in_a_form_and_only_then_shows_the_rest(ana, desk, slack):
    parent = tendered(desk, ana)
    slack.users[ana.user]["tz"] = "Asia/Kolkata"
    assert "not awarded" in seen(ana.command("what is due this week?"))
    assert "P90" in seen(ana.command("budget"))
    form = ana.command("award")
    assert "could be" in ana.submit(form, start="01/03/2027")["errors"]["start"]
    reply = ana.submit(form, start="1 March 2027", week="Sun-Thu")
    assert "Sun, Mon, Tue, Wed, Thu" in seen(reply)
    assert "Monday at 08:00, Asia/Kolkata" in seen(ana.click(reply, "Post it weekly"))
    assert "`done R3 45`" in seen(ana.click(ana.command("help"), "All commands"))
    assert "Incident report" in seen(ana.click(ana.command("calendar"), "No date"))
    assert "on budget" in seen(ana.command("budget"))
    ana.command("export calendar")
    assert [it.split("-")[-1] for it, _ in ana.files(parent)] == ["calendar.ics", "calendar.xlsx"]
    ana.command("undo")
    assert not bids.show(desk).award
    ana.command("award tomorrow")
    assert bids.show(desk).award.dates.start == reminders.today(desk) + timedelta(days=1)
    ana.command("award withdraw")
    assert not bids.show(desk).award


def test_rows_are_assigned_to_members_and_one_who_leaves_is_not_mentioned(bot, ana, ben, desk, won):
    ana.slack.users[ben.user]["real_name"] = "Ben Okoro"
    ana.command(f"assign R1, R2 to <@{ben.user}|ben>")
    ana.wait_for(won, f"<@{ben.user}>")
    ana.submit(ana.click(ana.command("assign R4 @ana"), "Assign R4"), owner=ana.user)
    his = Owner("Ben Okoro", ben.user)
    assert dict(bids.show(desk).award.owners) == {
        "R1": his,
        "R2": his,
        "R4": Owner(*[ana.user] * 2),
    }
    assert f"<@{ben.user}>" in seen(ana.command("due"))
    ben.leave()
    posted = seen(weekly(bot, desk, ana))
    assert "Ben Okoro (not in this channel" in posted
    assert ben.user not in posted
    assert "Add them to this channel" in seen(ana.command(f"assign R1 <@{ben.user}>"))


def test_done_takes_the_minutes_once_and_the_message_follows(bot, ana, ben, desk, won):
    posted = weekly(bot, desk, ana)
    before = seen(posted)
    diary = [it["value"] for text, it in buttons(posted) if text == "Done"]
    nth = next(at for at, it in enumerate(diary) if '"R2"' in it)
    hers, his = (it.click(posted, "Done", nth) for it in (ana, ben))
    assert "time" in ana.submit(hers, time="ages")["errors"]
    reply = ana.submit(hers, time="4500")
    assert "If this is a slip" in seen(reply)
    assert f"Marked by <@{ana.user}>" in seen(ben.submit(his, time="30"))
    reply = ana.submit(ana.click(reply, "Correct the time"), time="45")
    assert [it.minutes for it in done.load_job(desk).done] == [45]
    eventually(lambda: seen(posted) != before)
    ana.click(reply, "Not done")
    eventually(lambda: seen(posted) == before)
    ana.command(f"done site diary 1.5 h through {date.today()}")
    ana.command("done R2 20 instead")
    records = done.load_job(desk).done
    assert ({it.minutes for it in records}, len(records) >= 9) == ({20}, True)
    ana.click(ana.command("delete"), "Delete")
    assert seen(posted) == "This bid has been deleted."


def test_a_long_list_fits_one_message_and_counts_the_rest(bot, ana, desk):
    rows = "".join(f"{'Журнал <!channel> ' * 4}{n},other-report,daily\n" for n in range(40))
    tendered(desk, ana, f"name,type,frequency\n{rows}")
    award.award(desk, "", {"start": START})
    posted = weekly(bot, desk, ana)
    shown = [text for text, _ in buttons(posted)].count("Done")
    assert shown > 5
    assert f"and {40 - shown} more rows" in seen(posted)
    assert "(1 to 10 of 40)" in seen(ana.click(posted, "All that is due"))


def test_nothing_is_posted_where_another_organisation_would_read_it(bot, ana, desk, won):
    ana.share_channel(announce=False)
    ask_for_it_long_ago(desk)
    Queue(desk.store, new_bells()).put_reminders(datetime.now(UTC))
    bot.settle()
    assert weekly_messages(ana) == []


def test_the_weekly_message_comes_once_across_downtime_a_lost_answer_and_kills(own_slack, tmp_path):
    slack, bot = own_slack, Bot(own_slack, tmp_path)
    ana = Person(slack, slack.new_channel())
    with Store(bot.path) as store:
        desk = desk_of(store, ana)
        tendered(desk, ana)
        award.award(desk, "", {"start": START})
        ask_for_it_long_ago(desk)
    slack.faults.append(Fault("chat.postMessage", 503, after=True))
    gate = slack.gates["conversations.history"] = Gate()
    with bot:
        slack.wait(lambda: gate.reached)  # it has posted, and does not know it
        bot.stop(signal.SIGKILL)
        gate.set()
        bot.start().settle()
        bot.stop(signal.SIGKILL)
        bot.start().settle()
    assert len(weekly_messages(ana)) == 1


def test_an_owner_in_capitals_is_no_mention(ana, won):
    ana.command("assign R2 to WSP")
    listed = seen(ana.command("due"))
    assert "WSP" in listed
    assert "<@" not in listed


def test_home_shows_what_is_due_on_a_job_until_it_is_over(ana, desk, slack, won):
    dana, direct = Person(slack, ana.channel, "U0DANA"), slack.new_channel("D")
    open_bids, _, jobs = seen(dana.open_home(direct)).partition("Awarded jobs")
    assert "quay" not in open_bids.lower()
    assert "overdue" in jobs
    award.award(desk, "", {"start": str(date.today() - timedelta(days=800))})
    assert "quay" not in seen(dana.open_home(direct)).lower()
