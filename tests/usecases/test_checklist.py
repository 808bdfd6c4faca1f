from dataclasses import replace

import pytest

from reqcore.catalogue.types import TYPES
from reqcore.model.documents import cite
from reqcore.model.errors import InvalidInputError
from reqcore.render.readiness import Need, needs
from reqcore.usecases import assumptions, bids, corrections, intake
from reqcore.usecases.checklist import Decision, answer, find_check
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.search import search_contract
from reqcore.usecases.undo import undo
from tests.usecases.builders import CONTRACT, addendum, row, send

DIARY = "The records of the works include a site diary."
USUAL = [it.id for it in TYPES.values() if it.checked]


@pytest.fixture
def weak(desk, monkeypatch):
    """A bid whose classifier gives clause 2.3 as weak evidence of a daily report, and no duty."""
    classify = intake.classify_to_store

    def with_evidence(document, adaptation):
        found, scores = classify(document, adaptation)
        at = next(at for at, it in enumerate(document.statements) if it.text == DIARY)
        daily = next(it for it in found.findings if it.type == "daily-report")
        evidence = replace(daily, citation=cite(document, at), name="Site diary", confidence=0.2)
        others = tuple(it for it in found.findings if it.citation.index != at)
        return replace(found, findings=others, possible=(), evidence=(evidence,)), scores

    with monkeypatch.context() as patch:
        patch.setattr(intake, "classify_to_store", with_evidence)
        return send(desk, text=f"{CONTRACT}\n2.3 {DIARY}\n").analysis


def check(desk, name):
    return find_check(bids.show(desk), name)


def clauses(desk, name):
    rows = [it for it in bids.show(desk).deliverables if it.id in check(desk, name).rows]
    return sorted([finding.citation.clause for finding in it.findings] for it in rows)


def test_each_usual_report_has_its_rows_and_its_quotes_likeliest_first(desk, weak):
    assert [it.type for it in weak.checklist] == USUAL
    daily = check(desk, "site diary")
    assert daily.rows == (row(desk, "daily").id,)
    assert [it.citation.clause for it in daily.quotes] == ["1.1", "2.3"]
    assert check(desk, "look ahead").rows == ()
    with pytest.raises(NotFoundError, match="daily-report or daily-quality-report"):
        check(desk, "daily")


def test_another_clause_takes_the_rows_place_and_undo_brings_it_back(desk, weak):
    outcome = answer(desk, "", [Decision("daily-report", clause="2", frequency="weekly")])
    assert clauses(desk, "daily-report") == [["2.3"]]
    assert row(desk, "diary").frequency.value.label == "weekly"
    assert check(desk, "daily-report").answered
    assert not outcome.analysis.unmatched

    undone = undo(desk, "").analysis
    assert (undone.deliverables, undone.checklist) == (weak.deliverables, weak.checklist)


def test_a_further_clause_gets_a_row_of_its_own(desk, weak):
    answer(desk, "", [Decision("daily-report", clause="2", also=True)])
    assert clauses(desk, "daily-report") == [["1.1"], ["2.3"]]


def test_a_clause_can_be_chosen_after_saying_that_there_is_none(desk, weak):
    answer(desk, "", [Decision("daily-report", none=True)])
    assert (clauses(desk, "daily-report"), check(desk, "daily-report").answered) == ([], True)
    numbers = {it.citation.clause: n for n, it in enumerate(check(desk, "daily-report").quotes, 1)}
    outcome = answer(desk, "", [Decision("daily-report", clause=str(numbers["2.3"]))])
    assert clauses(desk, "daily-report") == [["2.3"]]
    assert not outcome.analysis.unmatched


def test_any_statement_can_be_the_clause_and_a_period_alone_adds_a_row(desk, first):
    [hit] = search_contract(desk, "", "cormorants")
    decisions = [
        Decision("look-ahead", clause=hit.ref, frequency="weekly"),
        Decision("cost-report", frequency="monthly"),
    ]
    after = answer(desk, "", decisions).analysis
    assert (clauses(desk, "look-ahead"), clauses(desk, "cost-report")) == ([["2.1"]], [[]])
    assert after.estimate.counts(after.priced(check(desk, "look-ahead").rows[0]))


def test_choosing_a_rows_own_clause_puts_it_in_the_price(desk, first):
    corrections.edit(desk, "", "safety", {"condition": "night work"})
    after = answer(desk, "", [Decision("safety-report", clause="1")]).analysis
    assert after.priced(row(desk, "safety").id).applies


def test_a_row_from_an_addendum_opens_its_report_again_and_is_not_accepted_unseen(desk, first):
    answer(desk, "", [Decision(it) for it in USUAL])
    assert Need.CHECKLIST not in needs(bids.show(desk))
    addendum(desk, "1. The Contractor shall submit a three-week look-ahead schedule every week.")
    assert [it.type for it in bids.show(desk).checklist if not it.answered] == ["look-ahead"]
    with pytest.raises(InvalidInputError, match="has changed since you saw it"):
        answer(desk, "", [Decision("look-ahead", seen=())])


def test_a_deleted_clause_is_no_longer_offered(desk, weak):
    addendum(desk, "1. Clause 2.3 is deleted.")
    assert "2.3" not in [it.citation.clause for it in check(desk, "daily-report").quotes]


def test_a_bid_is_ready_only_with_its_checklist_duration_rates_and_size(desk, first):
    corrections.confirm(desk, "", *(it.id for it in first.deliverables))
    assert needs(bids.show(desk)) == ["checklist", "duration", "rates", "currency", "size"]
    answer(desk, "", [Decision(it) for it in USUAL])
    assert needs(assumptions.assume(desk, "", "months 9 rate 80 EUR").analysis) == ["size"]
    assert needs(assumptions.assume(desk, "", "contract value 12000000").analysis) == []


def test_a_clause_of_another_report_does_not_bring_that_ones_name(desk):
    again = "The Contractor shall submit the daily construction report by noon."
    send(desk, text=f"{CONTRACT}\n2.3 {again}\n")
    daily, [hit] = row(desk, "daily"), search_contract(desk, "", "by noon")
    assert hit.row == daily.id
    rows = answer(
        desk, "", [Decision("daily-quality-report", clause=hit.ref)]
    ).analysis.deliverables
    names = {it.type: it.name for it in rows}
    assert names["daily-quality-report"] == "Daily quality control report"
