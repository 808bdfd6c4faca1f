"""The student and the encoder behind it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.extract.classifier import encoder, scoring
from reqcore.extract.classifier.encoder import TokenWindow, padded
from reqcore.extract.classifier.tokens import tokenize
from tests.extract.builders import document

TEXTS = [
    "The Contractor shall submit a monthly progress report.",
    "Submit shop drawings of the steel stairs for approval.",
    "Submit shop drawings of the glass doors for approval.",
    "Compact the fill in layers of 200 mm.",
]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(1, 40), st.integers(1, 20)), min_size=1, max_size=5))
def test_pooling_averages_the_context_and_leaves_the_statement_as_it_is(sizes):
    batch = [TokenWindow([*range(1, context + own + 1)], context, 0) for context, own in sizes]
    for window, ids, own, pooling in zip(batch, *padded(batch), strict=True):
        pooled = pooling @ ids
        assert ids[own == 1].tolist() == window.ids[window.context :]
        assert pooled[window.pooled_context : window.places].tolist() == ids[own == 1].tolist()
        assert pooling.sum(axis=1)[: window.places] == pytest.approx(1)
        assert (pooled[: window.pooled_context] <= window.context + 1e-3).all()
        assert not pooled[window.places :].any()


@pytest.mark.parametrize("name", ["student", "deep"])
def test_a_statements_labels_do_not_depend_on_what_is_read_with_it(name):
    model = scoring.load()
    network = getattr(model.networks, name)
    tokens = tokenize(document(*TEXTS).statements, model.tokenizer)
    together, _ = encoder.read(network, tokens, gate=0)
    alone = [encoder.read(network, [each], gate=0)[0][0] for each in tokens]
    assert together == pytest.approx(np.array(alone), abs=1e-5)


def test_the_student_settles_what_is_plain_and_hands_on_what_is_costly():
    model, statements = scoring.load(), document(*TEXTS).statements
    tokens = tokenize(statements, model.tokenizer)
    odds = np.array([3.0, 3, 3, -3])
    first, labels, readings = scoring.encode(model.networks, statements, tokens, odds, cut=-9)
    assert (first != labels).any(axis=1).tolist() == [True, False, False, False]
    assert list(readings) == [0, 1, 2]
