from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import skops.io
from scipy import sparse

from reqcore.learn.compare import fitted
from reqcore.learn.compare.datasets import dataset, hold_out, read_examples
from reqcore.learn.compare.lineup import pipeline, plan
from reqcore.learn.compare.ranking import compare
from reqcore.learn.compare.recipes import Choice, Example, Model, Vectors
from reqcore.learn.compare.rule_learner import RuleLearner
from reqcore.learn.compare.text_features import Cleaner
from reqcore.learn.compare.trials import fitting
from reqcore.model.errors import InvalidInputError, UnreadableFileError
from tests.learn.builders import CHANGE_ORDERS, PATTERNS, data

NEEDS_TORCH = pytest.mark.skipif(not find_spec("torch"), reason="needs the cnn extra")
MODELS = [pytest.param(it, marks=[NEEDS_TORCH] * (it == Model.CNN)) for it in Model]
NEW = {label: pattern.format("old", "gate") for label, pattern in PATTERNS.items()}


def change_orders():
    headers = ["description"], ["category"]
    return dataset(read_examples(CHANGE_ORDERS.read_bytes(), "orders.csv", *headers).rows)


def default(model, **axes):
    return plan(Choice((model,), **axes), classes=2)[0][0]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((False, False, False, "none"), "The Logs were kept , daily ."),
        ((True, False, False, "none"), "the logs were kept , daily ."),
        ((False, True, False, "none"), "The Logs were kept daily"),
        ((False, True, True, "none"), "Logs kept daily"),
        ((True, True, False, "stems"), "the log were kept daili"),
        ((True, True, False, "lemmas"), "the log be keep daily"),
    ],
)
def test_each_preprocessing_step_switches_alone(options, expected):
    assert Cleaner(*options).transform(["The Logs were\nkept, daily."])[0] == expected


def test_rules_are_pure_and_each_adds_rows():
    # Phrase 0 is in both classes, and phrase 2 covers nothing that phrase 1 does not.
    counts = sparse.csr_matrix(
        [[1, 1, 1, 0], [1, 1, 1, 0], [1, 1, 0, 0], [1, 0, 0, 1], [1, 0, 0, 0], [0, 0, 0, 0]]
    )
    labels = np.array([1, 1, 1, 1, 0, 0])
    learner = RuleLearner(least_gain=1).fit(counts, labels)
    assert (learner.columns_.tolist(), learner.gains_.tolist()) == ([1, 3], [3, 1])
    assert learner.predict(counts).tolist() == labels.tolist()
    assert RuleLearner(least_gain=4).fit(counts, labels).predict(counts).tolist() == [0] * 6


def test_the_stronger_rule_wins_a_text_that_fires_two():
    counts = sparse.csr_matrix([[0, 0], [1, 0], [0, 1], [0, 1]])
    learner = RuleLearner(least_gain=1).fit(counts, np.array([0, 1, 2, 2]))
    assert learner.predict(sparse.csr_matrix([[1, 1], [1, 0]])).tolist() == [2, 1]


@pytest.mark.parametrize("model", MODELS)
def test_each_model_learns_and_survives_saving(model):
    classes = ("work", "duty") if model == Model.SHIPPED else ("work", "duty", "money")
    saved = fitted.dump(fitted.fit(default(model), data(classes), "text"))
    texts = [NEW[label] for label in classes]
    assert fitted.load(saved, "model.skops").classify([*texts, ""]) == [*classes, ""]


def test_embeddings_are_tied_to_the_encoder_that_made_them():
    classifier = fitted.fit(default(Model.SVM, vectors=(Vectors.EMBEDDINGS,)), data(), "text")
    assert fitted.load(fitted.dump(classifier), "a").classify([NEW["duty"]]) == ["duty"]
    with pytest.raises(UnreadableFileError, match="embeddings of older"):
        fitted.load(fitted.dump(replace(classifier, encoder="older")), "a")


def test_a_file_saved_by_the_first_release_opens():
    saved = (Path(__file__).parents[1] / "first-release.skops").read_bytes()
    assert fitted.load(saved, "a").classify([NEW["work"], NEW["duty"]]) == ["work", "duty"]


class Stranger:
    built = False

    def __setstate__(self, state):
        Stranger.built = True


def test_a_file_that_names_another_class_builds_nothing():
    stranger = Stranger()
    stranger.state = 1
    with pytest.raises(UnreadableFileError, match="not a classifier"):
        fitted.load(skops.io.dumps({"format": fitted.FORMAT, "pipeline": stranger}), "a")
    assert not Stranger.built


def test_shared_steps_give_what_each_pipeline_gives_alone():
    found = change_orders()
    train, test = split = hold_out(found)
    choice = Choice((Model.SVM, Model.MLP), (Vectors.COUNTS, Vectors.TFIDF), ((1, 1), (1, 3)))
    results, texts = compare(found, split, choice).results, np.array(found.texts, dtype=object)
    assert len(results) == 8
    for result in results:
        with fitting():
            alone = pipeline(result.recipe, len(train)).fit(texts[train], found.labels[train])
        confusion = np.bincount(2 * found.labels[test] + alone.predict(texts[test]), minlength=4)
        assert result.confusion.ravel().tolist() == confusion.tolist()
        _, extra, missed, right = confusion
        assert result.f1 == pytest.approx(2 * right / (2 * right + extra + missed))


def test_labels_that_the_text_does_not_predict_score_as_chance():
    labels = np.random.default_rng(0).choice(["a", "b"], 400)
    found = dataset([Example(f"word{at} common", label) for at, label in enumerate(labels)])
    [result] = compare(found, hold_out(found), Choice((Model.SVM,), tune=True)).results
    assert result.accuracy < 0.65


def test_tuning_finds_the_setting_that_the_default_lacks():
    # A rare word marks each few rows, so rules that must gain 2 training rows miss some.
    rare = [Example(f"item mark{at // 3}", "yes") for at in range(90)]
    found = dataset([*rare, *[Example("item", "no")] * 90])
    plain, tuned = (
        compare(found, hold_out(found), Choice((Model.RULES,), tune=tune)).results[0]
        for tune in (False, True)
    )
    assert tuned.recipe.settings == (("least_gain", 1),)
    assert tuned.f1 > plain.f1


def test_the_full_grid_has_every_axis():
    recipes, _ = plan(Choice(full=True), classes=2)
    assert len(set(recipes)) == len(recipes)
    assert {it.model for it in recipes} >= set(Model) - {Model.CNN}
    svm = [it.features for it in recipes if it.model == Model.SVM]
    assert len(svm) == 2 * 5 * 4 + 1
    assert {it.ngrams[1] for it in svm if it.ngrams} == {1, 2, 3, 4}


def test_texts_too_short_for_an_ngram_are_noted_or_refused():
    found = dataset([Example(word, word) for word in ["pipe", "road"] * 10])
    some = compare(found, hold_out(found), Choice((Model.SVM,), ngrams=((1, 1), (3, 3))))
    assert len(some.results) == 1
    assert "the texts hold none" in some.notes[0]
    with pytest.raises(InvalidInputError, match="no n-grams"):
        compare(found, hold_out(found), Choice((Model.SVM,), ngrams=((3, 3),)))
