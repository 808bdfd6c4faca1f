"""What is part of a tender, and what only came with one."""

import pytest

from reqcore.extract.genre import other_kind
from tests.extract.builders import document

BROCHURE = (
    "We have built bridges since 1962.",
    "Our managers send a weekly cost report to every client.",
    "We publish a carbon report each quarter.",
    "We finished Mill Lane in 30 months.",
)
QUOTATION = (
    "Quotation 4471",
    "We are pleased to quote for the scaffold at Mill Lane.",
    "Our price is 48,000 for twenty weeks' hire.",
    "We will provide a weekly inspection report.",
    "Payment shall be made within 30 days.",
)
GROUND = (
    "Ground Investigation Report",
    "Four boreholes were sunk, and read weekly.",
    "The contractor should monitor settlement daily.",
    *("The clay is soft.",) * 5,
)
STORY = (
    '"You shall write to me weekly," she said.',
    "He kept a log daily.",
    "The winter was long.",
    "They had no oil, and he reported it.",
)
LETTER = (
    "Dear Sirs,",
    "We refer to our meeting on site last week.",
    "We were disappointed by the progress that we saw.",
    "Our client was too.",
    "You are instructed to submit a weekly progress report.",
    "We look forward to receiving it.",
)


@pytest.mark.parametrize(
    ("texts", "kind"),
    [
        (BROCHURE, "a narrative"),
        (QUOTATION, "a quotation"),
        (GROUND, "a report"),
        (STORY, "a narrative"),
        (LETTER, ""),
        (("Request for Quotation", "We are pleased to offer this work.", "Our rates apply."), ""),
        (("Scope", "The Contractor submits a report each week."), ""),
        (("Deliverables", "Progress report | Monthly", "Site diary | Daily"), ""),
        (("Site Investigation Report", "Submit a report of each boring."), ""),
    ],
)
def test_only_another_voice_with_no_contracts_is_left_out(texts, kind):
    assert other_kind(document(*texts)) == kind
