import csv
import io
import subprocess
import sys

import pytest
from openpyxl import Workbook, load_workbook
from PIL import Image

from reqcore.learn.compare.recipes import Model
from tests.learn.builders import CHANGE_ORDERS, compared, learn, rows, write_csv

DUTY = "The Contractor shall submit a weekly report on the gate."


@pytest.fixture
def table(tmp_path):
    return write_csv(tmp_path / "data.csv", rows())


@pytest.fixture
def saved(table, tmp_path):
    assert learn("compare", table, "--model", "svm", "--save", tmp_path / "m.skops").exit_code == 0
    return tmp_path / "m.skops"


def test_each_model_runs_once_and_they_are_ranked():
    results = compared(CHANGE_ORDERS, "--text", "description", "--label", "category")["results"]
    models = [it["model"] for it in results]
    assert sorted(set(models) - {"cnn"}) == sorted(set(Model) - {Model.CNN})
    assert len(models) == len(set(models))
    assert [it["f1"] for it in results] == sorted((it["f1"] for it in results), reverse=True)
    assert all({"model", "features", "precision", "recall", "f1"} <= it.keys() for it in results)


def test_the_table_the_rules_and_the_picture(table, tmp_path):
    result = learn("compare", table, "--model", "rules", "--ngrams", "2", "--out", tmp_path / "o")
    assert "rules  counts, 2-grams, stems     100.0      100.0   100.0  100.0" in result.stdout
    assert "if 'a week' then 'duty' (19)\n  otherwise 'work'" in result.stdout
    assert Image.open(tmp_path / "o" / "confusion.png").format == "PNG"


def test_three_classes_leave_out_the_shipped_model(tmp_path):
    found = compared(write_csv(tmp_path / "data.csv", rows(("work", "duty", "money"))))
    assert (found["classes"], found["positive"]) == (["work", "duty", "money"], None)
    assert any("shipped" in note for note in found["notes"])
    assert found["results"][0]["f1"] == 1


def test_the_fewest_rows_allowed_can_be_tuned(tmp_path):
    assert compared(write_csv(tmp_path / "data.csv", rows()[:10]), "--tune")["test_rows"] == 2


def test_a_named_document_column_holds_out_whole_documents(table):
    found = compared(table, "--model", "svm", "--document", "document")
    assert found["test_rows"] % 9 == 0
    assert compared(table, "--model", "svm")["test_rows"] == 11


def test_a_test_file_is_not_learnt_from_even_when_saving(table, tmp_path):
    test = write_csv(tmp_path / "test.csv", [("Zebra crossing", "duty", "")] * 40)
    found = compared(table, "--test", test, "--model", "rules", "--save", tmp_path / "m")
    assert (found["test_rows"], found["results"][0]["recall"]) == (40, 0)
    assert "40 work" in learn("apply", tmp_path / "m", test).stderr


def test_preprocessing_options_reach_the_recipe(table):
    options = "--keep-case", "--keep-punctuation", "--drop-stop-words", "--roots", "none"
    [result] = compared(table, "--model", "svm", "--features", "counts", *options)["results"]
    assert result["features"] == "counts, 1-2-grams, case kept, punctuation kept, no stop words"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--text", "wording"), 'has no column "wording"'),
        (("--document", "file"), 'has no column "file"'),
        (("--label", "text"), "has no column"),
        (("--model", "rules", "--features", "tfidf"), "rules model reads only counts"),
        (("--ngrams", "3-1"), "from 1 to 4"),
        (("--test", "absent.csv"), "absent.csv"),
    ],
)
def test_a_bad_request_names_its_cause(table, options, cause):
    result = learn("compare", table, *options)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert cause in result.stderr


def test_applying_keeps_each_row_and_makes_no_formula(saved, tmp_path):
    body = [("=1+1", DUTY, "-5.5"), ("007", "", "-1+A1")]
    result = learn("apply", saved, write_csv(tmp_path / "new.csv", body, ("no", "Text", "cost")))
    assert list(csv.reader(io.StringIO(result.stdout))) == [
        ["no", "Text", "cost", "predicted"],
        ["'=1+1", DUTY, "-5.5", "duty"],
        ["007", "", "'-1+A1", ""],
    ]
    assert "1 duty, 1 with no text" in result.stderr


def test_applying_to_a_workbook_keeps_numbers_and_text(saved, tmp_path):
    book = Workbook()
    for row in [("March orders",), (), ("wording", "cost", "note"), (DUTY, 1250.5, "=x")]:
        book.active.append(row)
    book.active["C4"].data_type = "s"
    book.save(tmp_path / "new.xlsx")
    learn("apply", saved, tmp_path / "new.xlsx", "--text", "wording", "--out", tmp_path / "o.xlsx")
    cells = [(it.value, it.data_type) for it in load_workbook(tmp_path / "o.xlsx").active[2]]
    assert cells == [(DUTY, "s"), (1250.5, "n"), ("=x", "s"), ("duty", "s")]


def test_no_input_is_overwritten(saved, table):
    before = table.read_bytes()
    assert "overwritten" in learn("apply", saved, table, "--out", table).stderr
    assert "overwritten" in learn("compare", table, "--save", table).stderr
    assert table.read_bytes() == before


def test_a_file_that_is_no_classifier_is_refused(table):
    assert "is not a classifier" in learn("apply", table, table).stderr


def test_the_commands_import_no_heavy_library():
    check = "import sys, reqcore.cli.learning; assert not {'numpy', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
