"""The shipped model on sentences that it was not trained on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.extract.classifier import SHIPPED
from reqcore.extract.extraction import describe, extract
from reqcore.model.documents import Form, Statement
from reqcore.model.duties import Kind
from tests.extract.builders import document, listed


def findings(*statements):
    return extract(document(*statements)).findings


@pytest.mark.parametrize(
    ("text", "kind", "name"),
    [
        (
            "The Contractor shall submit a monthly piling report to the Engineer.",
            "report",
            "Monthly piling report",
        ),
        (
            "Submit a crane lifting plan for approval before mobilising the crane.",
            "submittal",
            "Crane lifting plan",
        ),
        (
            "The Contractor shall notify the Owner of any gas leak within one hour.",
            "notice",
            "Notice of gas leak",
        ),
    ],
)
def test_each_kind_is_found_named_and_quoted(text, kind, name):
    [finding] = findings(text)
    assert (finding.kind, finding.name, finding.citation.quote) == (kind, name, text)


@pytest.mark.parametrize(
    "text",
    [
        "The Engineer shall send the Contractor a monthly statement of days charged.",
        "The Owner will give the Contractor a copy of the soils report.",
        "The Owner will send its insurer a quarterly statement of values.",
        "The pump controller shall log each alarm and print a daily summary.",
        "The Contractor shall sweep the access road every day.",
        "The Contractor shall furnish and install all piping and valves.",
    ],
)
def test_duties_of_others_and_physical_work_are_not_findings(text):
    assert findings(text) == ()


@pytest.mark.parametrize(
    ("text", "label", "words"),
    [
        ("Every Friday the Contractor shall submit a manpower report.", "weekly", "Every Friday"),
        ("Submit a tunnel log at the end of each shift.", "shift", "each shift"),
        ("The Contractor shall submit a cost report fortnightly.", "biweekly", "fortnightly"),
        (
            "The Contractor shall submit a cost report twice a month.",
            "semimonthly",
            "twice a month",
        ),
        ("Submit a three-week look-ahead schedule every week.", "weekly", "every week"),
        (
            "The Contractor shall inspect the dam daily and submit an inspection report monthly.",
            "monthly",
            "monthly",
        ),
        (
            "The Contractor shall submit a noise report every two months.",
            "periodic",
            "every two months",
        ),
    ],
)
def test_the_frequency_is_the_reports_own_and_cites_its_words(text, label, words):
    [finding] = findings(text)
    assert (finding.frequency.value.label, finding.frequency.words) == (label, words)
    assert words in finding.frequency.citation.quote


@pytest.mark.parametrize(
    "text",
    [
        "The Contractor shall submit the load test report within 7 days after the test.",
        "The Contractor shall submit a recovery plan showing any change in daily working hours.",
    ],
)
def test_a_frequency_that_is_not_stated_is_not_invented(text):
    [finding] = findings(text)
    assert finding.frequency.value.per_year is None
    assert finding.frequency.citation is None


def test_one_sentence_can_require_two_reports():
    found = findings("The Contractor shall submit weekly labour reports and monthly cost reports.")
    assert [(each.name, each.frequency.value.label) for each in found] == [
        ("Weekly labour reports", "weekly"),
        ("Monthly cost reports", "monthly"),
    ]


def test_items_inherit_the_duty_and_the_frequency_of_their_stem():
    stem = "The Contractor shall submit the following reports every month:"
    found = findings(*listed(stem, "Fuel usage report.", "Plant utilisation report."))
    items = [each for each in found if each.citation.quote != stem]
    assert [each.frequency.value.label for each in items] == ["monthly", "monthly"]
    assert {each.frequency.citation.quote for each in items} == {stem}


def test_items_under_the_owners_stem_are_not_findings():
    stem = "The Owner shall furnish the following to the Contractor:"
    assert findings(*listed(stem, "Boundary survey drawings.", "Geotechnical report.")) == ()


def test_a_tables_frequency_column_decides():
    cells = (("Deliverable", "Summary of daily inspections"), ("Frequency", "Quarterly"))
    row = Statement(
        "Summary of daily inspections | Quarterly",
        stems=("The Contractor shall submit the reports in this table.",),
        form=Form.ROW,
        cells=cells,
    )
    assert [each.frequency.value.label for each in findings(row)] == ["quarterly"]


def test_a_duty_at_the_end_of_a_very_long_sentence_is_found():
    chores = "keep the haul road graded, watered and free of loose stone, " * 150
    [finding] = findings(
        f"The Contractor shall {chores}and shall submit a weekly dust report to the Engineer."
    )
    assert finding.name == "Weekly dust report"


def test_parties_are_known_by_their_roles_whatever_they_are_called():
    chores = [f"Northbeam shall pour slab {n} and hand it to Harbourside." for n in range(20)]
    payments = [f"Harbourside shall pay for slab {n}." for n in range(9)]
    ours = "Northbeam shall deliver a monthly cost report to Harbourside."
    theirs = "Harbourside shall deliver a monthly cost report to Northbeam."
    quotes = {each.citation.quote for each in findings(*chores, *payments, ours, theirs)}
    assert quotes & {ours, theirs} == {ours}


def test_a_statement_that_a_person_adds_is_described_however_unlike_a_duty():
    contract = document("Tide gauge readings, weekly.")
    finding = describe(contract, 0, Kind.REPORT)
    assert (finding.kind, finding.confidence) == (Kind.REPORT, 1.0)
    assert "gauge" in finding.name


def test_a_document_without_statements_has_no_findings():
    assert extract(document()).findings == ()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text(min_size=1, max_size=40), min_size=1, max_size=4))
def test_any_text_is_quoted_word_for_word_and_the_same_each_time(noises):
    contract = document(
        *(f"{noise} shall submit a weekly {noise} report." for noise in noises), *noises
    )
    extraction = extract(contract)
    assert extraction == extract(contract)
    for finding in (*extraction.findings, *extraction.possible):
        assert finding.citation.quote == contract.statements[finding.citation.index].text
        assert finding.name
        assert 0 < finding.confidence <= 1


def test_the_model_is_under_30_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 30_000_000


def test_bare_names_are_sure_duties_in_a_schedule_of_deliverables_alone():
    names = ("Earthing layout drawings", "Commissioning plan")

    def quotes(section):
        found = findings(*(Statement(it, section=section, form=Form.HEADING) for it in names))
        return tuple(each.citation.quote for each in found if each.confidence >= 0.7)

    assert quotes("Appendix F Project Deliverables") == names
    assert quotes("Appendix G Site Description") == ()


def test_the_successful_bidder_is_the_contractor():
    stem = "Before signing, the Successful Tenderer must provide the following:"
    found = findings(*listed(stem, "Performance bond", "Certificates of insurance"))
    assert {"Performance bond", "Certificates of insurance"} <= {each.name for each in found}


def test_a_bidders_paperwork_is_not_a_finding():
    text = "The Bidder shall submit a quality assurance plan for approval."
    assert findings(Statement(text, headings=("Instructions to Bidders",))) == ()
    assert findings(Statement(text, headings=("Conditions of Contract", "Quality")))


@pytest.mark.parametrize("party", ["Supplier", "Service Provider", "Vendor"])
def test_a_letter_that_names_no_contractor_binds_the_party_that_works(party):
    [finding] = findings(f"The {party} will issue a welding log monthly.")
    assert finding.frequency.value.label == "monthly"


@pytest.mark.parametrize(
    "text",
    [
        "The Contractor may submit a weekly summary if it wishes.",
        "The Contractor may, at its option, provide a monthly progress report.",
    ],
)
def test_what_the_contractor_may_hand_in_as_it_likes_is_no_duty(text):
    assert findings(text) == ()
