"""Time bars and penalties in sentences that the model was not trained on."""

from importlib.util import find_spec

import numpy as np
import pytest

from reqcore.extract.classifier import SHIPPED
from reqcore.extract.risk import sanctions as model
from reqcore.extract.risk.losses import loss_in
from reqcore.extract.risk.outline import words_of
from reqcore.extract.risk.wording import deadline_in, deadlines_in, trigger_in
from reqcore.learn.training import sanctions as training
from reqcore.model.documents import Form, Statement
from reqcore.model.duties import Loss


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        ("Failure to notify the Architect within a week shall waive any claim.", Loss.CLAIM),
        ("No extension shall be granted unless a written request is filed in time.", Loss.CLAIM),
        ("No invoice will be paid until the safety statistics are submitted.", Loss.PAYMENT),
        ("Late submission of the log shall attract a penalty of Rs. 750 per day.", Loss.CHARGE),
        ("Failure to furnish the bond in time is grounds for termination.", Loss.DEFAULT),
    ],
)
def test_a_sanction_is_found_with_its_kind(text, loss):
    assert [*model.sanctions([Statement(text)])] == [0]
    assert loss_in(text)[0] is loss


@pytest.mark.parametrize(
    "text",
    [
        "The Contractor shall give notice of a claim within 14 days.",
        "If the Owner fails to object to the report within a week, it shall be deemed accepted.",
        "If the Contractor fails to repair the fence, the Owner may deduct the cost.",
        "A bid that is not accompanied by these forms will be rejected.",
        "Name a safety officer who has authority to stop work and does not report to the foreman.",
        "If the update shows the job to be running late, submit a catch-up plan within 5 days.",
    ],
)
def test_a_look_alike_is_not(text):
    assert not model.sanctions([Statement(text)])


def test_an_item_is_read_with_its_stem():
    stem = "The Owner may withhold any payment on account of:"
    items = "defective work;", "failure to submit the labour returns."
    listed = [Statement(stem), *(Statement(it, stems=(stem,), form=Form.ITEM) for it in items)]
    assert [*model.sanctions(listed)] == [2]


@pytest.mark.parametrize(
    ("text", "trigger", "deadline"),
    [
        (
            "If the Contractor finds asbestos on the Site, it shall promptly, and within 2 days,"
            " notify the Owner.",
            "If the Contractor finds asbestos on the Site",
            "within 2 days",
        ),
        (
            "Give 48 hours' notice before each concrete pour.",
            "before each concrete pour",
            "48 hours' notice",
        ),
        ("Notify the Engineer of any spill of fuel.", "any spill of fuel", ""),
    ],
)
def test_trigger_and_deadline(text, trigger, deadline):
    assert deadline_in(text) == deadline
    assert trigger_in(text) == trigger


@pytest.mark.parametrize(
    "deadline",
    [
        "by 8 a.m. each Monday",
        "no later than 8.30 A.M. on the next working day",
        "before 4:30 p.m. Friday",
        "by 10 am the following day",
        "at least 48 hours before 8 a.m. each Monday",
        "within 14 days after an order under Clause 9.1",
    ],
)
def test_a_full_stop_inside_a_deadline_does_not_end_it(deadline):
    assert deadlines_in(f"Notify the Engineer {deadline}.") == [deadline]


def test_a_full_stop_inside_a_trigger_or_a_loss_does_not_end_it():
    trigger = "if work is to start before 7 a.m. on a Sunday"
    assert trigger_in(f"Tell the Engineer {trigger}.") == trigger
    loss = "a penalty of Rs. 500 applies from 8 a.m. each Monday"
    assert loss_in(f"If the log is late, {loss}.")[1] == loss


def test_a_length_of_time_is_no_second_limit():
    text = "Give notice within 2 days of any stoppage, if it lasts at least 5 days."
    assert deadlines_in(text) == ["within 2 days of any stoppage"]


def test_the_shipped_finder_is_small():
    assert (SHIPPED / model.FILE).stat().st_size < 60_000


def test_a_sentence_reads_the_same_whatever_is_read_with_it():
    network = model.load(SHIPPED).network
    short, long = words_of("late claims are waived"), words_of("paint the rail, " * 90)
    assert network.odds([long, short])[1] == pytest.approx(network.odds([short])[0], abs=1e-4)


@pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")
def test_a_saved_finder_has_learnt_to_judge_new_combinations(tmp_path):
    training.save(training.fitted(list(training.written_examples()), epochs=4), tmp_path)
    found, wanted = zip(*list(training.combined_examples(4500))[4000:], strict=True)
    odds = model.load(tmp_path).network.odds([it.words for it in found])
    assert np.mean((odds > 0) == wanted) > 0.75
