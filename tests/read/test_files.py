import hashlib
import tempfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reqcore.read import limits
from reqcore.read.files import read_files
from reqcore.read.formats import is_plainly_not_a_contract, is_spreadsheet
from reqcore.read.sources import Source
from tests.read.builders import (
    CLAUSES,
    DUTY,
    archive,
    blank,
    image_file,
    numbered_pdf,
    paragraph,
    pdf,
    read,
    refusal,
    word_file,
)


def test_an_archive_is_read_in_order_past_junk_copies_and_bad_files(tmp_path):
    conditions = pdf(CLAUSES)
    members = {
        "Addendum 10.txt": "Gates shall be locked.",
        "Addendum 2.txt": DUTY,
        "__MACOSX/._a": b"\0\5",
        "docs/Thumbs.db": b"\0\0",
        "docs/~$owner.docx": b"\0\0",
        "docs/a.pdf": conditions,
        "docs/empty.pdf": b"",
        "more.zip": archive({"copy.pdf": conditions, "b.docx": word_file(paragraph(DUTY))}),
    }
    reading = read(tmp_path, archive(members), "set.zip")
    names = ["Addendum 2.txt", "Addendum 10.txt", "docs/a.pdf", "more.zip/b.docx"]
    assert [it.name for it in reading.documents] == [f"set.zip/{name}" for name in names]
    assert reading.documents[2].hash == hashlib.sha256(conditions).hexdigest()
    assert reading.duplicates == (("set.zip/more.zip/copy.pdf", "set.zip/docs/a.pdf"),)
    assert list(map(str, reading.failures)) == [
        "set.zip/docs/empty.pdf: the file is empty. Download it again."
    ]


def test_nothing_is_left_on_disk_whatever_a_member_is_called(tmp_path, monkeypatch):
    work = tmp_path / "temporary" / "inner"
    work.mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(work))
    members = {"../../up.txt": DUTY, str(tmp_path / "absolute.txt"): "Gates shall be locked."}
    assert len(read(tmp_path, archive(members), "set.zip").documents) == 2
    assert {path.name for path in tmp_path.rglob("*")} == {"temporary", "inner", "set.zip"}


def test_archives_nested_too_deep_are_refused(tmp_path):
    data = DUTY.encode()
    for _ in range(limits.MAX_NESTING):
        data = archive({"inner": data})
    assert len(read(tmp_path, data).documents) == 1
    assert "nested" in refusal(tmp_path, archive({"inner": data}))


@pytest.mark.parametrize(
    ("limit", "most", "data"),
    [
        ("MAX_FILE_BYTES", 50, DUTY),
        ("MAX_TEXT_BYTES", 50, DUTY),
        ("MAX_MARKUP_BYTES", 50, word_file(paragraph(DUTY))),
        ("MAX_MEMBERS", 1, archive({"a": "One.", "b": "Two."})),
        ("MAX_UNPACKED_BYTES", 1000, archive({"a": "word " * 1000})),
        ("MAX_PAGES", 2, numbered_pdf(3)),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit, most, data):
    monkeypatch.setattr(limits, limit, most)
    assert "limit of" in refusal(tmp_path, data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Rar!\x1a\x07\0" + bytes(50), "only ZIP"),
        (b"AC1032\0" + bytes(50), "CAD drawing"),
        (bytes(range(256)), "not a document"),
        (b" \n\n", "empty"),
        (archive({}), "empty"),
        (archive({"a.txt": DUTY})[:-30], "damaged"),
        (archive({"[Content_Types].xml": "", "ppt/a.xml": ""}), "not from Word or Excel"),
        (
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage\0".encode("utf-16-le"),
            "password",
        ),
        (b"\x89PNG\r\n\x1a\n" + bytes(9), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(tmp_path, data, cause):
    assert cause in refusal(tmp_path, data)


def test_a_missing_file_and_a_folder_are_failures(tmp_path):
    reading = read_files([Source("gone.pdf", tmp_path / "gone.pdf"), Source("bid", tmp_path)])
    assert [failure.name for failure in reading.failures] == ["gone.pdf", "bid"]


SOUND = [pdf(CLAUSES), word_file(paragraph(DUTY)), archive({"a.txt": DUTY, "b.pdf": pdf(CLAUSES)})]


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(SOUND), st.floats(0, 1), st.binary(min_size=1, max_size=8))
def test_a_corrupted_file_is_read_or_refused(tmp_path, data, place, noise):
    at = int(place * len(data))
    reading = read(tmp_path, data[:at] + noise + data[at + len(noise) :])
    assert reading.documents or reading.failures


@pytest.mark.parametrize(
    ("data", "spreadsheet", "ignored"),
    [
        (image_file([blank(1920, 1080)], "PNG"), False, True),
        (image_file([blank(1170, 2532)], "PNG"), False, True),
        (image_file([blank(1700, 2200)], "PNG"), False, False),
        (image_file([blank(3024, 4032)], "JPEG"), False, False),
        (b"\0\0\0\x18ftypmp42" + bytes(20), False, True),
        ("\n".join(CLAUSES).encode(), False, False),
        (b"Report;Frequency;Hours\nTide log;Daily;1\nSurvey;Monthly;4\n", True, False),
        (archive({"[Content_Types].xml": "", "xl/workbook.xml": ""}), True, False),
    ],
    ids=lambda value: "",
)
def test_uploads_are_sorted_by_content(tmp_path, data, spreadsheet, ignored):
    path = tmp_path / "upload"
    path.write_bytes(data)
    assert (is_spreadsheet(path), is_plainly_not_a_contract(path)) == (spreadsheet, ignored)
