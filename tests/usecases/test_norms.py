import io

import openpyxl
import pytest
from pytest import approx

from reqcore.model.effort import Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Norm
from reqcore.render.norms import table
from reqcore.usecases import assumptions, bids, corrections, norms
from reqcore.usecases.registers import start_from_register
from tests.usecases.builders import file

REGISTER = "name,frequency\nSite diary,daily\nProgress report,weekly\nZyxx,monthly\n"


def new_bid(desk):
    return start_from_register(desk, file(desk, "a.csv", REGISTER)).analysis


def send(desk, text):
    return norms.import_norms(desk, file(desk, "norms.csv", text))


def test_later_bids_use_them_and_earlier_ones_only_when_priced_again(desk):
    earlier = new_bid(desk)
    send(desk, "Type;Hours;Roles;Cost code\nDaily report;0,5;foreman;01-310\n")
    diary = new_bid(desk).estimate.rows[0]
    assert (diary.minutes, diary.source, diary.code) == (Range.exactly(30), "norm", "01-310")
    assert diary.roles == (Role("foreman"),)
    assert assumptions.assume(desk, earlier.bid.id, "crew 50").analysis.estimate.rows[0].code == ""
    assert assumptions.reprice(desk, earlier.bid.id).analysis.estimate.rows[0] == diary


def test_a_bids_own_figures_give_the_next_bid_the_same_price(desk):
    send(desk, "type,cost code\nprogress-report,01-320\n")
    new_bid(desk)
    with pytest.raises(InvalidInputError, match="no minutes or roles of your own"):
        norms.save_from_bid(desk, "")
    for ref, minutes in (("R1", "20/30/50"), ("R2", "2 h"), ("R3", "7")):
        corrections.edit(desk, "", ref, {"minutes": minutes})
    edited = bids.show(desk).estimate.rows
    assert norms.save_from_bid(desk, "") == (
        Norm("daily-report", Range(20, 30, 50)),
        Norm("progress-report", code="01-320"),
        Norm("progress-report", Range.exactly(120), LABELS["weekly"]),
    )
    later = new_bid(desk).estimate.rows
    assert [row.cost for row in later[:2]] == approx([row.cost for row in edited[:2]])
    assert later[1].code == "01-320"


def test_a_weekly_and_a_monthly_progress_report_each_keep_their_own(desk):
    both = "name,frequency,minutes\nProgress report,weekly,{}\nProgress report,monthly,{}\n"
    start_from_register(desk, file(desk, "a.csv", both.format("90", "10 h")))
    held = norms.save_from_bid(desk, "")
    assert norms.import_norms(desk, file(desk, "norms.xlsx", table(held))) == held
    later = start_from_register(desk, file(desk, "b.csv", both.format("", ""))).analysis
    assert [it.minutes.likely for it in later.estimate.rows] == approx([90, 600])


def test_the_workbook_takes_a_cost_code_as_text():
    sheet = openpyxl.load_workbook(io.BytesIO(table(()))).active
    assert (sheet["G1"].value, sheet["G2"].number_format) == ("Cost code", "@")


def test_an_empty_line_removes_a_norm_and_an_absent_one_keeps_it(desk):
    send(desk, "report,minutes\nOur site diary,30\nInvoice,100\n")
    assert [it.type for it in send(desk, "type,minutes\ndaily-report,\n")] == [
        "payment-application"
    ]


def test_saving_a_bids_rates_as_defaults_keeps_newer_norms(desk):
    new_bid(desk)
    held = send(desk, "type,minutes\ndaily-report,30\n")
    assumptions.save_defaults(desk, "")
    assumptions.set_defaults(desk, "markup 8%")
    assert norms.current(desk) == held


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("type,minutes\ndayly reports,30", 'row 2.*Did you mean "'),
        ("type,minutes\nDaily report,30\nSite diary,40", "row 2 is also for Daily report"),
        ("type,minutes\nDaily report,46527", "date"),
        ("type,min,max\nDaily report,50,20", "above the maximum"),
        ("type,colour\nDaily report,red", 'no column "minutes"'),
        ("minutes,roles\n30,clerk", 'no column "type"'),
    ],
)
def test_a_bad_file_is_refused_whole(desk, text, message):
    with pytest.raises(InvalidInputError, match=message):
        send(desk, text)
    assert norms.current(desk) == ()


@pytest.mark.parametrize("name", ["norms.xlsx", "norms.csv"])
def test_the_table_to_edit_comes_back_as_it_went(desk, name):
    lines = "progress-report,weekly,60,90,200,scheduler 70%; clerk 30%,007\nmanual,,,8 h,,,A/1"
    held = send(desk, f"type,period,min,likely,max,roles,cost code\n{lines}")
    assert (len(held), held[0].code) == (2, "007")
    assert norms.import_norms(desk, file(desk, name, table(held, name))) == held
