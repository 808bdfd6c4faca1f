import io
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands import parse
from bot.routes import ROUTES
from reqcore.usecases import bids
from tests.bot.contracts import VOLUME_TWO, cost, row_named, stored_bid
from tests.bot.fake.people import has_button, seen

COMMANDS = {name: route for name, route in ROUTES.items() if route.usage}
DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "\n".join((DOCS / it).read_text("utf-8") for it in ("slack.md", "award.md"))


@pytest.mark.parametrize(
    ("typed", "action", "args"),
    [
        ("", "summary", {"bid": ""}),
        ("  *REVIEW*  please ", "review", {"bid": ""}),
        ("reread north  quay", "reread", {"bid": "north quay"}),
        ("set", "set_form", {"bid": ""}),
        ("set bid=“north quay” months 18", "guess", {"bid": "north quay", "text": "set months 18"}),
        ("learn roll back", "learn_rollback", {}),
        ("P 90", "guess", {"bid": "", "text": "P 90"}),
    ],
)
def test_parsing(typed, action, args):
    assert parse(ROUTES, typed) == (action, args)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*COMMANDS, "bid=", '"', "ask", "update"]) | st.text(max_size=5)))
def test_any_text_names_an_action(words):
    assert parse(ROUTES, " ".join(words))[0] in ROUTES


def test_every_command_is_in_the_help_and_the_manual(ana):
    help_text = seen(ana.click(ana.command("help"), "All commands"))
    for command in COMMANDS.values():
        assert (f"`{command.usage}`" in help_text) != command.after_award
        assert f"/reqcost {command.usage.split()[0]}" in MANUAL


def test_the_manuals_commands_run(bot, ana, now):
    documented = re.findall(r"^/reqcost(.*)$|`/reqcost([^`]*)`", MANUAL, re.MULTILINE)
    for text in documented:
        ana.start_command("".join(text).replace("north quay", "harbour"))
    forms = sum(ROUTES[parse(ROUTES, "".join(text))[0]].opens_form for text in documented)
    bot.slack.wait(lambda: len(ana.channel.whispers) == len(documented) - forms)
    bot.settle()
    replies = [seen(reply) for reply in ana.channel.whispers]
    assert len(replies) > 30
    for failure in ("did not understand", "went wrong", "not a setting", "No bid here", "no row"):
        assert not [reply for reply in replies if failure in reply]
    assert (now().bid.name, now().assumptions.months.likely) == ("Harbour works", 18)


def test_every_command_answers_in_a_channel_without_a_bid(ana):
    assert "no bid here yet" in seen(ana.command("P90"))
    for command in COMMANDS.values():
        assert "went wrong" not in seen(ana.command(command.usage))


def test_percentiles_as_people_type_them(ana, now):
    typed = {"P90": 90, "p90": 90, "90": 90, "P 90": 90, "P97.5": 97.5, "median": 50}
    for text, percent in typed.items():
        reply = seen(ana.command(text))
        assert f"P{percent}: {cost(now(), percent)}" in reply
        assert f"Bid {now().bid.id}, revision 1 · harbour.txt" in reply
        assert "Indicative" in reply
    assert "no percentile" in seen(ana.command("P150"))


def test_a_typo_gets_the_nearest_command(ana, now):
    typos = {"exprot": "export", "reveiw": "review", "p9o": "percentile P90", "delte": "delete"}
    for typo, meant in typos.items():
        assert f"Did you mean `/reqcost {meant}`" in seen(ana.command(typo))
    assert "Did you mean" not in seen(ana.command("zzzz"))
    assert cost(now(), 50) in seen(ana.command("harbour"))


def test_a_mention_in_a_thread_means_that_threads_bid(slack, ana, bot_store, thread, now, tmp_path):
    stored_bid(bot_store, ana, tmp_path, "later.txt", VOLUME_TWO)
    ana.say("<@U0BOT> P80", thread)
    [reply] = slack.wait(lambda: ana.channel.whispers)
    assert cost(now(), 80) in seen(reply)
    assert reply["thread_ts"] == thread["ts"]

    ana.say("<@U0BOT> set", thread)
    [offer] = slack.wait(lambda: ana.channel.whispers[1:])
    ana.submit(ana.click(offer, "Duration and rates"), months="7")
    assert now().assumptions.months.likely == 7


def test_setting_assumptions_by_command(ana, now):
    before = now()
    reply = ana.command("set months 24 rate 95 EUR")
    assert f"{cost(before, 50)} → {cost(now(), 50)}" in seen(reply)
    assert not now().estimate.indicative
    assert "months:" in seen(ana.command("set months soon"))
    assert now().bid.revision == 2


def test_the_assumptions_form_checks_fields_and_saves_defaults(ana, bot_store, desk, now, tmp_path):
    form = ana.command("set")
    assert set(ana.submit(form, months="soon", rate="-4")["errors"]) == {"months", "rate"}

    assert sum(block["type"] == "input" for block in form["blocks"]) == 5  # with the tick

    role = now().estimate.roles[0].role
    reply = ana.submit(form, months="10-14", currency="GBP", rate="70")
    ana.submit(ana.click(reply, "More settings"), save=["yes"], **{f"rate {role}": "99"})
    given = now().assumptions
    assert (given.months.maximum, given.currency, given.rates[0].hourly) == (14, "GBP", 99)

    ana.submit(ana.command("set"), months="")
    assert (now().assumptions.months, now().assumptions.rate) == (None, 70)

    assert "GBP" in seen(ana.command("defaults"))
    ana.command("defaults rate 75")
    later, _ = stored_bid(bot_store, ana, tmp_path, "later.txt", VOLUME_TWO)
    assert bids.show(desk, later.id).assumptions.rate == 75


def test_a_form_that_outlives_its_response_url_is_still_answered(slack, ana, now):
    form = ana.command("set")
    list(slack.response_urls.values())[-1].issued -= 3600
    assert "Set months 9" in seen(ana.submit(form, months="9"))


def test_what_if_changes_nothing(ana, now):
    daily = row_named(now(), "daily")
    saving = round(next(row.cost for row in now().estimate.rows if row.id == daily.id))
    reply = seen(ana.command(f"whatif drop {daily.id}"))
    shown = int(re.search(r"Saves USD ([\d,]+)", reply)[1].replace(",", ""))
    assert shown == pytest.approx(saving, rel=0.01)
    assert f"{cost(now(), 90)} →" in reply
    assert "Adds USD" in seen(ana.command("whatif extend 3 months"))
    assert "Try your own" in seen(ana.command("whatif"))
    assert now().bid.revision == 1


@pytest.mark.parametrize(
    "text", ["export submittal-log.xlsx", "export submittal log excel", "send me the submittal log"]
)
def test_the_submittal_log_is_posted_alone(ana, thread, text):
    ana.command(text)
    [(name, _)] = ana.files(thread)
    assert name.endswith("rev1-submittal-log.xlsx")


@pytest.mark.parametrize("text", ["export notices.xlsx", "send me the time bars in excel"])
def test_the_notices_are_posted_alone(ana, thread, text):
    ana.command(text)
    [(name, _)] = ana.files(thread)
    assert name.endswith("rev1-notices.xlsx")


def test_exports_go_to_the_bids_thread(ana, thread, now):
    menu = ana.command("export client docx")
    ana.click(menu, "Excel workbook")
    (client_name, client), (workbook_name, _) = ana.files(thread)
    assert client_name.endswith("rev1-register-client.docx")
    assert workbook_name.endswith("rev1-register.xlsx")
    assert b"USD" not in zipfile.ZipFile(io.BytesIO(client)).read("word/document.xml")
    assert "No bid here is called" in seen(ana.command("export cleint"))


def test_a_locked_revision_takes_no_change_and_can_be_exported_later(ana, ben, thread, now):
    form = ben.command("set")
    reply = ana.command("lock")
    assert not has_button(reply, "Review")
    assert f"<@U0ANA> locked this bid at P50 {cost(now(), 50)}" in seen(ana.thread(thread)[0])
    for attempt in (ben.submit(form, months="3"), *map(ben.command, ("set", "review", "undo"))):
        assert "is locked" in seen(attempt)

    ana.command("unlock")
    ana.command("rename North quay")
    ana.command("export xlsx revision 2")
    assert ana.files(thread)[0][0].endswith("rev2-register.xlsx")
    assert (now().bid.name, now().bid.revision) == ("North quay", 4)


def test_delete_asks_first_and_then_leaves_nothing(bot, ana, bot_store, desk, tmp_path):
    text = b"1.1 The Contractor shall submit a daily report on the zeppelin hangar."
    _, thread = stored_bid(bot_store, ana, tmp_path, "zeppelin.txt", text)
    ana.command("export xlsx")
    ana.click(ana.command("delete"), "Keep it")
    assert len(bids.listing(desk)) == 1

    assert "is deleted" in seen(ana.click(ana.command("delete"), "Delete"))
    bot.settle()
    assert (bids.listing(desk), ana.files(thread)) == ([], [])
    stored = [path for path in bot.path.parent.rglob("*") if path.is_file()]
    assert not [path for path in stored if b"zeppelin" in read_without_unlocking(path)]


def read_without_unlocking(path):
    """Closing a file drops this process's SQLite locks on it, so another process reads it."""
    return subprocess.run(["cat", path], capture_output=True, check=True).stdout
