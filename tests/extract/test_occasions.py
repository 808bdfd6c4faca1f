import pytest

from reqcore.catalogue.types import TYPES
from reqcore.extract.occasions import MARKS, tie_in
from reqcore.model.duties import Occasion


@pytest.mark.parametrize(
    ("words", "occasion"),
    [
        ("with each Application for Payment", Occasion.PAYMENT),
        ("with all requests for progress payments", Occasion.PAYMENT),
        ("with every RA bill", Occasion.PAYMENT),
        ("with each bill", Occasion.PAYMENT),
        ("with each interim valuation", Occasion.PAYMENT),
        ("at each progress meeting", Occasion.MEETING),
        ("with the progress and cost report", Occasion.PROGRESS_REPORT),
        ("with the updated construction schedule", Occasion.SCHEDULE_UPDATE),
        ("with each certified payroll", Occasion.PAYROLL),
        ("with the bill of lading", None),
        ("with the final invoice", None),
        ("for every 15 minutes", None),
    ],
)
def test_a_duty_is_tied_to_its_occasion(words, occasion):
    tie = tie_in(f"Submit the readings {words}.")
    assert (tie and tie[0]) == occasion


def test_one_type_marks_each_occasion():
    assert sorted(MARKS.values()) == sorted(Occasion)
    assert all(it.occasion for it in TYPES.values() if it.called)
