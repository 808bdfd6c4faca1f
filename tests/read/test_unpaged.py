import io
import shutil

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from tests.read.builders import (
    CLAUSES,
    DUTY,
    converted,
    document,
    find,
    refusal,
    strict_workbook,
    texts,
)

CELLS = (("Deliverable", "Survey report"), ("Frequency", "Monthly"), ("Copies", "2"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_is_read_in_the_encodings_that_windows_saves(tmp_path, encoding):
    text = "\r\n".join([*CLAUSES, "4.5 The Owner’s “fee” is £5 – no more."])
    found = texts(document(tmp_path, text.encode(encoding)))
    assert (found[0], found[-1]) == ("DREDGING", "The Owner’s “fee” is £5 – no more.")


def test_markdown_lists_are_numbered_by_their_order(tmp_path):
    text = (
        "# SECTION 352023 - DREDGING\n\n## General\n\n1. Gates are locked.\n1. Submit:\n"
        "   1. Soundings.\n   1. **Barge** ~~lists~~ records.\n\n"
        "| Deliverable | Frequency | Copies |\n"
        "| --- | --- | --- |\n| Survey report | Monthly | 2 |\n"
    )
    found = document(tmp_path, text)
    item = find(found, "Barge")
    assert (item.text, item.clause, item.stems) == ("Barge records.", "2.2", ("Submit:",))
    assert (item.section, item.headings) == ("352023 DREDGING", ("General",))
    assert find(found, "Survey").cells == CELLS


def test_html_shows_what_a_browser_would(tmp_path):
    page = f"""<html><head><title>Portal</title><script>let a = "Report";</script></head><body>
    <h2>Records</h2><p style="display: none">Hidden words.</p><p>{DUTY}<del> Old words.</del></p>
    <p>Keep these:</p><ol type="a" start="3"><li><p>tide&nbsp;logs;</p><li>wind logs.</ol>
    <table><thead><tr><th>Deliverable<th>Frequency<th>Copies</thead>
    <tr><td>Fuel return<td rowspan="2">Monthly<td>1<tr><td>Survey report<td>2</table>"""
    found = document(tmp_path, page, "contract.pdf")
    assert texts(found)[:5] == ["Records", DUTY, "Keep these:", "tide logs;", "wind logs."]
    assert (find(found, "wind").clause, find(found, "wind").stems) == ("d", ("Keep these:",))
    assert find(found, "Survey").cells == CELLS


def test_a_filing_is_read_through_its_layout_tables_and_page_breaks(tmp_path):
    start, end = DUTY.split(" Master")
    page = f"""<DOCUMENT><TYPE>EX-10.4<TEXT><HTML><BODY>
    <TABLE><TR><TD>&nbsp;</TD><TD><FONT>4.2</FONT></TD><TD><U>Reports</U>. {start}</TD></TR></TABLE>
    <P ALIGN="center">- 12 -</P><HR><P>Master{end}</P></BODY></HTML>"""
    duty = find(document(tmp_path, page), "weekly")
    assert (duty.text, duty.clause, duty.headings) == (DUTY, "4.2", ("Reports",))


def test_a_sign_in_page_is_no_contract(tmp_path):
    page = "<html><body><h1>Log in</h1><input type='password'></body></html>"
    assert "web page" in refusal(tmp_path, page, "specs.html")
    assert "web page" in refusal(tmp_path, "<html><p>Not found</p></html>", "specs.pdf")


def test_a_workbook_is_read_below_its_title(tmp_path):
    book, data = Workbook(), io.BytesIO()
    rows = [["Quay deliverables"], [], [None, *dict(CELLS)], [None, "Fuel return", "Monthly", 1]]
    for row in [*rows, [None, "Survey report", None, 2], [None, "Withdrawn return"]]:
        book.active.append(row)
    book.active.merge_cells("C4:C5")
    book.active["B6"].font = Font(strike=True)
    book.create_sheet("Workings").append(["Private sums"])
    book["Workings"].sheet_state = "hidden"
    book.save(data)
    found = document(tmp_path, data.getvalue())
    assert found.statements[-1].cells == CELLS
    assert not any("Withdrawn" in text or "Private" in text for text in texts(found))


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_list_saved_as_csv_is_a_table(tmp_path, delimiter):
    text = "# Project,Quay,\n# Date,May,\n\nDeliverable,Frequency,Copies\nSurvey report,Monthly,2\n"
    found = document(tmp_path, text.replace(",", delimiter), "list.csv")
    assert find(found, "Survey").cells == CELLS


@pytest.mark.parametrize(
    "sentence",
    [
        "El contratista debe entregar un informe de los trabajos en el plazo que se indica.",
        "承包商应每周向工程师提交一份关于工程进度的报告。",
        "Wykonawca musi co tydzień przekazywać inżynierowi raport o postępie robót na budowie.",
    ],
)
def test_a_document_in_another_language_is_reported(tmp_path, sentence):
    assert "not in English" in refusal(tmp_path, "\n\n".join([sentence] * 8))


def test_font_tags_that_are_never_closed_lose_no_text(tmp_path):
    page = "<html><body>" + "<font size=2>Gates are locked.<br>" * 3000 + DUTY
    assert texts(document(tmp_path, page))[-1] == DUTY


def test_english_that_shares_a_line_with_another_script_is_kept(tmp_path):
    line = "ठेकेदार हर महीने इंजीनियर को प्रगति रिपोर्ट देगा / Submit a monthly progress report."
    found = texts(document(tmp_path, f"{DUTY}\n\n{line}"))
    assert found == [DUTY, "Submit a monthly progress report."]


def test_utf_16_without_a_mark_may_be_rich_in_apostrophes(tmp_path):
    text = "The Owner’s agent’s notice – if any – is final."
    assert texts(document(tmp_path, text.encode("utf-16-le"))) == [text]


def test_a_form_feed_does_not_take_a_short_line_with_it(tmp_path):
    found = document(tmp_path, f"{DUTY}\n\n\f6. SAFETY\n\n6.1 Wear a helmet.\n")
    assert find(found, "helmet").headings == ("SAFETY",)


def test_typographic_hyphens_become_plain_ones(tmp_path):
    found = document(tmp_path, "Submit a bi\u2011weekly look\u2010ahead.")
    assert texts(found) == ["Submit a bi-weekly look-ahead."]


def test_an_untidy_html_table_shows_what_a_browser_would(tmp_path):
    page = (
        "<html><table><p>Keep a stray log.</p>"
        "<tr style='display:none'><td>(z)</td><td>Keep a hidden log.</td></tr>"
        "<font><form><tr><td>(a)</td><td>Keep a wrapped log.</td></tr></form></font></table>"
    )
    assert texts(document(tmp_path, page)) == ["Keep a stray log.", "Keep a wrapped log."]


def test_a_style_can_letter_an_html_list(tmp_path):
    page = "<html><ol style='list-style-type: lower-alpha'><li>Keep a log.<li>Keep a diary.</ol>"
    assert find(document(tmp_path, page), "diary").clause == "b"


def html_table(*rows):
    lines = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return f"<html><table><tr>{'</tr><tr>'.join(lines)}</tr></table></html>"


@pytest.mark.parametrize("header", [[], [("Clause", "Requirement")]])
def test_clauses_that_are_laid_out_in_a_table_keep_their_numbers(tmp_path, header):
    rows = [("2.1", "Reports"), ("2.1.1", DUTY), ("2.1.2", "Submit a diary each day.")]
    diary = find(document(tmp_path, html_table(*header, *rows)), "diary")
    assert (diary.text, diary.clause, diary.headings) == (rows[2][1], "2.1.2", ("Reports",))


def test_a_header_is_found_below_the_project_details_in_its_table(tmp_path):
    page = html_table(("Project", "Berth 9"), *zip(*CELLS, strict=True))
    assert find(document(tmp_path, page), "Survey").cells == CELLS


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_old_workbooks_go_through_libreoffice(tmp_path):
    book = Workbook()
    for row in zip(*CELLS, strict=True):
        book.active.append(row)
    book.save(tmp_path / "old.xlsx")
    for kind in ("xls", "ods"):
        found = document(tmp_path, converted(tmp_path / "old.xlsx", kind))
        assert find(found, "Survey").cells == CELLS


@pytest.mark.parametrize(
    "page",
    [
        f"<html>{'<p>Users shall keep their password safe.</p>' * 99}<input type=password></html>",
        '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>',
        '{"error": "not signed in"}',
    ],
    ids=["terms", "xml", "json"],
)
def test_a_servers_answer_is_not_taken_for_the_download(tmp_path, page):
    assert "web page" in refusal(tmp_path, page, "tender.pdf")


def test_general_conditions_are_cited_by_their_numbers(tmp_path):
    duty = find(document(tmp_path, f"GC 3.5 SCHEDULE\n\n3.5.1 {DUTY}\n"), "weekly")
    assert (duty.clause, duty.headings) == ("3.5.1", ("SCHEDULE",))
    assert find(document(tmp_path, f"SC 4.2 {DUTY}"), "weekly").clause == "4.2"


@pytest.mark.parametrize(("tick", "none"), [("X", ""), ("✓", "-"), ("☒", "☐"), ("Yes", "No")])
@pytest.mark.parametrize(
    "header",
    [
        [("Report", "Daily", "Weekly", "Monthly", "Copies")],
        [("Report", "D", "W", "M", "Copies")],
        [("Report", "How often", "", "", "Copies"), ("", "Daily", "Weekly", "Monthly", "")],
    ],
)
def test_a_tick_stands_for_its_columns_heading(tmp_path, header, tick, none):
    rows = [("Tide log", tick, none, none, "1"), ("Survey report", none, none, tick, "2")]
    row = find(document(tmp_path, html_table(*header, *rows)), "Survey")
    assert row.cells == (("Report", "Survey report"), ("Frequency", "Monthly"), ("Copies", "2"))


def test_a_workbook_is_read_as_it_shows_in_either_dialect(tmp_path):
    book, data = Workbook(), io.BytesIO()
    sheet, struck, plain = book.active, InlineFont(strike=True), InlineFont()
    sheet.append(["Deliverable", "Private", "Frequency", "Copies"])
    sheet.append(["Survey report", "Sums", CellRichText(TextBlock(struck, "Daily "), "Monthly"), 2])
    sheet.append(["Hidden return", "Sums", "Weekly", 1])
    sheet.append(["Fuel return", "Sums", CellRichText("Daily ", TextBlock(plain, "Weekly")), 1])
    sheet["C4"].font, sheet["A2"].comment = Font(strike=True), Comment("Ask the port.", "A")
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    book.save(data)
    for each in (data.getvalue(), strict_workbook(data)):
        found = document(tmp_path, each)
        assert texts(found)[2:] == ["Survey report | Monthly | 2", "Fuel return | Weekly | 1"]
        assert [(it.noun, it.count) for it in found.unread_parts] == [("comment", 1)]


def test_html_forms_marks_and_hiding_classes_are_obeyed(tmp_path):
    page = """<html><style>.note { display: none } @media print { .duty { display: none } }</style>
    <p class="duty"><input type=checkbox checked> Send a log<sup>1</sup>
    <select><option>daily<option selected>weekly</select> to <input value="the pilot">.</p>
    <p><input type=checkbox> Keep a diary.</p><p class="a note">Edit this to suit.</p>
    <img src="file:///scan.png"><img src="logo.png" width="80">"""
    found = document(tmp_path, page)
    assert texts(found) == ["Send a log weekly to the pilot."]
    assert [(it.noun, it.count) for it in found.unread_parts] == [("picture", 1)]


def test_a_broken_picture_in_a_web_page_is_counted_and_the_text_is_read(tmp_path):
    page = f'<html><body><p>{DUTY}</p><img src="data:image/png;base64,iVBOR"></body></html>'
    read = document(tmp_path, page, "tender.html")
    assert [it.text for it in read.statements] == [DUTY]
    assert [(it.count, it.noun) for it in read.unread_parts] == [(1, "picture")]
