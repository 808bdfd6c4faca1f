import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.model.documents import Form
from reqcore.read.segment.sentences import sentences
from tests.read.builders import CLAUSES, DUTY, find, statements_of, texts


@pytest.mark.parametrize(
    "expected",
    [
        ["Send Form No. 12 to Mr. Rao by 9 a.m. each day.", "Keep a copy."],
        ["Pay Rs. 500 to Acme Ltd. and keep the receipt.", "The Owner will repay it."],
        ["The works go to Acme Ltd.", "The Contractor shall tell them."],
        ["Use the form in Exhibit B.", "Reports are due on Fridays."],
        ["Comply with 40 U.S.C. 3141, e.g. Section 2.", "Payrolls follow."],
        ['It is the "Site Log."', "Keep it on site."],
        ["John Q. Public signs it."],
    ],
)
def test_sentences_end_only_where_they_should(expected):
    assert [text for _, text in sentences(" ".join(expected))] == expected


def test_a_clause_may_start_with_a_small_letter_but_a_figure_is_no_clause():
    found = statements_of("8.1 The bidder:\n8.1.1 fails to sign.\n2.5 mm cable is used.Keep a log.")
    assert texts(found)[1:] == ["fails to sign.", "2.5 mm cable is used.", "Keep a log."]
    assert found[1].clause == "8.1.1"


def test_headings_outlast_a_bare_number_and_a_stray_one():
    text = "6 Site Records\n6.1 Logs\n6.1.1 Keep a log.\n9.9 Is cited here.\n6.1.2 Sign it."
    assert find(statements_of(text), "Sign").headings == ("Logs",)
    assert find(statements_of(text), "Keep").headings == ("Site Records", "Logs")


def test_a_run_in_heading_is_split_off():
    found = statements_of(f"ARTICLE 5\nRECORDS\n\n5.2 Dredging Reports. {DUTY} Copies go by post.")
    duty = find(found, "weekly")
    assert (duty.text, duty.clause, duty.headings) == (DUTY, "5.2", ("RECORDS", "Dredging Reports"))
    assert find(found, "Dredging Reports").form is Form.HEADING
    assert find(found, "Copies").paragraph == duty.paragraph


def test_a_title_stays_with_a_fragment_that_needs_it():
    assert texts(statements_of("A. Product Data: For each fender.")) == [
        "Product Data: For each fender."
    ]


def test_specification_levels_give_clause_section_and_stems():
    found = statements_of(
        "SECTION 35 20 23\nDREDGING\nPART 1 - GENERAL\n1.5 SUBMITTALS\n"
        "A. Submit these each month:\n1. Soundings.\n2. Barge records, with:\na. Tonnage carried.\n"
        "B. Keep the tide gauge clean.\nEND OF SECTION\nLoose words stand here."
    )
    item = find(found, "Tonnage")
    assert (item.clause, item.form, item.section) == ("1.5.A.2.a", Form.ITEM, "35 20 23 DREDGING")
    assert item.stems == ("Submit these each month:", "Barge records, with:")
    assert item.headings == ("GENERAL", "SUBMITTALS")
    assert (find(found, "tide").clause, find(found, "tide").stems) == ("1.5.B", ())
    assert find(found, "Loose").section == ""


@pytest.mark.parametrize(("after", "clause"), [("(j)", "9.1(i)"), ("(ii)", "9.1(h)(i)")])
def test_i_is_a_letter_or_a_numeral_by_its_neighbours(after, clause):
    text = (
        f"9.1 The Contractor shall keep:\n(h) these logs:\n(i) the pump log;\n{after} the fuel log."
    )
    assert find(statements_of(text), "pump").clause == clause


def test_bare_lines_under_a_stem_are_items_however_many():
    lines = [f"Mooring Test {n}" for n in range(60)]
    text = "1.3 SUBMITTALS\nSubmit the following:\nSD-06 Test Reports\n" + "\n".join(lines)
    last = statements_of(text + "\nSD-07 Certificates\nBollards")
    assert find(last, "Test 59").stems == ("Submit the following:", "SD-06 Test Reports")
    assert find(last, "Bollards").stems == ("Submit the following:", "SD-07 Certificates")
    assert find(last, "Bollards").form is Form.ITEM


def test_a_long_inline_list_is_split_and_a_short_one_is_not():
    stem = "The Contractor shall deliver:"
    first = "a survey of the berth within five days of each storm;"
    second = "a record of all barge movements at the end of each month."
    found = statements_of(f"14.3 {stem} (a) {first} (b) {second}")
    assert texts(found) == [stem, first, second]
    assert (found[2].clause, found[2].stems, found[2].form) == ("14.3(b)", (stem,), Form.ITEM)
    short = "Each log shall give: (a) the date; (b) the tide; and (c) the wind."
    assert texts(statements_of(short)) == [short]


def test_a_contents_page_starts_no_section():
    found = statements_of(
        "Dredging ........ 4\n\nEXHIBIT A Scope\n\nEXHIBIT B Prices\n\nEXHIBIT C Forms\n\n"
        + "\n\n".join(CLAUSES)
        + "\n\nEXHIBIT B\n\nPRICES\n\nRates are firm for a year."
    )
    assert find(found, "weekly").section == ""
    assert find(found, "Rates").section == "EXHIBIT B PRICES"
    assert not any("...." in text for text in texts(found))


@pytest.mark.parametrize("width", [55, 64, 72, 80, 95])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapping_changes_nothing(width, newline):
    clauses = [
        *CLAUSES,
        "4.5 The Contractor shall give the notice that is called for by Section 4.2. "
        "It shall do so "
        "within ten (10) Business Days and shall copy it to the Port Authority Chief Engineer.",
    ]
    wrapped = "\n\n".join(textwrap.fill(clause, width) for clause in clauses)
    assert statements_of(wrapped.replace("\n", newline)) == statements_of("\n".join(clauses))


def test_a_sentence_is_joined_across_page_marks_and_running_lines():
    pages = [
        f"Lot {lot} shall be surveyed by the Contractor, who shall send the survey to the\n"
        f"\n\n{n}\n<PAGE>\nQUAY AGREEMENT\n\nHarbour Master for lot {lot} within a week.\n\n"
        for n, lot in enumerate(["north", "south", "east", "west"], 7)
    ]
    found = statements_of("".join(pages))
    assert len(found) == 4
    assert found[1].text.endswith(
        "send the survey to the Harbour Master for lot south within a week."
    )


def test_a_table_set_out_with_spaces_has_cells():
    found = statements_of(
        "Deliverable              Frequency      Copies\n"
        "-----------              ---------      ------\n"
        "Turbidity report for     Daily          Two\n"
        "each barge\n"
        "Survey report            Monthly        One\n"
    )
    assert find(found, "Turbidity").cells == (
        ("Deliverable", "Turbidity report for each barge"),
        ("Frequency", "Daily"),
        ("Copies", "Two"),
    )


PIECES = ["1.", "2.3", "(a)", "(i)", "•", "ARTICLE 4", "EXHIBIT A", "Report", "shall", "the", "log"]
PIECES += [".", ":", ";", "-", "|", " ", "    ", "\t", "\n", "\n\n", "\f", "<PAGE>", "7", "\u200b"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_no_text_breaks_the_cutter_or_gains_words(pieces):
    text = " ".join(pieces)
    for statement in statements_of(text):
        assert statement.text == statement.text.strip() != ""
        assert set(re.findall(r"[A-Za-z]+", statement.text)) <= set(re.findall(r"[A-Za-z]+", text))


def test_a_clause_number_may_end_in_a_letter_in_brackets():
    found = statements_of(f"4.2(a) {DUTY}\n\n4.2(b) Keep a copy on site.")
    assert [(it.clause, it.text) for it in found] == [
        ("4.2(a)", DUTY),
        ("4.2(b)", "Keep a copy on site."),
    ]
