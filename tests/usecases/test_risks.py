"""Notices, time bars and penalties, from the upload to each place that shows them."""

import io

import docx
import openpyxl
import pytest

from reqcore.model.duties import Loss
from reqcore.model.errors import ReqcostError
from reqcore.render import risks, summary
from reqcore.render.data import as_json
from reqcore.render.exports import NOTICES, export
from reqcore.usecases import bids, corrections, uploads
from reqcore.usecases.statement_refs import statement_ref
from tests.usecases.builders import addendum, send

CONTRACT = """HARBOUR CONTRACT

1 REPORTS

1.1 The Contractor shall submit a monthly progress report to the Engineer.

1.2 The Contractor shall submit a weekly safety report to the Engineer. If the Contractor fails to \
submit it on time, a penalty of $400 per day shall be deducted from its invoice.

2 CLAIMS

2.1 If the Contractor wishes to claim extra payment, it shall give written notice of the claim to \
the Engineer within 20 days after the event.

2.2 If an emergency endangers life or property, the Contractor shall give written notice of the \
claim to the Engineer within 24 hours after the emergency.

3 PAYMENT

3.1 The Employer may withhold 15% of each payment while the monthly progress report is overdue.

3.2 If the Contractor finishes late, it shall pay liquidated damages of $900 per day.

4 GENERAL

4.1 If the Contractor fails to give notice under Clause 2.1, it shall not be entitled to any \
additional payment.

4.2 If the Engineer fails to answer a notice within 14 days, the claim shall be deemed accepted.
"""


@pytest.fixture
def bid(desk):
    return send(desk, "harbour.txt", CONTRACT).analysis


def sanction(analysis, loss):
    [found] = [it for it in analysis.risks if it.loss and it.loss.value is loss]
    return found


def row_of(analysis, risk):
    return next(row for row in analysis.deliverables if row.id == risk.row)


def sheet(analysis):
    book = openpyxl.load_workbook(io.BytesIO(export(analysis, NOTICES)))
    header, *lines = book["Notices"].values
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_only_the_contractors_paperwork_has_sanctions_and_the_time_bar_is_first(bid):
    assert [it.loss.citation.clause for it in bid.risks if it.loss] == ["4.1", "3.1", "1.2"]


def test_a_time_bar_takes_its_trigger_and_deadline_from_the_clause_that_it_cites(bid):
    bar = sanction(bid, Loss.CLAIM)
    assert bar.duty.clause == "2.1"
    assert bar.trigger.value == "If the Contractor wishes to claim extra payment"
    assert bar.deadline.value == "within 20 days after the event"
    assert bar.loss.words == "it shall not be entitled to any additional payment"


def test_a_penalty_bears_on_the_duty_before_it_or_on_the_row_that_it_names(bid):
    safety = row_of(bid, sanction(bid, Loss.CHARGE))
    assert "safety report" in safety.findings[0].citation.quote
    assert "$400" in safety.terms.penalty.value
    assert row_of(bid, sanction(bid, Loss.PAYMENT)).type == "progress-report"


def test_notices_with_two_deadlines_stay_two_lines_even_in_one_row(desk, bid):
    rows = {it.row for it in bid.risks if it.duty and it.duty.clause in ("2.1", "2.2")}
    if len(rows) > 1:
        corrections.merge(desk, "", sorted(rows))
    lines = [it for it in sheet(bids.show(desk)) if it["Row"] in rows]
    assert [(it["Kind"], it["Deadline"]) for it in lines] == [
        ("Time bar", "Within 20 days after the event"),
        ("Notice", "Within 24 hours after the emergency"),
    ]


@pytest.mark.parametrize(
    "clause",
    [
        "The Contractor shall notify the Engineer of any accident within 24 hours after it, and"
        " shall give written notice of its cause within 7 days after the inquiry.",
        "The Contractor shall notify the Engineer of any accident within 24 hours after it. Such"
        " notice is to be confirmed by letter within 7 days after the inquiry.",
        "The Contractor shall notify the Engineer of any delay within 24 hours after it. No claim"
        " shall be allowed unless it is submitted within 7 days after the inquiry.",
    ],
)
def test_each_time_limit_of_a_clause_has_a_line_that_quotes_it(desk, clause):
    text = f"PIER CONTRACT\n\n1 NOTICES\n\n1.1 {clause}\n"
    lines = sheet(send(desk, "pier.txt", text).analysis)
    limits = ["Within 24 hours after it", "Within 7 days after the inquiry"]
    assert sorted(it["Deadline"] for it in lines) == limits
    for line in lines:
        assert any(line["Deadline"][1:] in str(it) for name, it in line.items() if "Quot" in name)


def test_a_rejected_notice_leaves_the_sheet(desk, bid):
    [notice] = [it for it in bid.risks if not it.loss]
    corrections.reject(desk, "", notice.row)
    assert all(it.loss for it in bids.show(desk).risks)


def test_a_sanction_goes_with_its_rejected_statement(desk, bid):
    charge = sanction(bid, Loss.PAYMENT)
    after = corrections.reject(desk, "", statement_ref(charge.loss.citation)).analysis
    assert [it.loss.citation.clause for it in after.risks if it.loss] == ["4.1", "1.2"]
    assert row_of(after, charge).terms.penalty is None


def test_a_penalty_that_a_person_typed_is_listed(desk, bid):
    row = sanction(bid, Loss.PAYMENT).row
    corrections.edit(desk, "", row, {"penalty": "a black mark"})
    assert (row, "A black mark") in [
        (it["Row"], it["What is lost"]) for it in sheet(bids.show(desk))
    ]


def test_an_addendum_that_deletes_the_time_bar_leaves_the_notice(desk, bid):
    after = addendum(desk, "1. Clause 4.1 is deleted.").analysis
    [notice] = [it for it in after.risks if it.duty and it.duty.clause == "2.1"]
    assert notice.loss is None
    assert Loss.CLAIM not in [it.loss.value for it in after.risks if it.loss]


@pytest.mark.parametrize(
    "item",
    [
        '1. In Clause 2.1, replace "20 days" with "10 days".',
        "1. Clause 2.1 is deleted and replaced with the following: The Contractor shall give"
        " written notice of any claim to the Engineer within 10 days after the event.",
    ],
)
def test_an_addendum_changes_a_time_bars_deadline(desk, bid, item):
    deadline = sanction(addendum(desk, item).analysis, Loss.CLAIM).deadline
    assert deadline.value == "within 10 days after the event"
    assert deadline.citation.document == "addendum 1.txt"


def test_the_worst_are_in_the_summaries_the_json_and_the_internal_file_alone(bid):
    for sections in (summary.brief(bid).sections, summary.summarise(bid).sections):
        [worst] = [it for it in sections if it.title == summary.RISKS]
        assert "20 days" in worst.facts[0].text
        assert "15%" in worst.facts[1].text
        assert "$400" in worst.facts[2].text
    assert as_json(bid)["risks"][0]["loss"]["value"] == "time bar"
    internal, client = (
        docx.Document(io.BytesIO(export(bid, name))).element.xml
        for name in ("register.docx", "register-client.docx")
    )
    assert risks.TITLE in internal
    assert "not be entitled" in internal
    assert "time bar" not in client.lower()


def test_the_sheet_is_never_read_as_a_contract(desk, bid):
    book, saved = openpyxl.load_workbook(io.BytesIO(export(bid, NOTICES))), io.BytesIO()
    book.save(saved)
    with pytest.raises(ReqcostError):
        send(desk, NOTICES, saved.getvalue())
    assert bids.show(desk).bid.revision == 1


def test_a_bid_of_an_earlier_release_says_what_it_lacks_until_it_is_read_again(desk, bid):
    with desk.store.writing() as db:
        db.execute("UPDATE extractions SET extraction = json_remove(extraction, '$.risks')")
        db.execute("UPDATE analyses SET analysis = json_remove(analysis, '$.risks', '$.searched')")
    for old in (bids.show(desk), bids.rename(desk, "", "Pier").analysis):
        assert "harbour.txt, and did not search" in risks.facts(old, 80)[-1].text
        notices = [it for it in sheet(old) if it["Kind"] == "Notice"]
        assert [it["What is lost"] for it in notices] == ["Not searched"] * 2
    again = uploads.reread(desk, "").analysis
    assert (again.unsearched, again.risks) == ([], bid.risks)
