import pytest

from reqcore.extract.doers import OWNERS_TESTER, doers
from reqcore.model.documents import Statement


def under(heading, *texts):
    return [Statement(text, headings=(heading,)) for text in texts]


def test_the_doer_carries_on_under_its_heading_and_no_further():
    statements = [
        *under("Meetings", "The Architect will chair each meeting.", "Minutes follow in 3 days."),
        *under("Cleaning", "Sweep up.", "The Contractor shall remove waste.", "Keep tickets."),
    ]
    assert doers(statements, {}) == ["owner", "owner", "", "contractor", "contractor"]


@pytest.mark.parametrize(
    ("hiring", "side"),
    [
        ("The Owner will employ and pay an independent testing laboratory.", "owner"),
        ("Tests are made by a laboratory retained by the Employer.", "owner"),
        ("The Contractor shall engage an accredited laboratory.", "contractor"),
        ("Retain a qualified testing agency.", "contractor"),
        ("The Owner may employ a laboratory of its own.", ""),
    ],
)
def test_a_laboratory_is_on_the_side_that_employs_it(hiring, side):
    statements = [
        *under("General", hiring),
        *under("Laboratory Duties", "Report each result."),
        *under("Results", "The testing agency shall certify each test."),
    ]
    assert doers(statements, {})[1:] == [side, OWNERS_TESTER if side == "owner" else side]


def test_a_party_is_known_by_its_role_and_its_staff_by_their_employer():
    texts = "Harbourside shall pay.", "The Contractor's engineer shall sign."
    assert doers(under("Terms", *texts), {"harbourside": "owner"}) == ["owner", "contractor"]
