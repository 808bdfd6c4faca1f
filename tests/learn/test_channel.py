import csv
import io
from dataclasses import replace

import pytest
from openpyxl import Workbook, load_workbook

from reqcore.extract.classifier import model_name, scoring
from reqcore.learn.compare.recipes import Choice, Model, Vectors
from reqcore.learn.feedback import check_set
from reqcore.model.bids import Channel
from reqcore.model.errors import InvalidInputError
from reqcore.read.sources import Source
from reqcore.store import learning as kept
from reqcore.store.database import Store
from reqcore.usecases import bids, checklist, corrections, learning, uploads
from reqcore.usecases import change_orders as orders
from reqcore.usecases.desk import Desk, NotFoundError
from reqcore.usecases.learning_questions import ask
from reqcore.usecases.search import search_contract
from reqcore.usecases.undo import undo
from tests.learn.builders import CHANGE_ORDERS, learn, write_csv

FOUND = "The Contractor shall submit a monthly narwhal sighting report."
MISSED = "Ptarmigan roosts are fenced with larch."
OTHER = "The Contractor shall submit a weekly quokka census."
CONTRACT = [FOUND, MISSED, OTHER, "Kerbs are granite."]


@pytest.fixture
def desk(tmp_path):
    with Store(tmp_path / "store.db") as store:
        yield Desk(store, Channel("T1", "C1"), "estimator")


def elsewhere(desk):
    return replace(desk, channel=Channel("T1", "C2"))


def send(desk, lines=CONTRACT):
    path = desk.store.path.with_name("contract.txt")
    path.write_text("\n\n".join(lines))
    return uploads.receive(desk, [Source(path.name, path)]).analysis


def quotes(analysis):
    return {it.citation.quote for row in analysis.deliverables for it in row.findings}


def ref(desk, words):
    return search_contract(desk, "", words)[0].ref


def reviewed(desk):
    """A bid whose reviewer has rejected one duty and added another."""
    analysis = send(desk)
    corrections.reject(desk, "", search_contract(desk, "", "narwhal")[0].row)
    corrections.add(desk, "", ref(desk, "ptarmigan"))
    return analysis.bid.id


def exported(desk):
    return list(csv.reader(io.StringIO(learning.export_examples(desk).decode("utf-8-sig"))))


def test_review_gives_examples_and_undo_takes_them_back(desk):
    reviewed(desk)
    corrections.confirm(desk, "", ref(desk, "quokka"))
    assert exported(desk) == [
        ["text", "document", "page", "label"],
        [FOUND, "contract.txt", "", "false"],
        [MISSED, "contract.txt", "", "true"],
        [OTHER, "contract.txt", "", "true"],
    ]
    undo(desk, "")
    assert (learning.status(desk).examples, learning.status(desk).duties) == (2, 1)
    assert exported(elsewhere(desk))[1:] == []


def test_a_statement_that_keeps_another_duty_is_no_counter_example(desk):
    send(desk)
    first = search_contract(desk, "", "narwhal")[0]
    corrections.add(desk, "", first.ref, {"name": "Ice chart", "frequency": "daily"})
    corrections.reject(desk, "", first.row)
    assert [FOUND, "contract.txt", "", "false"] not in exported(desk)


def test_the_checklists_none_is_no_counter_example(desk):
    analysis = send(desk, ["The Contractor shall submit a daily report to the Engineer."])
    assert checklist.find_check(analysis, "daily-report").rows
    checklist.answer(desk, "", [checklist.Decision("daily-report", none=True)])
    assert not bids.show(desk).deliverables
    assert exported(desk)[1:] == []


def test_an_update_changes_new_bids_in_its_own_channel_only(desk):
    earlier = send(desk)
    reviewed(desk)
    update = learning.update(desk)
    assert (update.adopted, update.version, update.examples) == (True, 1, 2)
    assert quotes(send(desk)) == {MISSED, OTHER}
    assert quotes(send(elsewhere(desk))) == quotes(earlier) == {FOUND, OTHER}
    assert bids.show(desk, earlier.bid.id) == earlier
    assert quotes(uploads.reread(desk, earlier.bid.id).analysis) == {MISSED, OTHER}


def test_updates_roll_back_one_at_a_time_and_once_for_a_request(desk):
    reviewed(desk)
    assert not learning.status(desk).current
    assert [learning.update(desk).version for _ in range(2)] == [1, 1]
    corrections.confirm(desk, "", ref(desk, "quokka"))
    assert learning.update(desk).version == 2
    job = replace(desk, request="job")
    assert [learning.roll_back(job).version for _ in range(2)] == [1, 1]
    assert learning.roll_back(desk).version == 0
    assert quotes(send(desk)) == {FOUND, OTHER}
    with pytest.raises(InvalidInputError, match="nothing to roll back"):
        learning.roll_back(desk)


def test_a_harmful_update_is_not_adopted(desk):
    document, answers = check_set()
    analysis = send(desk, [document.statements[at].text for at, duty in answers.items() if duty])
    corrections.reject(desk, "", *(row.id for row in analysis.deliverables))
    update = learning.update(desk)
    assert (update.adopted, update.version) == (False, 0)
    assert kept.current_adaptation(desk.store, desk.channel) is None


def test_deleting_a_bid_deletes_all_that_was_learnt_from_it(desk):
    first = reviewed(desk)
    learning.update(desk)
    second = send(desk).bid.id
    corrections.confirm(desk, second, ref(desk, "quokka"))
    learning.update(desk)
    bids.delete(desk, second)
    assert (learning.status(desk).version, learning.status(desk).examples) == (1, 2)
    weights = kept.current_adaptation(desk.store, desk.channel).keys[:64]
    bids.delete(desk, first)
    tables = "scores", "adaptations", "adaptation_sources"
    assert [desk.store.db[table].count for table in tables] == [0, 0, 0]
    assert weights not in desk.store.path.read_bytes()
    with pytest.raises(InvalidInputError, match="nothing to learn from"):
        learning.update(desk)


def test_asking_never_scores_an_uploaded_or_moved_document_again(desk, monkeypatch):
    first = reviewed(desk)
    other = send(desk, ["The Contractor shall submit a weekly wombat report."]).bid.id
    uploads.move(desk, other, first)
    monkeypatch.delattr("reqcore.extract.classifier.scoring.score")
    assert len({it.citation.hash for it in ask(desk, first, 50)}) == 2


def as_an_older_release_left_it(desk):
    with desk.store.writing() as db:
        db.execute("UPDATE adaptations SET model = 'older', weights = zeroblob(length(weights))")
        db.execute("UPDATE scores SET model = 'older', scores = x''")


def test_what_was_learnt_on_another_model_is_learnt_again_unasked_and_once(desk):
    reviewed(desk)
    learning.update(desk)
    as_an_older_release_left_it(desk)
    assert quotes(send(desk)) == quotes(send(desk)) == {MISSED, OTHER}
    assert kept.current_adaptation(desk.store, desk.channel).model == model_name()
    assert (learning.status(desk).version, learning.status(desk).current) == (2, True)
    assert learning.roll_back(desk).version == 0
    assert quotes(send(desk)) == {FOUND, OTHER}


def test_a_channel_with_no_version_in_force_stays_with_a_new_shipped_model(desk):
    reviewed(desk)
    learning.update(desk)
    corrections.confirm(desk, "", ref(desk, "quokka"))
    learning.update(desk)
    as_an_older_release_left_it(desk)
    learning.roll_back(desk)
    assert learning.adaptation(desk) is None


def test_a_change_order_classifier_on_embeddings_follows_the_encoder(desk, monkeypatch):
    monkeypatch.setattr(orders, "Choice", lambda _: Choice((Model.SVM,), (Vectors.EMBEDDINGS,)))
    file = Source("past.csv", CHANGE_ORDERS)
    assert orders.teach(desk, file).recipe.features.vectors == Vectors.EMBEDDINGS
    before, embed = orders.classify(desk, file), scoring.embed
    monkeypatch.setattr(scoring, "embed", lambda texts: -embed(texts))
    assert orders.classify(desk, file).data == before.data


def test_answered_questions_do_not_return(desk):
    send(desk)
    asked = []
    while questions := ask(desk, limit=1):
        [question] = questions
        assert question.citation.quote not in asked
        assert bool(question.row) == (question.citation.quote in (FOUND, OTHER))
        asked.append(question.citation.quote)
        (corrections.confirm if question.row else corrections.reject)(desk, "", question.ref)
    assert sorted(asked) == sorted(CONTRACT)
    with pytest.raises(NotFoundError):
        ask(elsewhere(desk), bids.find(desk).id)


def test_a_taught_channel_classifies_a_workbook(desk, tmp_path):
    book, file = Workbook(), Source("June.xlsx", tmp_path / "upload")
    book.active.append(("Number", "Description"))
    book.active.append((1, "Relocate the gas main and the water main for the utility company."))
    book.active.append((2, "Adjust the asphalt price and add concrete barrier for traffic."))
    book.save(file.path)
    assert not orders.recognises(desk, file)
    assert orders.teach(desk, Source("past.csv", CHANGE_ORDERS)).rows == 180
    assert orders.recognises(desk, file)
    classified = orders.classify(desk, file)
    column = load_workbook(io.BytesIO(classified.data)).active["C"]
    assert classified.name == "June-classified.xlsx"
    assert [it.value for it in column] == ["predicted", "utility-related", "other"]

    register = write_csv(tmp_path / "r.csv", [("a", "b", "c")], ("name", "description", "often"))
    for other in (register, CHANGE_ORDERS, tmp_path / "absent"):
        assert not orders.recognises(desk, Source(other.name, other))
    with pytest.raises(InvalidInputError):
        orders.teach(desk, file)
    assert kept.load_lesson(desk.store, desk.channel)
    with pytest.raises(NotFoundError, match="Teach it first"):
        orders.classify(elsewhere(desk), file)
    orders.forget(desk)
    assert not kept.load_lesson(desk.store, desk.channel)


def test_of_models_that_tie_the_channel_keeps_one_that_weighs_every_word(desk, tmp_path):
    past = [(f"Relocate utility main at chainage {at}", "utility") for at in range(10)]
    past += [(f"Repaint damaged fence at bay {at}", "other") for at in range(10)]
    orders.teach(desk, Source("past.csv", write_csv(tmp_path / "a", past, ("text", "label"))))
    new = write_csv(tmp_path / "b", [("Relocate utility",), ("Gas main",)], ("text",))
    assert orders.classify(desk, Source("new.csv", new)).counts == (("utility", 2),)


def test_the_commands_reach_the_same_channel(desk):
    def run(*arguments):
        result = learn(*arguments, "--store", desk.store.path, "--channel", "T1/C1")
        assert result.exit_code == 0, result.stderr
        return result.stdout

    reviewed(desk)
    assert "2 examples (1 yes, 1 no). An update would" in run("status")
    assert OTHER in run("ask")
    assert "Version 1 learnt from 2 examples" in run("update")
    assert "read with the shipped model" in run("rollback")
    assert f"{MISSED},contract.txt,,true" in run("export")
    assert "from 180 rows" in run("teach", CHANGE_ORDERS)
    assert run("classify", CHANGE_ORDERS).startswith("number,description,category,predicted")
    refused = learn("forget", "--store", desk.store.path, "--channel", "T1/C1")
    assert (refused.exit_code, bool(kept.load_lesson(desk.store, desk.channel))) == (1, True)
    run("forget", "--yes")
    assert not kept.load_lesson(desk.store, desk.channel)
