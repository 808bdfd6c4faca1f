import numpy as np
import pytest

from reqcore.extract.classifier import scoring
from reqcore.extract.classifier.adaptation import adjust
from reqcore.extract.classifier.scoring import THRESHOLD
from reqcore.learn.feedback import ScoredStatements, adapt, check_set, checked_update, choose
from reqcore.model.documents import Statement


def scored(*pairs):
    statements = tuple(it if isinstance(it, Statement) else Statement(it) for it, _ in pairs)
    return ScoredStatements(
        statements, np.array([it for _, it in pairs]), np.zeros((len(pairs), 4), "f4")
    )


def after(examples, answers, others):
    return adjust(adapt("m", examples, np.array(answers)), others.statements, others)


@pytest.mark.parametrize(("chance", "answer"), [(0.0, True), (0.3, True), (1.0, False)])
def test_one_answer_turns_its_wording_however_sure_the_model_was(chance, answer):
    again = scored(("Lodge the GULL count, within 14 days", chance), ("Paint all doors.", chance))
    same, other = after(scored(("Lodge the gull count within 7 days.", chance)), [answer], again)
    assert (same >= THRESHOLD) == answer
    assert other == pytest.approx(chance, abs=0.003)


def test_an_answer_carries_to_its_list_and_to_like_words():
    def item(text):
        return Statement(text, stems=("Hand in:",)), 0.3

    others = scored(item("Tide table"), ("Annual gull count", 0.3), ("Tide table", 0.3))
    sibling, alike, unrelated = after(scored(item("Gull count")), [True], others)
    assert min(sibling, alike) > unrelated == pytest.approx(0.3)


def test_an_adaptation_holds_no_words_and_is_named_by_its_weights():
    yes, no = (adapt("m", scored(("gull count", 0.5)), np.array([it])) for it in (True, False))
    assert b"gull" not in yes.keys + yes.weights
    assert yes.name != no.name


def test_a_document_with_no_statements_is_adjusted_to_nothing():
    assert len(after(scored(("gull count", 0.5)), [True], scored())) == 0


def test_questions_are_the_likeliest_errors_and_do_not_repeat_each_other():
    stem = ("Hand in:",)
    pool = scored(
        ("sure", 0.99),
        ("doubt", 0.45),
        ("doubt", 0.45),
        (Statement("one", stems=stem), 0.5),
        (Statement("two", stems=stem), 0.55),
        ("answered", 0.42),
        ("possible", 0.3),
    )
    assert choose(pool.statements, pool.duty, closed={5}, limit=3) == [1, 3, 6]


def test_the_check_refuses_wrong_answers_and_passes_right_ones():
    document, answers = check_set()
    scores, right = scoring.score(document), np.array(list(answers.values()))
    examples = ScoredStatements(document.statements, scores.duty, scores.embeddings).take(
        list(answers)
    )
    wrong = checked_update(examples, ~right, None)
    assert wrong.adaptation is None
    assert wrong.after < wrong.before
    assert checked_update(examples, right, None).adaptation is not None
