from dataclasses import replace

import pytest

from reqcore.inputs.row_filters import parse_selection
from reqcore.model.errors import InvalidInputError
from tests.render.builders import ROWS, analysis

BID = analysis([replace(ROWS[0], type="daily-report", confirmed=True), *ROWS[1:]])


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("weekly by id", "R3 R6"),
        ("every 2 weeks", "R4"),
        ("daily by id", "R1 R5"),
        ("unconfirmed daily", "R5"),
        ("Site diary", "R1"),
        ("daily-report", "R1"),
        ("submittals", "S1"),
        ("outside, sorted by id", "R5 S1 N1"),
        ("recurring outside", "R5"),
        ("progress by name", "R2 R6 R3"),
        ("weekly photographs", "R6"),
        ("crane", ""),
    ],
)
def test_rows_pass_every_filter_and_come_in_order(text, ids):
    assert " ".join(row.id for row, _ in parse_selection([text]).rows(BID)) == ids


def test_rows_in_the_price_come_first_and_an_unknown_order_is_refused():
    hours = [priced.hours for _, priced in parse_selection(["by hours"]).rows(BID)]
    assert hours[:5] == sorted((it.hours for it in BID.estimate.headline_rows), reverse=True)
    with pytest.raises(InvalidInputError, match="Use cost, hours"):
        parse_selection(["by colour"])
