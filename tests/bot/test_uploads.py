import io

import docx
import pytest
from PIL import Image

from reqcore.usecases import bids
from tests.bot.contracts import ADDENDUM, CONTRACT, VOLUME_TWO, cost, row_named
from tests.bot.fake.people import Person, buttons, has_button, seen
from tests.extract.test_genre import QUOTATION


def screenshot():
    stream = io.BytesIO()
    Image.new("RGB", (400, 240), "steelblue").save(stream, "PNG")
    return stream.getvalue()


def test_a_contract_gets_one_summary_the_chart_and_the_register(bot, ana, desk):
    ana.channel.private = True
    upload = ana.upload({"harbour.txt": CONTRACT, "broken.pdf": b"%PDF-1.7 and no more"})
    bot.settle()

    analysis = bids.show(desk)
    summary, _ = ana.thread(upload)
    assert "Starting on harbour.txt and broken.pdf" in summary["earlier"][0]
    text = seen(summary)
    assert all(cost(analysis, percent) in text for percent in (50, 80, 90))
    assert text.index(cost(analysis, 50)) < text.index("Indicative")
    assert f"Bid {analysis.bid.id}, revision 1 · harbour.txt" in text
    assert "broken.pdf:* not read" in text
    assert [label for label, _ in buttons(summary)][:2] == ["Checklist", "Set duration and rates"]
    assert all(it in seen(ana.click(summary, "Details")) for it in ("a default", "cl. 1.1"))
    (chart_name, chart), (word_name, word) = ana.files(upload)
    assert chart_name == f"{analysis.bid.id}-rev1-cost.png"
    assert Image.open(io.BytesIO(chart)).format == "PNG"
    assert word_name.endswith("register.docx")
    assert docx.Document(io.BytesIO(word)).tables

    # The same message follows the bid from then on.
    form = ana.click(summary, "Set duration and rates")
    ana.submit(form, months="30", currency="EUR", rate="90")
    bot.settle()
    assert cost(bids.show(desk), 90) in seen(summary)
    assert "Indicative" not in seen(summary)
    assert "Last change, by <@U0ANA>" in seen(summary)
    assert len(ana.thread(upload)) == 2


def test_an_addendum_in_the_thread_shows_what_changed(bot, ana, thread, now):
    before = now()
    ana.upload({"addendum-1.txt": ADDENDUM}, thread)
    bot.settle()

    reply, after = ana.thread(thread)[0], now()
    assert f"Removed {row_named(before, 'safety').id} " in seen(reply)
    assert f"Added {row_named(after, 'environmental').id} " in seen(reply)
    assert f"P90 {cost(before, 90)}" in seen(reply)
    assert cost(after, 90) in seen(reply)
    assert "Clause 1.3 is deleted." in seen(reply)

    assert has_button(ana.command("review"), "Confirm A1")
    ana.click(reply, "Reject A1")
    assert row_named(now(), "safety").id == row_named(before, "safety").id


def test_files_in_a_new_message_can_join_the_recent_bid(bot, ana, desk, now):
    upload = ana.upload({"volume-2.txt": VOLUME_TWO})
    bot.settle()
    summary = ana.thread(upload)[0]
    assert f"Do these files belong to harbour (bid {now().bid.id})?" in seen(summary)

    ana.start_click(summary, "Yes, add them to it")
    ana.wait_for(upload, "Moved in volume-2.txt")
    bot.settle()
    assert len(bids.listing(desk)) == 1
    assert [document.name for document in now().documents] == ["harbour.txt", "volume-2.txt"]
    assert "now part of harbour" in seen(summary)
    assert ana.files(upload) == []


def test_files_in_a_new_message_can_stay_a_bid_of_their_own(bot, ana, desk, now):
    upload = ana.upload({"volume-2.txt": VOLUME_TWO})
    bot.settle()
    summary = ana.thread(upload)[0]
    ana.click(summary, "No, it is a new bid")
    bot.settle()
    assert not has_button(summary, "No, it is a new bid")

    assert cost(bids.show(desk, "volume"), 90) in seen(ana.command("P90"))
    assert cost(now(), 90) in seen(ana.command("P90 harbour"))
    listing = ana.command("list")
    assert seen(listing).index("volume-2") < seen(listing).index("harbour")
    assert cost(now(), 50) in seen(ana.click(listing, "Summary", 1))


@pytest.mark.parametrize("details", [{"mimetype": "image/png"}, {"mimetype": "video/mp4"}, {}])
def test_a_screenshot_is_ignored(bot, ana, desk, details):
    upload = ana.upload({"image.png": screenshot()}, details=details)
    bot.settle()
    assert (ana.thread(upload), ana.channel.whispers, bids.listing(desk)) == ([], [], [])


def test_chatter_and_edits_are_acknowledged_and_ignored(bot, ana):
    for extra in ({}, {"subtype": "message_changed"}, {"subtype": "channel_join"}):
        ana.say("Lunch?", **extra)  # it waits for the ack
    bot.settle()
    assert ana.channel.whispers == []


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({}, "broken.pdf: "),
        ({"mode": "external", "is_external": True}, "link to another service"),
        ({"size": 2**40}, "over 1 GB"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(bot, ana, desk, details, cause):
    upload = ana.upload({"broken.pdf": b"%PDF-1.7 and no more"}, details=details)
    ana.wait_for(upload, cause)
    bot.settle()
    assert len(ana.thread(upload)) == 1
    assert bids.listing(desk) == []


def test_a_locked_bid_takes_no_addendum(ana, thread, now):
    ana.command("lock")
    ana.upload({"addendum-1.txt": ADDENDUM}, thread)
    ana.wait_for(thread, "is locked as submitted")
    assert len(now().documents) == 1


def test_a_channel_that_the_bot_is_not_in_gets_the_way_out(slack):
    for private in (False, True):
        person = Person(slack, slack.new_channel(member=False, private=private))
        assert "/invite @reqcost" in seen(person.command("P90"))


def document_names(desk):
    return sorted(document.name for document in bids.show(desk).documents)


def test_a_forwarded_contract_is_read_and_a_link_to_one_is_not(bot, ana, desk):
    original = {"is_msg_unfurl": True, "files": ana.stored({"harbour.txt": CONTRACT})}
    linked = ana.say("See this", attachments=[original])
    ana.wait_for(ana.say("FYI", attachments=[original | {"is_share": True}]), "P90")
    bot.settle()
    assert (ana.thread(linked), len(bids.listing(desk))) == ([], 1)


def test_an_emails_attachments_are_read(bot, ana, desk):
    attachments = [
        {"filename": it["name"], "size": it["size"], "url": it["url_private_download"]}
        for it in ana.stored({"harbour.txt": CONTRACT, "volume-2.txt": VOLUME_TWO})
    ]
    details = {"mode": "email", "mimetype": "text/html", "attachments": attachments}
    ana.upload({"Tender": b"<html><p>Please find the tender attached.</p></html>"}, details=details)
    bot.settle()
    assert {"harbour.txt", "volume-2.txt"} <= set(document_names(desk))


def test_a_file_that_an_edit_adds_is_read_and_the_others_are_not_read_again(bot, ana, desk):
    upload = ana.upload({"harbour.txt": CONTRACT})
    ana.edit(upload, text="The tender")
    ana.edit(upload, files=upload["files"] + ana.stored({"volume-2.txt": VOLUME_TWO}))
    bot.settle()
    assert (document_names(desk), bids.find(desk).revision) == (["harbour.txt", "volume-2.txt"], 2)
    assert not any("already" in seen(message) for message in ana.thread(upload))


def test_a_file_that_was_refused_is_read_when_it_is_shared_again(bot, ana, thread, now):
    ana.command("lock")
    upload = ana.upload({"volume-2.txt": VOLUME_TWO}, thread)
    ana.wait_for(thread, "is locked as submitted")
    ana.command("unlock")
    ana.say("", thread, subtype="file_share", files=upload["files"])
    bot.settle()
    assert len(now().documents) == 2


@pytest.mark.parametrize("with_message", [False, True])
def test_file_shared_is_enough_alone_and_doubles_nothing(bot, ana, thread, now, with_message):
    files = {"volume-2.txt": VOLUME_TWO, "addendum-1.txt": ADDENDUM}
    for file in ana.upload(files, thread, deliver=with_message)["files"]:
        ana.announce("file_shared", file_id=file["id"], channel_id=ana.channel.id, user_id=ana.user)
    bot.settle()
    assert (len(now().documents), now().bid.revision, len(ana.thread(thread))) == (3, 2, 2)


def test_a_file_that_slack_withholds_costs_none_of_the_others(bot, ana, desk):
    [closed] = ana.stored({"theirs.pdf": b"%PDF"}, {"file_access": "access_denied"})
    stub = {"id": closed["id"], "file_access": "check_file_info"}
    ana.say("", subtype="file_share", files=[stub, *ana.stored({"harbour.txt": CONTRACT})])
    bot.settle()
    assert document_names(desk) == ["harbour.txt"]
    assert "does not let me open it" in str(*bids.show(desk).failures)


@pytest.mark.parametrize(
    ("method", "code"),
    [
        ("files.getUploadURLExternal", "file_uploads_disabled"),
        ("files.completeUploadExternal", "blocked_file_type"),
    ],
)
def test_a_refused_export_is_explained_in_words(slack, ana, thread, method, code):
    slack.refusals[method] = code
    reply = seen(ana.command("export xlsx"))
    assert "does not allow" in reply
    assert code not in reply


def test_a_quotation_starts_a_bid_only_if_someone_says_so(bot, ana, desk):
    upload = ana.upload({"scaffold.txt": "\n\n".join(QUOTATION).encode()})
    bot.settle()
    [question] = ana.thread(upload)
    assert ("reads as a quotation" in seen(question), bids.listing(desk)) == (True, [])
    ana.acknowledged(ana.start_click(question, "Price it anyway"))
    bot.settle()
    assert [it.counts for it in bids.show(desk).documents] == [True]


def test_a_file_that_was_left_out_is_counted_with_a_button(bot, ana, desk):
    upload = ana.upload({"harbour.txt": CONTRACT, "hire.txt": "\n\n".join(QUOTATION).encode()})
    bot.settle()
    assert [it.counts for it in bids.show(desk).documents] == [True, False]
    ana.click(ana.thread(upload)[0], "Count hire.txt")
    bot.settle()
    assert [it.counts for it in bids.show(desk).documents] == [True, True]


def test_an_addendum_that_names_no_project_gets_a_picker(bot, ana, desk):
    ana.upload({"harbour.txt": CONTRACT})
    bot.settle()
    upload = ana.upload({"changes.txt": ADDENDUM})
    bot.settle()
    [question] = ana.thread(upload)
    assert (len(bids.listing(desk)), bids.show(desk).bid.revision) == (1, 1)
    ana.acknowledged(ana.start_click(question, "harbour"))
    bot.settle()
    assert [it.applied for it in bids.show(desk).amendments] == [True]
