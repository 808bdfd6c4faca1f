import shutil

import docx
import pytest

from reqcore.model.documents import Form
from tests.read.builders import (
    DUTY,
    converted,
    document,
    find,
    paragraph,
    refusal,
    run,
    saved,
    texts,
    word_file,
)

LEVELS = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("lowerRoman", "(%4)")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{1 if n else 7}"/><w:numFmt w:val="{form}"/>'
        f'<w:pStyle w:val="Level{n}"/><w:lvlText w:val="{pattern}"/></w:lvl>'
        for n, (form, pattern) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="20"/></w:lvlOverride></w:num>'
)
TRACK = 'w:id="1" w:author="A"'


def level(n, name=1):
    return f'<w:numPr><w:ilvl w:val="{n}"/><w:numId w:val="{name}"/></w:numPr>'


def test_automatic_numbers_are_counted_as_word_shows_them(tmp_path):
    styles = (
        '<w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Level1"><w:basedOn w:val="Base"/></w:style>'
    )
    body = [
        paragraph("RECORDS", level(0)),
        paragraph("Gates shall be locked.", level(1)),
        paragraph(
            f"<w:del {TRACK}>{run('Gone.')}</w:del>", level(1) + f"<w:rPr><w:del {TRACK}/></w:rPr>"
        ),
        paragraph("The Contractor shall keep:", '<w:pStyle w:val="Level1"/>'),
        paragraph("logs of:", level(2)),
        paragraph("tides; and", level(3)),
        paragraph("winds.", level(3)),
        paragraph("PAYMENT", level(0, 2)),
        paragraph("Invoices are due monthly.", level(1, 2)),
    ]
    found = document(tmp_path, word_file("".join(body), NUMBERING, styles))
    assert find(found, "winds").clause == "7.2(a)(ii)"
    assert find(found, "winds").stems == ("The Contractor shall keep:", "logs of:")
    assert (find(found, "Invoices").clause, find(found, "Invoices").headings) == (
        "20.1",
        ("PAYMENT",),
    )


def test_only_what_would_print_is_read(tmp_path):
    styles = '<w:style w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>'
    content = (
        run("The Contractor shall submit a ")
        + f"<w:del {TRACK}><w:r><w:delText>monthly </w:delText></w:r></w:del>"
        + f"<w:ins {TRACK}>{run('weekly ')}</w:ins>"
        + run("yearly ", "<w:strike/>")
        + run("[choose one] ", "<w:vanish/>")
        + f"<w:moveFrom {TRACK}>{run('moved ')}</w:moveFrom>"
        + f"<w:sdt><w:sdtContent>{run('dredging report ')}</w:sdtContent></w:sdt>"
        + "<w:r><w:instrText>REF _Ref1</w:instrText></w:r>"
        + f"<w:hyperlink>{run('to the Harbour Master before noon.')}</w:hyperlink>"
    )
    body = f"<w:sdt><w:sdtContent>{paragraph(content)}</w:sdtContent></w:sdt>"
    body += paragraph("Edit this clause to suit.", '<w:pStyle w:val="Note"/>')
    assert texts(document(tmp_path, word_file(body, styles=styles))) == [DUTY]


def test_a_text_box_is_read_once(tmp_path):
    box = f"<w:txbxContent>{paragraph(DUTY)}</w:txbxContent>"
    choice = (
        '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    )
    data = word_file(paragraph(run("Gates shall be locked.") + f"<w:r>{choice}</w:r>"))
    assert texts(document(tmp_path, data)) == ["Gates shall be locked.", DUTY]


@pytest.fixture
def with_table():
    word = docx.Document()
    word.add_heading("Reporting to the port", 1)
    word.add_paragraph(DUTY)
    grid = word.add_table(4, 2)
    for row, cells in enumerate([("Report", "Frequency"), ("Tide log", "Daily"), ("Wind log", "")]):
        grid.cell(row, 0).text, grid.cell(row, 1).text = cells
    grid.cell(1, 1).merge(grid.cell(2, 1))
    grid.cell(3, 0).merge(grid.cell(3, 1)).text = "Logs shall be signed."
    return saved(word)


def check_table(found):
    row = find(found, "Wind")
    assert (row.form, row.text, row.page) == (Form.ROW, "Wind log", None)
    assert row.cells == (("Report", "Wind log"), ("Frequency", "Daily"))
    assert find(found, "signed").text == "Logs shall be signed."
    assert find(found, "weekly").headings == ("Reporting to the port",)


def test_merged_cells_are_read_once(tmp_path, with_table):
    check_table(document(tmp_path, with_table))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_old_formats_go_through_libreoffice(tmp_path, with_table):
    (tmp_path / "old.docx").write_bytes(with_table)
    for source, kind in (("docx", "rtf"), ("rtf", "doc"), ("docx", "odt")):
        check_table(document(tmp_path, converted(tmp_path / f"old.{source}", kind)))


def test_without_libreoffice_the_way_out_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "install LibreOffice" in refusal(tmp_path, r"{\rtf1 Words.}")


def test_a_truncated_file_is_refused(tmp_path, with_table):
    assert "damaged" in refusal(tmp_path, with_table[:9000])


def test_a_level_can_count_on_through_the_levels_above_it(tmp_path):
    levels = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlRestart w:val="0"/><w:lvlText w:val="%{n + 1}."/></w:lvl>'
        for n, form in enumerate(["upperLetter", "decimal"])
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="1">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    )
    body = "".join(
        paragraph(text, f'<w:numPr><w:ilvl w:val="{n % 2}"/><w:numId w:val="1"/></w:numPr>')
        for n, text in enumerate(["SAFETY", "Wear a helmet.", "REPORTS", DUTY])
    )
    assert find(document(tmp_path, word_file(body, numbering)), "weekly").clause == "B.2"
