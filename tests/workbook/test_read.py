import io
from dataclasses import replace

import pytest
from openpyxl import Workbook

from reqcore.model.duties import Phase
from reqcore.model.effort import Effort, Range, Role
from reqcore.model.errors import InvalidInputError, UnreadableFileError
from reqcore.model.frequency import LABELS
from reqcore.price.estimate import price
from reqcore.workbook import layout as sheets
from reqcore.workbook.layout import COLUMNS
from reqcore.workbook.read import exported_bid, read_register
from tests.price.builders import REGISTER, assume

HEADER = "name,frequency,roles,min,likely,max\n"
ASSUMED = assume("months 14 rate scheduler 110 crew 85")


def read(text):
    return read_register(text.encode(), "r.csv").deliverables


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "Punch list,weekly,2 clerks,30,60,90\nTotal,,,30,60,90",
        "Report;Who;Freq.;Max (hours);Most likely (h);Min hours\n"
        "Punch list;2 clerks;Every Friday;1,5;1;0,5",
        "Minutes\tTeam\tDeliverable\tHow often\n30/60/90\t2 clerks\tPunch list\tWEEKLY",
        HEADER + "Punch list,weekly,2 clerks,30 min,,1:30",
    ],
)
def test_a_typed_row_runs_for_the_whole_job_with_its_own_figures(text):
    (row,) = read(text)
    assert (row.id, row.name, row.frequency.value) == ("R1", "Punch list", LABELS["weekly"])
    assert row.effort == Effort(Range(30, 60, 90), (Role("clerk", 2),), share=1)


def test_empty_cells_are_left_to_the_library():
    assert read(HEADER + "Total cost breakdown,monthly,,,,")[0].effort == Effort()


@pytest.mark.parametrize(
    ("typed", "per_year"), [("3 per month", 36), ("2/month", 24), ("semi\u2011annual", 2)]
)
def test_a_frequency_keeps_its_multiple(typed, per_year):
    assert read(f"name,frequency\nA,{typed}")[0].frequency.value.per_year == per_year


@pytest.mark.parametrize(
    ("typed", "most"), [("5 to 20", 20), ("12000", 12000), ("46527 times", 46527)]
)
def test_a_count_that_is_no_date_is_taken(typed, most):
    assert read(f"name,count\nA,{typed}")[0].effort.count.maximum == most


def test_the_name_picks_the_type_unless_a_column_gives_it():
    rows = read("name,frequency,type\nSite diary,daily,\nSite diary,daily,Shop drawings")
    assert [(it.type, it.kind) for it in rows] == [
        ("daily-report", "report"),
        ("shop-drawings", "submittal"),
    ]
    theirs = read_register(b"name,frequency,type\nSite diary,daily,Class A", "r.csv")
    assert (theirs.deliverables[0].type, theirs.unread_columns) == ("daily-report", ("type",))


def test_only_a_row_of_totals_is_skipped_as_one():
    rows = read("name,count,minutes\nTotal station check,4,30\nTotal minutes,4,30")
    assert [row.name for row in rows] == ["Total station check"]


def test_conditions_phases_packages_and_counts_are_read():
    text = (
        "name,frequency,condition,phase,package,count,chance,remark\n"
        "Update,monthly,-,,,,,\nNarrative,,claim,Close-out,update,2-6,80%,x"
    )
    register = read_register(text.encode(), "r.csv")
    update, part = register.deliverables
    assert update.terms.condition is None
    assert (part.terms.condition.value, part.terms.phase.value) == ("claim", Phase.CLOSEOUT)
    assert (part.package, part.effort.count, part.effort.chance) == ("R1", Range(2, 4, 6), 0.8)
    assert register.unread_columns == ("remark",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "A,daily,,80,60,75", 'row 2, column "min": the minimum, 80, is above'),
        (HEADER + "A,daily,,45,90,75", 'row 2, column "likely"'),
        (HEADER + "A,daily,,-45,60,75", 'row 2, column "min": -45 is out of range'),
        (HEADER + "A,daily,,,60,75", 'row 2, column "min": it is empty'),
        (HEADER + "\nA,sometimes-ish,,45,60,75", 'row 3, column "frequency".*not a frequency'),
        (HEADER + "A,bi-monthly,,45,60,75", 'row 2, column "frequency".*two meanings'),
        (HEADER + "A,,,45,60,75", 'row 2, column "frequency": it is empty'),
        (HEADER + ",daily,,45,60,75", 'row 2, column "name"'),
        (HEADER + "A,tri-weekly,,45,60,75", "two meanings"),
        (HEADER + "A,weekly x2,,45,60,75", "not a frequency"),
        (HEADER + "A,not weekly,,45,60,75", "not a frequency"),
        (HEADER + "A,daily,,,1/2 h,", "two readings"),
        ("name,frequency,hours (total)\nA,daily,500", "time for one submission"),
        ("name,frequency,minutes (per week)\nA,daily,500", "time for one submission"),
        ("name,count\nA,20-May", "is a date: .* 5 to 20"),
        ("name,count\nA,2027-05-20", "is a date"),
        ("name,count\nA,14732", "may be a date's number"),
        (HEADER + "A,daily,,,46527,", 'date\'s number.*"46527 min"'),
        (HEADER, "no rows"),
        ("name,minutes\nA,5", 'no column "frequency"'),
        ("name,frequency,prep hours\nA,daily,5", '"prep hours"'),
        ("name,frequency,time (days)\nA,daily,5", "minutes or hours"),
        ("id,name,frequency\n1,A,daily\n1,B,daily", "row 3.*used twice"),
        ("name,frequency,package\nA,daily,R9", "names no other row"),
        ("name,frequency,package\nA,daily,B\nB,daily,A", "name each other"),
    ],
)
def test_nonsense_is_refused_with_its_row_and_column(text, message):
    with pytest.raises(InvalidInputError, match=message):
        read(text)


@pytest.fixture
def book():
    estimate = price(REGISTER, ASSUMED, 100)
    book = Workbook()
    register = book.create_sheet(sheets.REGISTER_SHEET)
    register.append(COLUMNS)
    for deliverable, row in zip(REGISTER, estimate.rows, strict=True):
        register.append(list(sheets.register_cells(deliverable, row).values()))
    settings = book.create_sheet(sheets.ASSUMPTIONS_SHEET)
    for cells in (("Setting", "Value", "Note"), *sheets.assumption_cells(estimate)):
        settings.append(cells)
    state = book.create_sheet(sheets.STATE_SHEET)
    for chunk in sheets.state_cells(REGISTER, estimate, "B7", 3):
        state.append([chunk])
    return book


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def edit(book, line, column, value):
    book[sheets.REGISTER_SHEET].cell(line + 1, COLUMNS.index(column) + 1).value = value


def test_an_unedited_workbook_prices_as_its_bid_does(book):
    register = read_register(saved(book), "r.xlsx")
    assert exported_bid(saved(book), "r.xlsx") == ("B7", 3)
    assert (register.deliverables, register.settings) == (register.exported, ())
    assert price(register.deliverables, register.assumptions, 100) == price(REGISTER, ASSUMED, 100)


def test_only_the_edited_cells_become_the_users(book):
    edit(book, 1, "Frequency", "weekly")
    edit(book, 6, "Likely minutes", 110)
    edit(book, 7, "Count", 40)
    edit(book, 8, "Applies", "Yes")
    for column in ("Min minutes", "Likely minutes", "Max minutes"):
        edit(book, 10, column, None)
    register = read_register(saved(book), "r.xlsx")
    rows, was = register.deliverables, register.exported
    assert [row.id for row in rows if row not in was] == ["R1", "R6", "R7", "R8", "R10"]
    assert (rows[0].frequency.value, rows[0].effort) == (LABELS["weekly"], Effort())
    assert rows[5].effort == Effort(Range(80, 110, 180))
    assert rows[6].effort == Effort(count=Range.exactly(40))
    assert rows[7] == replace(was[7], applies=True, confirmed=True)
    assert rows[9].effort == Effort()


def test_rows_can_be_added_and_deleted(book):
    sheet = book[sheets.REGISTER_SHEET]
    sheet.delete_rows(5)  # R4, which R5 is a part of
    sheet.append({COLUMNS.index("Name") + 1: "Drone survey", COLUMNS.index("Count") + 1: 4})
    rows = read_register(saved(book), "r.xlsx").deliverables
    assert [row.id for row in rows] == [*(row.id for row in REGISTER if row.id != "R4"), "T1"]


def test_edited_assumptions_are_applied(book):
    cells = {row[0].value: row[1] for row in book[sheets.ASSUMPTIONS_SHEET].iter_rows()}
    cells["months"].value = 14
    cells["rate"].value = 91.125
    cells["crew"].value = None
    register = read_register(saved(book), "r.xlsx")
    assert register.assumptions == replace(ASSUMED, rate=91.125, crew=None)
    assert len(register.settings) == 2


def test_a_damaged_state_is_refused(book):
    book[sheets.STATE_SHEET]["A1"] = "#abcd"
    with pytest.raises(UnreadableFileError, match="damaged"):
        read_register(saved(book), "r.xlsx")


@pytest.mark.parametrize(
    ("title", "header", "minutes"),
    [
        ("All times in hours", "likely", 120),
        ("Effort (person-hours)", "likely", 120),
        ("Budget in hours", "minutes", 2),
        ("24 Hour Fitness Centre", "likely", 2),
    ],
)
def test_a_title_can_give_the_unit(title, header, minutes):
    [row] = read(f"{title}\nname,frequency,{header}\nSite log,daily,2\n")
    assert row.effort.minutes.likely == minutes
