"""Time bars and penalties in sentences that the model was not trained on."""

import numpy as np
import pytest

from reqcore.extract.risk import sanctions as model
from reqcore.extract.risk.losses import loss_in
from reqcore.extract.risk.wording import deadline_in, trigger_in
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


def test_training_writes_a_small_model_that_has_learnt_its_examples(tmp_path):
    training.fit([], tmp_path, tmp_path)
    assert (tmp_path / model.FILE).stat().st_size < 60_000
    weights = model.load(tmp_path)
    right = [(weights.chance(it) > 0.5) == wanted for it, wanted in training.written_examples()]
    assert np.mean(right) > 0.95
