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


@pytest.mark.parametrize("opening", ["§ 2.6.2 ", "§2.6.2 ", "§ 2.6.2\n\nReports\n\n"])
def test_a_clause_number_may_follow_a_section_sign(opening):
    assert find(statements_of(opening + DUTY), "weekly").clause == "2.6.2"


@pytest.mark.parametrize(
    ("word", "start"),
    [
        ("Project", "Project "),
        ("The Project", "The Project "),
        ("(a)\nProject", "Project "),
        ("Records", ""),
    ],
)
def test_the_first_word_of_a_name_is_no_heading(word, start):
    text = f"Pay the Project Manager monthly.\n\n{word}\nManager shall keep a log."
    assert find(statements_of(text), "log").text == f"{start}Manager shall keep a log."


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


PAYROLLS = "The Contractor shall submit certified payrolls weekly."
BILL = "Item\tDescription\tUnit\n1.01\tDriven piles\tm\n1.02\tCube tests\tnr"


@pytest.mark.parametrize(
    "text",
    [
        f"1.1 {PAYROLLS}\n\nDriven piles are of steel.",
        f"1.1 {PAYROLLS}\n\n{BILL}",
        f"{PAYROLLS}\n\n1. Driven piles do not need painting.",
        f"1.1 {PAYROLLS}\n\n1.1.1 Driven piles shall be of steel.",
        "1.1 Submit a report by the fifth of the following month.\n\nDriven piles are of steel.",
        "1.1 Submit the following: a tide log and a wind log.\n\nDriven piles are of steel.",
        "1.1 Submit these:\n\n(a) a tide log;\n\n(b) a wind log.\n\nDriven piles are of steel.",
    ],
)
def test_a_sentence_that_only_comes_before_is_no_stem(text):
    assert find(statements_of(text), "Driven").stems == ()


@pytest.mark.parametrize(
    ("stem", "after"),
    [
        ("Submit a report on each item in Table 3.", BILL),
        ("Submit records of the following.", "(a) Driven piles are included."),
        ("Submit product data for each type.", "(a) Driven piles that are of steel."),
        ("The Contractor shall observe this rule:", "Driven piles shall be of steel."),
    ],
)
def test_a_real_stem_is_passed_on(stem, after):
    assert find(statements_of(f"1.1 {stem}\n\n{after}"), "Driven").stems == (stem,)


def test_lists_numbered_alike_at_every_level_need_no_indents():
    found = statements_of(
        "1.2 RECORDS\n.1 Keep a site diary.\n.1 Record the weather.\n.2 Record the tide.\n"
        ".2 Submit the following:\n.1 soundings;\n.2 barge records.\n.3 Keep the gauge clean."
    )
    clauses = [it.clause.removeprefix("1.2.") for it in found[1:]]
    assert clauses == ["1", "1.1", "1.2", "2", "2.1", "2.2", "3"]
    assert find(found, "barge").stems == ("Submit the following:",)


@pytest.mark.parametrize(
    "words",
    [
        "for Sta. 4+50 to Sta. 9+00",
        "under Spec. Sect. 03 30 00",
        "to the Asst. Proj. Mgr. Office",
        "for Bldg. C and Pkwy. 12",
        "for Prcl. North",
        "for Grp. 7 and Parc. 9",
    ],
)
def test_a_builders_abbreviations_end_no_sentence(words):
    duty = f"Submit a survey {words} each week."
    assert texts(statements_of(f"{duty} Use the APP. Copies go by post.")) == [
        duty,
        "Use the APP.",
        "Copies go by post.",
    ]


@pytest.mark.parametrize(
    "clause",
    [
        "4.1 Submit a daily diary. (NOT USED)",
        "4.1 Submit a daily diary. Not used.",
        "4.1 [Deleted] Submit a daily diary. Sign the diary.",
        "4.1 DAILY DIARY - NOT APPLICABLE TO THIS PROJECT\nA. Submit a diary:\n1. Diary of tides.",
        "4.1 Diary (Not Required)\n\nThe Contractor shall submit a daily diary.",
        "4.1 SITE RECORDS\n\nThis Article does not apply to this Contract.\n\nA. Submit a diary.",
    ],
)
def test_a_clause_marked_as_not_used_keeps_only_its_mark(clause):
    found = statements_of(f"{clause}\n\n4.2 {DUTY}")
    assert "diary" not in " ".join(texts(found)).lower()
    assert (found[0].clause, found[-1].text) == ("4.1", DUTY)


@pytest.mark.parametrize(
    "before",
    [
        "20. NOT USED",
        "20. TAX (NOT APPLICABLE FOR EXEMPT SERVICES)",
        "ARTICLE 20 BONDS (NOT USED)\n\nSPECIAL CONDITIONS",
        "20. BONDS (NOT USED)\n\nX-21/B Records are kept on site.",
        "20. Return any piles that are not used.",
    ],
)
def test_a_mark_of_disuse_takes_nothing_else_with_it(before):
    assert DUTY in texts(statements_of(f"{before}\n\n(a) {DUTY}"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"☒ {DUTY}\n\n☐ Keep a diary, with:\n\n(a) tides.", [DUTY]),
        (f"4.1 [ ] Keep a diary.\n\n4.2 [X] {DUTY}", [DUTY]),
        (DUTY.replace("weekly", "☐ daily ☒ weekly ☐ monthly"), [DUTY]),
        ("Submit a log ☐ daily ☒ weekly ☐ monthly.", ["Submit a log weekly."]),
        ("Submit a log daily ☐ weekly ☑ monthly ☐", ["Submit a log weekly"]),
        ("These apply only if ticked.\n\n☐ Keep a diary.", ["These apply only if ticked."]),
        ("Send these:\n\n□ Bond\n\n□ Diary", ["Send these:", "Bond", "Diary"]),
    ],
)
def test_only_ticked_options_count_and_a_checklist_is_whole(text, expected):
    assert texts(statements_of(text)) == expected


def test_a_licence_notice_is_dropped_however_each_page_wraps_it():
    notice = (
        "Form 12. Copyright 1999 by the Guild of Harbour Builders. All rights reserved. This copy "
        "is licensed to one user, and unauthorized reproduction of it may lead to prosecution."
    )
    lots = ["north", "south", "east", "west", "inner"]
    pages = [
        f"{n}.1 The Contractor shall survey the {lot} lot and send the survey to the\n\n"
        f"{textwrap.fill(notice, 45 + 7 * n)}\n\n{n}\n\n{lot} pilot by noon.\n\n"
        for n, lot in enumerate(lots, 1)
    ]
    found = texts(statements_of("".join(pages)))
    assert [text.partition(" survey to the ")[2] for text in found] == [
        f"{lot} pilot by noon." for lot in lots
    ]


def test_a_word_that_opens_many_pages_paragraphs_is_no_running_header():
    pages = (f"Project\nManager shall give the Project Manager log {it}." for it in "ABCDEFGHIJKL")
    found = texts(statements_of(("\n" * 8).join(pages)))
    assert len(found) == 12
    assert all(it.startswith("Project Manager shall") for it in found)


@pytest.mark.parametrize("opening", ["", "PART 1 - GENERAL\n\n"])
@pytest.mark.parametrize("following", ["1.3 PAYMENT", "1.2.1 Payment", "B. Sign it.", ""])
def test_an_item_that_shares_its_articles_first_number_stays_in_it(opening, following):
    text = f"{opening}1.2 MEETINGS\n\nA. Hold one weekly.\n\n1. Review the log.\n\n{following}"
    assert find(statements_of(text), "Review").clause == "1.2.A.1"


def test_numbering_that_starts_again_opens_a_new_clause():
    found = statements_of("1.4 Keep a log.\n\n1. Reports\n\n1.1 Send one weekly.")
    assert (find(found, "Send").clause, find(found, "Send").headings) == ("1.1", ("Reports",))
