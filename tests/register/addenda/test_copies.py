"""Which files are addenda, copies or revised copies."""

import pytest

from reqcore.model.documents import Document, Statement
from reqcore.register.addenda.copies import latest_copies, look_alikes
from reqcore.register.addenda.titles import addendum_number, is_addendum


def document(name, numbers, title="Works"):
    texts = (f"The Contractor shall build wall number {number} in stone." for number in numbers)
    return Document(name, name, (Statement(title), *map(Statement, texts)))


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("Addendum_02.pdf", "Works", True),
        ("scan.pdf", "ADDENDUM NO. 3", True),
        ("scan.pdf", "Corrigendum 1 to the tender", True),
        ("Spec incl. Addendum 1.pdf", "Conformed through Addendum No. 1", False),
        ("32 91 13 Soil Amendments.pdf", "SOIL AMENDMENTS", False),
        ("Soil Amendment 32 91 13.pdf", "Soil Amendment", False),
        ("Amendment.pdf", "Works", True),
        ("W912 Amendment 0002.pdf", "Works", True),
        ("volume 2.pdf", "The contract includes any addendum that is issued.", False),
    ],
)
def test_an_addendum_is_told_by_its_name_or_title(name, title, expected):
    assert is_addendum(document(name, range(3), title)) is expected


@pytest.mark.parametrize(
    ("old", "new", "numbers", "is_copy"),
    [
        ("spec.pdf", "spec rev B.pdf", range(8, 30), True),
        ("spec.pdf", "spec (3).pdf", range(1, 21), True),
        ("spec.pdf", "conformed manual.pdf", range(1, 21), True),
        ("spec.pdf", "download (3).pdf", range(1, 21), False),
        ("Phase 1.txt", "Phase 2.txt", range(1, 21), False),
        ("Phase 1.txt", "Phase 2 rev B.txt", range(1, 21), False),
        ("spec.pdf", "other works.pdf", range(8, 30), False),
        ("spec.pdf", "extract.pdf", range(5), False),
        ("Lot 1.pdf", "Lot 2.pdf", range(1, 21), False),
        ("Lot 1/spec.pdf", "Lot 2/spec.pdf", range(1, 21), False),
        ("Volume II.pdf", "Volume III.pdf", range(1, 21), False),
    ],
)
def test_a_revised_copy_is_told_from_a_similar_document(old, new, numbers, is_copy):
    first = document(old, range(20))
    assert latest_copies([document(new, numbers)], [first]) == ({old: new} if is_copy else {})


@pytest.mark.parametrize(
    "names",
    [
        ("spec", "spec rev A", "spec rev B"),
        ("spec_v2", "spec_v9", "spec_v10"),
        ("spec draft", "spec", "spec (revised)"),
        ("spec 2026-12-30", "spec 2027-01-04"),
    ],
)
def test_of_copies_that_come_together_the_latest_by_name_counts(names):
    *old, new = (f"{name}.pdf" for name in names)
    sent = [document(name, range(20), name) for name in (new, *old)]
    assert latest_copies(sent, []) == dict.fromkeys(old, new)
    first = document("first.pdf", range(20))
    assert latest_copies(sent, [first]) == dict.fromkeys([first.name, *old], new)


@pytest.mark.parametrize("names", [("north.pdf", "south rev B.pdf"), ("pier 1.pdf", "pier 2.pdf")])
def test_alike_files_that_come_together_both_count_unless_their_names_order_them(names):
    assert latest_copies([document(name, range(20), name) for name in names], []) == {}


@pytest.mark.parametrize(
    ("name", "title", "number"),
    [("scan.pdf", "ADDENDUM NO. 12", 12), ("Add 2 of 5.pdf", "Amendment 0003", 3), ("a", "b", 0)],
)
def test_an_addendum_has_its_titles_number(name, title, number):
    assert addendum_number(document(name, range(3), title)) == number


@pytest.mark.parametrize("name", ["spec.docx", "Copy of the conditions.txt"])
def test_the_same_text_counts_once_and_the_copy_that_came_first_stays(name):
    first, second = document("spec.txt", range(20)), document(name, range(20))
    assert latest_copies([first, second], []) == latest_copies([second, first], []) != {}
    assert latest_copies([first], [second]) == {first.hash: second.hash}


def test_an_older_issue_that_comes_late_gives_way():
    old, new = document("spec rev A.pdf", range(20)), document("spec rev B.pdf", range(21))
    assert latest_copies([old], [new]) == {old.hash: new.hash}


def test_a_file_that_may_be_a_revised_copy_is_asked_about_but_another_lot_is_not():
    first = document("Phase 1.txt", range(20))
    assert look_alikes([document("Phase 2.txt", range(2, 22))], [first]) == {
        "Phase 2.txt": first.name
    }
    assert look_alikes([document("Lot 2", range(20))], [document("Lot 1", range(20))]) == {}
