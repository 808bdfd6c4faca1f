import pytest

from reqcore.catalogue.types import TYPES
from reqcore.extract import name_type
from reqcore.extract.name_type import save, type_of
from reqcore.learn.training.name_type import fitted
from reqcore.model.duties import Kind


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Contractor's daily construction reports", "daily-report"),
        ("THREE-WEEK LOOK AHEAD", "look-ahead"),
        ("Monthly progress reprot", "progress-report"),
        ("Applications for payment", "payment-application"),
        ("Quarterly heritage report", "other-report"),
        ("Pile driving log", "work-log"),
        ("Notice of differing site conditions", "notice-of-claim"),
    ],
)
def test_a_name_gives_its_type(name, expected):
    assert type_of(name) == expected


@pytest.mark.parametrize("name", ["", "???", "Zyxx", "Daily report", "\ud800", "a" * 500])
@pytest.mark.parametrize("kind", Kind)
def test_a_given_kind_is_kept(name, kind):
    assert TYPES[type_of(name, kind)].kind is kind


def test_a_name_that_says_nothing_gets_no_particular_type():
    assert type_of("Zyxx") == "other-report"


def test_the_shipped_model_knows_only_the_catalogues_types():
    assert set(name_type.load(name_type.SHIPPED).types) <= set(TYPES)


def test_training_learns_a_registers_names(tmp_path):
    save(fitted([(f"Blue sheet {number}", "daywork-record") for number in range(9)]), tmp_path)
    assert name_type.load(tmp_path).type_of("The blue sheets") == "daywork-record"
