import pytest

from reqcore.extract.duration import duration
from reqcore.extract.occasions import periods
from reqcore.extract.parties import roles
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


def test_recipient_deadline_and_penalty_are_cited():
    found = terms_of(
        "Submit the Monthly Report to the Resident Engineer within five (5) days after month end.",
        "If the Contractor fails to submit it, the Owner may withhold 5% of the next payment.",
    )
    assert found.recipient.value == "Resident Engineer"
    assert found.deadline.value == "within five (5) days after month end"
    assert found.penalty.words.startswith("withhold 5%")
    assert found.penalty.citation.index == 1


def test_contents_come_from_the_list_under_the_duty():
    found = terms_of(
        *listed("Submit a daily report showing:", "Weather.", "Visitors."), "Pour slabs."
    )
    assert [each.value for each in found.contents] == ["Weather.", "Visitors."]


@pytest.mark.parametrize(
    ("text", "months"),
    [
        ("The Contractor shall complete the Work within eighteen (18) months of the Notice.", 18),
        ("The Contract Time is 365 calendar days.", 12),
        ("Period of completion | 24 Months", 24),
        ("The Work shall be completed in 130 working days.", 6),
        ("The period of performance is 2 years.", 24),
        ("The Contract Time may be extended by up to 90 days.", None),
        ("The warranty lasts for the contract period plus 12 months.", None),
        ("For example, if the contract period is 10 months, pay a tenth.", None),
        ("The Contract Time is changed from 18 months to 24 months.", 24),
        ("The time for completion is hereby extended to 30 months.", 30),
        ("The Contract Time is extended by 3 months.", None),
        ('In 8.2, Time for Completion, replace "18 months" with "20 months".', 20),
        ("Within 90 days the Owner shall pay.", None),
    ],
)
def test_duration(text, months):
    found = duration(document(text))
    assert (found and found.value) == months


def test_the_periods_of_payments_and_progress_meetings():
    found = periods(
        document(
            "Progress payments will be made once a month.",
            "Hold safety meetings weekly.",
            "Progress meetings will be held every two weeks.",
        )
    )
    assert {each.occasion: each.frequency.value.label for each in found} == {
        "payment": "monthly",
        "meeting": "biweekly",
    }


def parties(**duties):
    subjects = [name.replace("_", " ") for name, count in duties.items() for _ in range(count)]
    found = roles([Statement(f"The {name} shall pay.") for name in subjects])
    return {name: role for name, role in found.items() if name in map(str.lower, subjects)}


def test_equipment_is_not_a_party():
    assert "clock unit" not in roles([Statement("The Clock Unit shall be stable.")] * 30)


def test_the_commonest_subject_does_the_work():
    assert parties(Project_Co=40, Authority=20) == {
        "project co": "contractor",
        "authority": "owner",
    }
    assert parties(Construction_Manager=40, Owner=20) == {"construction manager": "contractor"}


def test_the_owners_agents_never_do_the_work():
    assert parties(Architect=40, Contractor=10) == {}
    assert parties(Construction_Manager=12, Contractor=30) == {}


def test_in_a_subcontract_the_contractor_is_the_owner():
    assert parties(Subcontractor=40, Contractor=15) == {
        "subcontractor": "contractor",
        "contractor": "owner",
    }


def test_an_owner_with_a_name_is_not_taken_for_a_contractor_called_the_bidder():
    assert parties(bidder=90, Railtel=20).get("railtel") != "contractor"
