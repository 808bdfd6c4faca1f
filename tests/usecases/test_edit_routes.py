"""An edit means the same in a command or a form, and in a workbook sent back or priced alone."""

import random
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from reqcore.inputs.registers import LIKELY, POINTS
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError
from reqcore.register.fields import FIELDS, as_typed
from reqcore.store.database import Store
from reqcore.usecases import analyze, assumptions, bids, corrections, registers, review
from reqcore.usecases.desk import Desk
from reqcore.usecases.undo import undo
from tests.store.write_fixture import CHANNEL
from tests.usecases.builders import file, row
from tests.workbook.builders import Workbook

TESTS = Path(__file__).parents[1]
TEXTS = {
    "name": ["Site diary", "1,500", "Schedule update"],
    "type": ["look-ahead", "Shop drawings"],
    "direct_cost": ["450", "$1.2k", "0"],
    "note": ["Ask the planner", "none"],
    "kind": ["submittal", "Notices"],
    "frequency": ["3 per month", "every 10 days", "per event"],
    "applies": ["no", "Y", "default"],
    "count": ["7", "5 to 20", "none"],
    "minutes": ["45/60/90", "1-2 h", "-"],
    "chance": ["50%", "0.35", "n/a"],
    "roles": ["clerk; 2 scheduler", "clerk 70%, surveyor 30%", "default"],
    "share": ["40%", "none"],
    "condition": ["daywork", "n/a", "always"],
    "phase": ["close-out", "the whole job"],
    "package": ["R2", "none"],
    "recipient": ["the Harbour Master", "none"],
    "deadline": ["by noon on Friday"],
    "penalty": ["no payment"],
}


def outcome(analysis):
    figures = [asdict(it) for it in analysis.estimate.rows]
    rows = [(as_typed(it), it.confirmed) for it in analysis.deliverables]
    return rows, figures, analysis.estimate.cost


def test_every_field_is_tried():
    assert TEXTS.keys() == FIELDS.keys()


@pytest.mark.parametrize("seed", range(4))
def test_an_edit_gives_the_same_row_and_price_by_every_route(desk, first, seed):
    chooser = random.Random(seed)
    for _ in range(4):  # each edit meets what those before it have left
        row_id = chooser.choice(["R1", "R3"])
        workbook, typed = Workbook(desk), {}
        for name in chooser.sample(list(TEXTS), 5):
            text = chooser.choice(TEXTS[name])
            column = LIKELY if name == "minutes" else FIELDS[name].title
            if text != workbook.at(row_id, column).value:
                typed[FIELDS[name].key] = text
                workbook.set(row_id, column, text)
        by_command = outcome(corrections.edit(desk, "", row_id, typed).analysis)
        undo(desk, "")
        assert outcome(workbook.priced_alone()) == by_command, typed
        assert outcome(workbook.send().analysis) == by_command, typed


def test_a_row_that_is_added_is_the_one_that_is_typed_in_a_register(desk, first):
    values = {"name": "Punch list", "frequency": "weekly", "minutes": "30/60/90", "chance": "80%"}
    text = f"{','.join(values)}\n{','.join(values.values())}"
    typed, _ = analyze.price_register(file(desk, "typed.csv", text), lambda it: it)
    corrections.add(desk, "", "", values)
    assert as_typed(row(desk, "punch list")) == as_typed(typed.deliverables[0])


@pytest.mark.parametrize("word", ["n/a", "N/A", "none", "-", "always", "no"])
def test_a_word_for_no_condition_leaves_the_row_in_the_price(desk, first, word):
    corrections.edit(desk, "", "R1", {"condition": "daywork"})
    assert corrections.edit(desk, "", "R1", {"condition": word}).analysis.estimate.rows[0].applies


def test_the_type_picks_the_effort_and_a_name_or_a_note_changes_no_figure(desk, first):
    named = corrections.edit(desk, "", "R1", {"name": "Schedule update", "note": "Ask"}).analysis
    assert named.estimate.cost == first.estimate.cost
    typed = corrections.edit(desk, "", "R1", {"type": "shop drawings"}).analysis
    assert typed.estimate.rows[0].minutes != first.estimate.rows[0].minutes
    assert typed.deliverables[0].kind == "submittal"


def test_a_time_is_typed_and_shown_in_hours(desk, first):
    corrections.edit(desk, "", "daily", {"hours": "2/3/4.5"})
    assert row(desk, "daily").effort.minutes == Range(120, 180, 270)
    assert as_typed(row(desk, "daily"))["minutes"] == "2/3/4.5 h"
    with pytest.raises(InvalidInputError, match="once"):
        corrections.edit(desk, "", "daily", {"hours": "2", "minutes": "30"})


def test_a_direct_cost_is_paid_on_each_submission_and_is_never_relabelled(desk, first):
    was = corrections.confirm(desk, "", "R2").analysis.estimate.rows[1]
    now = corrections.edit(desk, "", "R2", {"direct-cost": "450"}).analysis.estimate.rows[1]
    assert now.base_cost - was.base_cost == pytest.approx(450 * was.count.likely)
    with pytest.raises(InvalidInputError, match="bid's currency"):
        corrections.edit(desk, "", "R2", {"direct-cost": "₹850"})


def test_a_chance_counts_on_a_confirmed_row_until_it_is_confirmed_again(desk, first):
    certain = corrections.confirm(desk, "", "R1").analysis.estimate.rows[0]
    workbook = Workbook(desk)
    workbook.set("R1", "Chance", 0.5)
    for analysis in (workbook.priced_alone(), workbook.send().analysis):
        assert analysis.estimate.rows[0].cost == pytest.approx(certain.cost / 2)
    assert corrections.confirm(desk, "", "R1").analysis.estimate.rows[0] == certain


def test_the_range_follows_likely_minutes_that_are_typed_alone_and_the_row_is_sure(desk, first):
    was = first.estimate.rows[0].minutes
    workbook = Workbook(desk)
    workbook.set("R1", LIKELY, was.likely * 1.125)
    priced = workbook.send().analysis.estimate.rows[0]
    assert tuple(priced.minutes) == pytest.approx(tuple(was.scaled(1.125)))
    assert priced.chance == 1
    assert "R1" not in {it.ref for it in review.queue(desk, "").doubts}


def test_a_range_that_became_a_dates_number_is_refused_and_the_workbook_guards_against_it(
    desk, first
):
    workbook = Workbook(desk)
    rules = workbook.sheet.data_validations.dataValidation
    for column in ("Count", *POINTS):
        [rule] = [it for it in rules if workbook.at("R1", column).coordinate in it.sqref]
        assert "date" in rule.errorTitle
    workbook.set("R1", "Count", 46527)
    with pytest.raises(InvalidInputError, match=r'"Count": 46527 may be a date.*5 to 20'):
        workbook.send()


def test_a_workbook_of_the_first_release_comes_back_with_its_edits_alone(tmp_path):
    """That release exported it from the store in the fixture. Neither is ever written again."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((TESTS / "store/store-0.1.sql").read_text(encoding="utf-8"))
    with Store(tmp_path / "old.db") as store:
        desk = Desk(store, CHANNEL, "U2")
        bids.unlock(desk, "")
        before = assumptions.assume(desk, "", "crew 40").analysis
        exported = (TESTS / "workbook/register-0.1.xlsx").read_bytes()
        with pytest.raises(InvalidInputError, match="Nothing changed"):
            registers.apply_workbook(desk, file(desk, "register.xlsx", exported))

        workbook, waste = Workbook(desk, exported), row(desk, "waste").id
        workbook.set(waste, "Count", 9)
        workbook.sheet.cell(workbook.cell("ID").row, 30, "Type")  # a column of their own
        workbook.set(waste, "Type", "ask Finance")
        alone, sent = workbook.priced_alone(), workbook.send()
        assert [it.id for it in sent.revision.difference.changed] == [waste]
        assert row(desk, "waste").effort.count == Range.exactly(9)
        assert len(sent.analysis.deliverables) == len(before.deliverables)
        for one, other in zip(alone.estimate.rows, sent.analysis.estimate.rows, strict=True):
            assert (one.id, one.count, one.roles) == (other.id, other.count, other.roles)


def test_the_whole_job_overrules_the_phase_that_is_usual_for_a_type(desk, first):
    def share(**values):
        return corrections.edit(desk, "", "R1", values).analysis.priced("R1").share

    assert share(type="work-log") < 1
    assert share(phase="the whole job") == 1
    assert share(phase="none") < 1


def test_a_typed_row_has_the_kind_of_its_given_type_whatever_its_name(desk):
    text = """name,type,kind,frequency
Shop drawings,shop-drawings,,once
Blue sheets,shop-drawings,,once
Samples,samples,report,once
"""
    rows = registers.start_from_register(desk, file(desk, "quay.csv", text)).analysis.deliverables
    assert [it.kind for it in rows] == ["submittal", "submittal", "report"]
