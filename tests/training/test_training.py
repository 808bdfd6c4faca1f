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
from reqcore.learn.training.labelled import CHOICES, Labelled, LabelledDuty, Target, find_name
from reqcore.model.errors import InvalidInputError
from tests.extract.builders import document

REPORT = {"label": "R", "frequency": "weekly", "deliverable": "Weekly dust report"}
ROW = {"type": "environmental-report", "applies": "always", "phase": "job", "part_of": ""}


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
    targets = corpus.carry_over(units, {REPORT["deliverable"]: ROW}, ours)
    assert [each.label for each in targets] == [None, Label.REPORT, Label.DETAIL, Label.NONE, None]
    assert targets[1].duties[0].span == (9, 27)


def test_a_corpus_folder_is_read(tmp_path):
    text = "The Contractor shall submit a weekly dust report."
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "a.gold.jsonl").write_text(json.dumps({"text": text, "duties": [REPORT]}))
    with pytest.raises(InvalidInputError, match=r"a\.register\.csv"):
        corpus.load(tmp_path)
    (tmp_path / "a.register.csv").write_text(
        f"deliverable,{','.join(ROW)}\n{REPORT['deliverable']},{','.join(ROW.values())}\n"
    )
    [labelled] = corpus.load(tmp_path)
    assert labelled.targets[0].duties[0].aspects == {
        "type": "environmental-report",
        "frequency": "weekly",
        "applies": "always",
        "phase": "job",
        "part": "whole",
    }
    assert [each.label for each in labelled.targets] == [Label.REPORT]


def test_a_folder_without_labels_is_refused(tmp_path):
    with pytest.raises(InvalidInputError, match=r"gold\.jsonl"):
        corpus.load(tmp_path)


def test_a_name_is_found_among_other_words():
    text = "The report is due weekly, as are records of concrete tests."
    start, end = find_name("Concrete test records", text)
    assert text[start:end] == "records of concrete tests"
    assert find_name("Notice of flooding", text) is None


@pytest.mark.parametrize("written", [examples.passages(), [examples.combinations(20, seed=1)]])
def test_written_examples_mark_their_names(written):
    pairs = [
        it for each in written for it in zip(each.document.statements, each.targets, strict=True)
    ]
    assert {Label.NONE, Label.REPORT, Label.SUBMITTAL} <= {target.label for _, target in pairs}
    for statement, target in pairs:
        assert not set("[]{}") & set(statement.text)
        for duty in target.duties:
            assert duty.name.endswith(statement.text[slice(*duty.span)])
            assert all(choice in CHOICES[aspect] for aspect, choice in duty.aspects.items())


def test_lessons_point_at_the_pieces_of_each_name():
    tokenizer, written = scoring.load().tokenizer, examples.combinations(5, seed=2)
    cases = lessons.cases_of(written, tokenizer)
    taught = lessons.epoch(cases, lessons.for_student, tokenizer, random.Random(0))
    named = [each for each in taught if each.duties]
    assert len(named) > 15
    for lesson in named:
        own = lesson.window.ids[lesson.window.context :]
        for duty, places in lesson.duties:
            name = duty.name.removeprefix("Notice of ")
            pieces = tokenizer.encode(name, add_special_tokens=False)
            shown = {own[at] for at in places} - {tokenizer.token_to_id("[MASK]")}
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


def test_a_judge_is_refused_if_its_features_were_reworded(tmp_path):
    judge = trees.Judge("size", {"length": len, "capitals": str.isupper}, raising=("length",))
    stages.fit_judge(judge, [("x" * size, size > 50, 1) for size in range(100)], tmp_path)
    short, long = judge.chances(["x", "x" * 90], tmp_path)
    assert short < 0.2 < 0.8 < long
    reworded = trees.Judge("size", {"letters": len, "capitals": str.isupper})
    with pytest.raises(RuntimeError, match="length, letters"):
        reworded.chances(["x"], tmp_path)


def test_a_detail_is_taught_the_type_of_the_duty_that_it_follows():
    duty = LabelledDuty(Label.REPORT, "daily", "Diary", None, type="daily-report")
    labels = Label.DETAIL, Label.NONE, Label.DETAIL
    written = Labelled(
        document("Keep a diary.", "Sign it.", "Pour the slab.", "Use ink."),
        (Target(Label.REPORT, (duty,)), *map(Target, labels)),
    )
    cases = lessons.cases_of(written, scoring.load().tokenizer)
    assert [each.describes for each in cases] == ["", "daily-report", "", ""]
