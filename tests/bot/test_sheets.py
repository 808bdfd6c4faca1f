import io

import openpyxl

from reqcore.usecases import bids
from tests.bot.contracts import VOLUME_TWO, cost, row_named, stored_bid
from tests.bot.fake.people import seen


def answer(bot, person, name, data, label, thread=None):
    """Posts a spreadsheet and says what it is. Returns the thread's first message and the reply."""
    upload = person.upload({name: data}, thread)
    parent = thread or upload
    question = person.wait_for(parent, f"What is {name}?")
    before = len(person.thread(parent))
    person.start_click(question, label)
    person.slack.wait(lambda: person.thread(parent)[before:])
    bot.settle()
    return parent, person.thread(parent)[before]


def test_the_teams_own_list_is_compared(bot, ana, thread, now):
    crates = "".join(f"Crate manifest {letter * 3},once\n" for letter in "ABCDEFGHIJKLMNOPQRST")
    ours = f"Report,Frequency\nDaily construction report,daily\n{crates}".encode()
    _, reply = answer(bot, ana, "ours.csv", ours, "Our list, to compare", thread)
    theirs_only, ours_only = seen(reply).split("In both")[0].split("Only in the register")
    assert "has 1 of the 21 entries" in theirs_only
    assert "Crate manifest AAA" in theirs_only
    assert row_named(now(), "safety").name in ours_only
    assert b"Crate manifest TTT" in dict(ana.files(thread))["comparison.txt"]


def test_a_list_outside_any_thread_is_compared_with_the_bid_that_is_picked(
    bot, bot_store, ana, thread, tmp_path
):
    stored_bid(bot_store, ana, tmp_path, "volume.txt", VOLUME_TWO)
    upload = ana.upload({"ours.csv": b"Report\nDaily construction report\n"})
    which = ana.click(ana.wait_for(upload, "What is ours.csv?"), "Our list, to compare")
    ana.start_click(which, "This one", 1)
    ana.slack.wait(lambda: [it for it in ana.channel.messages if "has 1 of the 1" in seen(it)])


def test_recorded_minutes_reach_a_bid_only_on_request(bot, ana, now):
    before = now()
    rows = "".join(f"Daily construction report,{200 + n},Job {n % 4}\n" for n in range(24))
    _, reply = answer(
        bot, ana, "log.csv", f"Report,Minutes,Job\n{rows}".encode(), "Recorded minutes"
    )
    assert "24 of them new" in seen(reply)
    assert now() == before
    ana.command("reprice")
    assert now().estimate.cost.mean > before.estimate.cost.mean
    assert "forgot 24 recorded times" in seen(ana.click(ana.command("actuals forget"), "Forget"))


def test_a_typed_register_starts_a_bid(bot, ana, desk):
    typed = b"Name,Frequency,Min minutes,Likely minutes,Max minutes\nSite diary,daily,20,30,50\n"
    _, reply = answer(bot, ana, "typed.csv", typed, "A register to price")
    assert cost(bids.show(desk), 80) in seen(reply)


def test_an_exported_workbook_comes_back_to_its_bid(bot, ana, thread, now):
    ana.command("export xlsx")
    [(name, data)] = ana.files(thread)
    workbook, row = openpyxl.load_workbook(io.BytesIO(data)), row_named(now(), "safety")
    cells = (cell for line in workbook["Register"].iter_rows() for cell in line)
    next(cell for cell in cells if cell.value == row.name).value = "Hazard log"
    workbook.save(edited := io.BytesIO())

    upload = ana.upload({"screen.gif": b"GIF89a" + bytes(40), name: edited.getvalue()})
    bot.settle()
    assert row_named(now(), "hazard").id == row.id
    assert f"Bid {now().bid.id}, revision 2" in seen(ana.thread(upload)[0])


def test_change_orders_come_back_classified_once_taught(bot, ana):
    pipes = ("water main", "gas main", "sewer", "power duct", "telecom duct")
    works = ("kerb", "fence", "sign", "pavement", "handrail")
    rows = [f"Relocate utility {pipe} at bay {n},utility" for pipe in pipes for n in range(4)]
    rows += [f"Repaint damaged {work} at bay {n},other" for work in works for n in range(4)]
    fresh = b"Number,Description\n1,Relocate utility gas main\n2,Repaint damaged fence\n"

    _, refusal = answer(bot, ana, "new.csv", fresh, "Change orders to classify")
    assert "classifier" in seen(refusal)
    labelled = "\n".join(["Description,Label", *rows]).encode()
    answer(bot, ana, "past.csv", labelled, "Labelled change orders to learn from")

    upload = ana.upload({"change-orders.csv": fresh})
    bot.settle()
    [(_, classified)] = ana.files(upload)
    _, first, second = classified.decode().splitlines()
    assert (first.split(",")[2], second.split(",")[2]) == ("utility", "other")
    assert "deleted" in seen(ana.click(ana.command("learn forget"), "Delete"))
