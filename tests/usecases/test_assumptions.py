import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.inputs.settings import apply_settings
from reqcore.model.duties import Kind
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.model.pricing import Assumptions, Rate
from reqcore.usecases import assumptions
from reqcore.usecases.evaluate import assumptions_of
from reqcore.usecases.registers import start_from_register
from reqcore.usecases.undo import undo
from tests.usecases.builders import file

TYPED = [
    *("currency USD", "currency EUR", "currency default", "rate 95", "rate clerk 25"),
    *("rate clerk none", "contract value 3m", "months 9", "working days 200"),
    *("include submittals", "headline notices", "exclude reports", "headline default"),
]


@pytest.fixture
def assume(desk):
    start_from_register(desk, file(desk, "a.csv", "name,frequency\nDaily report,daily\n"))
    return lambda *texts: [assumptions.assume(desk, "", text) for text in texts][-1]


def test_a_setting_that_later_ones_rest_on_can_be_undone(desk, assume):
    assume("currency USD", "currency EUR", "rate 95 EUR")
    after = undo(desk, "", 3).analysis.assumptions
    assert (after.currency, after.rate) == ("EUR", 95)


def test_a_new_currency_asks_for_new_amounts_and_undo_brings_back_the_old(desk, assume):
    before = assume("currency USD rate 85 rate clerk 25 contract value 3m").analysis.assumptions
    outcome = assume("currency EUR rate clerk 20")
    after = outcome.analysis.assumptions
    assert (after.rate, after.rates, after.contract_value) == (None, (Rate("clerk", 20),), None)
    assert "rate 85 USD and contract value 3000000 USD" in outcome.revision.notes[0]
    assert undo(desk, "").analysis.assumptions == before


def test_amounts_that_come_with_a_new_currency_or_before_any_stay(assume):
    assert assume("rate 85", "currency USD").analysis.assumptions.rate == 85
    outcome = assume("rate 85 currency CAD")
    assert (outcome.analysis.assumptions.rate, outcome.revision.notes) == (85, ())


def test_defaults_keep_their_rates_until_new_ones_are_given(desk):
    assumptions.set_defaults(desk, "currency USD rate 85")
    with pytest.raises(InvalidInputError, match="rate 85 USD"):
        assumptions.set_defaults(desk, "currency EUR")
    assert assumptions.set_defaults(desk, "currency EUR rate 80").rate == 80


def test_undo_takes_back_only_its_own_role_and_kind(desk, assume):
    assume("rate clerk 25 include submittals", "rate scheduler 110 include notices")
    after = undo(desk, "", 2).analysis.assumptions
    assert (after.rates, after.headline) == ((Rate("scheduler", 110),), (Kind.REPORT, Kind.NOTICE))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(TYPED), min_size=1, max_size=6), st.integers(0, 5))
def test_the_log_gives_what_was_typed_and_any_entry_can_be_undone(texts, undone):
    log, typed = [Entry("Started")], Assumptions()
    for text in texts:
        try:
            log.append(assumptions.with_settings(Entry(text), text, typed))
        except InvalidInputError:
            continue
        typed = apply_settings(typed, text)
        assert assumptions_of(log) == typed
    after = assumptions_of([*log, Entry("Undid", undoes=1 + undone % len(log))])
    assert after.headline
    assert not (after.months and after.working_days)
