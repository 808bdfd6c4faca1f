import io
from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from reqcore.model.errors import InvalidInputError, ReqcostError, UnreadableFileError
from reqcore.tables import parse_date, parse_number, read_table
from reqcore.tables.notation import format_number

COLUMNS = {"name": ["name", "report"], "minutes": ["minutes", "time"]}


def read(data):
    data = data.encode() if isinstance(data, str) else data
    table = read_table(data, "t", COLUMNS, required=("name", "minutes"))
    return [(row.text("name"), row.number("minutes")) for row in table.rows]


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "name,minutes\nSite diary,12.5\nPay claim,1500\n",
        'name,minutes\r\nSite diary,12.5\r\nPay claim,"1,500"',
        "name,minutes\rSite diary,12.5\rPay claim,1500\r",
        "sep=;\nREPORT ;Time (min)\nSite diary;12,5\n;\nPay claim;1.500\n",
        "Effort, March\n\nMinutes\tNote\tName\n12.5\t\tSite diary\n1 500\tx\tPay claim\n",
        "name, minutes,\nSite diary, 12.5,\nname, minutes,\nPay claim, 1500,\n",
        "name,minutes\nSite diary,12.5\nPay claim,1500\n".encode("utf-16"),
        "name,minutes\nSite diary,12.5\nPay claim,1500\n".encode("utf-8-sig"),
        workbook([["Notes"]], [["Title"], [], ["Name", "Minutes"], ["Site diary", 12.5],
                               ["Pay claim", "1500"]]),
    ],
    ids=range(9),
)  # fmt: skip
def test_a_table_reads_the_same_however_it_was_saved(data):
    assert read(data) == [("Site diary", 12.5), ("Pay claim", 1500)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("浇镜竟界浇镜竟界", "utf-8"),
        ("Diary 👨‍🎨 ✅", "utf-8"),
        ("Façade £", "cp1252"),
        ("Façade €!", "cp1252"),
        ("Журнал", "utf-16"),
    ],
)
def test_names_keep_their_letters(name, encoding):
    assert read(f"name,minutes\n{name},5\n".encode(encoding)) == [(name, 5)]


def test_a_binary_file_is_named_as_one():
    with pytest.raises(UnreadableFileError, match="neither text nor XLSX"):
        read(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504))


def test_commas_do_not_split_a_single_column():
    table = read_table(b"name\nLog, daily\n", "t", COLUMNS)
    assert table.rows[0].text("name") == "Log, daily"


def test_a_workbooks_own_numbers_and_times_are_exact():
    data = workbook([["name", "minutes"], ["a", 1.234], ["b", time(1, 30)]])
    first, second = read_table(data, "t", COLUMNS).rows
    assert first.number("minutes") == first.parse("minutes", parse_number) == 1.234
    assert second.text("minutes") == "01:30:00"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "t is empty"),
        ("name,cost\na,1", 'no column "minutes".*"name", "cost"'),
        ("name;minutes\na;1,500", 'row 2, column "minutes".*could be 1.5 or 1500'),
        ("name,minutes\n\na,about 5", 'row 3, column "minutes".*not a number'),
        ("name,minutes\na,12,5", "row 2 has more cells"),
        ("name,minutes,Minutes\na,1,2", "two columns"),
        ('name,minutes\na,1\n"b,2\nc,3', "row 3.*quotation marks"),
        (workbook([["name", "minutes"], ["a", "=2*30"]]), "row 2.*=2"),
        (workbook(*[[["name", "minutes"], ["a", 1]]] * 2), "two sheets"),
    ],
    ids=range(9),
)
def test_doubt_is_refused_with_its_place(data, message):
    with pytest.raises(ReqcostError, match=message):
        read(data)


def test_a_broken_workbook_is_named():
    with pytest.raises(UnreadableFileError, match="t is not a sound XLSX"):
        read(workbook([["name"]])[:300])


@pytest.mark.parametrize(
    ("text", "value"),
    [("12,5", 12.5), ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1\xa0234", 1234), ("0.125", 0.125),
     ("12,50,000", 1250000), ("１２", 12), ("4.5e1", 45), ("−3", -3), ("1'200", 1200)],
)  # fmt: skip
def test_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "1,500", "1.500", "1_000", "4 5", ""])
def test_not_numbers(text):
    with pytest.raises(InvalidInputError):
        parse_number(text)


@settings(derandomize=True)
@given(st.integers(0, 10**10))
def test_a_formatted_number_reads_back(thousandths):
    assert parse_number(format_number(thousandths / 1000)) == thousandths / 1000


@pytest.mark.parametrize(
    "text", ["13 March 2027", "2027-03-13", "13/03/2027", "3/13/27", "Mar 13th, 2027", "13.3.2027"]
)
def test_dates(text):
    assert parse_date(text) == date(2027, 3, 13)


@pytest.mark.parametrize("text", ["03/04/2027", "3 March", "2027", "soon", "46000"])
def test_doubtful_dates(text):
    with pytest.raises(InvalidInputError):
        parse_date(text)


def test_a_year_first_date_is_never_ambiguous():
    assert parse_date("2027-03-04") == date(2027, 3, 4)


def test_a_note_beside_a_sheets_table_is_no_row():
    rows = [["Name", "Minutes"], ["Site diary", 30], [None, None, "Ask Dana"], ["Invoice", 90, "?"]]
    assert read(workbook(rows)) == [("Site diary", 30), ("Invoice", 90)]
