import io
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, nsmap

from reqcore.model.documents import Form
from tests.read.builders import (
    CLAUSES,
    DUTY,
    blank,
    converted,
    document,
    find,
    image_file,
    paragraph,
    pdf,
    picture_of,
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


def form_field(setting):
    begin = f'<w:fldChar w:fldCharType="begin"><w:ffData>{setting}</w:ffData></w:fldChar>'
    return f'<w:r>{begin}</w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'


@pytest.mark.parametrize("chosen", ['<w:result w:val="1"/>', '<w:default w:val="1"/>'])
@pytest.mark.parametrize(
    ("on", "off"),
    [
        (form_field("<w:checkBox><w:checked/></w:checkBox>"), form_field("<w:checkBox/>")),
        (
            form_field('<w:checkBox><w:default w:val="1"/></w:checkBox>'),
            form_field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'),
        ),
        tuple(f'<w:r><w:sym w:font="Wingdings" w:char="F0{it}"/></w:r>' for it in ("FE", "A8")),
    ],
    ids=["checked", "default", "wingdings"],
)
def test_a_form_is_read_as_it_is_filled_in(tmp_path, chosen, on, off):
    entries = '<w:listEntry w:val="daily"/><w:listEntry w:val="weekly"/>'
    start, end = DUTY.split("weekly")
    duty = on + run(f" {start}") + form_field(f"<w:ddList>{chosen}{entries}</w:ddList>") + run(end)
    body = paragraph(duty) + paragraph(off + run(" Keep a diary."))
    assert texts(document(tmp_path, word_file(body))) == [DUTY]


def test_white_text_and_footnote_marks_are_left_out(tmp_path):
    white, raised = '<w:color w:val="FFFFFF"/>', '<w:vertAlign w:val="superscript"/>'
    body = (
        paragraph(run("Report weekly") + run("1", raised) + run(" on each m") + run("2", raised))
        + paragraph(run("Keep a secret log.", white))
        + paragraph(run("Keep a diary.", white), '<w:shd w:fill="000080"/>')
    )
    assert texts(document(tmp_path, word_file(body))) == [
        "Report weekly on each m2",
        "Keep a diary.",
    ]


def test_what_is_not_read_is_counted_and_a_duty_in_a_footer_is_read(tmp_path):
    word = docx.Document()
    word.add_comment(word.add_paragraph(CLAUSES[1]).runs, "Is this too deep?")
    word.add_paragraph(
        "Le rapport est signé par le chef de chantier et transmis dans les deux jours."
    )
    word.add_picture(io.BytesIO(image_file([blank(900, 400)], "GIF")))
    word.sections[0].header.paragraphs[0].text = "Quay Wall Renewal"
    word.sections[0].footer.paragraphs[0].text = DUTY
    found = document(tmp_path, saved(word))
    assert texts(found)[1:] == [DUTY]
    counts = {it.noun: it.count for it in found.unread_parts}
    assert counts == {"comment": 1, "passage": 1, "picture": 1}


@pytest.mark.parametrize(
    ("kind", "element", "name", "data"),
    [
        ("aFChunk", '<w:altChunk {} r:id="{}"/>', "chunk.html", f"<html><p>{DUTY}</p>".encode()),
        (
            "package",
            '<w:p {}><w:r><w:object><o:OLEObject xmlns:o="o" r:id="{}"/></w:object></w:r></w:p>',
            "inner.docx",
            word_file(paragraph(DUTY)),
        ),
    ],
    ids=["altChunk", "object"],
)
def test_a_file_inside_a_word_file_is_a_document(tmp_path, kind, element, name, data):
    word = docx.Document()
    part = Part(PackURI(f"/word/{name}"), "application/octet-stream", data, word.part.package)
    link = word.part.relate_to(part, f"{nsmap['r']}/{kind}")
    word.element.body.insert(0, parse_xml(element.format(nsdecls("w", "r"), link)))
    found = document(tmp_path, saved(word), "a.docx")
    assert (found.name, texts(found)) == (f"a.docx/{name}", [DUTY])


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("start", ["", " \r\n", "\ufeff"])
def test_an_rtf_may_start_with_a_space_or_a_mark_and_keeps_its_fields_results(tmp_path, start):
    field = r"{\field{\*\fldinst REF period}{\fldrslt weekly}}"
    data = start + r"{\rtf1 " + DUTY.replace("weekly", field) + r"\par}"
    assert texts(document(tmp_path, data)) == [DUTY]


@pytest.fixture
def picture_server(tmp_path):
    """Its address, and the paths that it has been asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["rtf", "doc", "odt"])
def test_no_linked_picture_is_loaded(tmp_path, picture_server, kind):
    private = tmp_path / "private.png"
    picture_of(pdf(CLAUSES[3:])).save(private)
    address, asked = picture_server
    links = (private.as_uri(), f"{address}/private.png")
    if kind == "rtf":
        fields = (
            rf'{{\field{{\*\fldinst INCLUDE{{PICTURE}} "{it}"}}{{\fldrslt}}}}' for it in links
        )
        data = rf"{{\rtf1 {DUTY}{''.join(fields)}\par}}"
    else:
        pictures = "".join(f'<img src="{it}" width="400" height="400">' for it in links)
        (tmp_path / "a.html").write_text(f"<html><body><p>{DUTY}</p>{pictures}</body></html>")
        converted(tmp_path / "a.html", "odt")
        data = (
            converted(tmp_path / "a.odt", "doc")
            if kind == "doc"
            else (tmp_path / "a.odt").read_bytes()
        )
    asked.clear()
    assert (texts(document(tmp_path, data)), asked) == ([DUTY], [])


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_long_document_is_not_held_whole(tmp_path):
    """Most of Word's XML is formatting, which as a tree takes many times its size."""
    body = paragraph(run("Gates are locked.", "<w:lang/>" * 400)) * 3000
    (tmp_path / "long.docx").write_bytes(word_file(body))
    script = (
        "import sys, pathlib, reqcore.read.files as files\n"
        "assert len(files.read_file(pathlib.Path(sys.argv[1])).statements) == 3000\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    command = [sys.executable, "-c", script, tmp_path / "long.docx"]
    assert int(subprocess.check_output(command)) < 120_000  # kB; the tree alone takes 150,000


def test_a_lack_of_memory_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    def exhausted(file):
        raise MemoryError

    monkeypatch.setattr("reqcore.read.unpaged.word.read_word", exhausted)
    assert "not enough free memory" in refusal(tmp_path, word_file(paragraph(run(DUTY))))
