from dataclasses import replace

import pytest

from reqcore.model.bids import Channel
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Provenance
from reqcore.usecases import actuals, analyze, assumptions, corrections, registers
from reqcore.usecases.undo import undo
from reqcore.workbook.layout import ASSUMPTIONS_SHEET
from tests.usecases.builders import VOLUME, file, row, rows, send
from tests.workbook.builders import Workbook

REGISTER = """id,name,frequency,roles,min,likely,max,package
D1,Gate tally,daily,clerk,10,20,30,
D2,Gate summary,weekly,clerk,30,40,60,D1
"""
ACTUALS = "report,minutes\n" + "".join(f"Daily construction report,{it}\n" for it in (5, 5, 6, 7))


def test_a_workbook_brings_its_edits_and_spares_later_corrections(desk, first):
    workbook = Workbook(desk)
    daily, waste, safety = (row(desk, it).id for it in ("daily", "waste", "safety"))
    for column, minutes in (("Min minutes", 1), ("Likely minutes", 2), ("Max minutes", 3)):
        workbook.set(daily, column, minutes)
    workbook.set(waste, "Name", "Skip tally")
    workbook.sheet.delete_rows(workbook.cell(safety).row)
    workbook.add(name="Board paper", frequency="monthly", package=daily)
    workbook.cell("months", workbook.book[ASSUMPTIONS_SHEET]).offset(column=1).value = 7
    corrections.edit(desk, "", daily, {"name": "Site diary"})
    corrections.reject(desk, "", waste)

    made = workbook.send()
    assert row(desk, "site diary").effort.minutes == Range(1, 2, 3)
    assert row(desk, "board paper").package == daily
    assert rows(made.analysis, "safety") == rows(made.analysis, "skip tally") == []
    assert "left the register" in made.revision.notes[0]
    assert made.analysis.assumptions.months.likely == 7
    assert row(desk, "progress") == rows(first, "progress")[0]
    with pytest.raises(InvalidInputError, match="Nothing changed"):
        workbook.send()


def test_an_untouched_workbook_changes_nothing(desk, first):
    with pytest.raises(InvalidInputError, match="Nothing changed"):
        Workbook(desk).send()


def test_a_typed_register_is_priced_as_a_bid_just_as_it_is_alone(desk):
    typed = file(desk, "gates.csv", REGISTER)
    stored = registers.start_from_register(desk, typed).analysis
    assert stored.estimate == analyze.price_register(typed, lambda it: it)[0].estimate
    assert [(it.id, it.package) for it in stored.deliverables] == [("D1", None), ("D2", "D1")]
    corrections.merge(desk, "", ["D1", "D2"])
    assert undo(desk, "").analysis.deliverables == stored.deliverables


def test_actuals_count_once_and_move_a_priced_bid_only_on_request(desk, first):
    def daily_source(analysis):
        return next(it.source for it in analysis.estimate.rows if "daily" in it.name.lower())

    assert actuals.import_actuals(desk, file(desk, "log.csv", ACTUALS)).new == 4
    grown = actuals.import_actuals(desk, file(desk, "log.csv", ACTUALS + "Daily report,5\n"))
    assert (grown.records, grown.new) == (5, 1)
    assert daily_source(assumptions.assume(desk, "", "months 9").analysis) is not Provenance.HISTORY
    repriced = assumptions.reprice(desk, "")
    assert daily_source(repriced.analysis) is Provenance.HISTORY
    assert repriced.revision.price.p50 < repriced.revision.before.p50
    assert send(desk, "next.txt", VOLUME).analysis.assumptions.history
    assert assumptions.channel_history(replace(desk, channel=Channel("T1", "C2"))) == ()
    assert actuals.forget_actuals(desk) == 5
    assert assumptions.channel_history(desk) == ()
