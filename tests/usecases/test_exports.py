"""An export is never read as a contract, and never replaces someone's work."""

import io
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest
from PIL import Image

from reqcore.model.errors import InvalidInputError, UnreadableFileError
from reqcore.model.pricing import Assumptions
from reqcore.render.exports import CHART_NAMES, FILE_NAMES, export, export_all
from reqcore.render.marks import CLIENT_MARK
from reqcore.usecases import analyze, bids, uploads
from reqcore.usecases.export_folder import describe_written, write_exports
from reqcore.workbook.layout import read_state
from tests.usecases.builders import CONTRACT, file, send


def test_exports_among_a_tenders_files_are_named_and_left_out(desk, first):
    exports = export_all(first, dict.fromkeys(FILE_NAMES + CHART_NAMES))
    exports["old.xlsx"] = (Path(__file__).parents[1] / "workbook/register-0.1.xlsx").read_bytes()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        for name, data in exports.items():
            if name not in CHART_NAMES[1:]:  # one is enough to read by OCR
                folder.writestr(f"copy of {name}", data + b"\n")  # no longer sealed
        inside = folder.namelist()
    sent = {"quay wall.txt": CONTRACT, **exports, "old.zip": archive.getvalue()}
    analysis, notes = analyze.analyze(
        analyze.read([file(desk, *it) for it in sent.items()], Assumptions())
    )
    assert [it.name for it in analysis.documents] == ["quay wall.txt"]
    assert (analysis.deliverables, analysis.failures) == (first.deliverables, ())
    assert sum("is an export" in note for note in notes) == len(exports) + len(inside)


@pytest.mark.parametrize(
    ("name", "to"),
    [
        ("register.docx", "docx"),
        ("register.docx", "pdf"),
        ("register-client.docx", "docx"),
        ("register.xlsx", "xlsx"),
    ],
)
def test_an_export_is_known_after_another_program_has_saved_it(desk, first, libreoffice, name, to):
    saved = libreoffice(export(first, name), name.partition(".")[2], to)
    with pytest.raises(UnreadableFileError, match="is an export"):
        uploads.receive(desk, [file(desk, f"volume 2.{to}", saved)], bid="")
    assert bids.show(desk) == first


def test_a_contract_with_the_clients_copy_attached_is_still_read(desk):
    clauses = "".join(f"3.{n} The Employer owns berth number {n}.\n\n" for n in range(1, 50))
    assert send(desk, text=f"{CONTRACT}\n{clauses}{CLIENT_MARK}.").analysis.deliverables


def test_an_edited_export_stays_and_an_unedited_one_is_replaced(first, tmp_path):
    names = ["register.xlsx", "register-client.docx", "cost.png"]
    book, word, chart = paths = write_exports(first, tmp_path / "out", names)
    assert write_exports(first, tmp_path / "out", names) == paths

    sheets = openpyxl.load_workbook(book)
    sheets["Register"]["B6"] = "Site diary"
    sheets.save(book)
    letter = docx.Document(word)
    letter.add_paragraph("With our compliments.")
    letter.save(word)
    Image.open(chart).rotate(90).save(chart)
    edited = [path.read_bytes() for path in paths]
    for _ in range(2):
        written = write_exports(first, tmp_path / "out", names)
        assert written == [path.with_stem(f"{path.stem}-2") for path in paths]
    assert [path.read_bytes() for path in paths] == edited
    assert "since register.xlsx may hold someone's edits" in next(describe_written(written))


def test_a_worker_writes_the_same_files_and_its_errors_are_told(first, tmp_path, monkeypatch):
    def cells(folder):
        book, _ = write_exports(first, tmp_path / folder, ["register.xlsx", "cost.png"])
        shown = (it for it in openpyxl.load_workbook(book) if it.sheet_state == "visible")
        return [list(it.values) for it in shown], read_state(book.read_bytes(), book.name)

    alone = cells("alone")
    monkeypatch.setattr("reqcore.usecases.export_folder.MANY_ROWS", 1)
    with pytest.raises(InvalidInputError, match="no export called"):
        write_exports(first, tmp_path / "never", ["register.pdf", "cost.png"])
    monkeypatch.delattr("reqcore.workbook.write.workbook")  # in this process only
    assert cells("shared") == alone
