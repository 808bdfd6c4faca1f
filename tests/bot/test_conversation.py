"""The right bid, plain words and short answers, through the running bot."""

from reqcore.usecases import bids
from tests.bot.contracts import CONTRACT, VOLUME_TWO, cost, row_named, stored_bid
from tests.bot.fake.people import has_button, seen
from tests.bot.fake.workspace import BOT_USER


def second_bid(bot_store, ana, tmp_path):
    return stored_bid(bot_store, ana, tmp_path, "north quay.txt", VOLUME_TWO)[0]


def test_every_answer_leads_with_its_bids_name(ana, now):
    asked = (
        *("", "P90", "details", "why is it so high", "what is missing?", "are we ready?", "rows"),
        *("row R1", "review", "history", "search herons", "whatif", "what rate are you using?"),
        *("does it need a daily report?", "set months 9", "undo", "check"),
    )
    for text in asked:
        reply = seen(ana.command(text))
        assert reply.startswith(f"*harbour* · Bid {now().bid.id}"), (text, reply)


def test_with_two_live_bids_a_question_shows_each_and_a_change_asks_which(
    ana, bot_store, desk, now, tmp_path
):
    other = second_bid(bot_store, ana, tmp_path)
    figures = seen(ana.command("what is the P80?"))
    assert cost(now(), 80) in figures
    assert cost(bids.show(desk, other.id), 80) in figures
    assert cost(bids.show(desk, other.id), 80) not in seen(ana.command("p80 for harbour"))
    assert 'No bid here is called "docks"' in seen(ana.command("p80 for docks"))

    question = ana.command("set months 7")
    assert [bid.revision for bid, _ in bids.listing(desk)] == [1, 1]
    ana.click(question, "This one", 1)
    assert (now().assumptions.months.likely, bids.find(desk, other.id).revision) == (7, 1)


def test_a_form_waits_until_its_bid_is_chosen(slack, ana, bot_store, now, tmp_path):
    second_bid(bot_store, ana, tmp_path)
    ana.start_command("set")
    [question] = slack.wait(lambda: ana.channel.whispers)
    slack.wait(lambda: [it for it in slack.views.values() if "Choose one" in seen(it)])
    ana.submit(ana.click(question, "This one", 1), months="7")
    assert now().assumptions.months.likely == 7


def test_rename_never_hits_another_bid(ana, bot_store, desk, now, tmp_path):
    other = second_bid(bot_store, ana, tmp_path)
    ana.command("rename harbour Harbour Road")
    assert now().bid.name == "Harbour Road"
    ana.command("rename harbour road to East pier")
    assert now().bid.name == "East pier"

    question = ana.command("rename east Lot 2")
    assert now().bid.name == "East pier"
    ana.click(question, "Rename")
    assert (now().bid.name, bids.find(desk, other.id).name) == ("Lot 2", "north quay")


def test_a_guess_changes_nothing_until_its_button_is_pressed(ana, now):
    safety = row_named(now(), "safety")
    offer = ana.command(f"{safety.id} isn’t needed")
    assert now().bid.revision == 1
    ana.click(offer, "Yes")
    assert safety.id not in {row.id for row in now().deliverables}
    ana.command(f"reject {row_named(now(), 'daily').id}")
    assert now().bid.revision == 3


def test_questions_get_a_colleagues_answer(ana, thread, now):
    daily = row_named(now(), "daily")
    assert f"It requires {daily.id} {daily.name} (daily)" in seen(ana.command("any site diary?"))
    assert "I found no look-ahead schedule" in seen(ana.command("do we need a look-ahead?"))
    assert "colony of herons" in seen(ana.command("is a heron colony required?"))
    reply = seen(ana.command("P50 P90"))
    assert cost(now(), 50) in reply
    assert cost(now(), 90) in reply
    assert "0% of the price is reviewed" in reply
    assert "I make no PDF" in seen(ana.command("export pdf"))
    assert ana.files(thread)[0][0].endswith("register.docx")


def test_words_posted_with_a_file_are_applied(bot, ana, desk):
    upload = ana.upload({"harbour.txt": CONTRACT}, text="New one! 9 months, rate 95 EUR")
    summary = ana.wait_for(upload, "will cost about")
    given = bids.show(desk).assumptions
    assert (given.months.likely, given.rate, given.currency) == (9, 95, "EUR")
    assert len(seen(summary).splitlines()) <= 20
    assert "Base estimate" in seen(ana.click(summary, "Details"))

    ana.upload({"volume.txt": VOLUME_TWO}, upload, text="rate 80 GBP")
    ana.wait_for(upload, "Added volume.txt")
    assert bids.show(desk).assumptions.rate == 95
    assert any("nothing is converted" in seen(it) for it in ana.channel.whispers)


def test_an_answer_can_be_posted_and_goes_with_its_bid(bot, ana, now):
    figure = cost(now(), 90)
    ana.click(ana.command("P90"), "Post to channel")
    [post] = [it for it in ana.channel.messages if it["user"] == BOT_USER]
    assert figure in seen(post)
    assert "Posted by <@U0ANA>" in seen(post)
    assert not has_button(post, "Post to channel")

    ana.click(ana.command("delete"), "Delete")
    bot.settle()
    assert not [it for it in ana.channel.messages if figure in seen(it)]


def test_the_thread_hears_once_when_review_moves_the_price(bot, ana, thread, now):
    ana.command("set months 24")
    bot.settle()
    assert ana.thread(thread) == []

    before = now()
    ana.command(f"reject {row_named(before, 'daily').id}")
    bot.settle()
    [news] = ana.thread(thread)
    assert f"P50 {cost(before, 50)} → {cost(now(), 50)}" in seen(news)
    ana.command("rename Quay")
    bot.settle()
    assert len(ana.thread(thread)) == 1


def test_the_second_of_two_people_who_differ_is_told(ana, ben, now):
    row = row_named(now(), "safety").id
    ana.command(f"edit {row} frequency monthly")
    assert "differently" not in seen(ben.command(f"edit {row} minutes 20"))
    assert "<@U0ANA> · answered this differently" in seen(
        ben.command(f"edit {row} frequency daily")
    )
    assert "differently" not in seen(ben.command(f"edit {row} frequency weekly"))
    assert "<@U0BEN> · answered this differently" in seen(ana.command(f"reject {row}"))
