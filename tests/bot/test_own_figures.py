import io

import openpyxl

from reqcore.model.effort import Range
from reqcore.usecases import norms
from tests.bot.contracts import cost, row_named
from tests.bot.fake.people import has_button, seen
from tests.bot.test_sheets import answer


def test_a_what_if_is_applied_by_its_button(ana, now):
    reply = ana.command("whatif rate 120")
    assert not has_button(reply, "Propose")
    assert "Applied: Set rate 120" in seen(ana.click(reply, "Apply"))
    assert now().assumptions.rate == 120


def test_a_proposal_is_worded_in_a_form_and_can_be_withdrawn(ana, now):
    reply = ana.command(f"whatif {row_named(now(), 'daily').id} weekly")
    ana.submit(ana.click(reply, "Propose"), words="A weekly digest.")
    assert [it.words for it in now().proposals] == ["A weekly digest."]
    ana.click(ana.command("proposals"), "Withdraw")
    assert now().proposals == ()


def test_a_concession_is_proposed_with_its_reason(ana, now):
    ana.submit(ana.click(ana.command("whatif"), "Propose"))
    [proposal], best = now().proposals, now().estimate.concessions[0]
    assert (proposal.changes, proposal.reason) == ((best.change,), best.reason)


def test_the_bid_figure_follows_the_markup(ana, now):
    ana.command("set markup 10% escalation 4%")
    reply = seen(ana.command("figure"))
    assert f"{now().estimate.bid_figure.total:,}" in reply
    assert all(label in reply for label in ("Base estimate", "Mean", "P50", "Markup of 10%"))


def test_norms_go_out_as_a_workbook_and_come_back(bot, ana, desk):
    ana.click(ana.command("norms"), "Post the workbook")
    [(name, data)] = ana.files({"ts": None})
    book, saved = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    book.active["D2"] = 25
    book.save(saved)
    answer(bot, ana, name, saved.getvalue(), "Our norms")
    assert [it.minutes for it in norms.current(desk)] == [Range.exactly(25)]
    assert "Daily report" in seen(ana.command("norms"))


def test_an_earlier_revision_keeps_its_figures_after_an_edit_of_two_fields(ana, now, thread):
    before, daily = now(), row_named(now(), "daily")
    ana.command(f"edit {daily.id} frequency monthly hours 2")
    row = row_named(now(), "daily")
    assert (str(row.frequency.value), row.effort.minutes) == ("monthly", Range.exactly(120))
    assert cost(before, 90) != cost(now(), 90)
    assert cost(before, 90) in seen(ana.command("P90 revision 1"))
    assert daily.name not in seen(ana.command("rows monthly rev 1"))
    ana.click(ana.command("export register-client.docx rev 1"), "Excel workbook")
    names = [name.partition("-")[2] for name, _ in ana.files(thread)]
    assert names == ["rev1-register-client.docx", "rev1-register.xlsx"]
