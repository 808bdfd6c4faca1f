import pytest
from pytest import approx

from reqcore.model.errors import InvalidInputError
from reqcore.render.terminal import answer_text
from reqcore.render.whatif import saving
from reqcore.usecases import corrections, whatif
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.registers import start_from_register
from reqcore.usecases.undo import undo
from tests.usecases.builders import file, row

REGISTER = """id,name,frequency,minutes,package
R1,Daily report,daily,,
R2,Daily quality control report,daily,,
R3,Progress report,monthly,,
R4,Progress photographs,weekly,,
R5,Schedule narrative,monthly,,R3
R6,Tenant memo,weekly,30,
"""


@pytest.fixture
def typed(desk):
    return start_from_register(
        desk, file(desk, "a.csv", REGISTER), settings_text="rate 80"
    ).analysis


@pytest.mark.parametrize(
    "text",
    [
        *(
            "drop R3",
            "R1 weekly",
            "R3 2 h",
            "move R1 to clerk and rate clerk 30",
            "extend 3 months",
        ),
        *("merge R4 into R3", "merge R2 into R1", "merge R6 into R5", "merge R3 into R5"),
        *("add look-ahead weekly", "shorten 2 months; set shifts 2; drop R6"),
    ],
)
def test_applying_a_what_if_gives_the_price_that_it_showed_and_undo_takes_it_back(
    desk, typed, text
):
    shown = whatif.what_if(desk, "", text)
    cost = whatif.apply(desk, "", text).analysis.estimate.cost
    assert cost.mean == approx(shown.after.mean)
    assert cost.percentile(80) == approx(shown.after.percentile(80), rel=0.003)
    assert shown.saving != 0
    assert undo(desk, "").analysis.estimate == typed.estimate


def test_applying_confirms_no_row(desk, first):
    text = f"{row(desk, 'daily').id} weekly"
    shown = whatif.what_if(desk, "", text)
    assert whatif.apply(desk, "", text).analysis.estimate.cost == shown.after
    assert not row(desk, "daily").confirmed


def test_a_proposal_keeps_a_persons_words_and_leaves_the_price(desk, typed):
    saving = whatif.what_if(desk, "", "R4 monthly; drop R6").saving
    whatif.propose(desk, "", "R4 monthly; drop R6")
    analysis = whatif.propose(
        desk, "", "R4 monthly; drop R6", "Less paper.", "It is online."
    ).analysis
    [proposal] = analysis.proposals
    assert (proposal.id, proposal.words, proposal.reason) == ("P2", "Less paper.", "It is online.")
    assert proposal.saving == approx(saving)
    assert analysis.estimate == typed.estimate


def test_a_proposal_goes_when_withdrawn_or_with_its_row_and_undo_restores_it(desk, typed):
    whatif.propose(desk, "", "drop R6")
    for remove, ref in ((whatif.withdraw, "p1"), (corrections.reject, "R6")):
        assert remove(desk, "", ref).analysis.proposals == ()
        assert [it.id for it in undo(desk, "").analysis.proposals] == ["P1"]
    with pytest.raises(NotFoundError, match="There are P1"):
        whatif.withdraw(desk, "", "P7")


@pytest.mark.parametrize("text", ["rate 95", "R1 20 min", "drop R6; move R1 to clerk"])
def test_the_firms_own_figures_cannot_be_proposed(desk, typed, text):
    with pytest.raises(InvalidInputError, match="can be proposed"):
        whatif.propose(desk, "", text)


@pytest.mark.parametrize("text", ["markup 12%", "escalation 5% and drop R1", "percentile 90"])
def test_it_gives_the_bid_figure_that_applying_it_does(desk, typed, text):
    said = answer_text(saving(typed, whatif.what_if(desk, "", text)))
    figure = whatif.apply(desk, "", text).analysis.estimate.bid_figure.total
    assert f"from USD {typed.estimate.bid_figure.total:,} to USD {figure:,}" in said
    assert "Saves USD 0" not in said


def test_hours_may_come_first_and_a_second_daily_report_is_pointed_out(desk, typed):
    assert whatif.what_if(desk, "", "R6 hours 1.5").changes[0].minutes.likely == 90
    assert "(R1) is priced already" in whatif.what_if(desk, "", "add daily report").warning
    assert whatif.what_if(desk, "", "add weekly progress report").warning == ""
