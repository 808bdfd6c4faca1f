import io
from itertools import pairwise

import docx
import openpyxl
import pytest

from reqcore.model.bids import Analysis, Bid
from reqcore.price.estimate import price
from reqcore.render import build_up
from reqcore.render.exports import export
from reqcore.render.formatting import money
from reqcore.render.summary import brief, summarise
from reqcore.render.terminal import answer_text, summary_text
from tests.price.builders import REGISTER, assume


def analysis(settings):
    assumptions = assume(f"months 18 currency USD {settings}")
    return Analysis(Bid("Quay"), REGISTER, assumptions, price(REGISTER, assumptions, 2000))


@pytest.mark.parametrize(
    ("amount", "shown"), [(0.2, "0"), (412.4, "412"), (88_449, "88,400"), (1_235_001, "1,240,000")]
)
def test_money_has_three_digits(amount, shown):
    assert money(amount, "USD") == f"USD {shown}"


@pytest.mark.parametrize(
    "settings", ["rate 1", "rate 9000 markup 7.5%", "percentile 50 escalation 4% markup 10%"]
)
def test_the_steps_add_up_as_printed(settings):
    estimate = analysis(settings).estimate
    *steps, figure = build_up.steps(estimate)
    assert [step.label for step in steps[:3]] == ["Base estimate", "Mean", "P50"]
    assert all(above.total + step.added == step.total for above, step in pairwise(steps))
    assert steps[-1].total == figure.total == estimate.bid_figure.total


def test_the_summary_word_and_the_workbook_show_the_same_figure_and_the_client_none():
    priced = analysis("rate 85 markup 10% escalation 4%")
    total = priced.estimate.bid_figure.total

    def word(name):
        return docx.Document(io.BytesIO(export(priced, name))).element.xml

    assert f"{total:,}" in summary_text(summarise(priced))
    assert f"{total:,}" in answer_text(brief(priced))
    assert f"{total:,}" in word("register.docx")
    assert "Markup" not in word("register-client.docx")
    sheet = openpyxl.load_workbook(io.BytesIO(export(priced, "register.xlsx")))["Summary"]
    assert ("Bid figure", None, total) in sheet.iter_rows(max_col=3, values_only=True)
