"""Merging, on findings from the shipped model."""

from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.extract.extraction import extract
from reqcore.model.documents import Statement
from reqcore.register.gaps import missing_scope
from reqcore.register.merge import merge
from reqcore.register.names import likeness
from tests.extract.builders import document, listed, register


def outline(rows):
    return [(row.name, row.frequency.value.label, len(row.findings)) for row in rows]


def test_a_duty_restated_in_another_document_is_one_row_with_both_citations():
    [row] = register(
        document("The Contractor shall submit a monthly progress report.", name="conditions.pdf"),
        document("Furnish a project status report to the Architect each month.", name="specs.pdf"),
    )
    assert (row.name, row.frequency.value.label) == ("Monthly progress report", "monthly")
    assert [each.citation.document for each in row.findings] == ["conditions.pdf", "specs.pdf"]


def test_reports_with_different_periods_in_their_names_stay_apart():
    rows = register(
        document(
            "The Contractor shall submit a progress report every week.",
            "The Contractor shall submit a monthly progress report.",
        )
    )
    assert [row.frequency.value.label for row in rows] == ["weekly", "monthly"]


def test_reports_on_different_subjects_stay_apart():
    subjects = ("noise monitoring", "concrete curing", "local hiring", "fuel usage")
    texts = [
        f"The Contractor shall submit a monthly {each} report to the Engineer." for each in subjects
    ]
    assert outline(register(document(*texts))) == [
        (f"Monthly {each} report", "monthly", 1) for each in subjects
    ]


def test_where_clauses_conflict_the_more_frequent_wins_and_both_show():
    [row] = register(
        document(
            "The Contractor shall submit the manpower report every month.",
            "The Contractor shall submit the manpower report every week.",
        )
    )
    assert row.frequency.words == "every week"
    assert [each.words for each in row.conflicts] == ["every month"]


def test_bi_monthly_is_flagged():
    [row] = register(document("The Contractor shall submit a bi-monthly safety report."))
    assert row.ambiguous


def test_test_reports_of_different_trades_are_rows_of_their_own():
    sections = ("03 30 00 Concrete", "05 12 00 Structural Steel")
    rows = register(
        document(*(Statement("Submit field test reports.", section=it) for it in sections))
    )
    assert tuple(row.group for row in rows) == sections


def test_the_contents_of_a_report_are_not_further_reports():
    stem = "The Contractor shall submit a monthly progress report, which shall include:"
    items = ("a summary of work done;", "a list of pending changes;", "safety statistics.")
    [row] = register(document(*listed(stem, *items)))
    assert tuple(each.value for each in row.terms.contents) == items


def test_a_duty_tied_to_payments_takes_their_period_and_joins_their_package():
    payment, waivers = register(
        document("The Contractor shall submit an application for payment each month.", name="a"),
        document("With each application for payment, submit partial lien waivers.", name="b"),
    )
    assert waivers.frequency == payment.frequency
    assert waivers.frequency.citation.document == "a"
    assert (payment.package, waivers.package) == (None, payment.id)


def test_a_tie_to_an_occasion_without_a_period_is_periodic():
    [row] = register(document("With each application for payment, submit partial lien waivers."))
    assert (row.frequency.value.label, row.frequency.citation) == ("periodic", None)


def test_minutes_take_the_period_of_the_meetings():
    [row] = register(
        document(
            "Progress meetings will be held every two weeks.",
            *(f"Pour slab {n}." for n in range(8)),
            "The Contractor shall prepare and distribute minutes of each progress meeting.",
        )
    )
    assert row.frequency.words == "every two weeks"


def test_a_condition_holds_only_if_every_clause_has_it():
    daywork = "If daywork is ordered, the Contractor shall submit a daily labour report."
    [conditional] = register(document(daywork))
    assert conditional.terms.condition.value == "daywork"
    [plain] = register(document(daywork, "The Contractor shall submit a daily labour report."))
    assert plain.terms.condition is None


def test_missing_scope_lists_what_is_absent_redacted_or_usual():
    contract = document(
        "The Contractor shall submit a monthly progress report in the form of Exhibit K.",
        "The Contractor shall submit a daily report in the form of Exhibit B.",
        "Submit concrete test reports in accordance with ASTM C39.",
        "The Contractor shall submit a cost forecast within [***] days.",
        Statement("Date and weather.", section="Exhibit B Form of Daily Report"),
    )
    extraction = extract(contract)
    gaps = missing_scope([extraction], merge(extraction.findings, ()))
    named = {(gap.kind, gap.name) for gap in gaps}
    assert {
        ("absent", "Exhibit K"),
        ("standard", "ASTM C39"),
        ("redacted", "contract.txt"),
        ("customary", "Look-ahead schedule"),
    } <= named
    assert named.isdisjoint({("absent", "Exhibit B"), ("customary", "Daily report")})


def test_likeness_knows_other_words_for_the_same_thing():
    assert likeness("Pay application", "Monthly requests for payment") == 1
    assert likeness("Weld inspection reports", "Weekly weld inspection report") == 1
    assert likeness("Weld report", "Noise report") < 0.5


POOL = [
    f"The Contractor shall submit a {period} {subject} report."
    for period in ("weekly", "monthly")
    for subject in ("progress", "safety", "dewatering")
] + ["With each invoice, submit lien waivers.", "Submit invoices monthly.", "Sign the report."]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.sampled_from(POOL), max_size=10))
def test_every_finding_is_in_exactly_one_row(texts):
    findings = extract(document(*texts)).findings
    rows = merge(findings, ())
    merged = [finding for row in rows for finding in row.findings]
    assert sorted(merged, key=findings.index) == list(findings)
    parents = {row.id for row in rows if row.package is None}
    assert len({row.id for row in rows}) == len(rows)
    assert {row.package for row in rows} <= {None, *parents}


def test_the_final_application_is_not_due_monthly():
    rows = register(
        document(
            "The Contractor shall submit an application for payment each month.",
            "With the application for payment, submit a final statement of account.",
        )
    )
    assert [row.frequency.value.per_year for row in rows] == [12, None]


def test_each_trades_plain_name_says_its_trade():
    text = "Submit shop drawings to the Architect."
    sections = "05 12 00 STRUCTURAL STEEL", "08 11 13 Hollow Metal Doors"
    rows = register(document(*(Statement(text, section=it) for it in sections)))
    assert [row.name for row in rows] == [
        "Shop drawings: structural steel",
        "Shop drawings: hollow metal doors",
    ]
