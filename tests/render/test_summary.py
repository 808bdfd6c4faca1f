import re
from dataclasses import replace
from datetime import datetime

from reqcore.model.bids import Bid, Difference, Price, Revision, RowChange
from reqcore.model.documents import FailedFile
from reqcore.model.duties import Cited
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Assumptions, Rate, rounded
from reqcore.render.changes import describe_revision
from reqcore.render.summary import percentile_fact, summarise
from reqcore.render.terminal import WIDTH, summary_text
from tests.render.builders import CONFIRMED, CONTRACT, ROWS, analysis, citation, row


def facts(summary, title):
    return dict(next(section.facts for section in summary.sections if section.title == title))


def amount(text):
    return int(re.search(r"[A-Z]{3} ([\d,]+)", text)[1].replace(",", ""))


def test_it_leads_with_the_percentiles():
    bid = analysis()
    summary = summarise(bid)
    costs = {f"P{p}": rounded(bid.estimate.cost.percentile(p)) for p in (50, 80, 90)}
    assert {label: amount(text) for label, text in summary.figures} == costs
    assert amount(summary.headline) == costs["P50"]
    assert summary.byline.source == "Bid B7K3FQ, revision 4 · contract.pdf"
    assert percentile_fact(bid, 97.5).label == "P97.5"


def test_base_and_contingency_add_up_to_p80_as_printed():
    for rate in range(60, 70):
        summary = summarise(analysis(assumptions=replace(CONFIRMED, rate=rate)))
        price = facts(summary, "Price")
        total = amount(price["Base estimate"]) + amount(price["Contingency to P80"])
        assert total == amount(dict(summary.figures)["P80"])


def test_it_is_indicative_until_duration_rates_and_currency_are_given():
    stated = Assumptions(stated_months=Cited(14, "14 months", citation(1)))
    summary = summarise(analysis(assumptions=stated))
    assert re.match(r"Indicative: .* h a month.*duration, rates and currency", summary.indicative)
    assert facts(summary, "Assumptions")["Duration"].endswith('"14 months" (p. 2, cl. 3.1)')
    assert facts(summary, "Assumptions")["Rates"].endswith("a default")
    assert not summarise(analysis()).indicative


def test_the_costliest_reports_have_their_source_and_page():
    costliest = facts(summarise(analysis()), "Costliest reports")
    assert len(costliest) == 5
    assert "R5 Daywork statement" not in costliest
    assert costliest["R4 Look-ahead schedule"].endswith("effort: your figure · p. 10, cl. 3.9")


def test_a_costly_row_that_may_be_no_duty_says_so():
    summary = summarise(analysis([replace(ROWS[0], confidence=0.55)]))
    assert "55% likely to be a duty" in facts(summary, "Costliest reports").popitem()[1]


def test_it_accounts_for_every_page_and_file():
    summary = summarise(analysis(failures=(FailedFile("annex.pdf", "it has a password"),)))
    found = facts(summary, "Found")
    assert found["contract.pdf"] == "39 of 40 pages read; unread: p. 12 (too faint); by OCR: p. 7-9"
    assert found["annex.pdf"] == "not read: it has a password"
    assert "1 file and 1 page could not be read" in summary.headline


def test_it_says_what_is_left_out_and_what_is_in_doubt():
    guessed = replace(row("R7", "Labour return"), frequency=Cited(LABELS["periodic"]))
    typo = replace(CONFIRMED, rates=(Rate("schedular", 90),))
    summary = summarise(analysis((*ROWS, guessed), typo))
    assert "daywork" in facts(summary, "Outside this price")["1 conditional"]
    assert facts(summary, "To check") == {
        "Referred to but absent": "Exhibit C",
        "Usual but not found": "Injury log",
        "Unclear frequency": "R6 Progress photographs",
        "Frequency assumed": "R7 Labour return",
        "Roles that no row has": "schedular",
    }


def test_an_empty_register_is_not_priced_at_zero():
    text = summary_text(summarise(analysis(rows=())))
    assert "There is no price" in text
    assert "EUR 0" not in text


def test_a_huge_bid_has_a_bounded_summary_with_unread_files_first():
    name = "\x1b[31m" + "long " * 200
    read = [replace(CONTRACT, name=f"{name}{n}", unread_pages=()) for n in range(300)]
    rows = [row(f"R{n}", name, conflicts=(Cited(LABELS["annual"]),)) for n in range(50)]
    summary = summarise(analysis(rows, bid=Bid(name), documents=(*read, CONTRACT)))
    assert "unread: p. 12" in facts(summary, "Found")["contract.pdf"]
    for section in summary.sections:
        assert len(section.facts) <= 10
        assert all(len(label) <= 80 and len(text) < 300 for label, text in section.facts)
    assert "\x1b" not in summary_text(summary)
    assert max(map(len, summary_text(summary).splitlines())) <= WIDTH


def test_rows_that_were_only_confirmed_leave_room_for_one_that_changed():
    rows = [RowChange(f"R{n}", "Log", ("confirmed: no → yes",)) for n in range(1, 12)]
    rows.append(RowChange("R12", "Photographs", ("frequency: weekly → monthly",)))
    at, price = datetime(2027, 1, 1), Price(1, 2, 3, "USD")
    said = describe_revision(Revision(2, "", at, "", price, None, Difference((), (), (*rows,))))
    assert said == [
        "Changed R12 Photographs (frequency: weekly → monthly)",
        "Confirmed R1, R2, R3, R4, R5, R6, R7, R8, R9, R10 and R11",
    ]
