"""What an addendum's words do to the clauses that they name."""

import pytest

from reqcore.model.bids import Effect
from reqcore.model.documents import Document, Form, Statement
from reqcore.model.frequency import LABELS
from reqcore.register.addenda.instructions import read_instructions

DELETES, REPLACES, RETIMES, REWORDS = Effect
CONDITIONS, SUBMITTALS = ("General Conditions",), "01 33 00 Submittal Procedures"
CONTRACT = Document(
    "contract.pdf",
    "c",
    (
        Statement("Progress Reports", clause="4.2", form=Form.HEADING),  # the table of contents
        Statement("Bids close at noon.", clause="7.1", headings=("Instructions to Bidders",)),
        Statement("Progress Reports", clause="4.2", headings=CONDITIONS, form=Form.HEADING),
        Statement("Submit a progress report monthly.", clause="4.2", headings=CONDITIONS),
        Statement("Attach photographs.", clause="4.2(a)", headings=CONDITIONS),
        Statement("Keep a diary.", clause="4.3", headings=CONDITIONS),
        Statement("Report on safety weekly.", clause="4.21", headings=CONDITIONS),
        Statement("Report each delivery.", clause="7.1", headings=CONDITIONS),
        Statement("Keep a submittal log.", clause="1.4.A", section=SUBMITTALS),
        Statement("Send the log weekly.", clause="1.4.B", section=SUBMITTALS),
        Statement("Report waste monthly.", clause="1.4.B", section="01 74 19 Waste"),
        Statement("Report to the lender.", clause="1", section="EXHIBIT C Loan Terms"),
        Statement("Report to the insurer.", clause="1", section="Exhibit C-1"),
    ),
)
PROGRESS, LOG = (2, 5), (9, 10)


def read(*statements):
    made = tuple(Statement(it) if isinstance(it, str) else it for it in statements)
    found = read_instructions(Document("addendum.pdf", "a", made), [CONTRACT])
    return [(it.effect, it.target and (it.target.start, it.target.stop)) for it in found]


@pytest.mark.parametrize(
    ("text", "effect", "target"),
    [
        ("Delete Clause 4.2.", DELETES, PROGRESS),
        ("Item 1. Delete Clause 4.2 of the General Conditions in its entirety.", DELETES, PROGRESS),
        ("Sub-Clause 4.2 [Progress Reports] is hereby deleted.", DELETES, PROGRESS),
        ("Clause 4.2, Progress Reports, shall be omitted.", DELETES, PROGRESS),
        ('Delete Article 4.2 "Progress Reports" in its entirety.', DELETES, PROGRESS),
        ("General Conditions, Clause 4.2: Delete this clause.", DELETES, PROGRESS),
        ("GCC Clause No. 4.2 stands deleted.", DELETES, PROGRESS),
        ("DELETE PARAGRAPH 4.2 IN ITS ENTIRETY.", DELETES, PROGRESS),
        ("Clause 4.2 - Not used.", DELETES, PROGRESS),
        ("Delete clause 4.2 and renumber clause 4.3 accordingly.", DELETES, PROGRESS),
        ("Delete sub-clause 4.2(a).", DELETES, (4, 5)),
        ("Delete clause 4.21.", DELETES, (6, 7)),
        ("Delete clauses 4.2 to 4.3.", DELETES, (2, 6)),
        ("Delete Section 01 33 00 in its entirety.", DELETES, (8, 10)),
        ("Section 013300, Paragraph 1.04.B: Delete.", DELETES, LOG),
        ("Delete paragraph 1.4.B of Section 01 33 00.", DELETES, LOG),
        ("In Section 01 33 00, Submittal Procedures, delete paragraph 1.4.B.", DELETES, LOG),
        ("Delete clause 7.1 of the General Conditions.", DELETES, (7, 8)),
        ("Delete clause 7.1 of the Instructions to Bidders.", DELETES, (1, 2)),
        ("Delete clause 7.1.", DELETES, None),
        ("Delete paragraph 1.4.B.", DELETES, None),
        ("Exhibit C (Loan Terms) is deleted.", DELETES, (11, 12)),
        ("Delete Exhibit-C in its entirety.", DELETES, (11, 12)),
        ("Delete Exhibit “C”.", DELETES, (11, 12)),
        ("Delete paragraph 1 of Exhibit C-1.", DELETES, (12, 13)),
        ("Replace Exhibit C with the attached Exhibit C.", REPLACES, (11, 12)),
        ("Delete item 4 of Exhibit C.", REWORDS, (11, 12)),
        ("Delete clause 99.", DELETES, None),
        ("Delete 4.2 in its entirety.", DELETES, PROGRESS),
        ("Delete clauses 4.2-4.3.", DELETES, (2, 6)),
        ("Clause 4.2 is cancelled.", DELETES, PROGRESS),
        ("Sub-Clause 4.2 does not apply.", DELETES, PROGRESS),
        ("Clause 4.2 shall not apply to this Contract.", DELETES, PROGRESS),
        ("Delete clause 4.2 of the Instructions to Bidders.", DELETES, None),
        ("ITB Clause 4.2 is deleted.", DELETES, None),
        ("Clause 4.2 shall read as follows: Report weekly.", REPLACES, PROGRESS),
        ("Revise clause 4.2 as follows: Report weekly.", REWORDS, PROGRESS),
        ("Clause 4.2 now reads: Report monthly.", REWORDS, PROGRESS),
        ("In clause 4.2, change monthly to weekly.", RETIMES, PROGRESS),
        ('Clause 4.2 is amended to read "weekly".', REWORDS, PROGRESS),
        ('Replace clause 4.2 with "Not Used".', REPLACES, PROGRESS),
        ("Clause 4.2 is reinstated.", REWORDS, PROGRESS),
        ('In clause 4.2, after "monthly" insert "and annually".', REWORDS, PROGRESS),
        ('In clause 4.2, insert "weekly" before "monthly".', REWORDS, PROGRESS),
        ("Replace clause 4.2 with the following:", REPLACES, PROGRESS),
        ('Delete clause 4.2 and substitute: "Report as clause 4.3 says."', REPLACES, PROGRESS),
        ("Clause 4.2 is deleted and replaced by the following new clause:", REPLACES, PROGRESS),
        ("Clause 4.2 is amended to read as follows: No report may be late.", REPLACES, PROGRESS),
        ('In Section 01 33 00, replace paragraph 1.4.B with: "Send it daily."', REPLACES, LOG),
        ('Replace clause 4.2 with: "See Section 01 33 00."', REPLACES, PROGRESS),
        ("Replace Section 01 33 00 with the attached Section 01 33 00.", REPLACES, (8, 10)),
        ("Delete the second sentence of clause 4.2.", REWORDS, PROGRESS),
        ('In clause 4.2, delete "with photographs".', REWORDS, PROGRESS),
        ('Clause 4.2: Delete "Progress Report".', REWORDS, PROGRESS),
        ("Clause 4.2: Delete the following:", REWORDS, PROGRESS),
        ("In clause 4.2 delete Photographs.", REWORDS, PROGRESS),
        ("Delete the reference to clause 4.2.", REWORDS, PROGRESS),
        ("Delete paragraph 2 of clause 4.2.", REWORDS, PROGRESS),
        ("Clause 4.2, paragraph 2: Delete.", REWORDS, PROGRESS),
        ("Clause 4.2: Delete paragraph 2.", REWORDS, PROGRESS),
        ("Clause 4.2, 2nd sentence: Delete.", REWORDS, PROGRESS),
        ("Article 4, paragraph 4.2: Delete.", DELETES, PROGRESS),
        ("Delete item 3 of clause 4.2.", REWORDS, PROGRESS),
        ("Delete paragraph (a) of clause 4.2.", REWORDS, PROGRESS),
        ("Clause 4.2: Delete item 3.", REWORDS, PROGRESS),
        ("Clause 4.2 is amended by adding the following:", REWORDS, PROGRESS),
        ("Insert the following after clause 4.2:", REWORDS, PROGRESS),
        ('In clause 4.2, replace "Engineer" with "Owner".', REWORDS, PROGRESS),
        ('In clause 4.2, replace "monthly" with "weekly".', RETIMES, PROGRESS),
    ],
)
def test_an_instruction_is_tied_to_its_clause(text, effect, target):
    assert read(text) == [(effect, target)]


@pytest.mark.parametrize(
    "text",
    [
        "Will clause 4.2 be deleted?",
        "Please delete clause 4.2.",
        "Clause 4.2 is not deleted.",
        "If the Owner deletes the work, clause 4.2 is omitted.",
        "Remove debris as Section 01 74 19 requires.",
        "Submit reports under clause 4.2.",
        "Clause 4.2 does not apply to subcontractors.",
        "Clause 4.2 does not apply to Exhibit C.",
        "Clause 4.2 is not cancelled.",
        "Submit proposals under Clause 4.2 (Change Orders).",
    ],
)
def test_a_question_or_a_mention_is_no_instruction(text):
    assert read(text) == []


@pytest.mark.parametrize(
    "asked", ["Delete clause 4.2.", 'In clause 4.2, change "monthly" to "annual".']
)
def test_a_bidders_request_is_shown_and_not_followed(asked):
    assert read(asked, "Answer: Rejected.") == [(REWORDS, PROGRESS)]


def test_one_instruction_may_name_several_clauses():
    assert read("Delete clauses 4.2 and 4.21.") == [(DELETES, PROGRESS), (DELETES, (6, 7))]


def test_the_clause_or_section_may_be_named_above_the_instruction():
    heading = ("Clause 4.2 Progress Reports",)
    assert read(Statement("Delete in its entirety.", headings=heading)) == [(DELETES, PROGRESS)]
    assert read(Statement("Delete paragraph 2.", headings=heading)) == [(REWORDS, PROGRESS)]
    heading = ("Section 01 33 00 Submittal Procedures",)
    assert read(Statement("Delete paragraph 1.4.B.", headings=heading)) == [(DELETES, LOG)]
    assert read(Statement("Remove the following debris:", headings=heading)) == []


def test_the_clause_may_be_named_in_a_paragraph_of_its_own():
    label = Statement("Item 2: Clause 4.2", paragraph=1)
    assert read(label, "Delete in its entirety.") == [(DELETES, PROGRESS)]
    assert read(label, 'Replace "monthly" with "weekly".') == [(RETIMES, PROGRESS)]
    assert read(label, "Delete", '"Attach photographs."') == [(REWORDS, PROGRESS)]
    assert read("Section 01 33 00", "Delete paragraph 1.4.B.") == [(DELETES, LOG)]


@pytest.mark.parametrize(
    ("stem", "expected"),
    [
        ("The following clauses are deleted:", [(DELETES, PROGRESS)]),
        ("Delete the following clauses in their entirety:", [(DELETES, PROGRESS)]),
        ("Delete the last sentence of the following clauses:", []),
        ("The following clauses are not deleted:", []),
    ],
)
def test_clauses_may_be_listed_under_their_instruction(stem, expected):
    assert read(Statement("Clause 4.2 (Progress Reports)", stems=(stem,))) == expected


def test_a_table_row_is_an_instruction():
    cells = (("No.", "3"), ("Reference", "Clause 4.2"), ("Change", "Deleted"))
    assert read(Statement("3 | Clause 4.2 | Deleted", cells=cells)) == [(DELETES, PROGRESS)]


def test_new_text_may_follow_in_the_next_sentence():
    assert read("Delete clause 4.2.", "Replace it with the following:") == [(REPLACES, PROGRESS)]


@pytest.mark.parametrize(
    "text",
    [
        "In clause 4.2, change “monthly” to “weekly”.",
        "In clause 4.2, substitute 'weekly' for 'monthly'.",
        'Clause 4.2: delete "monthly" and insert "weekly".',
        'In clause 4.2, insert "weekly" in place of "monthly".',
        'In clause 4.2, read "weekly" for "monthly".',
        'In clause 4.2, for "monthly" read "weekly".',
        'In clause 4.2, "weekly" replaces "monthly".',
        'In clause 4.2, the word "weekly" is substituted for the word "monthly".',
        'In clause 4.2, after "report", replace "monthly" with "weekly".',
    ],
)
def test_a_frequency_is_swapped_the_right_way_round(text):
    [order] = read_instructions(Document("a", "a", (Statement(text),)), [CONTRACT])
    assert (order.old_frequency, order.new_frequency) == (LABELS["monthly"], LABELS["weekly"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Amend Subparagraph 4.2 with the following:", (REWORDS, PROGRESS)),
        ("Add to paragraph 4.2:", (REWORDS, PROGRESS)),
        ("Add the following to the end of clause 4.2:", (REWORDS, PROGRESS)),
        ("Replace page 013300-2 with the attached page.", (REWORDS, (8, 10))),
        ("Page 14 is replaced by the attached page 14.", (REWORDS, None)),
        ("Delete clause 1-2.", (DELETES, None)),
        ('For "Keep a diary" read "Keep two diaries".', (REWORDS, (5, 6))),
        ('For "Sweep the yard" read "Wash the yard".', (REWORDS, None)),
        ("The progress report is changed from monthly to weekly.", (RETIMES, (3, 4))),
        ("Progress reports shall be sent weekly instead of monthly.", (RETIMES, (3, 4))),
        ("Item 2 of Addendum 7 is withdrawn.", (DELETES, None)),
    ],
)
def test_other_ways_of_amending_are_followed_or_listed(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Add the following as paragraph 4.4:",
        "Add water as clause 4.2 describes.",
        "Remove the debris shown on page 14.",
        "Addendum 1 revised the drawings.",
        "Can the progress report be changed from monthly to quarterly?",
    ],
)
def test_words_that_only_sound_like_an_instruction_are_none(text):
    assert read(text) == []


def test_errata_may_be_a_table_or_two_lines():
    cells = (("Clause", "4.2"), ("For", "monthly"), ("Read", "weekly"))
    assert read(Statement("4.2 | monthly | weekly", cells=cells)) == [(RETIMES, PROGRESS)]
    assert read("Clause 4.2", "For: monthly", "Read: weekly") == [(RETIMES, PROGRESS)]
    cells = (("Ref.", "Clause 4.3"), ("Existing text", "a diary"), ("To be read as", "a log"))
    assert read(Statement("Clause 4.3 | a diary | a log", cells=cells)) == [(REWORDS, (5, 6))]


def test_a_clause_may_be_numbered_with_a_dash():
    texts = "1-1 Keep a diary.", "1-2 Report weekly.", "Sign the report.", "1-20 Sweep up."
    contract = Document("c", "c", tuple(map(Statement, texts)))
    addendum = Document("a", "a", (Statement("Delete clause 1-2 in its entirety."),))
    [found] = read_instructions(addendum, [contract])
    assert (found.effect, found.target.start, found.target.stop) == (DELETES, 1, 3)
