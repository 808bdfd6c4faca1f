import pytest

from reqcore.model.duties import Cited, Deliverable, Kind
from reqcore.model.frequency import LABELS
from reqcore.model.review import ListEntry
from reqcore.register.compare import compare
from reqcore.render.comparison import compared
from reqcore.usecases import assumptions
from reqcore.usecases.compare import compare_list
from tests.usecases.builders import file, row

REGISTER = [
    Deliverable(f"R{at}", name, Kind.REPORT, Cited(LABELS[period]), type=type_id)
    for at, (name, type_id, period) in enumerate(
        [
            ("As-built drawings and test reports", "as-built", "once"),
            ("Monthly progress report", "progress-report", "monthly"),
            ("Weekly progress report", "progress-report", "weekly"),
            ("Concrete test reports", "routine-test-report", "event"),
            ("Compaction test reports", "routine-test-report", "event"),
            ("Weld test reports", "routine-test-report", "event"),
            ("Noise monitoring report", "environmental-report", "monthly"),
        ],
        1,
    )
]


def test_entries_pair_by_type_subject_and_period():
    theirs = [
        ListEntry("Test reports", "routine-test-report"),
        ListEntry("Concrete cube results", "routine-test-report"),
        ListEntry("Progress report", "progress-report", frequency=LABELS["weekly"]),
        ListEntry("Dust monitoring report", "environmental-report"),
    ]
    result = compare(theirs, REGISTER)
    assert [[row.id for row in rows] for _, rows in result.matched] == [
        ["R5", "R6"],
        ["R4"],
        ["R3"],
    ]
    assert result.only_theirs == (theirs[3],)
    assert [row.id for row in result.only_ours] == ["R1", "R2", "R7"]


def test_a_bare_list_shows_what_each_side_lacks(desk, first):
    text = "Our list\n\nNo;Deliverable\n1;Site diary\n2;Crane inspection log\n"
    result = compare_list(desk, "", file(desk, "ours.csv", text))
    assert [(it.name, rows) for it, rows in result.matched] == [
        ("Site diary", (row(desk, "daily"),))
    ]
    assert [it.name for it in result.only_theirs] == ["Crane inspection log"]
    assert len(result.only_ours) == len(first.deliverables) - 1


@pytest.mark.parametrize(
    "text",
    [
        "Report,Hours\nProgress report,120\nSite diary,TBD\nTotal,120",
        "Report,Frequency,Total hours\nProgress report,monthly,120\nSite diary,as agreed,",
        "Report,Frequency,Hours\nProgress report,monthly,10\nSite diary,daily,",
        "Report,Count,Minutes\nProgress report,8,900\nSite diary,,30",
    ],
)
def test_hours_are_compared_however_the_list_gives_them(desk, first, text):
    bid = assumptions.assume(desk, "", "months 12").analysis
    result = compare_list(desk, "", file(desk, "ours.csv", text))
    assert [entry.hours for entry, _ in result.matched] == [pytest.approx(120), None]
    ours = bid.priced(row(desk, "progress").id).hours
    headline = compared(bid, "ours.csv", result).headline
    assert f"your list has 120 h and the register {ours:,.0f} h" in headline
