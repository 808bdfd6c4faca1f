import pytest

from reqcore.extract.terms import terms
from reqcore.model.documents import Statement
from tests.extract.builders import document, listed


def terms_of(*statements):
    return terms(document(*statements), 0)


@pytest.mark.parametrize(
    ("statement", "condition"),
    [
        ("If daywork is ordered, submit a statement each day.", "daywork"),
        ("For work paid on a force account basis, submit daily sheets.", "daywork"),
        ("Upon termination for convenience, deliver an inventory.", "termination"),
        ("During any suspension, submit a weekly standby report.", "suspension"),
        ("If the Work falls behind schedule, submit a weekly plan.", "delay"),
        (Statement("Give weekly updates.", headings=("Force Majeure",)), "force majeure"),
        (Statement("Send interim accounts monthly.", headings=("Contractor's Claims",)), "claim"),
    ],
)
def test_conditions(statement, condition):
    assert terms_of(statement).condition.value == condition


@pytest.mark.parametrize(
    "statement",
    [
        "Keep the records until termination of this Agreement.",
        Statement("Count the rain days.", headings=("Based on a Five Day Work Week",)),
        "Keep accounts of all costs, including work on a time and materials basis.",
        "Submit test reports for each cable termination.",
        "Submit product data for the ceiling suspension system.",
        "Submit a statutory declaration for each progress claim.",
        Statement(
            "Submit invoices monthly.", headings=("Payments, Claims and Changes", "Invoices")
        ),
        Statement("Submit invoices monthly.", headings=("Payments and Claims",)),
    ],
)
def test_words_that_only_look_like_a_condition(statement):
    assert terms_of(statement).condition is None


@pytest.mark.parametrize(
    ("statement", "phase"),
    [
        ("During pile driving, submit a log each day.", "activity"),
        (Statement("Submit a daily log.", section="31 62 13 Concrete Piles"), "activity"),
        ("Submit a status report monthly during the warranty period.", "warranty"),
        (Statement("Submit a daily log.", headings=("Commissioning",)), "commissioning"),
        (Statement("Submit a daily log.", section="01 32 00 Progress Documentation"), None),
    ],
)
def test_phases(statement, phase):
    found = terms_of(statement).phase
    assert (found and found.value) == phase


def test_recipient_and_deadline_are_cited():
    found = terms_of(
        "Submit the Monthly Report to the Resident Engineer within five (5) days after month end.",
    )
    assert found.recipient.value == "Resident Engineer"
    assert found.deadline.value == "within five (5) days after month end"


def test_contents_come_from_the_list_under_the_duty():
    found = terms_of(
        *listed("Submit a daily report showing:", "Weather.", "Visitors."), "Pour slabs."
    )
    assert [each.value for each in found.contents] == ["Weather.", "Visitors."]
