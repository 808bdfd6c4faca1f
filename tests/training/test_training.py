"""The parts of training that need no PyTorch."""

import json
import random

import numpy as np
import pytest
from xgboost import XGBClassifier

from reqcore.extract.classifier import scoring, sieve, trees
from reqcore.extract.classifier.encoder import Label
from reqcore.extract.classifier.tokens import tokenize
from reqcore.learn.training import corpus, examples, lessons, stages
from reqcore.learn.training.labelled import find_name
from reqcore.model.errors import InvalidInputError
from tests.extract.builders import document

REPORT = {"label": "R", "frequency": "weekly", "deliverable": "Weekly dust report"}


def test_labels_are_carried_to_our_own_cuts():
    units = [
        {"text": "4.1 Water the haul road. Submit a weekly dust report.", "duties": [REPORT]},
        {"text": "It shall be signed by the", "label": "D"},
        {"text": "superintendent.", "label": "D"},
        {"text": "4.2 Pour the slab."},
    ]
    ours = document(
        "Water the haul road.",
        "Submit a weekly dust report.",
        "It shall be signed by the superintendent.",
        "Pour the slab.",
        "Words that the labels lack.",
    )
    targets = corpus.carry_over(units, ours)
    assert [each.label for each in targets] == [None, Label.REPORT, Label.DETAIL, Label.NONE, None]
    assert targets[1].duties[0].span == (9, 27)


def test_a_corpus_folder_is_read(tmp_path):
    text = "The Contractor shall submit a weekly dust report."
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "a.gold.jsonl").write_text(json.dumps({"text": text, "duties": [REPORT]}))
    [labelled] = corpus.load(tmp_path)
    assert [each.label for each in labelled.targets] == [Label.REPORT]


def test_a_folder_without_labels_is_refused(tmp_path):
    with pytest.raises(InvalidInputError, match=r"gold\.jsonl"):
        corpus.load(tmp_path)


def test_a_name_is_found_among_other_words():
    text = "The report is due weekly, as are records of concrete tests."
    start, end = find_name("Concrete test records", text)
    assert text[start:end] == "records of concrete tests"
    assert find_name("Notice of flooding", text) is None


@pytest.mark.parametrize("written", [examples.passages(), examples.combinations(20, seed=1)])
def test_written_examples_mark_their_names(written):
    pairs = list(zip(written.document.statements, written.targets, strict=True))
    assert {Label.NONE, Label.REPORT, Label.SUBMITTAL} <= {target.label for _, target in pairs}
    for statement, target in pairs:
        assert not set("[]{}") & set(statement.text)
        for duty in target.duties:
            assert duty.name.endswith(statement.text[slice(*duty.span)])


def test_lessons_point_at_the_pieces_of_each_name():
    tokenizer, written = scoring.load().tokenizer, examples.combinations(5, seed=2)
    tokens = tokenize(written.document.statements, tokenizer)
    cases = [lessons.Case(*pair, 1) for pair in zip(tokens, written.targets, strict=True)]
    named = [each for each in lessons.epoch(cases, tokenizer, random.Random(0)) if each.names]
    assert len(named) > 20
    for lesson in named:
        for name, places in lesson.names:
            pieces = tokenizer.encode(name.removeprefix("Notice of "), add_special_tokens=False)
            shown = {lesson.window.ids[at] for at in places} - {tokenizer.token_to_id("[MASK]")}
            assert len(places) == len(pieces.ids)
            assert shown <= set(pieces.ids)


def test_the_sieve_learns_and_scores_unseen_examples():
    def sample(seed):
        written = examples.combinations(60, seed)
        tokens = tokenize(written.document.statements, scoring.load().tokenizer)
        return tokens, np.array([bool(target.duties) for target in written.targets])

    tokens, is_duty = sample(seed=3)
    weights, _ = stages.fit_sieve(tokens, is_duty, np.ones(len(tokens)), np.arange(len(tokens)) % 3)
    tokens, is_duty = sample(seed=4)
    odds = sieve.log_odds(tokens, weights)
    assert odds[is_duty].mean() > odds[~is_duty].mean() + 1


def test_trees_as_arrays_give_xgboosts_own_probabilities():
    rows = np.random.default_rng(0).normal(size=(300, 4)).astype(np.float32)
    model = XGBClassifier(n_estimators=12, max_depth=3, base_score=0.5, n_jobs=1)
    model.fit(rows, rows[:, 0] * rows[:, 1] > 0)
    ours = trees.probabilities(stages.as_arrays(model), rows)
    assert ours == pytest.approx(model.predict_proba(rows)[:, 1], abs=1e-5)
