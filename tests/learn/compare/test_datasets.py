import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.learn.compare.datasets import dataset, hold_out, read_examples, splits, with_test_file
from reqcore.learn.compare.recipes import Example
from reqcore.learn.compare.wrappers import thin
from reqcore.model.errors import InvalidInputError
from tests.learn.builders import data

HEADERS = ["text"], ["label"]


def labelled(*labels):
    return [Example(f"text {at}", label) for at, label in enumerate(labels)]


def test_spellings_of_a_label_are_one_class():
    found = dataset(labelled(*["Not UR"] * 6, "not  ur", *["UR"] * 2, "ur.", "ＵＲ"))
    assert found.classes == ("Not UR", "UR")
    assert found.labels.tolist() == [0] * 7 + [1] * 4


def test_yes_is_sought_even_where_it_is_the_commoner():
    found = dataset(labelled(*["TRUE"] * 5, "yes", "1", *["FALSE"] * 2, "no"))
    assert (found.sought, found.labels.sum()) == ("TRUE", 7)


def test_the_rarer_class_is_sought_unless_another_is_named():
    examples = labelled(*"aaaaaaabbb")
    assert (dataset(examples).sought, dataset(examples, "A").sought) == ("b", "a")


@pytest.mark.parametrize(
    ("labels", "positive", "cause"),
    [
        ("aaaaaaaaaaaa", "", 'only one class: every row is labelled "a"'),
        ("aabb", "", "Too few rows: 4"),
        ("aaaaabbbbbc", "", 'Too few rows are labelled "c": 1'),
        ("abcdefghijkl", "", "Too many classes"),
        ("aaaaabbbbb", "c", 'the classes are "a", "b"'),
        ("aaaabbbbcccc", "a", "one of exactly two"),
    ],
)
def test_bad_data_is_refused_with_its_cause(labels, positive, cause):
    with pytest.raises(InvalidInputError, match=cause):
        dataset(labelled(*labels), positive)


def test_rows_without_text_or_label_are_counted_in_a_note():
    found = read_examples(b"Orders\n\nText;Label\none;a\n;b\ntwo;\n", "x.csv", *HEADERS)
    assert found.rows == (Example("one", "a"),)
    assert found.notes == ("x.csv: left out 2 of 3 rows with no text or no label.",)


def test_a_row_without_its_document_is_refused():
    with pytest.raises(InvalidInputError, match='row 3, column "document"'):
        read_examples(b"text,label,document\na,b,c\nd,e,\n", "x.csv", *HEADERS, "document")


def test_no_document_is_on_both_sides_of_any_split():
    found = data(documents=True)
    outer = hold_out(found)
    inner = splits(found, outer[0], 3)
    assert len(inner) == 3
    for train, test in (outer, *inner):
        assert not {found.documents[at] for at in train} & {found.documents[at] for at in test}
    assert not set(np.concatenate([np.concatenate(fold) for fold in inner])) & set(outer[1])


@pytest.mark.parametrize("document", [lambda label: "one", lambda label: label])
def test_documents_that_cannot_be_held_out_are_refused(document):
    examples = [Example("text", label, document(label)) for label in "ab" * 10]
    with pytest.raises(InvalidInputError, match="Too few documents"):
        hold_out(dataset(examples))


def test_a_test_file_may_not_bring_a_new_class():
    with pytest.raises(InvalidInputError, match='"c", that no training row has'):
        with_test_file(labelled(*"aaaaabbbbb"), labelled(*"abccc"))


def test_the_training_file_alone_decides_which_class_is_sought():
    found, (train, test) = with_test_file(labelled(*"aaaaaabbbb"), labelled(*"abbbbbb"))
    assert (found.sought, len(train), len(test)) == ("b", 10, 7)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.integers(3, 40), min_size=2, max_size=6).filter(lambda it: sum(it) >= 10))
def test_any_accepted_data_splits_with_every_class_in_training(sizes):
    found = dataset(labelled(*(f"class {at}" for at, n in enumerate(sizes) for _ in range(n))))
    train, test = hold_out(found)
    assert sorted([*train, *test]) == list(range(sum(sizes)))
    assert len(set(found.labels[train])) == len(sizes)
    assert len(test) <= sum(sizes) / 3 + 1


def test_thinning_spares_the_rare_class():
    labels = np.array([0] * 90 + [1] * 10)
    assert np.bincount(labels[thin(labels, 40)]).tolist() == [30, 10]
